"""Drawing a board or a position: a title, as much of the grid as fits the terminal, and a legend."""

from collections.abc import Callable

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import CUT_SIDE, Viewport, draw_grid, fit, legend_entry, with_cut_sides
from mstool.cli.render.palette import FAINT, Look, shows_percent
from mstool.core.board import Board, start_of
from mstool.core.english import counted, percent
from mstool.core.game import Game
from mstool.core.options import GRADES
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position
from mstool.core.printable import one_line
from mstool.core.results import Analysis, Deduction, Solution, Source, cut_of
from mstool.core.shape import Cell, label, lowest, select, shape_of
from mstool.view.captions import LEGEND_WORDS, SHARED, UNREAD, mine_total
from mstool.view.marks import (
    Mark,
    MarkedCell,
    Marks,
    Remark,
    board_marks,
    position_marks,
    result_marks,
    solution_marks,
)
from mstool.view.proof import main_steps, told_steps

_LINES_OF_TEXT = 8  # kept free for the words around a board that is too large to show whole
_FEWEST_ROWS = 9


def draw_board(board: Board, canvas: Canvas, *facts: str) -> list[Text]:
    """Draw a board with every cell uncovered. Any `facts` go in the title, in place of its no-guess claim."""
    palette, start = canvas.palette, start_of(board)
    claim = [f"no-guess, grade {board.grade}"] if board.no_guess else []
    marks, view = board_marks(board, start), viewport(board, canvas, start)
    return [
        *draw_title(board, canvas, *(facts or claim)),
        *draw_cells(board, view, lambda row, col: palette.look(marks.at(row, col), view.cell_width)),
        *canvas.phrases(
            legend_entry(palette.mine, LEGEND_WORDS[Mark.MINE].terminal),
            legend_entry(palette.move, f"start {label(start)}"),
            None if board.seed is None else f"seed {one_line(board.seed)}",
            f"index {board.index}" if board.index else None,
        ),
    ]


def draw_dealt(board: Board, canvas: Canvas, command: str) -> list[Text]:
    """Draw a board that was just dealt, and under it the `command` that deals it again, on one line."""
    return [*draw_board(board, canvas), line_to_copy("Deal it again", command)]


def line_to_copy(purpose: str, text: str) -> Text:
    return Text.assemble((f"{purpose}: ", FAINT), text, no_wrap=True)


def draw_solution(solution: Solution, canvas: Canvas) -> list[Text]:
    game, palette, marks = solution.source, canvas.palette, solution_marks(solution)
    hits = shape_of(game.rows, game.cols).cells(select(game.grid, HIT))
    view = viewport(game, canvas, min(hits, default=_first_of_frontier(game) or start_of(game.board)))
    shown, has_guessed = "".join(game.grid), any(guess.cell not in hits for guess in solution.guesses)
    return [
        *draw_title(game, canvas, game.start and f"start {label(game.start)}"),
        *draw_cells(game, view, lambda row, col: palette.look(marks.at(row, col), view.cell_width)),
        *canvas.phrases(
            legend_entry(palette.flag, "proved mine") if FLAG in shown else None,
            legend_entry(palette.hidden, "hidden") if HIDDEN in shown else None,
            legend_entry(palette.lit("1", view.cell_width), "guessed") if has_guessed else None,
            legend_entry(palette.hit, LEGEND_WORDS[Mark.HIT].terminal) if hits else None,
        ),
    ]


def draw_position(source: Position | Game, canvas: Canvas) -> list[Text]:
    rule = source.extra.get("rule")  # from `solve --positions`
    state = f"next step: {one_line(rule)}" if rule in (*GRADES, "guess") else None
    return _marked(
        source, position_marks(source), canvas, None, source.status if isinstance(source, Game) else state
    )


def draw_result(result: Analysis | Deduction, canvas: Canvas) -> list[Text]:
    """Draw a result's grid and legend, and then its proof.

    The proof names cells by letter if all the letters are in view, and otherwise by row and column.
    """
    marks, steps = result_marks(result), main_steps(result)
    focus = min(marks.proof.letters, default=None) or marks.move or min(result.safe_cells, default=None)
    view = viewport(result.source, canvas, focus or (0, 0))
    is_in_view = all(row in view.rows and col in view.cols for row, col in marks.proof.letters)
    if steps and not (is_in_view and view.cell_width > 1):
        marks.proof = marks.proof._replace(letters={}, lines=[step.text for step in told_steps(steps)])
    told = [part for line in marks.proof.lines for part in canvas.indented("", line)]
    return [*_marked(result.source, marks, canvas, focus), *told]


def _marked(
    source: Position | Game, marks: Marks, canvas: Canvas, focus: Cell | None, state: str | None = None
) -> list[Text]:
    """Draw a position with its marks, and a legend of only the marks that are in view."""
    view = viewport(source, canvas, focus or _first_of_frontier(source) or (0, 0))
    looks: dict[str, Look] = {}

    def look_at(row: int, col: int) -> Look:
        cell = marks.at(row, col)
        look = canvas.palette.look(cell, view.cell_width)
        if meaning := f"open {label((row, col))}" if cell.is_move else _meaning(cell, view):
            looks.setdefault(meaning, canvas.palette.look(cell._replace(letter=""), view.cell_width))
        return look

    grid, flags = draw_cells(source, view, look_at), "".join(source.grid).count(FLAG)
    # The legend is sorted by glyph, so that its order does not depend on which cell is met first.
    entries = sorted(looks.items(), key=lambda entry: entry[1].text, reverse=True)
    if cut_of(source):
        entries.append(("the board goes on", CUT_SIDE))
    return [
        *draw_title(source, canvas, counted(flags, "flag") if flags else None, state),
        *grid,
        *canvas.phrases(*[legend_entry(look, meaning) for meaning, look in entries]),
    ]


def _meaning(cell: MarkedCell, view: Viewport) -> str:
    if cell.remark is Remark.DOUBT:
        return UNREAD
    if cell.mark is Mark.CLUE:
        return ""
    if cell.is_lit and cell.mark in (Mark.HIDDEN, Mark.FRONTIER):
        return SHARED
    if cell.letter and cell.mark in (Mark.FRONTIER, Mark.INTERIOR):
        return ""  # its letter stands in place of its risk
    if cell.mark is Mark.INTERIOR:
        return f"{percent(cell.risk or 0)} each"
    if cell.mark is Mark.FRONTIER:
        return odds_meaning(view.cell_width)
    return LEGEND_WORDS[cell.mark].terminal if cell.mark in LEGEND_WORDS else ""


def odds_meaning(cell_width: int) -> str:
    """The legend's words for the odds, which are percentages in wide cells and letters in narrow cells."""
    if shows_percent(cell_width):
        return LEGEND_WORDS[Mark.FRONTIER].terminal
    return "risk: a under 10%, b under 20%, and so on"


def draw_title(source: Source, canvas: Canvas, *more: str | None) -> list[Text]:
    name = None if source.id is None else Text(one_line(source.id), "bold")
    return canvas.phrases(name, Text(f"{source.rows} x {source.cols}", "bold"), mine_total(source), *more)


def viewport(source: Source, canvas: Canvas, focus: Cell) -> Viewport:
    height = max(canvas.height - _LINES_OF_TEXT, _FEWEST_ROWS)
    return fit(source.rows, source.cols, canvas.width - ("right" in cut_of(source)), height, focus)


def draw_cells(source: Source, view: Viewport, look_at: Callable[[int, int], Look]) -> list[Text]:
    lines = draw_grid(view, look_at)
    if isinstance(source, Position) and source.cut:
        lines = with_cut_sides(lines, view, view.sides_in_view(source.rows, source.cols, source.cut))
    if len(view.cols) < source.cols:
        part = f"rows {view.rows[0]}-{view.rows[-1]}, columns {view.cols[0]}-{view.cols[-1]}"
        lines.append(Text(f"Only {part} fit; --format text or svg gives all.", FAINT))
    return lines


def _first_of_frontier(source: Position | Game) -> Cell | None:
    shape = shape_of(source.rows, source.cols)
    frontier = select(source.grid, HIDDEN) & shape.around(select(source.grid, CLUES))
    return shape.cell(lowest(frontier)) if frontier else None
