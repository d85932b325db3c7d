"""Drawing what has a known layout: a board, its measures, and how far `solve` took it."""

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import BAD, FAINT, GOOD, WARNING, Tile
from mstool.cli.render.parts import board_lines, key, lit, title, view_of
from mstool.core.board import MINE, Board, number_rows, start_of
from mstool.core.english import counted, percent
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT
from mstool.core.printable import one_line
from mstool.core.results import BoardAnalysis, Guess, Solution
from mstool.core.shape import Cell, label, lowest, select, shape_of

_GRADES = {
    "single": "one clue at a time clears it",
    "pair": "it takes two clues together",
    "chain": "it takes three or more clues together",
    "count": "it takes the mine total",
}
_GUESSES_LISTED = 8


def draw_board(board: Board, canvas: Canvas) -> list[Text]:
    claim = f"no-guess, grade {board.grade}" if board.no_guess else None
    return [*title(board, canvas, claim), *_uncovered(board, canvas)]


def draw_dealt(board: Board, canvas: Canvas, command: str) -> list[Text]:
    """A fresh board, and the command that deals it again, which is never broken across lines."""
    return [*draw_board(board, canvas), Text.assemble(("Deal it again: ", FAINT), command, no_wrap=True)]


def draw_measures(analysis: BoardAnalysis, canvas: Canvas) -> list[Text]:
    measures = (
        f"3BV {analysis.bbbv:,}",
        counted(analysis.openings, "opening"),
        counted(analysis.islands, "island"),
    )
    return [*title(analysis.source, canvas, *measures), *_uncovered(analysis.source, canvas)]


def grade_verdict(analysis: BoardAnalysis) -> Text:
    if analysis.grade is None:
        return Text.assemble(("Needs a guess", WARNING), ": logic alone does not clear it from this start.")
    return Text.assemble((f"No-guess, grade {analysis.grade}", GOOD), f": {_GRADES[analysis.grade]}.")


def draw_solution(solution: Solution, canvas: Canvas) -> list[Text]:
    game, palette = solution.source, canvas.palette
    guessed = {guess.cell for guess in solution.guesses if game.grid[guess.cell[0]][guess.cell[1]] != HIT}
    view = view_of(game, canvas, _where_it_stopped(solution))

    def tile_at(row: int, col: int) -> Tile:
        tile = palette.shown(game.grid[row][col])
        return lit(tile, palette, view.cell_width) if (row, col) in guessed else tile

    shown = "".join(game.grid)
    return [
        *title(game, canvas, game.start and f"start {label(game.start)}"),
        *board_lines(game, view, tile_at),
        *canvas.phrases(
            key(palette.flag, "proved mine") if FLAG in shown else None,
            key(palette.hidden, "hidden") if HIDDEN in shown else None,
            key(lit(palette.shown("1"), palette, view.cell_width), "guessed") if guessed else None,
            key(palette.hit, "the mine that lost") if HIT in shown else None,
        ),
    ]


def solution_verdict(solution: Solution, canvas: Canvas) -> list[Text]:
    game, guesses = solution.source, solution.guesses
    shown = "".join(game.grid)
    left = counted(sum(map(shown.count, HIDDEN + FLAG + HIT)) - game.mines, "safe cell")
    tried = counted(len(guesses), "guess", "guesses")
    if solution.status == "solved":
        verdict = Text.assemble(("Solved", GOOD), f" with {tried}." if guesses else " without a guess.")
    elif solution.status == "lost":
        verdict = Text.assemble(
            ("Lost", BAD), f" at {label(_where_it_stopped(solution))}, with {left} to go."
        )
    else:
        verdict = Text.assemble(("Stuck", WARNING), f": {left} to go, and none can be proved.")
        if not guesses:
            return [verdict, Text("Add --guess to play on, or '| mstool analyze' for the odds.", FAINT)]
    return [verdict, *_guess_lines(guesses, canvas)]


def _guess_lines(guesses: tuple[Guess, ...], canvas: Canvas) -> list[Text]:
    parts = [f"{label(guess.cell)} at {percent(guess.risk)} risk" for guess in guesses[-_GUESSES_LISTED:]]
    if len(guesses) > len(parts):
        parts.insert(0, f"{len(guesses) - len(parts):,} earlier")
    return canvas.phrases(f"Guesses: {parts[0]}", *parts[1:]) if parts else []


def _uncovered(board: Board, canvas: Canvas) -> list[Text]:
    palette, numbers, start = canvas.palette, number_rows(board), start_of(board)

    def tile_at(row: int, col: int) -> Tile:
        if (row, col) == start:
            return palette.move
        return palette.mine if numbers[row][col] == MINE else palette.shown(numbers[row][col])

    return [
        *board_lines(board, view_of(board, canvas, start), tile_at),
        *canvas.phrases(
            key(palette.mine, "mine"),
            key(palette.move, f"start {label(start)}"),
            None if board.seed is None else f"seed {one_line(board.seed)}",
            f"index {board.index}" if board.index else None,
        ),
    ]


def _where_it_stopped(solution: Solution) -> Cell:
    game = solution.source
    shape = shape_of(game.rows, game.cols)
    frontier = select(game.grid, HIDDEN) & shape.around(select(game.grid, CLUES))
    cells = select(game.grid, HIT) or frontier
    return shape.cell(lowest(cells)) if cells else start_of(game.board)
