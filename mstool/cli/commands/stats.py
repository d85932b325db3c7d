"""`mstool stats`."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, NamedTuple

from mstool.cli.console import say
from mstool.cli.options import Write, argument
from mstool.cli.status import OK, report
from mstool.core.checks import quoted
from mstool.core.deal import PRESETS, resolve_size
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.formats.reading import Note

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas
    from mstool.play.store.history import Kind, PastGame, Tally

EXAMPLES = [
    ("Games, wins, best times, pace and the causes of losses", "mstool stats"),
    ("Just those of expert, as JSON", "mstool stats expert --json"),
    ("Those of a folder of replays", "mstool stats replays/"),
]

_KINDS_IN_DETAIL = 3  # how many of the most recently played kinds of game are shown in detail
_TALLY_KEYS = ("games", "wins", "best_seconds", "streak", "recent_seconds", "helped")


def command(
    words: Annotated[
        list[str] | None,
        argument(
            "PRESET | FILE | FOLDER ...",
            "A preset keeps to the games of its size. Files and folders take the place of your history.",
        ),
    ] = None,
    *,
    write: Annotated[Write, "statistics"],
) -> int:
    """Show your wins, best times, pace and the causes of losses."""
    from mstool.cli.output import DRAWING, Output, named_format
    from mstool.formats.files import STANDARD_OUTPUT
    from mstool.play.store.history import read_history, tallies
    from mstool.play.store.home import is_history_on

    size, names = _size_and_names(words or [])
    if (format := named_format(write)) not in (None, DRAWING, "json", "text"):
        raise InputError(f"the {format} format cannot hold statistics; json and text can")
    note = cache(say)  # so that each remark is said once
    games, status = _games_in_files(names, note) if names else (read_history(note), OK)
    if not names and not is_history_on():
        say("MSTOOL_HISTORY is off, so no new game is counted")
    games = [past for past in games if size in (None, past.entry.kind[:3])]
    if names and not games:
        if status == OK:
            say(f"these files hold no finished game{' of that size' if size else ''}")
        return status
    found = tallies(past.entry for past in games)
    with Output(write, lambda *_: ()) as output:
        if output.format == "json":
            for kind, tally in found.items():
                output.write_encoded([_json_line(kind, tally, _of_kind(kind, games))])
        else:
            from mstool.cli.render.canvas import Canvas

            canvas = Canvas(standard_output=write.path in STANDARD_OUTPUT and format != "text")
            output.write_encoded([canvas.encode(list(_drawn(found, games, canvas)))])
        if status != OK:
            output.fail()
    return status


class _Arguments(NamedTuple):
    size: tuple[int, int, int] | None
    """The rows, columns and mines of the preset, if one was named."""
    names: Sequence[str]


def _size_and_names(words: Sequence[str]) -> _Arguments:
    """The arguments, split into the size of a leading preset and the names of files.

    A word that names both a preset and a file is taken as the preset.
    """
    if words and words[0] in PRESETS:
        return _Arguments(resolve_size(words[0], None, None, None), words[1:])
    if words and words[0] != "-" and not os.path.lexists(words[0]):
        raise InputError(f"{quoted(words[0])} is neither a file nor a preset ({', '.join(PRESETS)})")
    return _Arguments(None, words)


class _FinishedGames(NamedTuple):
    games: list["PastGame"]
    status: int


def _games_in_files(names: Sequence[str], note: Note) -> _FinishedGames:
    """The finished games in these files and folders, oldest first, and the exit status."""
    from mstool.cli.inputs import read_games_by_file
    from mstool.cli.progress import ProgressLine
    from mstool.play.store.progress import past_game_of

    games: dict[str, PastGame] = {}
    status, unfinished = OK, 0
    with ProgressLine("games") as progress:
        for number, (file, place, game) in enumerate(read_games_by_file(names, note)):
            if isinstance(game, InputError):
                status = report(game, place)
            elif game.status == "playing":
                unfinished += 1
            else:
                past = past_game_of(game, str(number), file)
                games[past.entry.id] = past
            progress.advance()
    if unfinished:
        note(f"left out {counted(unfinished, 'game')} that had not ended")
    return _FinishedGames(sorted(games.values(), key=lambda past: past.entry.finished), status)


def _of_kind(kind: "Kind", games: Sequence["PastGame"]) -> list["PastGame"]:
    return [past for past in games if past.entry.kind == kind]


def _json_line(kind: "Kind", tally: "Tally", games: Sequence["PastGame"]) -> bytes:
    from mstool.formats.document import VERSION
    from mstool.formats.values import dump_value
    from mstool.play.store.progress import best_pace

    figures = {key: getattr(tally, key) for key in _TALLY_KEYS} | {"best_bbbv_per_second": best_pace(games)}
    return dump_value({"mstool": VERSION, **kind._asdict(), **figures}) + b"\n"


def _drawn(tallies: dict["Kind", "Tally"], games: Sequence["PastGame"], canvas: "Canvas") -> Iterator["Text"]:
    from mstool.cli.render.statistics import draw_progress, draw_tallies
    from mstool.play.store.progress import progress_of

    yield from draw_tallies(tallies, canvas)
    latest = list(dict.fromkeys(past.entry.kind for past in reversed(games)))[:_KINDS_IN_DETAIL]
    for kind in filter(latest.__contains__, tallies):
        yield from draw_progress(kind, progress_of(_of_kind(kind, games)), canvas)
