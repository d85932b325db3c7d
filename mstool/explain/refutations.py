"""Proofs by contradiction. A *refutation* supposes that a cell is a mine, or safe, until some clue is broken.

It follows the one-clue rule from clue to clue (unit propagation). Where that stops, it compares two clues,
and as a last resort it splits into cases.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from mstool.core.budget import check_clock
from mstool.core.shape import CellIndex
from mstool.explain.state import Clue, Finding

MOST_ARGUED = 16  # nobody would follow more clues by eye, so past this the text only states the result
MOST_TRIED = 8  # a supposition is tried on at most this many of a step's cells
_MOST_NESTED = 2  # cases within cases
_MOST_LINES = 36  # of one step's argument, roughly

PencilMarks = Mapping[CellIndex, bool]
"""The cells that are decided or supposed so far in an argument: True for a mine, and False for a safe cell.
"""


class Bound(NamedTuple):
    """A limit that `clue` puts on the `cells` that it shares with another clue.

    They hold at most `mines` mines if `is_most` is true, and otherwise at least that many.
    """

    clue: Clue
    cells: tuple[CellIndex, ...]
    mines: int
    is_most: bool


class Link(NamedTuple):
    """One inference in an argument: `clue` forces `cells` to be all mines (if `as_mines`) or all safe.

    If the inference also needs a second clue, `bound` is that clue's limit on the cells that the two share.
    """

    clue: Clue
    cells: tuple[CellIndex, ...]
    as_mines: bool
    bound: Bound | None = None


class Trail(NamedTuple):
    """The inferences (`links`) that follow from some marked cells, and all the `marks` at the end.

    The trail ends when nothing more follows, or at a clue that cannot be met, which is then `broken`. If
    `bound` is set, the clue is broken because another clue forces more mines on it than it allows.
    """

    links: list[Link]
    marks: PencilMarks
    broken: Clue | None
    bound: Bound | None = None


class Fork(NamedTuple):
    """A split into two cases that both fail: `cell` can be neither a mine nor safe."""

    cell: CellIndex
    if_mine: "Refutation"
    if_safe: "Refutation"


class Refutation(NamedTuple):
    """A proof that a supposition is false.

    Either `trail` ends at a broken clue, or `fork` names a cell that could then be neither a mine nor safe.
    """

    trail: Trail
    fork: Fork | None = None

    @property
    def length(self) -> int:
        """About how many lines the refutation takes to tell.

        A comparison of two clues counts as two lines.
        """
        bounds = [*[link.bound for link in self.trail.links], self.trail.bound]
        own = sum(2 if bound else 1 for bound in bounds)
        cases = (self.fork.if_mine, self.fork.if_safe) if self.fork else ()
        return own + sum(case.length + 1 for case in cases)


class Supposition(NamedTuple):
    """A cell that a step proves, with the refutation of the cell's opposite value."""

    cell: CellIndex
    refutation: Refutation


class Argument(NamedTuple):
    """The reasoning for a step: inferences and suppositions in order, and the cells that are `known` at the
    end.
    """

    parts: list[Link | Supposition]
    known: PencilMarks

    def covers(self, finding: Finding) -> bool:
        return all(cell in self.known for cell in finding.safe + finding.mines)

    @property
    def is_direct(self) -> bool:
        """Whether the argument has exactly one supposition, and does not split into cases."""
        return [part.refutation.fork for part in self.parts if isinstance(part, Supposition)] == [None]


def argument_for(finding: Finding, told: Sequence[CellIndex] = ()) -> Argument:
    """Build an argument that proves a step's cells, given that the cells `told` are already explained.

    It stops when it would grow too long for a person to follow, so it may not cover every cell.
    """
    clues, mined = finding.clues, set(finding.mines)
    parts: list[Link | Supposition] = []
    known: PencilMarks = {cell: cell in mined for cell in told}
    lines_left = _MOST_LINES
    while len(clues) <= MOST_ARGUED:
        if known:
            links, known, *_ = propagate(clues, known, compare=True)
            parts += links
            lines_left -= len(links)
        found = _easiest_supposition(finding, known)
        if found is None or (lines_left := lines_left - found.refutation.length - 2) < 0:
            break
        parts.append(found)
        known = {**known, **dict.fromkeys(box_of(finding, found.cell), found.cell in mined)}
    return Argument(parts, known)


def box_of(finding: Finding, cell: CellIndex) -> list[CellIndex]:
    """Return the step's cells that touch exactly the same of its clues as `cell`.

    One argument proves them all.
    """
    touched = [cell in clue.cells for clue in finding.clues]
    alike = finding.mines if cell in finding.mines else finding.safe
    return [other for other in alike if [other in clue.cells for clue in finding.clues] == touched]


def _easiest_supposition(finding: Finding, known: PencilMarks) -> Supposition | None:
    """Of the cells that `finding` proves and `known` lacks, return the easiest to prove by contradiction.

    The cell comes with its refutation. It has the fewest nested cases, and among equals it is the cell from
    which most of the other cells follow. Returns None if no cell that is tried has a shallow enough proof.
    """
    clues = finding.clues
    left = [cell for clue in clues for cell in clue.cells if cell not in known]
    truths = {cell: cell in finding.mines for cell in finding.safe + finding.mines if cell in left}
    for nested in range(_MOST_NESTED + 1):
        found = []
        for cell, is_mine in list(truths.items())[:MOST_TRIED]:
            if refutation := _refute(
                propagate(clues, {**known, cell: not is_mine}, compare=True), clues, nested
            ):
                proved = {**known, **dict.fromkeys(box_of(finding, cell), is_mine)}
                links, reached, *_ = propagate(clues, proved, compare=True)
                length = refutation.length + sum(link.bound is not None for link in links)
                found.append((len(truths.keys() - reached.keys()), length, cell, refutation))
        if found:
            return Supposition(*min(found)[2:])
    return None


def _refute(trail: Trail, clues: Sequence[Clue], nested: int) -> Refutation | None:
    """Extend a trail to a contradiction, with at most `nested` levels of cases, or return None if that fails.

    It splits into cases on the cell that settles the most.
    """
    if trail.broken:
        return Refutation(_trimmed(trail))
    forks = []
    for cell in _shared(clues, trail.marks) if nested else ():
        cases = [propagate(clues, {**trail.marks, cell: as_mine}, compare=True) for as_mine in (True, False)]
        lengths = [Refutation(_trimmed(case)).length if case.broken else -len(case.marks) for case in cases]
        forks.append((sum(not case.broken for case in cases), sum(lengths), cell, cases))
    if not forks:
        return None
    *_, cell, cases = min(forks)
    mined, spared = (_refute(case, clues, nested - 1) for case in cases)
    return Refutation(trail, Fork(cell, mined, spared)) if mined and spared else None


def _shared(clues: Sequence[Clue], marks: PencilMarks) -> list[CellIndex]:
    """Return the undecided cells that touch several clues."""
    cells = [cell for clue in clues for cell in clue.cells if cell not in marks]
    return sorted({cell for cell in cells if cells.count(cell) > 1})


def remainder(clue: Clue, marks: PencilMarks) -> tuple[tuple[CellIndex, ...], int]:
    """Return a clue's cells that are not yet decided in `marks`, and then how many mines it still needs among
    them.
    """
    cells = tuple([cell for cell in clue.cells if cell not in marks])
    return cells, clue.need - sum(marks.get(cell, False) for cell in clue.cells)


def propagate(clues: Sequence[Clue], given: PencilMarks, *, compare: bool = False) -> Trail:
    """Return the trail of what the one-clue rule infers from the `given` marks, until it is stuck or a clue
    is broken.

    With `compare`, the two-clue rule is used wherever the one-clue rule is stuck. A clue beside the latest
    inference goes first, so that the trail is easy to follow.
    """
    check_clock()
    marks, links = dict(given), list[Link]()
    while True:
        ready, unfinished = [], {}
        for clue in clues:
            cells, need = remainder(clue, marks)
            if not 0 <= need <= len(cells):
                return Trail(links, marks, clue)
            if 0 < need < len(cells):
                unfinished[clue] = cells, need
            elif cells:
                ready.append(Link(clue, cells, need > 0))
        for link in _comparisons(unfinished) if compare and not ready else ():
            if link.bound and not link.as_mines and link.bound.mines > unfinished[link.clue][1]:
                return Trail(links, marks, link.clue, link.bound)
            ready += [link] if link.cells else []
        if not ready:
            return Trail(links, marks, None)
        latest = set(links[-1].cells if links else given)
        links.append(link := min(ready, key=lambda link: latest.isdisjoint(link.clue.cells)))
        marks.update(dict.fromkeys(link.cells, link.as_mines))


def _comparisons(remainders: Mapping[Clue, tuple[tuple[CellIndex, ...], int]]) -> Iterator[Link]:
    """Yield the inferences of the two-clue rule, given each clue's remaining cells and need.

    The rule applies where one clue must put at least as many mines in the shared cells as the other allows.
    """
    for (greater, (cells, need)), (lesser, (others, allowed)) in permutations(remainders.items(), 2):
        own = tuple([cell for cell in cells if cell not in others])
        if need - len(own) >= allowed:
            shared = tuple([cell for cell in cells if cell in others])
            spared = tuple([cell for cell in others if cell not in cells])
            yield Link(lesser, spared, False, Bound(greater, shared, need - len(own), is_most=False))
            yield Link(greater, own, True, Bound(lesser, shared, allowed, is_most=True))


def _trimmed(trail: Trail) -> Trail:
    """Return the trail without the inferences and cells that do not lead to the clue that cannot be met."""
    assert trail.broken
    marks, links = trail.marks, []
    is_short = not trail.bound and remainder(trail.broken, marks)[1] >= 0
    wanted = _causes(Link(trail.broken, (), is_short, trail.bound), marks)
    for link in reversed(trail.links):
        if used := tuple([cell for cell in link.cells if cell in wanted]):
            links.append(link._replace(cells=used))
            wanted |= _causes(link, marks)
    return trail._replace(links=links[::-1])


def _causes(link: Link, marks: PencilMarks) -> set[CellIndex]:
    """Return the cells whose marks an inference depends on.

    A clue is satisfied or overfilled by its mines, and is left short of room by its safe cells. A comparison
    depends on all the cells of its two clues.
    """
    if link.bound:
        return {*link.clue.cells, *link.bound.clue.cells}
    return {cell for cell in link.clue.cells if marks.get(cell) == (not link.as_mines)}
