"""Mending a board where the solver is stuck, by adding or removing mines among the unknown cells."""

from collections.abc import Callable

from mstool.core.budget import check_clock
from mstool.core.shape import CellSet, where_equal
from mstool.generator.mutable_layout import MutableLayout, by_mines_around, by_mines_beside, spread
from mstool.solver.knowledge import Knowledge

_CLUES_PER_CHANGE = 16  # a long frontier is stuck in many places, and they are mended together

# A cell beside three mines is filled only once so many are missing: a few, and more on a larger board.
_SHORT_OF_MINES = 3
_CELLS_PER_MORE_SHORT = 170

# A total that is nearly right is put right among the cells solved last: first so many, then more.
# To put more mines there would heap them in the last corner.
_NEARLY_RIGHT = 4
_LAST_CELLS = (50, 125, 300)


class Mender:
    """Mends a board, or its bands in turn. `missing` is the mines that the board lacks."""

    def __init__(self, layout: MutableLayout, climbs: int) -> None:
        self.missing = layout.missing
        self.climbs_left = climbs
        self._pick = layout.pick_by_rank

    def mend(self, known: Knowledge, within: CellSet, climb: Callable[[], object]) -> None:
        """`climb` and change cells by turns, until the clues `within` have no safe neighbours to open."""
        shape, last_cells, changed = known.shape, iter(_LAST_CELLS), 0
        inner = shape.full ^ shape.around(shape.full ^ within)  # a band's outer clues are left to the next
        stops: list[tuple[CellSet, CellSet]] = []  # the open cells and the proved mines, each time it stuck
        while self.climbs_left > 0:
            check_clock()
            climb()
            if clues := known.opened & inner & shape.around(shape.full ^ known.layout ^ known.opened):
                stops.append((known.opened, known.mines))
                cells = self._to_unblock(known, clues)
            elif stops and 0 < abs(self.missing) <= _NEARLY_RIGHT and (wanted := next(last_cells, 0)):
                while stops and (known.unknown & within).bit_count() < wanted:
                    known.opened, known.mines = stops.pop()
                    known.safe = known.opened
                cells = self._to_restore_total(known, known.unknown & within & ~changed)
            else:
                return
            self.missing += 2 * (cells & known.layout).bit_count() - cells.bit_count()
            known.toggle_mines(cells)
            changed |= cells
            self.climbs_left -= 1

    def _to_unblock(self, known: Knowledge, clues: CellSet) -> CellSet:
        """Frontier cells to change so that a clue is satisfied, or is left with no safe neighbour.

        Removing and adding take turns, which keeps the density even. Always to move the mine out of the way
        would push them all into the last corner.
        """
        shape, mines = known.shape, known.layout
        count = 1 + clues.bit_count() // _CLUES_PER_CHANGE
        if self.missing > 0:
            last_safe = shape.around(where_equal(known.slacks(), 1, clues)) & known.unknown & ~mines
            ranks = by_mines_beside(shape, mines, last_safe)
            if self.missing < _SHORT_OF_MINES + shape.size // _CELLS_PER_MORE_SHORT:
                ranks.pop()
            if cells := self._to_fill(known, ranks, count):
                return cells
        last_mines = shape.around(where_equal(known.needs(), 1, clues) or clues) & (mines ^ known.mines)
        return self._pick(shape, by_mines_beside(shape, mines, last_mines)[::-1], count)

    def _to_restore_total(self, known: Knowledge, among: CellSet) -> CellSet:
        shape, mines = known.shape, known.layout
        if self.missing > 0:
            return self._to_fill(known, by_mines_around(shape, mines, among & ~mines), self.missing)
        return self._pick(shape, by_mines_beside(shape, mines, among & mines)[::-1], -self.missing)

    def _to_fill(self, known: Knowledge, ranks: list[CellSet], count: int) -> CellSet:
        """Up to `count` cells from `ranks` whose mines leave every safe cell a path to the open ones."""
        shape = known.shape
        while picked := self._pick(shape, ranks, count):
            free = shape.full ^ known.layout ^ picked
            beside = shape.around(picked) & free
            walled_in = beside ^ beside & spread(shape, known.opened, free, beside)
            if cells := picked ^ picked & shape.around(walled_in) if walled_in else picked:
                return cells
            ranks = [rank & ~picked for rank in ranks]
        return 0
