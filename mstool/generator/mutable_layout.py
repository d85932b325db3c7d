"""A layout under repair, and the ways of moving its mines: to add or remove some, or to tune its 3BV."""

from random import Random

from mstool.core import metrics
from mstool.core.budget import check_clock, paced
from mstool.core.deal import Dealer
from mstool.core.shape import CellSet, indexes, where_equal

_PATIENCE = 60  # moves in a row that bring the 3BV no nearer, before tuning gives up
_BBBV_PER_MOVE = 4  # about the most that moving one mine gains


class MutableLayout:
    """One attempt's deal, changed a few cells at a time. Meanwhile its total may be wrong."""

    def __init__(self, dealer: Dealer, index: int, attempt: int) -> None:
        self.dealer = dealer
        self.shape = dealer.shape
        self.mines: CellSet = dealer.deal(index, attempt)
        # Of all of `Random`, Python promises only that `random` gives the same numbers in every version.
        self._random = Random(f"repair:{index}:{attempt}:{dealer.seed}").random

    @property
    def missing(self) -> int:
        """How many mines it lacks. Negative if it has too many."""
        return self.dealer.mines - self.mines.bit_count()

    @property
    def room(self) -> CellSet:
        """The cells where a mine could be added."""
        return self.dealer.allowed ^ self.mines

    def add(self, among: CellSet, count: int) -> None:
        """Add up to `count` mines, if possible away from others: repairs tend to build walls and heaps."""
        among &= self.room
        one, two = self._beside_mines()
        self.mines |= self._pick_by_rank([among & ~one, among & one & ~two, among & two], count)

    def remove(self, among: CellSet, count: int) -> None:
        """Remove up to `count` mines, if possible from beside others."""
        among &= self.mines
        one, two = self._beside_mines()
        self.mines ^= self._pick_by_rank([among & two, among & one & ~two, among & ~one], count)

    def restore_total(self, among: CellSet) -> None:
        """Bring the mines to their total by changing some of these cells."""
        missing = self.missing
        if missing > 0:
            self.add(among, missing)
        elif missing < 0:
            self.remove(among, -missing)

    def limit_density(self, percent: int) -> None:
        """Keep the density near the start to `percent`, by filling the farthest cells with mines."""
        shape, dealer = self.shape, self.dealer
        size = (shape.size - dealer.mines) * 100 // (100 - percent)
        if size >= shape.size:
            return
        near = shape.full ^ dealer.allowed
        while (short := size - near.bit_count()) > 0:
            check_clock()
            near |= shape.set_of(indexes(shape.around(near) ^ near)[:short])
        self.mines |= shape.full ^ near
        self.mines ^= self.pick(self.mines & near, -self.missing)

    def pick(self, cells: CellSet, count: int) -> CellSet:
        """`count` of these cells at random, or all of them if there are no more (a partial Fisher-Yates)."""
        members = indexes(cells)
        if count >= len(members):
            return cells
        for step in paced(range(count)):
            other = step + int(self._random() * (len(members) - step))
            members[step], members[other] = members[other], members[step]
        return 1 << members[0] if count == 1 else self.shape.set_of(members[:count])

    def _pick_by_rank(self, ranks: list[CellSet], count: int) -> CellSet:
        """`count` cells at random, taken from each set only once those before it are used up."""
        picked = 0
        for cells in ranks:
            if cells and (short := count - picked.bit_count()):
                picked |= self.pick(cells, short)
        return picked

    def _beside_mines(self) -> tuple[CellSet, CellSet]:
        """The cells that share an edge with a mine, and those that do with two or more."""
        mines, stride = self.mines, self.shape.stride
        west, east, north, south = mines << 1, mines >> 1, mines << stride, mines >> stride
        horizontal, vertical = west | east, north | south
        return horizontal | vertical, west & east | north & south | horizontal & vertical


def tune_bbbv(layout: MutableLayout, wanted: range) -> tuple[bool, int]:
    """Move mines until the 3BV is in range. Returns whether it is, and how often the 3BV was measured.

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
    """3BV is mostly the numbers that no opening reveals, so it rises as the openings shrink."""
    shape, mines, room = layout.shape, layout.mines, layout.room
    beside_ones = shape.around(where_equal(shape.counts(mines), 1, shape.full)) & mines  # each denies a 0
    revealed = shape.around(metrics.zeros(shape, mines)) & room
    sources, targets = (mines ^ beside_ones, revealed) if raising else (beside_ones, room ^ revealed)
    sources, targets = sources or mines, targets or room
    count = min(count, sources.bit_count(), targets.bit_count())
    layout.mines ^= layout.pick(sources, count) | layout.pick(targets, count)
