"""What the pages of a book are made of: grids and paragraphs. Lengths are in points, from the top left."""

import textwrap
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mstool.core.board import MINE, SAFE
from mstool.core.position import CLUES
from mstool.core.shape import Cell
from mstool.view.drawing import Box, Disc, Figure, Line, Words
from mstool.view.picture import BLACK

CHARACTER = 0.56
"""A generous mean width of the book's letters, as a share of their size."""
LEADING = 1.35
"""The distance from one line of text to the next, as a multiple of the text's size."""

_SHADE, _LIT = "#404040", "#d4d4d4"


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def grid_figures(
    grid: Sequence[str],
    x: float,
    y: float,
    side: float,
    marks: Sequence[str] = (),
    lit: Collection[Cell] = (),
) -> list[Figure]:
    """The figures of a puzzle's grid, with its top left corner at (`x`, `y`) and cells `side` wide.

    A cell that is `*` in the rows of `marks` is shaded, and a cell that is `.` is dotted.
    """
    rows, cols = len(grid), len(grid[0])
    figures: list[Figure] = [Box(x + col * side, y + row * side, side, side, _LIT) for row, col in lit]
    for row, symbols in enumerate(grid):
        for col, symbol in enumerate(symbols):
            left, top = x + col * side, y + row * side
            if symbol in CLUES:
                figures.append(
                    Words(left + side / 2, top + 0.72 * side, symbol, 0.6 * side, BLACK, "middle", True)
                )
            elif marks and marks[row][col] == MINE:
                figures.append(Box(left + 0.1 * side, top + 0.1 * side, 0.8 * side, 0.8 * side, _SHADE))
            elif marks and marks[row][col] == SAFE:
                figures.append(Disc(left + side / 2, top + side / 2, 0.07 * side, BLACK))
    right, bottom = x + cols * side, y + rows * side
    figures += [Line([(x, y + row * side), (right, y + row * side)], BLACK, 0.4) for row in range(1, rows)]
    figures += [Line([(x + col * side, y), (x + col * side, bottom)], BLACK, 0.4) for col in range(1, cols)]
    return [*figures, Box(x, y, cols * side, rows * side, outline=BLACK, thickness=min(1.6, side / 12))]


def paragraph(text: str, x: float, y: float, width: float, size: float) -> list[Words]:
    """The text wrapped to `width`, as one figure for each line. The top of the first line is at `y`."""
    lines = textwrap.wrap(text, int(width / (CHARACTER * size)))
    return [Words(x, y + size + at * LEADING * size, line, size, BLACK) for at, line in enumerate(lines)]
