"""Measures of a layout, given as the set of its mines."""

from mstool.core.budget import paced
from mstool.core.shape import CellIndex, CellSet, Run, Shape, connected_groups, flood, lowest


def zeros(shape: Shape, mines: CellSet) -> CellSet:
    """The safe cells that touch no mine."""
    return shape.full ^ shape.around(mines)


def count_openings(shape: Shape, mines: CellSet) -> int:
    return sum(1 for _ in connected_groups(shape, zeros(shape, mines)))


def count_islands(shape: Shape, mines: CellSet) -> int:
    return sum(1 for _ in connected_groups(shape, _island_cells(shape, mines)))


def bbbv(shape: Shape, mines: CellSet) -> int:
    """3BV: the fewest clicks that clear the board without chording."""
    return count_openings(shape, mines) + _island_cells(shape, mines).bit_count()


def bbbv_solved(shape: Shape, mines: CellSet, opened: CellSet) -> int:
    """Return how much of the board's 3BV the `opened` cells solve.

    An opening counts once all its zeros are open.
    """
    empty = zeros(shape, mines)
    broken = flood(shape, empty, empty & ~opened & shape.around(empty & opened))
    openings = sum(1 for _ in connected_groups(shape, empty & opened & ~broken))
    return openings + (opened & _island_cells(shape, mines)).bit_count()


def default_start(shape: Shape, mines: CellSet) -> CellIndex:
    """Choose a start cell for a board that has none.

    It is the first 0 of the opening that reveals the most cells or, if there is no 0, the first safe cell.
    """
    openings = connected_groups(shape, zeros(shape, mines))
    widest = max(openings, key=lambda runs: _cells_revealed(shape, runs), default=None)
    return widest[0][0] if widest else lowest(shape.full ^ mines)


def _island_cells(shape: Shape, mines: CellSet) -> CellSet:
    """The numbers that no opening reveals."""
    return shape.full ^ (mines | shape.around(zeros(shape, mines)))


def _cells_revealed(shape: Shape, opening: list[Run]) -> int:
    revealed: dict[int, int] = {}  # for each row, its columns as a set
    for first, end in paced(opening):
        row, col = shape.cell(first)
        low, high = max(col - 1, 0), min(col + end - first + 1, shape.cols)
        for near in range(max(row - 1, 0), min(row + 2, shape.rows)):
            revealed[near] = revealed.get(near, 0) | (1 << high) - (1 << low)
    return sum(cols.bit_count() for cols in revealed.values())
