"""What is known of a position so far, as sets of cells."""

from dataclasses import dataclass

from mstool.core.cut import CutShape
from mstool.core.position import CLUES, FLAG, HIDDEN, Position, clue_planes, grid_rows
from mstool.core.shape import CellSet, Planes, Shape, select, shape_of


@dataclass(slots=True)
class Knowledge:
    """The open cells, and the cells proved safe (the open ones among them) or proved mines.

    On a board, `opens` is set: a cell is opened as soon as it is proved safe. `numbers` then covers
    every cell, and a rule may read it only on `opened`. Whatever gives advice gets `visible()` instead.
    """

    shape: Shape
    numbers: Planes
    total: int | None
    opened: CellSet
    safe: CellSet
    mines: CellSet = 0
    opens: bool = False
    layout: CellSet = 0
    """On a board, the mines that `numbers` counts, if they are at hand. They only save arithmetic."""

    @classmethod
    def of_position(cls, position: Position, trust_flags: bool = False) -> "Knowledge":
        """The cells just past a cut side are hidden cells like any other, so every rule holds there."""
        size = position.rows, position.cols
        shape = CutShape(*size, position.cut) if position.cut else shape_of(*size)
        grid = shape.padded(position.grid, HIDDEN)
        opened = select(grid, CLUES)
        flags = select(grid, FLAG) if trust_flags else 0
        return cls(shape, clue_planes(grid), position.mines, opened, opened, flags)

    @classmethod
    def of_layout(cls, shape: Shape, mines: CellSet, opened: CellSet) -> "Knowledge":
        return cls(shape, shape.counts(mines), mines.bit_count(), opened, opened, opens=True, layout=mines)

    @property
    def unknown(self) -> CellSet:
        return self.shape.full ^ (self.safe | self.mines)

    @property
    def mines_left(self) -> int | None:
        return None if self.total is None else self.total - self.mines.bit_count()

    @property
    def cleared(self) -> bool:
        """Whether every safe cell is open."""
        return self.shape.size - self.opened.bit_count() == self.total

    def prove(self, safe: CellSet = 0, mines: CellSet = 0) -> None:
        self.safe |= safe
        self.mines |= mines
        if self.opens:
            self.opened = self.safe

    def toggle_mines(self, cells: CellSet) -> None:
        """Change the board itself: each of these unknown cells gains a mine, or loses the one it has."""
        self.layout ^= cells
        self.numbers, self.total = self.shape.counts(self.layout), self.layout.bit_count()

    def visible(self) -> "Knowledge":
        """A copy that holds only what a player sees, and opens nothing."""
        opened = self.opened
        ones, twos, fours, eights = self.numbers
        shown = (ones & opened, twos & opened, fours & opened, eights & opened)
        return Knowledge(self.shape, shown, self.total, opened, self.safe, self.mines)

    def position(self) -> Position:
        """What a player sees, with the proved mines flagged."""
        return Position(grid_rows(self.shape, self.numbers, self.opened, self.mines), self.total)

    def needs(self) -> Planes:
        """How many more mines each clue needs."""
        if self.layout:
            return self.shape.counts(self.layout ^ self.mines)
        return subtract(self.numbers, self.shape.counts(self.mines))

    def slacks(self) -> Planes:
        """How many of each clue's unknown neighbours are safe."""
        if self.layout:
            return self.shape.counts(self.shape.full ^ self.layout ^ self.safe)
        return subtract(self.shape.counts(self.shape.full ^ self.safe), self.numbers)


def subtract(left: Planes, right: Planes) -> Planes:
    """Each cell's difference, modulo 16: a bit-sliced subtraction."""
    left1, left2, left4, left8 = left
    right1, right2, right4, right8 = right
    ones = left1 ^ right1
    borrow = ones & right1
    differ = left2 ^ right2
    twos = differ ^ borrow
    borrow ^= differ & (right2 ^ borrow)
    differ = left4 ^ right4
    fours = differ ^ borrow
    borrow ^= differ & (right4 ^ borrow)
    return ones, twos, fours, left8 ^ right8 ^ borrow
