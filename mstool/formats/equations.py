"""A position as equations over its unopened cells, for the exports to solvers."""

from collections.abc import Iterator

from mstool.core.budget import check_clock
from mstool.core.position import CLUES, Position
from mstool.core.shape import Cell, indexes, select, shape_of

PREFACE = "A Minesweeper position. A variable is true where its cell [row, col], counted from 0, is a mine."


def unknowns(position: Position) -> tuple[Cell, ...]:
    """The unopened cells in row order. Flags are among them, because a flag may be wrong."""
    shape = shape_of(position.rows, position.cols)
    return shape.cells(shape.full ^ select(position.grid, CLUES))


def equations(position: Position) -> Iterator[tuple[list[Cell], int]]:
    """For each clue that says anything, its unopened neighbours and how many of them are mines."""
    shape, text = shape_of(position.rows, position.cols), "\n".join(position.grid)
    opened = select(position.grid, CLUES)
    for index in indexes(opened & shape.around(shape.full ^ opened) | select(position.grid, CLUES[1:])):
        check_clock()
        yield (
            [shape.cell(near) for near in shape.neighbours(index) if text[near] not in CLUES],
            int(text[index]),
        )
