"""Positions that show only part of a board: their cut sides, and a geometry with the cells beyond them."""

from collections.abc import Sequence, Set
from typing import Literal, get_args

from mstool.core.checks import one_of, quoted
from mstool.core.english import joined
from mstool.core.errors import InputError
from mstool.core.shape import Cell, CellIndex, CellSet, Shape, indexes, select

Side = Literal["top", "bottom", "left", "right"]
SIDES: tuple[Side, ...] = get_args(Side)


def checked_cut(sides: object, name: str) -> tuple[Side, ...]:
    """Return the cut sides that a user named, without repeats and in the order of `SIDES`.

    `sides` is a list, or text such as "top,left". Anything else raises an `InputError` that calls it `name`.
    """
    if isinstance(sides, str):
        sides = sides.lower().replace(",", " ").split()
    if not isinstance(sides, list | tuple | Set):
        raise InputError(f"{name} must list sides, of {joined(SIDES)}, not {quoted(sides)}")
    named = {one_of(side, f"each side in {name}", SIDES) for side in sides}
    return tuple([side for side in SIDES if side in named])


def is_cut(value: object) -> bool:
    """Whether a JSON value is a list of sides, as mstool's key `cut` is.

    If not, the key belongs to the user.
    """
    return isinstance(value, list) and bool(value) and all(side in SIDES for side in value)


class CutShape(Shape):
    """The shape of a cut position: its grid, plus the line of cells past each cut side that its clues touch.

    Cells keep the grid's coordinates, so those outside are in a row or column such as -1.
    """

    __slots__ = ("_bottom", "_left", "_right", "_top")

    def __init__(self, rows: int, cols: int, cut: Sequence[str]) -> None:
        self._top, self._bottom, self._left, self._right = (int(side in cut) for side in SIDES)
        super().__init__(self._top + rows + self._bottom, self._left + cols + self._right)
        self.inside = select(self.padded(["." * cols] * rows, " "), ".")

    def index(self, cell: Cell) -> CellIndex:
        return (cell[0] + self._top) * self.stride + cell[1] + self._left

    def cell(self, index: CellIndex) -> Cell:
        return index // self.stride - self._top, index % self.stride - self._left

    def cells(self, cells: CellSet) -> tuple[Cell, ...]:
        """Return the set's members as (row, col) pairs, without the cells that lie past a cut side."""
        return tuple(map(self.cell, indexes(cells & self.inside)))

    def nearest_inside(self, index: CellIndex) -> CellIndex:
        row, col = divmod(index, self.stride)
        row = min(max(row, self._top), self.rows - 1 - self._bottom)
        return row * self.stride + min(max(col, self._left), self.cols - 1 - self._right)

    def padded(self, grid: Sequence[str], symbol: str) -> Sequence[str]:
        rows = [symbol * self._left + row + symbol * self._right for row in grid]
        return [symbol * self.cols] * self._top + rows + [symbol * self.cols] * self._bottom

    def cropped(self, rows: Sequence[str]) -> Sequence[str]:
        return [
            row[self._left : self.cols - self._right] for row in rows[self._top : self.rows - self._bottom]
        ]
