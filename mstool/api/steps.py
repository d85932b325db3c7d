"""Hints, and what `solve` and `analyze` give step by step: the steps, and the position before each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

from mstool.api.player import Player
from mstool.core.board import Board, start_of
from mstool.core.budget import check_clock, time_limit
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.game import Game
from mstool.core.options import option
from mstool.core.position import CLUES, FLAG, HIDDEN, Position
from mstool.core.puzzle_keys import claims
from mstool.core.results import GuessStep, Hint, Move, Result, Step, source_of
from mstool.core.shape import Cell, CellIndex, select, shape_of
from mstool.explain.finder import StepFinder
from mstool.explain.shortest_proof import shortest_proof
from mstool.explain.state import Finding, StepState
from mstool.explain.wording import RoutineWording, worded
from mstool.guessing.strategy import Bot, Strategy, best_guesses, resolve_strategy
from mstool.solver.knowledge import Knowledge
from mstool.solver.odds import SolvedPosition

_SECRET_KEYS = ("layout", "seed", "index")  # each would give the answers away


def hint(
    position: Position | Game | Result,
    *,
    near: Cell | None = None,
    strategy: str | Bot | Strategy = "best",
    timeout: float | None = None,
) -> Hint:
    """Suggest a move: the safe cell with the easiest proof, along with the steps of that proof.

    If no cell is proved safe, the move is the guess that `strategy` chooses. Among equally easy cells, the
    nearest to `near` is chosen. No flag is taken on trust, but the steps do not prove again a flagged mine
    that the clues confirm. A safe move has no `win`, which is slow to work out. For a lost game, the hint
    is for the position before the losing move.
    """
    source, chosen = source_of(position), resolve_strategy(strategy)
    if isinstance(source, Board):
        raise InputError("a hint needs a position or a game, not a board; Game(board).open(cell) makes one")
    shown = source if isinstance(source, Position) else source.position
    near = None if near is None else shape_of(shown.rows, shown.cols).checked(near, option("near"))
    with time_limit(timeout):
        solved = SolvedPosition(shown)
        if not solved.safe:
            return Hint(next(iter(best_guesses(solved, chosen, 1)), None))
        given = with_proved_flags(solved, shown)
        index = near and given.shape.index(near)
        return Hint(*shortest_proof(given, solved.proved, index, whole=True, avoided=solved.doubtful))


def with_proved_flags(solved: SolvedPosition, position: Position) -> Knowledge:
    """Return the knowledge that the position shows, plus as known mines the flags that the
    clues prove right.
    """
    flags = select(solved.given.shape.padded(position.grid, HIDDEN), FLAG)
    return replace(solved.given, mines=flags & solved.proved.mines)


def game_steps(game: Game, player: Player) -> Iterator[Step | GuessStep]:
    """Yield the steps and guesses that lead from `game` to where `player` stopped.

    One-clue steps get no sketch.
    """
    shape = player.known.shape
    routine = RoutineWording(shape)
    for state, turn in _game_turns(game, player):
        if isinstance(turn, int):
            yield routine.worded(turn, state)
        elif isinstance(turn, Move):
            yield GuessStep(turn.cell, turn.risk, turn.why)
        else:
            yield worded(turn, shape)


def game_positions(game: Game, player: Player, rules: Collection[str] | None) -> Iterator[Position]:
    """Yield the position before each step or guess that leads from `game` to where `player` stopped.

    With `rules`, yield only the positions whose step uses one of those rules, each with its step's number.
    """
    for step, (state, turn) in enumerate(_game_turns(game, player)):
        rule = "single" if isinstance(turn, int) else "guess" if isinstance(turn, Move) else turn.rule
        if rules is None or rule in rules:
            check_clock()
            yield _position_before(state, rule, step if rules else None, game.extra)


def position_steps(solved: SolvedPosition, complete: bool) -> tuple[Step, ...]:
    """Return the steps that prove every proved cell of a position.

    If finding the steps runs past its budget, `OutOfWorkError` is raised when `complete` is true. Otherwise
    the steps so far are returned, since the result already says that it was cut short.
    """
    steps = []
    try:
        for state, finding in _position_findings(solved):
            steps.append(worded(finding, state.shape))
    except OutOfWorkError:
        if complete:
            raise
    return tuple(steps)


def positions_until_safe(position: Position, rules: Collection[str] | None) -> Iterator[Position]:
    """Yield the position before each step of a position's proofs, up to the first step that proves a cell
    safe.

    It stops there because that cell's number is not known. With `rules`, only steps that use those rules
    count.
    """
    for step, (state, finding) in enumerate(_position_findings(SolvedPosition(position))):
        if rules is None or finding.rule in rules:
            yield _position_before(state, finding.rule, step if rules else None, position.extra, position.cut)
        if finding.safe:
            return


def _position_findings(solved: SolvedPosition) -> Iterator[tuple[StepState, Finding]]:
    """Yield the state before each step of a position's proofs, together with the step's finding.

    The one-clue steps that lead to the suggested safe move come first.
    """
    given, proved = solved.given, solved.proved
    lead = shortest_proof(given, proved, avoided=solved.doubtful)[1] if solved.safe else ()
    finder = StepFinder(given, [given.shape.index(step.clues[0]) for step in lead if step.rule == "single"])
    for finding in finder.towards(proved.safe | proved.mines):
        yield finder.state, finding


def _game_turns(game: Game, player: Player) -> Iterator[tuple[StepState, Finding | CellIndex | Move]]:
    """Yield each turn of the game that `player` played, as the state before the turn and the turn itself.

    A turn is a `Finding`, a clue's index for a one-clue step, or a `Move` for a guess. The guesses are
    replayed from `player`, so the strategy is not asked again.
    """
    known, shape, opened = player.known, player.known.shape, select(game.grid, CLUES)
    finder = StepFinder(Knowledge(shape, known.numbers, known.total, opened, opened, opens=True))
    if not opened:
        finder.mark([shape.index(start_of(game.board))])
    for move, goal in zip(player.guesses, player.proved_at_guesses, strict=True):
        yield from zip(repeat(finder.state), finder.turns(goal))
        yield finder.state, move
        if player.hit >> shape.index(move.cell) & 1:
            return
        finder.mark([shape.index(move.cell)])
    goal = shape.full if known.cleared else known.safe | known.mines
    yield from zip(repeat(finder.state), finder.turns(goal))


def _position_before(
    state: StepState, rule: str, step: int | None, extra: Mapping[str, Any], cut: Sequence[str] = ()
) -> Position:
    secret = (*_SECRET_KEYS, *claims(extra))
    kept = {key: value for key, value in extra.items() if key not in secret}
    kept["rule"] = rule
    if step is not None:
        kept.setdefault("step", step)  # a key of that name may be the user's
    return Position(state.grid(), state.total, cut=cut, extra=kept)
