"""The steps of `--explain`, the positions of `--positions`, and hints."""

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
from mstool.solver.solved_position import SolvedPosition

_SECRETS = ("layout", "seed", "index")  # each would give the answers away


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
    """The walk from `game` to where `player` has taken it."""
    return tuple(
        GuessStep(turn.cell, turn.risk, turn.why) if isinstance(turn, Move) else worded(turn, sheet.shape)
        for sheet, turn in _retrace(game, player)
    )


def game_positions(game: Game, player: Player) -> Iterator[Position]:
    """The position before each of `game_steps`."""
    for sheet, turn in _retrace(game, player):
        yield _labelled(sheet, "guess" if isinstance(turn, Move) else turn.rule, game.extra)


def position_steps(solved: SolvedPosition, complete: bool) -> tuple[Step, ...]:
    """The steps that prove a position's cells.

    A result that is not `complete` already says that it was cut short, so its steps may stop early too.
    """
    steps = []
    try:
        for sheet, finding in _prove_again(solved):
            steps.append(worded(finding, sheet.shape))
    except OutOfWorkError:
        if complete:
            raise
    return tuple(steps)


def positions_until_safe(solved: SolvedPosition, extra: Mapping[str, Any]) -> Iterator[Position]:
    """The position before each of `position_steps`, until one opens a cell whose number nobody knows."""
    for sheet, finding in _prove_again(solved):
        yield _labelled(sheet, finding.rule, extra)
        if finding.safe:
            return


def _prove_again(solved: SolvedPosition) -> Iterator[tuple[StepState, Finding]]:
    """The walk through a position. It begins with the one-clue steps that lead to `best`."""
    given, proved = solved.given, solved.proved
    lead = shortest_proof(given, proved)[1] if solved.safe else ()
    walk = StepFinder(given, [given.shape.index(step.clues[0]) for step in lead if step.rule == "single"])
    for finding in walk.towards(proved.safe | proved.mines):
        yield walk.sheet, finding


def _retrace(game: Game, player: Player) -> Iterator[tuple[StepState, Finding | Move]]:
    """Each step and guess, with the sheet as it stands before it. The strategy is not asked again."""
    known, shape, opened = player.known, player.known.shape, select(game.grid, CLUES)
    walk = StepFinder(Knowledge(shape, known.numbers, known.total, opened, opened, opens=True))
    if not opened:
        walk.mark([shape.index(start_of(game.board))])
    for move, goal in zip(player.guesses, player.proved_at_guesses, strict=True):
        for finding in walk.towards(goal):
            yield walk.sheet, finding
        yield walk.sheet, move
        if player.hit >> shape.index(move.cell) & 1:
            return
        walk.mark([shape.index(move.cell)])
    for finding in walk.towards(shape.full if known.cleared else known.safe | known.mines):
        yield walk.sheet, finding


def _labelled(sheet: StepState, rule: str, extra: Mapping[str, Any]) -> Position:
    kept = {key: value for key, value in extra.items() if key not in _SECRETS}
    return Position(sheet.grid(), sheet.total, extra=kept | {"rule": rule})
