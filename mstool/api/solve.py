"""`solve`: clear a board by proof, or prove what can be proved in a position."""

import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, overload

from mstool.api.assuming import with_assumption
from mstool.api.player import Player
from mstool.api.uniqueness import uniqueness
from mstool.core.board import Board, start_of
from mstool.core.budget import time_limit
from mstool.core.checks import check_switches, word_range
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.options import RULES, option
from mstool.core.position import Position, SeenPositions, without_flags
from mstool.core.puzzle_keys import claims
from mstool.core.results import Deduction, GuessStep, Result, Solution, Source, Step, source_of
from mstool.guessing.strategy import Bot, Strategy, resolve_strategy
from mstool.solver.odds import SolvedPosition

RuleOption = str | tuple[str | None, str | None]


@overload
def solve(
    document: Board | Game,
    *,
    guess: bool = False,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    positions: Literal[False] = False,
    rule: RuleOption | None = None,
    no_flags: bool = False,
    timeout: float | None = None,
) -> Solution: ...
@overload
def solve(
    document: Source | Result,
    *,
    guess: bool = False,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    positions: Literal[False] = False,
    rule: RuleOption | None = None,
    no_flags: bool = False,
    timeout: float | None = None,
) -> Solution | Deduction: ...
@overload
def solve(
    document: Source | Result,
    *,
    guess: bool = False,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    positions: Literal[True],
    rule: RuleOption | None = None,
    no_flags: bool = False,
    timeout: float | None = None,
) -> Iterator[Position]: ...
def solve(
    document: Source | Result,
    *,
    guess: bool = False,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    positions: bool = False,
    rule: RuleOption | None = None,
    no_flags: bool = False,
    timeout: float | None = None,
) -> Solution | Deduction | Iterator[Position]:
    """Play a board or a game as far as proof goes, or list the proved cells of a position.

    With `guess`, `strategy` opens a cell wherever nothing is proved safe. `explain` adds the steps.

    With `positions`, the result is instead an iterator of the position before each step. Each position has
    its proved mines flagged, and the step's `rule` in its `extra`. If the input is a position, the iterator
    ends at the first step that proves a cell safe, since nobody knows that cell's number.

    Two options need `positions`. `rule`, a name or a range such as `"pair:"`, keeps only the positions whose
    step uses such a rule, drops any that differ from an earlier position only in their flags, and adds the
    step's number to `extra` as `step`. `no_flags` leaves the proved mines hidden, as an agent that never
    flags sees them.
    """
    check_switches(guess=guess, explain=explain, positions=positions, no_flags=no_flags)
    source, chosen = source_of(document), resolve_strategy(strategy)
    rules = check_position_options(positions, rule, no_flags)
    if not guess:
        chosen = resolve_strategy("logic")
    with time_limit(timeout):
        if positions:
            found = _positions(source, chosen, rules)
            found = map(without_flags, found) if no_flags else found
            return _time_limited(timeout, found if rule is None else filter(SeenPositions().is_new, found))
        if isinstance(source, Position):
            answer_to = partial(_deduce, explain=explain)
            return with_assumption(answer_to(source), answer_to) if source._screenshot else answer_to(source)
        solution, steps = walk(source, chosen)
        return replace(solution, steps=tuple(steps)) if explain else solution


def check_position_options(
    positions: bool, rule: RuleOption | None, no_flags: bool
) -> Collection[str] | None:
    """Return the rules that `rule` selects, or None if it is not given.

    Raises `InputError` if `rule` or `no_flags` is given without `positions`.
    """
    if no_flags and not positions:
        raise InputError(
            f"{option('no_flags')} takes the flags off positions, so it needs {option('positions')}"
        )
    if rule is not None and not positions:
        raise InputError(f"{option('rule')} chooses among positions, so it needs {option('positions')}")
    return None if rule is None else word_range(rule, "rule", RULES)


def with_known_start(board: Board) -> Board:
    """Return the board with a start cell, the default if it had none, so that results show which cell was
    used.
    """
    return board if board.start is not None else replace(board, start=start_of(board))


def _game_to_play(source: Board | Game) -> Game:
    """Return the source as a game.

    If no cell is open yet and the board has no start, the default start is set.
    """
    if isinstance(source, Board):
        return Game(with_known_start(source))
    if any(row.strip("?F") for row in source.grid):
        return source
    return Game(with_known_start(source.board), source.grid)


def walk(source: Board | Game, strategy: Strategy) -> tuple[Solution, Iterator[Step | GuessStep]]:
    """Play a board or a game, and return the `Solution` (without steps) and an iterator of its steps.

    Each step is worked out only when the iterator is asked for it.
    """
    if (game := _game_to_play(source)).status == "lost":
        return Solution(game, "lost"), iter(())
    player = Player.of_game(game)
    player.play(strategy)
    return player.solution(game.board, None), _game_steps(game, player)


def _game_steps(game: Game, player: Player) -> Iterator[Step | GuessStep]:
    from mstool.api.steps import game_steps  # the wording is slow to load, and most calls want none

    yield from game_steps(game, player)


def _deduce(position: Position, explain: bool) -> Deduction:
    solved = SolvedPosition(position)
    proved, cells = solved.proved, solved.proved.shape.cells
    found = uniqueness(
        position, solved, graded=not {"grade", "effort", "level"}.isdisjoint(claims(position.extra))
    )
    steps = None
    if explain:
        from mstool.api.steps import position_steps

        steps = position_steps(solved, solved.complete)
    return Deduction(
        position,
        status="solved"
        if not (proved.unknown & proved.shape.inside or solved.doubtful)
        else "progress"
        if solved.safe
        else "stuck",
        safe_cells=cells(solved.safe),
        mine_cells=cells(solved.mines),
        complete=solved.complete,
        steps=steps,
        grade=found.grade,
        effort=found.effort,
        level=found.level,
        solution=found.solution,
    )


def _positions(source: Source, strategy: Strategy, rules: Collection[str] | None) -> Iterator[Position]:
    from mstool.api.steps import game_positions, positions_until_safe

    if isinstance(source, Position):
        yield from positions_until_safe(source, rules)
    elif (game := _game_to_play(source)).status != "lost":
        player = Player.of_game(game)
        player.play(strategy)
        yield from game_positions(game, player, rules)


def _time_limited(timeout: float | None, positions: Iterator[Position]) -> Iterator[Position]:
    """Yield the positions, and raise `OutOfTimeError` once making them has taken `timeout` seconds in all.

    The caller's time between two positions does not count, and is not limited.
    """
    spent = 0.0
    while True:
        began = time.monotonic()
        with time_limit(timeout, spent):
            position = next(positions, None)
        if position is None:
            return
        spent += time.monotonic() - began
        yield position
