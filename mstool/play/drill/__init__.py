"""Drills: positions in which the player finds a safe cell, or says that there is none."""
