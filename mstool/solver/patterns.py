"""The shapes of a 50/50, by which the generator rejects a deal and the strategy `best` times a guess."""

from collections import Counter
from typing import NamedTuple

from mstool.core.shape import BLOCK

Offsets = tuple[tuple[int, int], ...]
"""Cells, as rows down and columns across from a pattern's top left corner."""


class Pattern(NamedTuple):
    """Moving the mines on `one` to `other` changes no number outside them but those of the `witnesses`."""

    one: Offsets
    other: Offsets
    witnesses: Offsets


def _pattern(one: Offsets, other: Offsets) -> Pattern:
    before, after = (
        Counter((row + down, col + across) for row, col in cells for down, across in BLOCK)
        for cells in (one, other)
    )
    changed = {cell for cell in before | after if before[cell] != after[cell]}
    return Pattern(one, other, tuple(sorted(changed.difference(one, other))))


PATTERNS = (
    _pattern(((0, 0),), ((0, 1),)),  # neighbours in a row
    _pattern(((0, 0),), ((1, 0),)),  # neighbours in a column
    _pattern(((0, 0), (1, 1)), ((0, 1), (1, 0))),  # the diagonals of a square
    _pattern(((0, 0), (0, 3)), ((0, 1), (0, 4))),  # two pairs of neighbours, and a clue between them
    _pattern(((0, 0), (3, 0)), ((1, 0), (4, 0))),
)
"""The likeliest first."""
