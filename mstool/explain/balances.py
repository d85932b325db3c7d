"""Finding a *balance*: an argument like the two-clue rule, but which compares two groups of clues by their
sums.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from mstool.core.shape import CellIndex
from mstool.explain.state import Clue

# The most clues for which every split into two groups is tried; each further clue doubles the splits.
_MOST_SPLIT = 8

Origins = Mapping[Clue, tuple[Clue, Clue]]
"""Maps the remainder of a subtraction of clues to the original clue and the clue that was subtracted from it.
"""


class Balance(NamedTuple):
    """A proof by comparing two groups of clues.

    The group `greater` needs so many more mines than `lesser` that the cells which `greater` counts more
    often must be `mines`, and the cells which `lesser` counts more often must be `safe`.
    """

    greater: list[Clue]
    lesser: list[Clue]
    safe: list[CellIndex]
    mines: list[CellIndex]

    @property
    def is_plain(self) -> bool:
        """Whether the clues within each group share no cell, so that neither sum counts a cell twice."""
        return all(disjoint(side) for side in (self.greater, self.lesser))

    @property
    def is_cover(self) -> bool:
        """Whether both groups need the same number of mines, and `lesser` touches all the cells of `greater`
        and more.

        The clues of `lesser` may overlap each other, but the clues of `greater` may not.
        """
        inside = {cell for clue in self.greater for cell in clue.cells}
        return not self.mines and disjoint(self.greater) and not inside.issuperset(self.safe)


def disjoint(clues: Sequence[Clue]) -> bool:
    """Whether no two of these clues share an unknown cell."""
    cells = [cell for clue in clues for cell in clue.cells]
    return len(set(cells)) == len(cells)


def find_balance(clues: Sequence[Clue]) -> Balance | None:
    """Split the clues into two groups that form a balance, or return None if there is none or the clues are
    too many.

    The easiest kind to explain is preferred: first a balance that `is_plain`, and then one that `is_cover`.
    """
    found = []
    for size in range(1, len(clues) if len(clues) <= _MOST_SPLIT else 0):
        for greater in combinations(clues, size):
            lesser = [clue for clue in clues if clue not in greater]
            weights = Counter(cell for clue in greater for cell in clue.cells)
            weights.subtract(cell for clue in lesser for cell in clue.cells)
            safe, mined = sorted(-weights), sorted(+weights)
            if (safe or mined) and total_need(greater) - total_need(lesser) == (+weights).total():
                found.append(Balance(list(greater), lesser, safe, mined))
    return max(found, key=lambda balance: (balance.is_plain, balance.is_cover), default=None)


def reduced(balance: Balance) -> tuple[Balance, Origins]:
    """Simplify a balance until no two clues of a group share a cell, or until no more can be done.

    Each round finds a small clue whose cells all belong to a larger clue of the other group. The small clue
    leaves its group, and the larger clue loses those cells and their mines. Returns the new balance, and the
    record of these subtractions.
    """
    sides, origins = (list(balance.greater), list(balance.lesser)), {}
    while not all(map(disjoint, sides)):
        nested = [
            (outer, inner, ours, theirs)
            for ours, theirs in (sides, sides[::-1])
            for outer in ours
            for inner in theirs
            if len(theirs) > 1 and set(inner.cells) < set(outer.cells)
        ]
        if not nested:
            break
        outer, inner, ours, theirs = nested[0]
        cells = tuple([cell for cell in outer.cells if cell not in inner.cells])
        ours[ours.index(outer)] = rest = outer._replace(cells=cells, need=outer.need - inner.need)
        theirs.remove(inner)
        origins[rest] = outer, inner
    return balance._replace(greater=sides[0], lesser=sides[1]), origins


def total_need(clues: Sequence[Clue]) -> int:
    return sum(clue.need for clue in clues)
