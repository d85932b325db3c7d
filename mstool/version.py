"""The release number, kept apart so that any layer and the build can read it."""

__version__ = "1.2.0"
