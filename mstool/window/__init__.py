"""The desktop front end. Call `require_extra("window", ...)` before importing any of its modules."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
