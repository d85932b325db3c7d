"""The common shapes of a 50/50.

The generator uses them to reject deals, and `best` to decide when to guess.
"""

from collections import Counter
from typing import NamedTuple

from mstool.core.shape import BLOCK

Offsets = tuple[tuple[int, int], ...]
"""Cells, as rows down and columns across from a pattern's top left corner."""


class Pattern(NamedTuple):
    """The shape of a possible 50/50: mines lie either on the cells `one` or on the cells `other`.

    Outside those cells, only the numbers of the `witnesses` differ between the two cases.
    """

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
"""The shapes of a 50/50 that are looked for, with the most common first."""
