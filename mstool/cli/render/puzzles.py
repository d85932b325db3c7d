"""Drawing a puzzle: every clue as a digit on blank paper, and no move, since nothing is clicked."""

from rich.text import Text

from mstool.cli.render.boards import draw_cells, draw_title, odds_meaning, viewport
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import legend_entry
from mstool.cli.render.palette import OPEN, Look, heat, styled
from mstool.cli.render.steps import draw_steps
from mstool.core.position import FLAG, HIDDEN, Position
from mstool.core.results import Analysis, Deduction
from mstool.core.shape import Cell
from mstool.view.paper import checked_grade, puzzle_verdict, undecided_cells, undecided_risks
from mstool.view.steps import Passage

_INK = f"color(16) on {OPEN}"


def draw_puzzle(puzzle: Position, canvas: Canvas) -> list[Text]:
    return [*draw_title(puzzle, canvas, checked_grade(puzzle)), *_grid(puzzle, {}, canvas)]


def draw_answer(result: Analysis | Deduction, canvas: Canvas) -> list[Text]:
    """Draw a puzzle's result: its grid with the proved cells, the steps and the verdict.

    Every step is listed separately, since on paper each step relies on the marks of the earlier steps.
    """
    puzzle, glyphs = result.source, canvas.palette.glyphs
    assert isinstance(puzzle, Position)
    kinds = [
        (Look(glyphs.mine, _INK), "mine", result.mine_cells),
        (canvas.palette.shown("0"), "safe", result.safe_cells),
        (Look(HIDDEN, heat(0.5)), "undecided", undecided_cells(result)),
    ]
    marks = {cell: look for look, _, cells in kinds for cell in cells}
    legend = [legend_entry(look, meaning) for look, meaning, cells in kinds if cells]
    if risks := undecided_risks(result):
        width = viewport(puzzle, canvas, (0, 0)).cell_width
        marks |= {cell: canvas.palette.odds(risk, width) for cell, risk in risks.items()}
        legend[-1] = legend_entry(marks[min(risks)], f"{odds_meaning(width)} (undecided)")
    steps = result.steps or ()
    passages = [Passage(number, [step]) for number, step in enumerate(steps, 1)]
    return [
        *draw_title(puzzle, canvas),
        *_grid(puzzle, marks, canvas),
        *canvas.phrases(*legend),
        *draw_steps(steps, passages, puzzle, canvas),
        *map(styled, puzzle_verdict(result)),
    ]


def _grid(puzzle: Position, marks: dict[Cell, Look], canvas: Canvas) -> list[Text]:
    palette = canvas.palette
    # A game draws a 0 as a dot. On paper a dot is a cell with no clue, so a 0 is drawn as a digit.
    looks = {HIDDEN: palette.shown("0"), FLAG: Look(palette.glyphs.flag, _INK), "0": Look("0", _INK)}

    def look_at(row: int, col: int) -> Look:
        symbol = puzzle.grid[row][col]
        return marks.get((row, col)) or looks.get(symbol) or palette.shown(symbol)

    return draw_cells(puzzle, viewport(puzzle, canvas, (0, 0)), look_at)
