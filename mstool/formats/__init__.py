"""Text and bytes to and from the types. `registry` finds each format by name or by content."""
