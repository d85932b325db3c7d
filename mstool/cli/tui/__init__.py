"""The front end that runs a mode on the terminal's full screen."""
