"""Mending a board where the solver is stuck, by adding or removing mines among the unknown cells."""

from collections.abc import Callable

from mstool.core.budget import check_clock
from mstool.core.shape import CellSet, where_equal
from mstool.generator.mutable_layout import MutableLayout, by_mines_around, by_mines_beside, spread
from mstool.solver.knowledge import Knowledge

# One cell is changed for each so many stuck clues, so a long frontier is mended in many places at once.
_CLUES_PER_CHANGE = 16

# A cell beside three mines gets a mine only if the board lacks at least `_SHORT_OF_MINES` mines, plus one
# more for each `_CELLS_PER_MORE_SHORT` cells.
_SHORT_OF_MINES = 3
_CELLS_PER_MORE_SHORT = 170

# A total that is off by at most `_NEARLY_RIGHT` is corrected among the cells that were solved last, trying
# each number of cells in `_LAST_CELLS` in turn. Adding more mines there would heap them in the last corner.
_NEARLY_RIGHT = 4
_LAST_CELLS = (50, 125, 300)


class Mender:
    """Adds and removes mines where the solver is stuck, on a whole board or on one band at a time.

    `missing` is how many mines the board now lacks, and `climbs_left` is how many more rounds of changes are
    allowed.
    """

    def __init__(self, layout: MutableLayout, climbs: int) -> None:
        self.missing = layout.missing
        self.climbs_left = climbs
        self._pick = layout.pick_by_rank

    def mend(self, known: Knowledge, within: CellSet, climb: Callable[[], object]) -> None:
        """Alternately call `climb` to prove cells, and change the layout in `known` where it is stuck.

        It stops when the clues in `within` have no hidden safe neighbours, or when `climbs_left` runs out.
        """
        shape, last_cells, changed = known.shape, iter(_LAST_CELLS), 0
        # A band's outer clues are left to the next band.
        inner = shape.full ^ shape.around(shape.full ^ within)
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
        """Return frontier cells that should gain or lose a mine, so that the one-clue rule applies to some of
        `clues`.

        Mines are added when the board lacks some, and are otherwise removed, which keeps the density even.
        Always moving a mine out of the way would push all the mines into the last corner.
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
        """Choose up to `count` cells to get a mine, preferring earlier sets in `ranks`.

        No cell is chosen whose mine would wall off a safe cell from the open cells.
        """
        shape = known.shape
        while picked := self._pick(shape, ranks, count):
            free = shape.full ^ known.layout ^ picked
            beside = shape.around(picked) & free
            walled_in = beside ^ beside & spread(shape, known.opened, free, beside)
            if cells := picked ^ picked & shape.around(walled_in) if walled_in else picked:
                return cells
            ranks = [rank & ~picked for rank in ranks]
        return 0
