"""A layout under repair, and the ways of moving its mines that leave it looking dealt."""

from random import Random

from mstool.core.budget import check_clock, paced
from mstool.core.deal import Dealer
from mstool.core.shape import indexes


class MutableLayout:
    """One attempt's deal, changed a few cells at a time. Meanwhile its total may be wrong."""

    def __init__(self, dealer: Dealer, index: int, attempt: int) -> None:
        self.dealer = dealer
        self.shape = dealer.shape
        self.mines = dealer.deal(index, attempt)
        # Of all of `Random`, Python promises only that `random` gives the same numbers in every version.
        self._random = Random(f"repair:{index}:{attempt}:{dealer.seed}").random

    @property
    def owed(self) -> int:
        """How many mines it lacks. Negative if it has too many."""
        return self.dealer.mines - self.mines.bit_count()

    @property
    def room(self) -> int:
        """The cells where a mine could be added."""
        return self.dealer.allowed ^ self.mines

    def add(self, among: int, count: int) -> None:
        """Lay up to `count` mines, if possible away from others: repairs tend to build walls and heaps."""
        among &= self.room
        one, two = self._crowded()
        self.mines |= self._pick_by_rank([among & ~one, among & one & ~two, among & two], count)

    def remove(self, among: int, count: int) -> None:
        """Lift up to `count` mines, if possible from beside others."""
        among &= self.mines
        one, two = self._crowded()
        self.mines ^= self._pick_by_rank([among & two, among & one & ~two, among & ~one], count)

    def settle_up(self, among: int) -> None:
        """Bring the mines to their total by changing some of these cells."""
        owed = self.owed
        if owed > 0:
            self.add(among, owed)
        elif owed < 0:
            self.remove(among, -owed)

    def thin_out(self, percent: int) -> None:
        """Keep the density near the start to `percent`, by packing the farthest cells with mines."""
        shape, dealer = self.shape, self.dealer
        size = (shape.size - dealer.mines) * 100 // (100 - percent)
        if size >= shape.size:
            return
        core = shape.full ^ dealer.allowed
        while (short := size - core.bit_count()) > 0:
            check_clock()
            core |= shape.set_of(indexes(shape.around(core) ^ core)[:short])
        self.mines |= shape.full ^ core
        self.mines ^= self.pick(self.mines & core, -self.owed)

    def pick(self, cells: int, count: int) -> int:
        """`count` of these cells at random, or all of them if there are no more."""
        members = indexes(cells)
        if count >= len(members):
            return cells
        for step in paced(range(count)):
            other = step + int(self._random() * (len(members) - step))
            members[step], members[other] = members[other], members[step]
        return 1 << members[0] if count == 1 else self.shape.set_of(members[:count])

    def _pick_by_rank(self, ranks: list[int], count: int) -> int:
        picked = 0
        for cells in ranks:
            if cells and (short := count - picked.bit_count()):
                picked |= self.pick(cells, short)
        return picked

    def _crowded(self) -> tuple[int, int]:
        """The cells that share an edge with a mine, and those that do with two or more."""
        mines, stride = self.mines, self.shape.stride
        west, east, north, south = mines << 1, mines >> 1, mines << stride, mines >> stride
        level, upright = west | east, north | south
        return level | upright, west & east | north & south | level & upright
