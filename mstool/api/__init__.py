"""The public functions, one to a module, and their helpers. The commands call these functions too."""
