"""A Minesweeper toolkit."""
