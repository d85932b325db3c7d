"""A *balance* is an argument by sums: the two-clue rule, with a group of clues in the place of each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from mstool.core.shape import CellIndex
from mstool.explain.state import Clue

_MOST_SPLIT = 8  # clues that are tried in every two groups; each one more doubles the splits

Origins = Mapping[Clue, tuple[Clue, Clue]]
"""For what is left of a clue once another is taken from it: that clue, and the other."""


class Balance(NamedTuple):
    """`greater` needs so many more mines than `lesser` that the cells which do not cancel are forced."""

    greater: list[Clue]
    lesser: list[Clue]
    safe: list[CellIndex]
    mines: list[CellIndex]

    @property
    def is_plain(self) -> bool:
        """Whether no cell is counted twice on one side."""
        return all(disjoint(side) for side in (self.greater, self.lesser))

    @property
    def is_cover(self) -> bool:
        """Whether `lesser`, overlapping or not, touches all the cells of `greater` and more, for one need."""
        inside = {cell for clue in self.greater for cell in clue.cells}
        return not self.mines and disjoint(self.greater) and not inside.issuperset(self.safe)


def disjoint(clues: Sequence[Clue]) -> bool:
    """Whether no two of these clues share an unknown cell."""
    cells = [cell for clue in clues for cell in clue.cells]
    return len(set(cells)) == len(cells)


def find_balance(clues: Sequence[Clue]) -> Balance | None:
    """A plain balance if there is one, or else a cover, or else any."""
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
    """The balance made plain, as far as taking each clue from another that has all its cells can do that."""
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
