"""Supposing that a cell is a mine, or safe, and following that from one clue to the next."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mstool.explain.state import Clue

Marks = Mapping[int, bool]
"""For some cells, whether they are mines."""


class Link(NamedTuple):
    """A clue that settles its remaining cells: all as mines, or all as safe."""

    clue: Clue
    cells: tuple[int, ...]
    as_mines: bool


class Trail(NamedTuple):
    """What follows from some marks. It ends at a `broken` clue, or where no one clue says more."""

    links: list[Link]
    marks: Marks
    broken: Clue | None


class Refutation(NamedTuple):
    """A trail that ends at a broken clue, or else at a cell that can be neither a mine nor safe."""

    trail: Trail
    fork: tuple[int, Trail, Trail] | None = None

    @property
    def length(self) -> int:
        return len(self.trail.links) + sum(len(branch.links) + 2 for branch in (self.fork or (0,))[1:])


def remainder(clue: Clue, marks: Marks) -> tuple[tuple[int, ...], int]:
    """A clue's unmarked cells, and the mines that it needs among them."""
    cells = tuple([cell for cell in clue.cells if cell not in marks])
    return cells, clue.need - sum(marks.get(cell, False) for cell in clue.cells)


def follow(clues: Sequence[Clue], given: Marks) -> Trail:
    """Each link is taken by the clue nearest the latest, so that the trail reads as one line of thought."""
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


def refutations(clues: Sequence[Clue], cell: int, as_mine: bool) -> Iterator[Refutation]:
    """The ways, with at most one fork, to show that a supposition breaks a clue."""
    trail = follow(clues, {cell: as_mine})
    if trail.broken:
        yield Refutation(_trimmed(trail))
        return
    for fork in sorted({cell for clue in clues for cell in clue.cells}.difference(trail.marks)):
        if (mined := follow(clues, {**trail.marks, fork: True})).broken and (
            spared := follow(clues, {**trail.marks, fork: False})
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
