"""Reading and writing boards, positions and results. `registry` finds each format by name or by content."""
