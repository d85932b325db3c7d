"""A layout under repair, and the ways of moving its mines: to add or remove some, or to tune its 3BV."""

from random import Random

from mstool.core import metrics
from mstool.core.budget import check_clock, paced
from mstool.core.deal import Dealer
from mstool.core.shape import CellSet, Shape, indexes, where_equal

_PATIENCE = 60  # moves in a row that bring the 3BV no nearer, before tuning gives up
_WALL_MINES_PER_GAP = 12  # a long wall is opened in several places at once
_BBBV_PER_MOVE = 4  # about the most that moving one mine gains


class MutableLayout:
    """A dealt layout whose mines are changed a few at a time.

    While it is being changed, its total may be wrong.
    """

    def __init__(self, dealer: Dealer, index: int, attempt: int) -> None:
        self.dealer = dealer
        self.shape = dealer.shape
        self.mines: CellSet = dealer.deal(index, attempt)
        self._once_mined = self.mines
        # Of all of `Random`, Python promises only that `random` gives the same numbers in every version.
        self._random = Random(f"repair:{index}:{attempt}:{dealer.seed}").random

    @property
    def missing(self) -> int:
        """How many mines the layout lacks to reach the wanted total. Negative if it has too many."""
        return self.dealer.mines - self.mines.bit_count()

    @property
    def room(self) -> CellSet:
        """The cells where a mine could be added."""
        return self.dealer.allowed ^ self.mines

    def restore_total(self) -> None:
        """Add or remove mines until the total is right.

        Repairs tend to build heaps of mines, so new mines go away from other mines, and removed mines come
        from beside others.
        """
        shape, missing = self.shape, self.missing
        if missing > 0:
            # A cell whose mine had to go would most likely lose it again.
            again = self.room & self._once_mined
            ranks = [*by_mines_around(shape, self.mines, self.room ^ again), again]
            self.mines |= self.pick_by_rank(shape, ranks, missing)
        elif missing < 0:
            self._remove(self.mines, -missing)
        self._once_mined |= self.mines

    def open_pockets(self, opened: CellSet) -> bool:
        """Remove mines until every safe cell has a path of safe cells to `opened`.

        Returns whether any mine was removed.
        """
        shape, before, reached = self.shape, self.mines, opened
        while True:
            free = shape.full ^ self.mines
            reached = spread(shape, reached, free, free)
            if reached == free:
                return self.mines != before
            # The wall is the mines that touch a reached cell and are nearest to a pocket.
            near, rim = shape.around(free ^ reached), shape.around(reached)
            while not (wall := near & rim):
                check_clock()
                near = shape.around(near)
            self._remove(wall, 1 + wall.bit_count() // _WALL_MINES_PER_GAP)

    def _remove(self, among: CellSet, count: int) -> None:
        self.mines ^= self.pick_by_rank(
            self.shape, by_mines_beside(self.shape, self.mines, among)[::-1], count
        )

    def limit_density(self, percent: int) -> None:
        """Lower the density of mines around the start to at most `percent`, by packing mines into the
        farthest cells.
        """
        shape, dealer = self.shape, self.dealer
        size = (shape.size - dealer.mines) * 100 // (100 - percent)
        if size >= shape.size:
            return
        near = shape.full ^ dealer.allowed
        while (short := size - near.bit_count()) > 0:
            check_clock()
            near |= shape.set_of(indexes(shape.around(near) ^ near)[:short])
        self.mines |= shape.full ^ near
        self.mines ^= self.pick(shape, self.mines & near, -self.missing)

    def pick(self, shape: Shape, cells: CellSet, count: int) -> CellSet:
        """Return a random set of `count` members of `cells`, or all of `cells` if it has no
        more than that.
        """
        if count >= cells.bit_count():
            return cells
        members = indexes(cells)
        if count == 1:
            return 1 << members[int(self._random() * len(members))]
        for step in paced(range(count)):
            other = step + int(self._random() * (len(members) - step))
            members[step], members[other] = members[other], members[step]
        return shape.set_of(members[:count])

    def pick_by_rank(self, shape: Shape, ranks: list[CellSet], count: int) -> CellSet:
        """Return `count` random cells from the sets in `ranks`, using a later set only when the earlier sets
        are used up.
        """
        picked = 0
        for cells in ranks:
            if cells:
                picked |= self.pick(shape, cells, count)
                if (count := count - cells.bit_count()) <= 0:
                    break
        return picked


def by_mines_beside(shape: Shape, mines: CellSet, cells: CellSet) -> list[CellSet]:
    """Split `cells` into four sets, by whether a cell has 0, 1, 2 or more mines directly beside, above or
    below it.
    """
    west, east, north, south = mines << 1, mines >> 1, mines << shape.stride, mines >> shape.stride
    horizontal, vertical = west | east, north | south
    some = cells & (horizontal | vertical)
    several = cells & (west & east | north & south | horizontal & vertical)
    most = cells & (west & east & vertical | north & south & horizontal)
    return [cells ^ some, some ^ several, several ^ most, most]


def by_mines_around(shape: Shape, mines: CellSet, cells: CellSet) -> list[CellSet]:
    """Split `cells` into sets, in order from the cells least crowded by mines to the most crowded.

    This is `by_mines_beside`, with its first set split further by the mines on the diagonals. A new mine in
    an uncrowded cell seldom blocks the solver.
    """
    apart, *others = by_mines_beside(shape, mines, cells)
    counts = shape.counts(mines)
    few, two = apart & ~(counts[1] | counts[2]), where_equal(counts, 2, apart)
    return [few, two, apart ^ few ^ two, *others]


def spread(shape: Shape, reached: CellSet, free: CellSet, wanted: CellSet) -> CellSet:
    """Grow the set `reached` through neighbouring cells of `free`, and return it.

    It stops early once it covers `wanted`.
    """
    while reached & wanted != wanted and (grown := shape.around(reached) & free) != reached:
        check_clock()
        reached = grown
    return reached


def tune_bbbv(layout: MutableLayout, wanted: range) -> tuple[bool, int]:
    """Move mines until the 3BV is in the range `wanted`.

    Returns whether that succeeded, and how many times the 3BV was measured.

    This is hill climbing: a move that leads away from the range is undone.
    """
    error, steps, failures = _bbbv_error(layout, wanted), 1, 0
    while error and failures < _PATIENCE:
        check_clock()
        before = layout.mines
        # Many mines at once while that works, or a large board would take a step for each.
        _move_mines(layout, raising=error < 0, count=1 + (abs(error) // _BBBV_PER_MOVE >> failures))
        now, steps = _bbbv_error(layout, wanted), steps + 1
        failures = 0 if abs(now) < abs(error) else failures + 1
        if abs(now) <= abs(error):
            error = now
        else:
            layout.mines = before
    return not error, steps


def _bbbv_error(layout: MutableLayout, wanted: range) -> int:
    """How far the 3BV is above the range. Negative if it is below."""
    bbbv = metrics.bbbv(layout.shape, layout.mines)
    return bbbv - min(max(bbbv, wanted[0]), wanted[-1])


def _move_mines(layout: MutableLayout, raising: bool, count: int) -> None:
    """Move up to `count` mines in a way that tends to raise the 3BV or, if `raising` is false, to lower it.

    The 3BV is mostly the numbers that no opening reveals, so it rises as the openings shrink.
    """
    shape, mines, room = layout.shape, layout.mines, layout.room
    # Mines that alone keep a cell from being 0.
    beside_ones = shape.around(where_equal(shape.counts(mines), 1, shape.full)) & mines
    revealed = shape.around(metrics.zeros(shape, mines)) & room
    sources, targets = (mines ^ beside_ones, revealed) if raising else (beside_ones, room ^ revealed)
    sources, targets = sources or mines, targets or room
    count = min(count, sources.bit_count(), targets.bit_count())
    layout.mines ^= layout.pick(shape, sources, count) | layout.pick(shape, targets, count)
