"""ZiNi: a greedy estimate of the fewest clicks, flags and chords included, if the layout is known."""

from heapq import heapify, heappop, heappush

from mstool.core import metrics
from mstool.core.budget import check_clock, paced
from mstool.core.record import Action
from mstool.core.shape import Cell, CellIndex, CellSet, Shape, connected_groups, indexes


def zini(shape: Shape, mines: CellSet) -> int:
    """Return the board's ZiNi: the number of clicks in which a greedy player who knows the layout clears it.

    The player chords wherever that saves the most clicks. If every chord would waste clicks, the player opens
    the first unsolved opening or island number. Ties go to the first cell in column order, as in the programs
    that players compare with.
    """
    return len(_Clearing(shape, mines).finish())


def zini_route(shape: Shape, mines: CellSet) -> list[tuple[Action, Cell]]:
    """The clicks that `zini` counts, in order."""
    return [(action, shape.cell(index)) for action, index in _Clearing(shape, mines).finish()]


class _Clearing:
    """One run of ZiNi's greedy player over a board.

    A *unit* of 3BV is an opening or a number on an island, and is named by its first cell. A safe cell's
    *premium* is the clicks saved by chording there: the unsolved units that the chord clears, minus a click
    for each flag still needed, one for the chord, and one to open the cell if it is hidden.
    """

    def __init__(self, shape: Shape, mines: CellSet) -> None:
        self._shape = shape
        self._clicks: list[tuple[Action, CellIndex]] = []
        self._unflagged = set(indexes(mines))
        self._hidden = set(indexes(shape.full ^ mines))
        zeros = metrics.zeros(shape, mines)
        self._unit_of = {cell: cell for cell in indexes(shape.full ^ (mines | shape.around(zeros)))}
        self._unsolved = {cell: [cell] for cell in self._unit_of}  # for each unit, the cells that solve it
        for runs in connected_groups(shape, zeros):
            self._unsolved[runs[0][0]] = cells = [cell for run in runs for cell in range(*run)]
            self._unit_of.update(dict.fromkeys(cells, cells[0]))
        self._premiums = dict.fromkeys(self._hidden, -2)
        for mine in paced(self._unflagged):
            for near in self._safe_around([mine]):
                self._premiums[near] -= 1
        for cells in paced(self._unsolved.values()):
            for near in self._safe_around(cells):
                self._premiums[near] += 1
        # A heap with lazy deletion: an entry whose premium has changed since is passed over.
        self._heap = [self._entry(cell) for cell, premium in self._premiums.items() if premium >= 0]
        heapify(self._heap)

    def finish(self) -> list[tuple[Action, CellIndex]]:
        stride = self._shape.stride
        in_column_order = iter(sorted(self._unit_of, key=lambda cell: (cell % stride, cell)))
        while self._unsolved:
            check_clock()
            if self._heap:
                entry = heappop(self._heap)
                if entry == self._entry(entry[-1]):
                    self._chord(entry[-1])
            elif (cell := next(in_column_order)) in self._hidden:
                self._clicks.append(("open", cell))
                self._reveal(cell)
        return self._clicks

    def _chord(self, cell: CellIndex) -> None:
        around = self._shape.neighbours(cell)
        mines = self._unflagged.intersection(around)
        if cell in self._hidden:
            self._clicks.append(("open", cell))
        self._clicks += [("flag", mine) for mine in sorted(mines)]
        self._clicks.append(("chord", cell))
        self._unflagged -= mines
        for mine in mines:
            for near in self._safe_around([mine]):
                self._change(near, 1)
        for near in (cell, *around):
            self._reveal(near)

    def _reveal(self, cell: CellIndex) -> None:
        unit = self._unsolved.pop(self._unit_of.get(cell, -1), [])
        beside = self._safe_around(unit)
        for near in beside:
            self._change(near, -1)
        is_opening = bool(unit) and self._is_zero(cell)
        for opened in self._hidden.intersection(beside if is_opening else [cell]):
            self._hidden.remove(opened)
            self._change(opened, 1)

    def _is_zero(self, cell: CellIndex) -> bool:
        return all(near in self._premiums for near in self._shape.neighbours(cell))

    def _safe_around(self, cells: list[CellIndex]) -> set[CellIndex]:
        """Return the safe cells among `cells` and their neighbours."""
        steps = (0, *self._shape.offsets)
        return {near for cell in cells for step in steps if (near := cell + step) in self._premiums}

    def _change(self, cell: CellIndex, by: int) -> None:
        self._premiums[cell] += by
        if self._premiums[cell] >= 0:
            heappush(self._heap, self._entry(cell))

    def _entry(self, cell: CellIndex) -> tuple[int, int, CellIndex]:
        return -self._premiums[cell], cell % self._shape.stride, cell
