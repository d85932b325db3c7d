"""The data folder: the history, unfinished games and settings."""
