"""The cells of a picture that could not be read, which a position lists under its key `doubtful`.

Such a cell may really be a number, a flag or hidden. It stands as `?`, which gives no clue and may hold a
mine, so every layout that fits the true position also fits this one, and what is proved holds there too.
The reverse fails, so the layouts cannot be counted and there are no odds.
"""

from collections.abc import Collection
from dataclasses import replace

from mstool.core.optional_keys import is_cell
from mstool.core.position import HIDDEN, Position
from mstool.core.shape import Cell


def doubtful_cells(source: object) -> tuple[Cell, ...]:
    """Return the cells of a position that could not be read from its screenshot, in row order.

    A listed cell that someone has since filled in is left out. Any source but a position has no such cells.
    """
    if not (isinstance(source, Position) and lists_doubtful(source)):
        return ()
    listed = {(row, col) for row, col in source.extra["doubtful"]}
    return tuple(sorted((row, col) for row, col in listed if source.grid[row][col] == HIDDEN))


def lists_doubtful(position: Position) -> bool:
    """Whether the position's key `doubtful` lists cells of its grid.

    If not, the key is absent or the user's.
    """
    cells = position.extra.get("doubtful")
    if not (isinstance(cells, list | tuple) and cells):
        return False
    return all(is_cell(cell) and cell[0] < position.rows and cell[1] < position.cols for cell in cells)


def with_doubtful(position: Position, cells: Collection[Cell]) -> Position:
    """Return the position with `cells` turned into hidden cells and listed under its key `doubtful`."""
    if not cells:
        return position
    grid = [list(row) for row in position.grid]
    for row, col in cells:
        grid[row][col] = HIDDEN
    extra = {**position.extra, "doubtful": [list(cell) for cell in sorted(cells)]}
    return replace(position, grid=["".join(row) for row in grid], extra=extra)
