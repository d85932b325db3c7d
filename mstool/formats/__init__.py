"""Text and bytes to and from the types. Everything outside this package goes through `registry`."""
