"""The finished games: a file that is only ever added to, so that no crash can harm an earlier line.

Each line is a saved game, which every command reads. Its first key, `history`, is an `Entry`: all that
a `Tally` needs, so that counting games never parses a board or its moves.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from mstool.core import metrics
from mstool.core.board import mine_set
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.shape import shape_of
from mstool.formats.document import to_fields
from mstool.formats.in_memory import loads
from mstool.formats.reading import Note
from mstool.formats.values import dump_value, load_quickly
from mstool.play.store.home import data_folder
from mstool.play.store.line_file import append_line, lines_with_entries, read_lines

VERSION = 1
_KEY = "history"
_AFTER_ENTRY = b',"mstool":'
RECENT = 20  # wins in a trend


class Kind(NamedTuple):
    """A size, a mine total, and whether the board is no-guess.

    Statistics are kept for each such kind of game.
    """

    rows: int
    cols: int
    mines: int
    no_guess: bool


class Entry(NamedTuple):
    id: str
    """The game's id.

    If a loss is taken back and played on, a later entry with the same id replaces this entry.
    """
    finished: str
    """When the game ended, in ISO 8601."""
    rows: int
    cols: int
    mines: int
    no_guess: bool
    won: bool
    seconds: float
    unaided: bool
    """Whether it was played from its start without help, and so may set a best time."""
    bbbv: int | None = None
    """The board's 3BV, which `add_game` works out. The entries of release 1.1 have none."""

    @property
    def kind(self) -> Kind:
        return Kind(self.rows, self.cols, self.mines, self.no_guess)


class Tally(NamedTuple):
    """The statistics of one kind. The times are those of unaided wins alone."""

    games: int
    wins: int
    best_seconds: float | None
    streak: int
    """The wins since the last loss."""
    recent_seconds: list[float]
    helped: int
    """How many of the `games` had help."""
    helped_wins: int
    unaided_streak: int


class PastGame(NamedTuple):
    """A finished game, from the history or from a file."""

    entry: Entry
    load: Callable[[], Game | None]
    """A function that reads the game with its moves, and returns None if it is damaged."""
    name: str = ""
    """The name of its file, if it has a file of its own."""


def history_file() -> Path:
    return data_folder() / "history.jsonl"


def add_game(game: Game, entry: Entry) -> None:
    """Append a finished game and its entry to the history. Raises `OSError` if it cannot be written."""
    entry = entry._replace(bbbv=bbbv_of(game))
    fields = {_KEY: None} | to_fields(game) | {_KEY: {"version": VERSION, **entry._asdict()}}
    append_line(history_file(), dump_value(fields))


def bbbv_of(game: Game) -> int:
    return metrics.bbbv(shape_of(game.rows, game.cols), mine_set(game.board))


def read_entries(note: Note) -> list[Entry]:
    """The entry of every game in the history, oldest first. `note` is told once of any damaged lines."""
    return [past.entry for past in read_history(note)]


def read_history(note: Note) -> list[PastGame]:
    """The games in the history, oldest first. Each has its entry, and is itself read only by its `load`."""
    games: dict[str, PastGame] = {}
    for line, entry in lines_with_entries(history_file(), _entry_in, note):
        games.pop(entry.id, None)
        games[entry.id] = PastGame(entry, partial(_game_at, line.number, line.offset, note))
    return list(games.values())


def past_games(note: Note) -> Iterator[tuple[Entry, Game]]:
    """The finished games that can be read, with their moves, latest first. Each is parsed when asked for."""
    return ((past.entry, game) for past in reversed(read_history(note)) if (game := past.load()))


def last_game(note: Note = lambda _: None) -> Game | None:
    return next((game for _, game in past_games(note)), None)


class StoredGame(NamedTuple):
    game: Game
    own_value: object


def stored_game(data: bytes, key: str) -> StoredGame:
    """The game in a document of the data folder, and the value of the folder's own `key`, which
    is taken out.
    """
    game = loads(data, format="json")
    if not isinstance(game, Game):
        raise InputError("it holds no game")
    extra = dict(game.extra)
    value = extra.pop(key, None)
    return StoredGame(Game(replace(game.board, extra=extra), game.grid), value)


def carried_entry(game: Game) -> Entry | None:
    """The history's entry that a game carries if it was read from a copy of a history file, or None."""
    return _entry_of(game.extra.get(_KEY))


def tallies(entries: Iterable[Entry]) -> dict[Kind, Tally]:
    """The statistics for each kind of game among the entries, from the smallest board up."""
    groups: dict[Kind, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.kind, []).append(entry)
    kinds = sorted(groups, key=lambda kind: (kind.rows * kind.cols, kind))
    return {kind: _tally(groups[kind]) for kind in kinds}


def _tally(games: list[Entry]) -> Tally:
    times = [game.seconds for game in games if game.won and game.unaided]
    wins = sum(game.won for game in games)
    streak = list(takewhile(lambda game: game.won, reversed(games)))
    return Tally(
        len(games),
        wins,
        min(times, default=None),
        streak=len(streak),
        recent_seconds=times[-RECENT:],
        helped=sum(not game.unaided for game in games),
        helped_wins=wins - len(times),
        unaided_streak=sum(game.unaided for game in streak),
    )


def _game_at(number: int, offset: int, note: Note) -> Game | None:
    data = next((line.data for line in read_lines(history_file(), note, offset)), b"")
    try:
        return stored_game(data, _KEY).game
    except InputError as error:
        note(f"{history_file()}, line {number}: skipped a damaged entry: {error}")
        return None


def _entry_in(line: bytes) -> Entry | None:
    def parsed(data: bytes) -> object:
        fields = load_quickly(data.decode(errors="replace"))
        return fields.get(_KEY) if isinstance(fields, dict) else None

    # A line that another program has respelt or reordered is parsed whole, and so is one that is cut short.
    end = line.find(_AFTER_ENTRY) if line.endswith(b"}}\n") else -1
    return _entry_of((end > 0 and parsed(line[:end] + b"}")) or parsed(line))


def _entry_of(fields: object) -> Entry | None:
    if not isinstance(fields, dict) or fields.get("version") != VERSION:
        return None
    match [fields.get(name) for name in Entry._fields]:
        case [
            str(),
            str(),
            int(),
            int(),
            int(),
            bool(),
            bool(),
            int() | float() as seconds,
            bool(),
            int() | None,
        ] as values:
            return Entry._make(values) if seconds >= 0 else None
    return None
