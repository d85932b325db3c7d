"""Trains the networks that mstool ships: `screenshots` for the reader, and `guessing` for `best`."""
