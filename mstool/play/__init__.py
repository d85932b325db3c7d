"""A player's game, whatever shows it."""
