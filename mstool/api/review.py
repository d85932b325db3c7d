"""`review`: a game's guesses with the risk that the player could have known, its pauses and its figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import pairwise
from math import prod
from typing import Literal

from mstool.api.analyze import analyze
from mstool.api.breakdown import breakdown, move_kinds
from mstool.core import metrics
from mstool.core.board import mine_set
from mstool.core.budget import check_clock, time_limit
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.game import Game
from mstool.core.options import GRADES, Grade
from mstool.core.position import CLUES, HIDDEN, HIT, Position
from mstool.core.record import (
    MutableGame,
    Record,
    TimedMove,
    are_moves,
    as_seconds,
    bbbv_solved,
    play_keys,
    record_of,
)
from mstool.core.results import GuessKind, Pause, Result, Review, ReviewedGuess, Source, source_of
from mstool.core.shape import CellIndex, indexes, select, shape_of
from mstool.core.zini import zini
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds, SolvedPosition

_PAUSES = 5


def review(document: Source | Result, *, timeout: float | None = None) -> Review:
    """Review a saved game or a replay: return each guess with its exact risk, the longest pauses, and figures
    such as the 3BV.

    Each move is judged by the position before it, with no flag taken on trust. If the moves were not
    recorded, the figures that need them are None. Raises `BudgetError` if some position is too tangled to
    count.
    """
    game = game_in(source_of(document))
    record = moves_to_review(game)
    shape, mines = shape_of(game.rows, game.cols), mine_set(game.board)
    seconds = seconds_of(game, record)
    solved, is_whole = bbbv_solved(game), record.before is None
    with time_limit(timeout):
        guesses = tuple(_guesses(game, record))
        kinds = move_kinds(game, record, {guess.move for guess in guesses}) if is_whole else None
        return Review(
            game,
            status=game.status,
            seconds=seconds,
            clicks=record.clicks if is_whole else None,
            bbbv=metrics.bbbv(shape, mines),
            bbbv_solved=solved,
            ioe=solved / record.clicks if is_whole and record.clicks else None,
            zini=zini(shape, mines),
            guesses=guesses,
            survival=prod((1 - guess.risk for guess in guesses), start=1.0) if is_whole else None,
            pauses=_pauses(game, record),
            breakdown=None if kinds is None else breakdown(record, kinds, seconds or 0.0),
        )


def seconds_of(game: Game, record: Record) -> float | None:
    """Return the game's length in seconds: its saved clock, or else the time of its last move,
    or else None.
    """
    seconds = as_seconds(play_keys(game.extra).get("seconds"))
    return record.moves[-1].seconds if seconds is None and record.moves else seconds


def cause_of_loss(lost: Game) -> GuessKind | Literal["chord"] | None:
    """Return why a game was lost: the kind of the losing guess, or "chord" for a chord on a wrong flag.

    Returns None for a loss on the first click, and where the position is too tangled to count. This is far
    quicker than a whole review.
    """
    record = record_of(lost)
    if record and record.moves and record.moves[-1].action == "chord":
        return "chord"
    solved, cells = SolvedPosition(lost.position), list(indexes(select(lost.grid, HIT)))[:1]
    if solved.odds is None or not select(lost.grid, CLUES):
        return None
    return _kind(solved.odds, cells, _risk(solved.odds, cells), has_safe_cell=bool(solved.safe))


def moves_to_review(game: Game) -> Record:
    """Return the game's recorded moves.

    A game without a record gets a stand-in, whose only move is the click on the mine that lost, if there is
    such a mine. Raises `InputError` if the recorded moves do not lead to the game's grid.
    """
    if record := record_of(game):
        return record
    keys = play_keys(game.extra)
    if are_moves(keys.get("moves")) and keys["moves"]:
        raise InputError(
            "the moves under `play` do not lead to this grid; "
            "if the game was played on since, as by `solve`, review it as it was saved"
        )
    if not any(row.strip(HIDDEN) for row in game.grid):
        return Record()
    seconds, hits = as_seconds(keys.get("seconds")) or 0.0, select(game.grid, HIT)
    moves = [TimedMove(seconds, "open", *cell) for cell in shape_of(game.rows, game.cols).cells(hits)[:1]]
    return Record(moves, [row.replace(HIT, HIDDEN) for row in game.grid])


def before_each_move(game: Game, record: Record) -> Iterator[tuple[int, TimedMove, MutableGame]]:
    """Yield, for each recorded move: its index, the move, and the game just before the move.

    The game is the same `MutableGame` each time, so it changes as the iteration goes on.
    """
    current = MutableGame(Game(game.board, record.before))
    for place, move in enumerate(record.moves):
        check_clock()
        yield place, move, current
        current.play(move.action, move.cell)


def game_in(source: Source) -> Game:
    """Return the source as a game to review.

    A board's recorded moves are played on it, and a position is refused.
    """
    if isinstance(source, Position):
        raise InputError("this is a position without a layout; a saved game or a replay is needed")
    if isinstance(source, Game):
        return source
    current, moves = MutableGame(Game(source)), play_keys(source.extra).get("moves")
    for _, action, row, col in moves if moves and are_moves(moves) else ():
        current.play(action, (row, col))
    return Game(source, current.grid)


def _guesses(game: Game, record: Record) -> Iterator[ReviewedGuess]:
    safe: set[CellIndex] = set()  # a proof stays true, so most moves need no new proof
    is_recorded = are_moves(moves := play_keys(game.extra).get("moves")) and bool(moves)
    has_begun = bool(record.before and select(record.before, CLUES))
    for place, move, current in before_each_move(game, record):
        targets = [] if move.action == "flag" else current.targets(move.action, move.cell)
        if has_begun and not safe.issuperset(targets):
            position = Position(current.grid, game.mines)
            solved = SolvedPosition(position)
            safe.update(indexes(solved.safe))
            if unproved := [cell for cell in targets if cell not in safe]:
                if solved.odds is None or (best := analyze(position).best) is None:
                    raise OutOfWorkError(f"the position before move {place} is too tangled to count the odds")
                risk = _risk(solved.odds, unproved)
                kind = _kind(solved.odds, unproved, risk, has_safe_cell=bool(solved.safe))
                yield ReviewedGuess(place if is_recorded else None, move.seconds, move.cell, risk, kind, best)
        has_begun = has_begun or bool(targets)


def _risk(odds: PositionOdds, cells: Sequence[CellIndex]) -> float:
    """Return the chance that at least one of `cells` is a mine.

    It combines the first cell's risk with the risk of the other cells, given that the first is safe.
    """
    first, *rest = cells
    risk = odds.risk(first)
    if not rest or risk == 1:
        return risk
    ladder = Ladder(replace(odds.known, safe=odds.known.safe | 1 << first))
    ladder.climb()
    later = _risk(PositionOdds(ladder), rest)
    return 1.0 if later == 1 else risk + (1 - risk) * later


def _kind(odds: PositionOdds, cells: Sequence[CellIndex], risk: float, *, has_safe_cell: bool) -> GuessKind:
    if risk == 1:
        return "mine"
    if not has_safe_cell:
        return "forced"
    from mstool.guessing.unavoidable import is_unavoidable  # it brings the whole strategy with it

    return "unavoidable" if is_unavoidable(odds, cells) else "needless"


def _pauses(game: Game, record: Record) -> tuple[Pause, ...]:
    """Return the longest waits between two moves, longest first.

    Waits before any cell is open do not count.
    """
    opening_moves = (
        place
        for place, move, current in before_each_move(game, record)
        if move.action != "flag" and current.targets(move.action, move.cell)
    )
    begun = 0 if record.before and select(record.before, CLUES) else next(opening_moves, None)
    waits = {
        place: round(later.seconds - earlier.seconds, 3)
        for place, (earlier, later) in enumerate(pairwise(record.moves), 1)
        if begun is not None and place > begun and later.seconds - earlier.seconds >= 0.001
    }
    longest = nlargest(_PAUSES, waits, key=waits.__getitem__)
    rules = {
        place: _weakest_rule(Position(current.grid, game.mines))
        for place, _, current in before_each_move(game, record)
        if place in longest
    }
    return tuple(Pause(place, waits[place], rules[place]) for place in longest)


def _weakest_rule(position: Position) -> Grade | Literal["guess"]:
    known = Knowledge.of_position(position)
    ladder = Ladder(known)
    for rule in GRADES:
        ladder.climb(rule)
        if known.safe != known.opened:
            return rule
    return "guess"
