"""A player's progress at one kind of game: pace, efficiency, the causes of losses, and the best times.

Unlike a `Tally` these need the games themselves, so only the games that a figure rests on are read.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import NamedTuple

from mstool.api.breakdown import help_taken
from mstool.api.review import cause_of_loss, seconds_of
from mstool.core.errors import MstoolError
from mstool.core.game import Game
from mstool.core.printable import one_line
from mstool.core.record import Record, play_keys, record_of
from mstool.play.store.history import RECENT, Entry, PastGame, bbbv_of, carried_entry

_BEST = 10
LOSSES = 100  # the latest, whose causes are counted


class BestTime(NamedTuple):
    game: PastGame
    pace: float | None


class Performance(NamedTuple):
    """A player's figures for one kind of game. Pace, efficiency and times count only unaided wins."""

    best_pace: float | None
    recent_wins: int
    """How many of the latest wins `recent_pace` and `recent_ioe` are taken from."""
    recent_pace: float | None
    """The median pace of the recent wins."""
    recent_ioe: float | None
    causes: Counter[str | None]
    """How many of the latest losses had each cause, as `cause_of_loss` names the causes."""
    best_times: list[BestTime]
    times: list[float]
    """The times of all the unaided wins, oldest first."""


def past_game_of(game: Game, id: str, file: str | None) -> PastGame:
    """A `PastGame` for a finished game from a file. It counts as unaided only if all its moves are recorded.

    Unless the game carries an entry of a history, the date of its file is taken as its date.
    """
    if entry := carried_entry(game):
        return PastGame(entry, lambda: game)
    finished = name = ""
    if file and (path := Path(file)).is_file():
        finished = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
        name = one_line(path.name, 60)
    record, is_forgiving = record_of(game), play_keys(game.extra).get("forgiving") is True
    is_whole = record is not None and record.before is None
    entry = Entry(
        id,
        finished,
        game.rows,
        game.cols,
        game.mines,
        bool(game.board.no_guess),
        won=game.status == "won",
        seconds=seconds_of(game, record or Record()) or 0.0,
        unaided=is_whole and not is_forgiving and not help_taken(game),
    )
    return PastGame(entry, lambda: game, name)


def progress_of(games: Sequence[PastGame]) -> Performance:
    """The player's figures over these games, which must be of one kind and oldest first."""
    wins = _unaided_wins(games)
    clicks = solved = 0
    for game in _loaded(wins[-RECENT:]):
        if (record := record_of(game)) and record.before is None:
            clicks, solved = clicks + record.clicks, solved + bbbv_of(game)
    paces = list(_paces(wins[-RECENT:]))
    losses = [past for past in games if not past.entry.won][-LOSSES:]
    fastest = sorted(wins, key=lambda past: past.entry.seconds)[:_BEST]
    return Performance(
        best_pace(games),
        len(wins[-RECENT:]),
        median(paces) if paces else None,
        solved / clicks if clicks else None,
        Counter(_cause(game) for game in _loaded(losses)),
        [BestTime(past, best_pace([past])) for past in fastest],
        [past.entry.seconds for past in wins],
    )


def best_pace(games: Sequence[PastGame]) -> float | None:
    """The most 3BV a second of an unaided win."""
    return max(_paces(_unaided_wins(games)), default=None)


def _paces(wins: Sequence[PastGame]) -> Iterator[float]:
    """The pace of each win, leaving out any that took no time, as when the first click cleared the board."""
    for entry, load, _ in wins:
        bbbv = entry.bbbv
        if bbbv is None and (game := load()):
            bbbv = bbbv_of(game)
        if bbbv is not None and entry.seconds:
            yield bbbv / entry.seconds


def _unaided_wins(games: Sequence[PastGame]) -> list[PastGame]:
    return [past for past in games if past.entry.won and past.entry.unaided]


def _loaded(games: Sequence[PastGame]) -> Iterator[Game]:
    return (game for past in games if (game := past.load()))


def _cause(lost: Game) -> str | None:
    with suppress(MstoolError):  # a position past the budget must not cost the other figures
        return cause_of_loss(lost)
    return None
