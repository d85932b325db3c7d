"""Hints, and what `solve` and `analyze` give step by step: the steps, and the position before each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mstool.api.player import Player
from mstool.core.board import start_of
from mstool.core.errors import OutOfWorkError
from mstool.core.game import Game
from mstool.core.position import CLUES, Position
from mstool.core.results import GuessStep, Move, Step
from mstool.core.shape import BLOCK, Cell, select
from mstool.explain.finder import StepFinder
from mstool.explain.shortest_proof import shortest_proof
from mstool.explain.state import Finding, StepState
from mstool.explain.wording import worded
from mstool.guessing.strategy import Bot, Strategy, best_guesses, resolve_strategy
from mstool.solver.knowledge import Knowledge
from mstool.solver.odds import SolvedPosition

_SECRET_KEYS = ("layout", "seed", "index")  # each would give the answers away


class Hint(NamedTuple):
    """A move, and if it is proved safe, the steps that lead to it. The last of them proves it.

    A `count` step leans on every proved mine, but only the steps for those around its clues are given.
    """

    move: Move | None
    steps: tuple[Step, ...]


def hint(position: Position, strategy: str | Bot | Strategy = "best") -> Hint:
    """The `best` of `analyze`, but a safe cell comes without `win`, which is slow. Flags are ignored."""
    solved = SolvedPosition(position)
    if solved.safe:
        return Hint(*shortest_proof(solved.given, solved.proved))
    return Hint(next(iter(best_guesses(solved, resolve_strategy(strategy), 1)), None), ())


def leading_to(cell: Cell, steps: Sequence[Step]) -> list[Step]:
    """Of a position's steps, the one that proves `cell` safe, after those that it leans on."""
    needed: list[Step] = []
    near: set[Cell] = set()
    for step in reversed(steps):
        if cell in step.safe_cells or near.intersection(step.safe_cells + step.mine_cells):
            needed.append(step)
            near.update((row + down, col + across) for row, col in step.clues for down, across in BLOCK)
    return needed[::-1]


def game_steps(game: Game, player: Player) -> tuple[Step | GuessStep, ...]:
    """The steps and guesses from `game` to where `player` has taken it."""
    return tuple(
        GuessStep(turn.cell, turn.risk, turn.why) if isinstance(turn, Move) else worded(turn, state.shape)
        for state, turn in _game_findings(game, player)
    )


def game_positions(game: Game, player: Player) -> Iterator[Position]:
    """The position before each of `game_steps`."""
    for state, turn in _game_findings(game, player):
        yield _position_before(state, "guess" if isinstance(turn, Move) else turn.rule, game.extra)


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


def positions_until_safe(position: Position) -> Iterator[Position]:
    """The position before each of `position_steps`, until one opens a cell whose number nobody knows."""
    for state, finding in _position_findings(SolvedPosition(position)):
        yield _position_before(state, finding.rule, position.extra, position.cut)
        if finding.safe:
            return


def _position_findings(solved: SolvedPosition) -> Iterator[tuple[StepState, Finding]]:
    """Each step, with the state before it. The first are the one-clue steps that lead to `best`."""
    given, proved = solved.given, solved.proved
    lead = shortest_proof(given, proved)[1] if solved.safe else ()
    finder = StepFinder(given, [given.shape.index(step.clues[0]) for step in lead if step.rule == "single"])
    for finding in finder.towards(proved.safe | proved.mines):
        yield finder.state, finding


def _game_findings(game: Game, player: Player) -> Iterator[tuple[StepState, Finding | Move]]:
    """Each step and guess, with the state as it stands before it. The strategy is not asked again."""
    known, shape, opened = player.known, player.known.shape, select(game.grid, CLUES)
    finder = StepFinder(Knowledge(shape, known.numbers, known.total, opened, opened, opens=True))
    if not opened:
        finder.mark([shape.index(start_of(game.board))])
    for move, goal in zip(player.guesses, player.proved_at_guesses, strict=True):
        for finding in finder.towards(goal):
            yield finder.state, finding
        yield finder.state, move
        if player.hit >> shape.index(move.cell) & 1:
            return
        finder.mark([shape.index(move.cell)])
    for finding in finder.towards(shape.full if known.cleared else known.safe | known.mines):
        yield finder.state, finding


def _position_before(
    state: StepState, rule: str, extra: Mapping[str, Any], cut: Sequence[str] = ()
) -> Position:
    kept = {key: value for key, value in extra.items() if key not in _SECRET_KEYS}
    return Position(state.grid(), state.total, cut=cut, extra=kept | {"rule": rule})
