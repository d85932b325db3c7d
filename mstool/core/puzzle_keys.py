"""The keys that make a position a puzzle. In a file they are only claims, and may be stale or false."""

from collections.abc import Mapping
from typing import Any

from mstool.core.extra import with_extra
from mstool.core.options import GRADES
from mstool.core.position import HIT, Position
from mstool.core.results import Document, Result

PUZZLE_KEYS = ("unique", "grade", "effort", "solution")


def is_puzzle(document: Document) -> bool:
    """Whether a position, or the one that a result answers, is for paper, where nothing is clicked.

    Only its keys say so: `puzzle: true`, or our `solution`. A grid with a mine that lost is a game.
    """
    source = document.source if isinstance(document, Result) else document
    if not isinstance(source, Position):
        return False
    says_so = source.extra.get("puzzle") is True or "solution" in claims(source.extra)
    return says_so and not any(HIT in row for row in source.grid)


def as_puzzle(position: Position) -> Position:
    """The position with `puzzle: true`, for a reader that knows it to be one."""
    return with_extra(position, {**position.extra, "puzzle": True})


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
