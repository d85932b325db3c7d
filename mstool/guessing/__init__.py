"""The strategy `best`: which cell to open when none is proved safe."""
