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
    """A snapshot of the clue at index `at`.

    `cells` are its unknown neighbours, and `need` is how many of those are mines. `mines` and `safe` are its
    hidden neighbours that are already proved.
    """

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
    """The board's mine `total`, the number of `mines` not yet found, and the number of `cells`
    still unknown.
    """

    total: int
    mines: int
    cells: int


class Finding(NamedTuple):
    """A step before it is put into words: by `rule`, the `clues` prove the cells `safe` and `mines`.

    `left` is filled in only for the rule `count`.
    """

    rule: Grade
    clues: tuple[Clue, ...]
    safe: tuple[CellIndex, ...]
    mines: tuple[CellIndex, ...]
    left: MinesLeft = MinesLeft(0, 0, 0)
    pattern: tuple[Clue, ...] = ()
    """The clues that form the step's named pattern, such as a 1-2-1. Empty if there is no such pattern."""


def explaining_budget(work: int) -> Budget:
    """Return a budget of `work` steps for finding explanations, whose error advises leaving the explanation
    out.
    """
    advice = f"leave out {option('explain')} and {option('positions')}"
    return Budget(work, f"the clues are too tangled to explain within the budget; {advice}")


class StepState:
    """The position as the step finder sees it, which is quick to update a few cells at a time.

    It starts as a copy of a `Knowledge`, in which every cell that is proved safe must already be open.
    """

    def __init__(self, known: Knowledge, near: CellIndex | None = None) -> None:
        """Copy `known`.

        `near` is the cell from which `distance` is measured, to choose among equally easy steps.
        """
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
        """For each cell index, 1 if `mark` should report the next change around that clue, and otherwise 0.
        """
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
        """Return the squared distance from `cell` to the state's cell `near`, or 0 if `near` is None."""
        if self.near is None:
            return 0
        (row, col), (near_row, near_col) = self.shape.cell(cell), self.shape.cell(self.near)
        return (row - near_row) ** 2 + (col - near_col) ** 2

    def nearest_first(self, clue_cells: CellSet, cells: CellSet) -> list[CellIndex]:
        """Sort the clues `clue_cells` by how close to `near` their closest neighbour among `cells` is.

        Ties are in row order, as are all the clues if `near` is None.
        """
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
        """Return the finding without its cells past a cut side, or None if it then proves nothing.

        No step proves a cell outside the grid, so no later step depends on such a cell, and each step can be
        checked from the grid alone.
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
        """Yield the clues at `clue_cells`, and then every clue linked to them through unknown cells, breadth
        first.
        """
        queue = sorted(clue_cells)
        seen = set(queue)
        for at in queue:  # grows as it is read
            check_clock()
            yield (clue := self.clue(at))
            fresh = self.clues_around(clue.cells) - seen
            seen |= fresh
            queue += sorted(fresh)

    def components(self, clue_cells: Iterable[CellIndex]) -> Iterator[list[Clue]]:
        """Yield each component that contains one of the clues at `clue_cells`, as a list of clues in row
        order.
        """
        seen: set[CellIndex] = set()
        for at in sorted(clue_cells):
            if at not in seen and (group := sorted(self.linked([at])))[0].cells:
                seen.update(clue.at for clue in group)
                yield group

    def mark(self, safe: Sequence[CellIndex], mines: Sequence[CellIndex] = ()) -> list[CellIndex]:
        """Record cells as proved. When a board is being played, also open the safe cells, spreading from any
        0.

        Returns the clues to look at again: newly opened clues, and `watched` clues whose neighbours changed.
        Most clues with no unknown neighbour left are omitted.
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
        """Mark the unknown neighbours of a 0 as safe, and return them."""
        check_clock()
        marks, steps = self._marks, self.offsets_in[self.unknown_masks[zero]]
        cells = [zero + step for step in steps if marks[zero + step] == _UNKNOWN]
        for cell in cells:
            marks[cell] = _SAFE
        return cells


def _masks(marks: bytearray, mark: int, offsets: Sequence[int]) -> bytearray:
    """Return a byte for each cell, in which bit n is on if the neighbour at `offsets[n]` has the given
    `mark`.
    """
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
