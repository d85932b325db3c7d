"""The work that the commands and the library both call."""
