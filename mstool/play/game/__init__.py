"""A person's game: its moves, clock and coach, on a screen or by lines."""
