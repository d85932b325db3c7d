"""Strategies: which cell to open when none is proved safe."""
