"""`analyze`: the measures of a board, or the proofs, odds and best move of a position."""

from dataclasses import replace
from functools import partial
from typing import overload

from mstool.api.assuming import with_assumption
from mstool.api.player import Player
from mstool.api.solve import with_known_start
from mstool.api.uniqueness import Uniqueness, is_puzzle, uniqueness
from mstool.core import metrics
from mstool.core.board import Board, mine_set, start_of
from mstool.core.budget import time_limit
from mstool.core.checks import check_switches
from mstool.core.english import risk_text
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.game import Game
from mstool.core.options import Grade, option
from mstool.core.position import CLUES, FLAG, HIDDEN, Position
from mstool.core.results import Analysis, BoardAnalysis, Move, Result, Source, Step, source_of
from mstool.core.shape import Cell, label, select, shape_of
from mstool.guessing.strategy import Bot, Strategy, best_guesses, resolve_strategy
from mstool.solver.knowledge import Knowledge
from mstool.solver.odds import CANDIDATES, SolvedPosition


@overload
def analyze(
    document: Board,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> BoardAnalysis: ...
@overload
def analyze(
    document: Position | Game,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> Analysis: ...
@overload
def analyze(
    document: Source | Result,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> Analysis | BoardAnalysis: ...
def analyze(
    document: Source | Result,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> Analysis | BoardAnalysis:
    """Return the proved cells, the odds and the best move of a position or a game.

    For a board, return its 3BV, grade and effort instead. The analysis of a game never looks at its layout.

    Flags count as hidden cells unless `trust_flags` is set. `explain` adds the steps of the proofs. `cell`
    asks about one hidden cell: the result's `asked` gives that cell's risk or proof, and `steps` holds only
    the steps that prove it. `strategy` chooses the guess when no cell is proved safe. After `timeout`
    seconds, `BudgetError` is raised.
    """
    check_switches(explain=explain, trust_flags=trust_flags)
    source, chosen = source_of(document), resolve_strategy(strategy)
    with time_limit(timeout):
        if isinstance(source, Board):
            if cell is not None:
                raise InputError(f"{option('cell')} needs a position or a game; a board has no hidden cell")
            return _analyze_board(with_known_start(source), explain)
        answer_to = partial(
            _analyze_position, strategy=chosen, trust_flags=trust_flags, explain=explain, cell=cell
        )
        is_pictured = isinstance(source, Position) and source._screenshot is not None
        return with_assumption(answer_to(source), answer_to) if is_pictured else answer_to(source)


def _analyze_board(board: Board, explain: bool) -> BoardAnalysis:
    assert board.start is not None
    shape, mines = shape_of(board.rows, board.cols), mine_set(board)
    player = Player(shape, mines, 1 << shape.index(board.start))
    grade = player.ladder.grade if player.ladder.climb() else None
    if board.no_guess is not None:
        board = replace(board, no_guess=True if grade else None, grade=grade)
    steps = None
    if explain:
        from mstool.api.steps import game_steps  # the wording is slow to load, and a guess needs none

        steps = tuple(game_steps(Game(board), player))
    return BoardAnalysis(
        board,
        bbbv=metrics.bbbv(shape, mines),
        openings=metrics.count_openings(shape, mines),
        islands=metrics.count_islands(shape, mines),
        no_guess=grade is not None,
        grade=grade,
        steps=steps,
        effort=_effort(board, player, grade),
    )


def _effort(board: Board, player: Player, grade: Grade | None) -> int | None:
    """Return the board's effort, or None if it needs a guess or is too hard to measure.

    `player` must have played the board already, and `grade` is the grade that it found.
    """
    if grade in (None, "single"):
        return None if grade is None else 0
    from mstool.explain.effort import board_effort  # the step finder is slow to load

    known, start = player.known, 1 << player.known.shape.index(start_of(board))
    return board_effort(Knowledge(known.shape, known.numbers, known.total, start, start, opens=True))


def _analyze_position(
    source: Position | Game, strategy: Strategy, trust_flags: bool, explain: bool, cell: Cell | None
) -> Analysis:
    position = source if isinstance(source, Position) else source.position
    solved = SolvedPosition(position, trust_flags)
    odds, safe, cells = solved.odds, solved.safe, solved.proved.shape.cells
    complete = solved.complete and (odds is not None or not solved.is_countable)
    # Nothing is clicked on paper. Any other position keeps its move, even if it looks like a puzzle.
    is_on_paper = is_puzzle(source)
    candidates = [] if is_on_paper else best_guesses(solved, strategy, CANDIDATES)
    found = uniqueness(position, solved, graded=source is position)
    if source is not position:  # a game has a layout and a grade of its own
        found = Uniqueness(found.unique)
    asked, steps = (None, None) if cell is None else _about(cell, position, solved)
    if explain and steps is None:
        from mstool.api.steps import position_steps

        steps = position_steps(solved, complete)
    best = _safe_move(solved, strategy) if safe and not is_on_paper else next(iter(candidates), None)
    if best is not None and safe and steps is None and position._screenshot is not None:
        best = _with_proof(best, SolvedPosition(position) if trust_flags else solved)
    return Analysis(
        source,
        safe_cells=cells(safe),
        mine_cells=cells(solved.mines),
        wrong_flags=cells(safe & select(solved.proved.shape.padded(position.grid, HIDDEN), FLAG))
        if safe
        else (),
        layout_count=odds.counts.layout_count() if odds else None,
        probabilities=odds.probabilities() if odds else None,
        best=best,
        candidates=tuple(candidates),
        complete=complete,
        steps=steps,
        asked=asked,
        **found._asdict(),
    )


def _about(cell: Cell, position: Position, solved: SolvedPosition) -> tuple[Move, tuple[Step, ...]]:
    """Answer a question about one hidden cell: return the move that opens it, and the steps that prove it.

    If the cell is proved neither safe nor a mine, the move gives its risk and there are no steps.
    """
    row, col = cell = shape_of(position.rows, position.cols).checked(cell, option("cell"))
    if position.grid[row][col] in CLUES:
        raise InputError(f"{option('cell')} must be a hidden cell, but {label(cell)} is already open")
    index, proved, odds = solved.given.shape.index(cell), solved.proved, solved.odds
    if solved.doubtful >> index & 1:
        raise InputError(f"{option('cell')} must be a hidden cell, but {label(cell)} could not be read")
    if (proved.safe | proved.mines) >> index & 1:
        from mstool.explain.shortest_proof import proof_of_cell

        return proof_of_cell(solved.given, proved, index)
    if odds is None:
        if solved.complete and solved.doubtful:
            raise InputError(f"{label(cell)} has no proof, and there are no odds while a cell is doubtful")
        if solved.complete and position.mines is None:
            raise InputError(
                f"{label(cell)} has no proof, and its risk needs a whole board and the mine total"
            )
        raise OutOfWorkError(
            f"no proof was found for {label(cell)}, and the position is too tangled to count its risk"
        )
    if solved.safe:
        return odds.move(index, f"{risk_text(odds.risk(index))}, and no guess is needed yet."), ()
    from mstool.guessing.best import rated_move

    return rated_move(odds, index), ()


def _with_proof(move: Move, solved: SolvedPosition) -> Move:
    """Return the safe move with proof steps attached, for drawing on a screenshot.

    `solved` must not trust flags. A move that is safe only if the flags are right is returned unchanged.
    """
    from mstool.api.steps import position_steps

    is_proved = solved.safe >> solved.given.shape.index(move.cell) & 1
    return replace(move, _proof=position_steps(solved, complete=False)) if is_proved else move


def _safe_move(solved: SolvedPosition, strategy: Strategy) -> Move:
    """Return the move that opens the safe cell with the shortest proof.

    With the strategy `best`, the move's `win` is the position's chance of winning, since opening a safe cell
    never lowers that chance.
    """
    from mstool.explain.shortest_proof import shortest_proof

    move = shortest_proof(solved.given, solved.proved, avoided=solved.doubtful)[0]
    if strategy.name != "best" or solved.odds is None:
        return move
    from mstool.guessing.best import win_chance  # the other strategies need not load it

    return replace(move, win=win_chance(solved.odds))
