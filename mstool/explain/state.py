"""The state of a position between two steps: a byte for each cell, changed a few cells at a time.

The ladder's bitboards cost a pass over the board for each operation, which one step cannot afford.
Each cell keeps its unknown neighbours and its proved mines as *masks*: bit n is for `shape.offsets[n]`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mstool.core.budget import Budget, check_clock, paced
from mstool.core.options import Grade, option
from mstool.core.position import FLAG, HIDDEN, grid_rows
from mstool.core.shape import CellIndex, CellSet, indexes
from mstool.solver.constraints import Constraint
from mstool.solver.knowledge import Knowledge

_UNKNOWN, _MINE, _SAFE, _ZERO, _EIGHT = (HIDDEN + FLAG + "s08").encode()


class Clue(NamedTuple):
    """A clue at one moment: its unknown neighbours, the mines among them, and its proved neighbours."""

    at: CellIndex
    cells: tuple[CellIndex, ...]
    need: int
    mines: tuple[CellIndex, ...]
    safe: tuple[CellIndex, ...]

    @property
    def number(self) -> int:
        return self.need + len(self.mines)

    @property
    def constraint(self) -> Constraint:
        return self.at, self.cells, self.need


class MinesLeft(NamedTuple):
    """The mine total, and how many mines and cells are not yet proved."""

    total: int
    mines: int
    cells: int


class Finding(NamedTuple):
    """A step before it is put into words. Only the rule `count` fills in `left`."""

    rule: Grade
    clues: tuple[Clue, ...]
    safe: tuple[CellIndex, ...]
    mines: tuple[CellIndex, ...]
    left: MinesLeft = MinesLeft(0, 0, 0)
    pattern: tuple[Clue, ...] = ()
    """The clues, side by side, of the named pattern that it is part of."""


def explaining_budget(work: int) -> Budget:
    """A bound on the work that explaining adds to what the ladder did to prove the same cells."""
    advice = f"leave out {option('explain')} and {option('positions')}"
    return Budget(work, f"the clues are too tangled to explain within the budget; {advice}")


class StepState:
    """A copy of some knowledge in which no cell is yet proved safe without being open."""

    def __init__(self, known: Knowledge, near: CellIndex | None = None) -> None:
        """Of equally easy steps, those `near` a cell are to come first."""
        self.shape = shape = known.shape
        self.near = near
        self.total, self.opens = known.total, known.opens
        self.unknown, self._mines_found = known.unknown.bit_count(), known.mines.bit_count()
        # The padding catches the neighbours of the last row, and by negative indexes those of the first.
        rows = grid_rows(shape, known.numbers, known.opened, known.mines)
        self._marks = bytearray("\n".join(rows) + "\n" * (shape.stride + 2), "ascii")
        self.unknown_masks = _masks(self._marks, _UNKNOWN, shape.offsets)
        self.mine_masks = _masks(self._marks, _MINE, shape.offsets)
        self.offsets_in = _offsets_by_mask(shape.offsets)
        # The offsets are symmetric, so a neighbour sees the cell by the bit from the other end.
        self._bits_back = [(step, 128 >> bit) for bit, step in enumerate(shape.offsets)]
        self.watched = bytearray(len(self._marks))
        """Is 1 for each clue whose next change `mark` is to report."""
        self._numbers = shape.digits(known.numbers).encode() if known.opens else b""

    @property
    def left(self) -> MinesLeft:
        assert self.total is not None
        return MinesLeft(self.total, self.total - self._mines_found, self.unknown)

    @property
    def cleared(self) -> bool:
        """Whether every safe cell of a board is open."""
        return self.opens and self.unknown + self._mines_found == self.total

    def is_unknown(self, cell: CellIndex) -> bool:
        return self._marks[cell] == _UNKNOWN

    def is_clue(self, cell: CellIndex) -> bool:
        return _ZERO <= self._marks[cell] <= _EIGHT

    def distance(self, cell: CellIndex) -> int:
        """The square of the distance from `near`, or 0 if there is no such cell."""
        if self.near is None:
            return 0
        (row, col), (near_row, near_col) = self.shape.cell(cell), self.shape.cell(self.near)
        return (row - near_row) ** 2 + (col - near_col) ** 2

    def nearest_first(self, clue_cells: CellSet, cells: CellSet) -> list[CellIndex]:
        """Some clues, by the distance of the nearest of `cells` that each touches, and else in row order."""
        if self.near is None:
            return indexes(clue_cells)
        shape = self.shape
        away = {cell: self.distance(cell) for cell in paced(indexes(cells & shape.around(clue_cells)))}
        return sorted(
            indexes(clue_cells),
            key=lambda at: min(away[at + step] for step in shape.offsets if at + step in away),
        )

    def unknown_cells(self) -> Iterator[CellIndex]:
        cell = -1
        while (cell := self._marks.find(_UNKNOWN, cell + 1)) >= 0:
            yield cell

    def grid(self) -> Sequence[str]:
        """What a player sees, with the proved mines flagged."""
        return self.shape.cropped(self.shape.split(self._marks.decode().replace(chr(_SAFE), HIDDEN)))

    def inside(self, finding: Finding | None) -> Finding | None:
        """What a finding proves within the cut sides, if anything.

        No step proves a cell outside, so none leans on one: each can be checked from the grid alone.
        """
        shape = self.shape
        if finding is None or shape.inside is shape.full:
            return finding
        safe, mines = (
            tuple([cell for cell in cells if shape.nearest_inside(cell) == cell])
            for cells in (finding.safe, finding.mines)
        )
        return finding._replace(safe=safe, mines=mines) if safe or mines else None

    def need(self, at: CellIndex) -> int:
        return self._marks[at] - _ZERO - self.mine_masks[at].bit_count()

    def clue(self, at: CellIndex) -> Clue:
        marks, cells, mines, safe = self._marks, [], [], []
        for step in self.shape.offsets:
            mark = marks[at + step]
            if mark == _UNKNOWN:
                cells.append(at + step)
            elif mark == _MINE:
                mines.append(at + step)
            elif mark == _SAFE:
                safe.append(at + step)
        return Clue(at, tuple(cells), marks[at] - _ZERO - len(mines), tuple(mines), tuple(safe))

    def clues_around(self, cells: Iterable[CellIndex]) -> set[CellIndex]:
        marks, offsets = self._marks, self.shape.offsets
        return {cell + step for cell in cells for step in offsets if _ZERO <= marks[cell + step] <= _EIGHT}

    def linked(self, clue_cells: Iterable[CellIndex]) -> Iterator[Clue]:
        """These clues, and then all that are linked to them by unknown cells, breadth first."""
        queue = sorted(clue_cells)
        seen = set(queue)
        for at in queue:  # grows as it is read
            check_clock()
            yield (clue := self.clue(at))
            fresh = self.clues_around(clue.cells) - seen
            seen |= fresh
            queue += sorted(fresh)

    def components(self, clue_cells: Iterable[CellIndex]) -> Iterator[list[Clue]]:
        """The groups of linked clues that hold one of these, each in row order."""
        seen: set[CellIndex] = set()
        for at in sorted(clue_cells):
            if at not in seen and (group := sorted(self.linked([at])))[0].cells:
                seen.update(clue.at for clue in group)
                yield group

    def mark(self, safe: Sequence[CellIndex], mines: Sequence[CellIndex] = ()) -> list[CellIndex]:
        """Note proved cells, and on a board open the safe ones with their floods.

        Returns the new clues, and the watched ones that changed, but for most of those that are finished.
        """
        marks, unknown_masks, watched, changed = self._marks, self.unknown_masks, self.watched, []
        for cell in mines:
            marks[cell], mine_masks = _MINE, self.mine_masks
            for step, bit in self._bits_back:
                mine_masks[cell + step] |= bit
        for cell in safe:
            marks[cell] = _SAFE
        proved = [*mines, *safe]
        for cell in proved:  # grows as a flood spreads
            if self.opens and marks[cell] == _SAFE:
                marks[cell] = number = self._numbers[cell]
                if number == _ZERO:
                    proved += self._flooded(cell)
                elif unknown_masks[cell]:
                    changed.append(cell)
            for step, bit in self._bits_back:
                near = cell + step
                unknown_masks[near] ^= bit
                if watched[near] and unknown_masks[near]:
                    watched[near] = 0
                    changed.append(near)
        self._mines_found += len(mines)
        self.unknown -= len(proved)
        return changed

    def _flooded(self, zero: CellIndex) -> list[CellIndex]:
        """The unknown neighbours of a zero, which are now marked safe."""
        check_clock()
        marks, steps = self._marks, self.offsets_in[self.unknown_masks[zero]]
        cells = [zero + step for step in steps if marks[zero + step] == _UNKNOWN]
        for cell in cells:
            marks[cell] = _SAFE
        return cells


def _masks(marks: bytearray, mark: int, offsets: Sequence[int]) -> bytearray:
    """For every cell, the mask of its neighbours that have this mark. One long int shifts all at once."""
    ones = int.from_bytes(marks.translate(bytes(mark) + b"\1" + bytes(255 - mark)), "little")
    masks = 0
    for bit, step in enumerate(offsets):
        masks |= (ones >> 8 * step if step > 0 else ones << -8 * step) << bit
    return bytearray(masks.to_bytes(len(marks), "little"))


@lru_cache(maxsize=16)
def _offsets_by_mask(offsets: tuple[int, ...]) -> Sequence[tuple[int, ...]]:
    table: list[tuple[int, ...]] = [()]
    for step in offsets:
        table += [(*earlier, step) for earlier in table]
    return table
