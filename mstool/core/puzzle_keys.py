"""The keys that make a position a puzzle. In a file they are only claims, and may be stale or false."""

from collections.abc import Mapping
from typing import Any

from mstool.core.options import GRADES

PUZZLE_KEYS = ("unique", "grade", "effort", "solution")


def claims(extra: Mapping[str, Any]) -> list[str]:
    """Those of `PUZZLE_KEYS` whose values have our shape. With any other, a key is the user's own."""
    return [key for key in PUZZLE_KEYS if key in extra and _has_our_shape(key, extra[key])]


def _has_our_shape(key: str, value: Any) -> bool:
    if key == "unique":
        return value is None or isinstance(value, bool)
    if key == "grade":
        return isinstance(value, str) and value in GRADES
    if key == "effort":
        return type(value) is int and value >= 0
    is_rows = isinstance(value, list | tuple) and len(value) > 0
    return is_rows and all(isinstance(row, str) and row and not row.strip("*.") for row in value)
