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
    """The safe cell with the easiest proof, and just the steps of that proof; or else `strategy`'s guess.

    Of equally easy cells it takes the nearest to `near`. No flag is taken on trust, but a flagged mine
    that the clues prove gets no step. A safe move comes without `win`, which is slow.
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
    """What a position gives, with those of its flags that the clues prove right taken as known."""
    flags = select(solved.given.shape.padded(position.grid, HIDDEN), FLAG)
    return replace(solved.given, mines=flags & solved.proved.mines)


def game_steps(game: Game, player: Player) -> Iterator[Step | GuessStep]:
    """The steps and guesses from `game` to where `player` has taken it. One-clue steps are not drawn."""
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
    """The position before each of `game_steps`; with `rules`, just of those that take one, numbered."""
    for step, (state, turn) in enumerate(_game_turns(game, player)):
        rule = "single" if isinstance(turn, int) else "guess" if isinstance(turn, Move) else turn.rule
        if rules is None or rule in rules:
            check_clock()
            yield _position_before(state, rule, step if rules else None, game.extra)


def position_steps(solved: SolvedPosition, complete: bool) -> tuple[Step, ...]:
    """The steps that prove a position's cells.

    A result that is not `complete` already says that it was cut short, so its steps may stop early too.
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
    """The position before each of `position_steps`, until one opens a cell whose number nobody knows."""
    for step, (state, finding) in enumerate(_position_findings(SolvedPosition(position))):
        if rules is None or finding.rule in rules:
            yield _position_before(state, finding.rule, step if rules else None, position.extra, position.cut)
        if finding.safe:
            return


def _position_findings(solved: SolvedPosition) -> Iterator[tuple[StepState, Finding]]:
    """Each step, with the state before it. The first are the one-clue steps that lead to `best`."""
    given, proved = solved.given, solved.proved
    lead = shortest_proof(given, proved, avoided=solved.doubtful)[1] if solved.safe else ()
    finder = StepFinder(given, [given.shape.index(step.clues[0]) for step in lead if step.rule == "single"])
    for finding in finder.towards(proved.safe | proved.mines):
        yield finder.state, finding


def _game_turns(game: Game, player: Player) -> Iterator[tuple[StepState, Finding | CellIndex | Move]]:
    """Each step and guess, with the state as it stands before it. The strategy is not asked again."""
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
