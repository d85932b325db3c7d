"""What is known of a position so far, as sets of cells."""

from dataclasses import dataclass

from mstool.core.cut import CutShape
from mstool.core.position import CLUES, FLAG, HIDDEN, Position, clue_planes, grid_rows
from mstool.core.shape import CellSet, Planes, Shape, select, shape_of


@dataclass(slots=True)
class Knowledge:
    """What is known of a position: the `opened` cells, the proved `safe` cells and the proved `mines`.

    `safe` includes the open cells. When a board is being played, `opens` is true, and a cell is opened as
    soon as it is proved safe. `numbers` then covers every cell, but a rule may read it only on `opened`. Code
    that gives advice must get `visible()` instead, so that it cannot see hidden numbers.
    """

    shape: Shape
    numbers: Planes
    total: int | None
    opened: CellSet
    safe: CellSet
    mines: CellSet = 0
    opens: bool = False
    layout: CellSet = 0
    """The board's true mines, or 0 if they are not given. They speed up the rules, but prove nothing extra.
    """

    @classmethod
    def of_position(cls, position: Position, trust_flags: bool = False) -> "Knowledge":
        """Return what a position shows, before any deduction. With `trust_flags`, its flags count as mines.

        A line of hidden cells is added past each cut side, so that every rule holds at a cut too.
        """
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
        """Change the board itself: add a mine to each of these unknown cells that has none, and clear the
        others.
        """
        self.layout ^= cells
        self.numbers, self.total = self.shape.counts(self.layout), self.layout.bit_count()

    def visible(self) -> "Knowledge":
        """Return a copy without the numbers of hidden cells or the layout.

        Proving a cell in it does not open the cell.
        """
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
    """Return each cell's number in `left` minus its number in `right`, modulo 16, for all cells at once."""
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
