"""The corner of a board that one step of a walk is about, as it stood at that moment."""

from collections.abc import Iterable

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import View, draw_grid
from mstool.cli.render.palette import Tile
from mstool.cli.render.parts import lit
from mstool.core import metrics
from mstool.core.board import Board, mine_set, start_of
from mstool.core.game import Game
from mstool.core.position import CLUES, grid_rows
from mstool.core.results import GuessStep, Step
from mstool.core.shape import Cell, flood, select, shape_of

_MOST_EXCERPTS = 50  # each costs a pass over the board, and nobody reads thousands
_MOST_ROWS = 20


class Replay:
    """Follows a walk from the board or game where it began."""

    def __init__(self, source: Board | Game) -> None:
        board = source if isinstance(source, Board) else source.board
        self._shape = shape_of(board.rows, board.cols)
        self._mines = mine_set(board)
        self._opened = select(source.grid, CLUES) if isinstance(source, Game) else 0
        self._safe: list[Cell] = [] if self._opened else [start_of(board)]
        self._flagged: list[Cell] = []
        self._left = _MOST_EXCERPTS

    def apply(self, steps: Iterable[Step | GuessStep]) -> None:
        for step in steps:
            if isinstance(step, Step):
                self._safe += step.safe_cells
                self._flagged += step.mine_cells
            else:
                self._safe.append(step.cell)

    def excerpt(self, step: Step, canvas: Canvas, indent: int) -> list[Text]:
        """The cells around a step that is yet to be applied; nothing, if they would not fit."""
        view = self._view(step, canvas.width - indent)
        if view is None or not self._left:
            return []
        self._left -= 1
        palette, grid = canvas.palette, self._grid()
        marks = dict.fromkeys(step.safe_cells, palette.proved_safe)
        marks |= dict.fromkeys(step.mine_cells, palette.proved_mine)
        for row, col in step.clues:
            marks[row, col] = lit(palette.shown(grid[row][col]), palette, view.cell_width)

        def tile_at(row: int, col: int) -> Tile:
            return marks.get((row, col)) or palette.shown(grid[row][col])

        return [Text.assemble(" " * indent, line, no_wrap=True) for line in draw_grid(view, tile_at)]

    def _grid(self) -> tuple[str, ...]:
        shape = self._shape
        safe, flags = (shape.set_of(map(shape.index, cells)) for cells in (self._safe, self._flagged))
        opened = self._opened | flood(shape, metrics.zeros(shape, self._mines), safe)
        return grid_rows(shape, shape.counts(self._mines), opened, flags)

    def _view(self, step: Step, width: int) -> View | None:
        rows, cols = zip(*step.clues, *step.safe_cells, *step.mine_cells, strict=True)
        view = View(_span(rows, self._shape.rows), _span(cols, self._shape.cols), 3)
        cell_width = min((width - view.margin) // len(view.cols), 3)
        return (
            view._replace(cell_width=cell_width) if cell_width > 1 and len(view.rows) <= _MOST_ROWS else None
        )


def _span(numbers: tuple[int, ...], limit: int) -> range:
    return range(max(min(numbers) - 1, 0), min(max(numbers) + 2, limit))
