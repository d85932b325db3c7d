"""The two arguments by which a person can check a step that takes several clues.

A *refutation* supposes that a cell is a mine, or safe, and follows that from clue to clue (unit propagation)
until one is broken. A *balance* is the two-clue rule, with a group of clues in the place of each.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from mstool.core.shape import CellIndex
from mstool.explain.state import Clue

_MOST_SPLIT = 8  # clues that are tried in every two groups; each one more doubles the splits

Marks = Mapping[CellIndex, bool]
"""For some cells, whether they are mines."""


Origins = Mapping[Clue, tuple[Clue, Clue]]
"""For what is left of a clue once another is taken from it: that clue, and the other."""


class Link(NamedTuple):
    """A clue that forces its remaining cells: all as mines, or all as safe."""

    clue: Clue
    cells: tuple[CellIndex, ...]
    as_mines: bool


class Trail(NamedTuple):
    """What follows from some marks. It ends at a `broken` clue, or where no one clue says more."""

    links: list[Link]
    marks: Marks
    broken: Clue | None


class Refutation(NamedTuple):
    """A trail that ends at a broken clue, or else at a cell that can be neither a mine nor safe."""

    trail: Trail
    fork: tuple[CellIndex, Trail, Trail] | None = None

    @property
    def length(self) -> int:
        return len(self.trail.links) + sum(len(branch.links) + 2 for branch in (self.fork or (0,))[1:])


def remainder(clue: Clue, marks: Marks) -> tuple[tuple[CellIndex, ...], int]:
    """A clue's unmarked cells, and the mines that it needs among them."""
    cells = tuple([cell for cell in clue.cells if cell not in marks])
    return cells, clue.need - sum(marks.get(cell, False) for cell in clue.cells)


def propagate(clues: Sequence[Clue], given: Marks) -> Trail:
    """Unit propagation. A clue next to the latest link goes first, so that the trail reads as one line."""
    marks, links = dict(given), list[Link]()
    while True:
        ready = []
        for clue in clues:
            cells, need = remainder(clue, marks)
            if not 0 <= need <= len(cells):
                return Trail(links, marks, clue)
            if cells and need in (0, len(cells)):
                ready.append(Link(clue, cells, need > 0))
        if not ready:
            return Trail(links, marks, None)
        latest = set(links[-1].cells if links else given)
        links.append(link := min(ready, key=lambda link: latest.isdisjoint(link.clue.cells)))
        marks.update(dict.fromkeys(link.cells, link.as_mines))


def refutations(clues: Sequence[Clue], cell: CellIndex, as_mine: bool, known: Marks) -> Iterator[Refutation]:
    """The ways, with at most one fork, to show that a supposition breaks a clue."""
    trail = propagate(clues, {**known, cell: as_mine})
    if trail.broken:
        yield Refutation(_trimmed(trail))
        return
    for fork in sorted({cell for clue in clues for cell in clue.cells}.difference(trail.marks)):
        if (mined := propagate(clues, {**trail.marks, fork: True})).broken and (
            spared := propagate(clues, {**trail.marks, fork: False})
        ).broken:
            yield Refutation(trail, (fork, _trimmed(mined), _trimmed(spared)))


def _trimmed(trail: Trail) -> Trail:
    """A trail without the links and cells that do not lead to its broken clue.

    Mines are what satisfy or overfill a clue, and safe cells are what leave it short of room.
    """
    assert trail.broken
    marks, links = trail.marks, []
    overfull = remainder(trail.broken, marks)[1] < 0
    wanted = {cell for cell in trail.broken.cells if marks.get(cell) == overfull}
    for clue, cells, as_mines in reversed(trail.links):
        if used := tuple([cell for cell in cells if cell in wanted]):
            links.append(Link(clue, used, as_mines))
            wanted.update(cell for cell in clue.cells if marks[cell] != as_mines)
    return Trail(links[::-1], marks, trail.broken)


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


def disjoint(clues: Sequence[Clue]) -> bool:
    """Whether no two of these clues share an unknown cell."""
    cells = [cell for clue in clues for cell in clue.cells]
    return len(set(cells)) == len(cells)


def find_balance(clues: Sequence[Clue]) -> Balance | None:
    """A plain balance if there is one, or else any."""
    found = []
    for size in range(1, len(clues) if len(clues) <= _MOST_SPLIT else 0):
        for greater in combinations(clues, size):
            lesser = [clue for clue in clues if clue not in greater]
            weights = Counter(cell for clue in greater for cell in clue.cells)
            weights.subtract(cell for clue in lesser for cell in clue.cells)
            safe, mined = sorted(-weights), sorted(+weights)
            if (safe or mined) and total_need(greater) - total_need(lesser) == (+weights).total():
                found.append(Balance(list(greater), lesser, safe, mined))
    return max(found, key=lambda balance: balance.is_plain, default=None)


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
