"""The finished games: a file that is only ever added to, so that no crash can harm an earlier line.

Each line is a saved game, which every command reads. Its first key, `history`, is an `Entry`: all that
the statistics need, so they never parse a board or its moves.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.formats import registry
from mstool.formats.document import to_fields
from mstool.formats.reading import Note
from mstool.formats.values import dump_value, load_quickly
from mstool.play.store.home import data_folder
from mstool.play.store.line_file import StoredLine, append_line, parsed_lines, read_lines

VERSION = 1
_KEY = "history"
_AFTER_ENTRY = b',"mstool":'
_RECENT = 20  # times in a trend


class Kind(NamedTuple):
    """Games of one kind share their statistics."""

    rows: int
    cols: int
    mines: int
    no_guess: bool


class Entry(NamedTuple):
    id: str
    """A loss that is taken back and played on has a second entry with this id, which replaces the first."""
    finished: str
    """The time, in ISO 8601."""
    rows: int
    cols: int
    mines: int
    no_guess: bool
    won: bool
    seconds: float
    unaided: bool
    """Whether it was played from its start without help, and so may set a best time."""

    @property
    def kind(self) -> Kind:
        return Kind(self.rows, self.cols, self.mines, self.no_guess)


class Tally(NamedTuple):
    """The statistics of one kind. Times are those of unaided wins, and `streak` is the wins since a loss."""

    games: int
    wins: int
    best_seconds: float | None
    streak: int
    recent_seconds: list[float]


def history_file() -> Path:
    return data_folder() / "history.jsonl"


def add_game(game: Game, entry: Entry) -> None:
    """Raises `OSError`."""
    fields = {_KEY: None} | to_fields(game) | {_KEY: {"version": VERSION, **entry._asdict()}}
    append_line(history_file(), dump_value(fields))


def read_entries(note: Note) -> list[Entry]:
    """Every game's entry, oldest first. `note` hears once of all that cannot be read."""
    entries: dict[str, Entry] = {}
    for entry in parsed_lines(history_file(), _entry_in, note):
        entries.pop(entry.id, None)
        entries[entry.id] = entry
    return list(entries.values())


def past_games(note: Note) -> Iterator[tuple[Entry, Game]]:
    """The finished games that can be read, with their moves, latest first. Each is parsed when asked for."""
    places: dict[str, tuple[Entry, StoredLine]] = {}
    for line in read_lines(history_file(), note):
        if entry := _entry_in(line.data):
            places.pop(entry.id, None)
            places[entry.id] = entry, line._replace(data=b"")  # a long history is not held in memory
    for entry, line in reversed(places.values()):
        try:
            yield entry, stored_game(next(read_lines(history_file(), note, line.offset), line).data, _KEY)[0]
        except InputError as error:
            note(f"{history_file()}, line {line.number}: skipped a damaged entry: {error}")


def last_game(note: Note = lambda _: None) -> Game | None:
    return next((game for _, game in past_games(note)), None)


def stored_game(data: bytes, key: str) -> tuple[Game, object]:
    """The game in a document of the data folder, and apart from it the value of that folder's own key."""
    game = registry.loads(data, format="json")
    if not isinstance(game, Game):
        raise InputError("it holds no game")
    extra = dict(game.extra)
    value = extra.pop(key, None)
    return Game(replace(game.board, extra=extra), game.grid), value


def tallies(entries: Iterable[Entry]) -> dict[Kind, Tally]:
    """For each kind that was played, from the smallest board up."""
    groups: dict[Kind, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.kind, []).append(entry)
    kinds = sorted(groups, key=lambda kind: (kind.rows * kind.cols, kind))
    return {kind: _tally(groups[kind]) for kind in kinds}


def _tally(games: list[Entry]) -> Tally:
    times = [game.seconds for game in games if game.won and game.unaided]
    streak = next((place for place, game in enumerate(reversed(games)) if not game.won), len(games))
    return Tally(
        len(games), sum(game.won for game in games), min(times, default=None), streak, times[-_RECENT:]
    )


def _entry_in(line: bytes) -> Entry | None:
    def parsed(data: bytes) -> object:
        fields = load_quickly(data.decode(errors="replace"))
        return fields.get(_KEY) if isinstance(fields, dict) else None

    # A line that another program has respelt or reordered is parsed whole, and so is one that is cut short.
    end = line.find(_AFTER_ENTRY) if line.endswith(b"}}\n") else -1
    fields = (end > 0 and parsed(line[:end] + b"}")) or parsed(line)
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
        ] as values:
            return Entry._make(values) if seconds >= 0 else None
    return None
