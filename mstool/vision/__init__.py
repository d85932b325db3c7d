"""Reading a position from a screenshot. It needs the extra `images`; only `reading` imports none of it."""
