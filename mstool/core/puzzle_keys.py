"""The keys that make a position a puzzle. In a file they are only claims, and may be stale or false."""

from collections.abc import Mapping
from typing import Any

from mstool.core.extra import with_extra
from mstool.core.optional_keys import optional_keys
from mstool.core.position import Position, hit_cell
from mstool.core.results import Analysis, Document, Result

PUZZLE_KEYS = {name: key for name, key in optional_keys(Analysis).items() if key.is_claim}


def is_puzzle(document: Document) -> bool:
    """Whether a position, or the one that a result answers, is for paper, where nothing is clicked.

    Only its keys say so: `puzzle: true`, or our `solution`. A grid with a mine that lost is a game.
    """
    source = document.source if isinstance(document, Result) else document
    if not isinstance(source, Position):
        return False
    says_so = source.extra.get("puzzle") is True or "solution" in claims(source.extra)
    return says_so and hit_cell(source.grid) is None


def as_puzzle(position: Position) -> Position:
    """The position with `puzzle: true`, for a reader that knows it to be one."""
    return with_extra(position, {**position.extra, "puzzle": True})


def claims(extra: Mapping[str, Any]) -> list[str]:
    """Those of `PUZZLE_KEYS` whose values have our shape. With any other, a key is the user's own.

    So is a `level` that stands alone on what is no puzzle: games number their levels, and ours has a `grade`.
    """
    names = [name for name, key in PUZZLE_KEYS.items() if name in extra and key.has_our_shape(extra[name])]
    return [] if names == ["level"] and extra.get("puzzle") is not True else names
