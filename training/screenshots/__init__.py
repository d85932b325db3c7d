"""Draws screenshots of made-up Minesweepers, and trains the screenshot reader on those alone."""
