"""The keys that mark a position as a puzzle. What a file states in them may be out of date or false."""

from collections.abc import Mapping
from typing import Any

from mstool.core.extra import with_extra
from mstool.core.optional_keys import optional_keys
from mstool.core.position import Position, hit_cell
from mstool.core.results import Analysis, Document, Result

PUZZLE_KEYS = {name: key for name, key in optional_keys(Analysis).items() if key.is_claim}


def is_puzzle(document: Document) -> bool:
    """Whether the document is a puzzle for paper, or a result whose source is such a puzzle.

    A position is a puzzle if it has `puzzle: true`, or a `solution` that is rows of a layout, as mstool
    writes it. A grid that shows an exploded mine is never a puzzle.
    """
    source = document.source if isinstance(document, Result) else document
    if not isinstance(source, Position):
        return False
    says_so = source.extra.get("puzzle") is True or "solution" in claims(source.extra)
    return says_so and hit_cell(source.grid) is None


def as_puzzle(position: Position) -> Position:
    """Return the position with the key `puzzle: true` added, which marks it as a puzzle for paper."""
    return with_extra(position, {**position.extra, "puzzle": True})


def claims(extra: Mapping[str, Any]) -> list[str]:
    """Return the names of the puzzle keys, such as `grade` and `solution`, that `extra` states.

    A key whose value is not of the shape that mstool writes belongs to the user, and is left out. So is a
    lone `level` without `puzzle: true`: other games number their levels, and mstool always writes a `grade`
    too.
    """
    names = [name for name, key in PUZZLE_KEYS.items() if name in extra and key.has_our_shape(extra[name])]
    return [] if names == ["level"] and extra.get("puzzle") is not True else names
