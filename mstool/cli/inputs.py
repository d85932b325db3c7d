"""Where documents come from: a file, standard input, the clipboard, or a game ID or URL."""

import io
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mstool.cli.options import Read, cell_of_flag
from mstool.core.deal import PRESETS
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.optional import require_extra
from mstool.core.position import HIDDEN
from mstool.core.printable import one_line
from mstool.core.results import Source
from mstool.formats import registry
from mstool.formats.detect import is_image, is_inline, read_head, replay_format
from mstool.formats.files import cause_of, is_terminal
from mstool.formats.limits import MAX_FILES, LineError
from mstool.formats.reading import (
    DoubtfulReading,
    Note,
    Outcome,
    ReadOptions,
    UnreadPicture,
    attempt,
    without_doubts,
)

_MOST_NAMED = 3  # how many skipped files a note names


class EmptyInputError(InputError):
    """The input was opened, but it holds no document."""


class PlacedOutcome(NamedTuple):
    place: str
    """A prefix for messages that says where the document is, such as "a.txt, line 3: "."""
    line: int
    """The line on which the document starts, or 0 in a binary file."""
    outcome: Outcome


class FoundGame(NamedTuple):
    file: str | None
    """The file that the game was read from, or None for standard input."""
    place: str
    game: Game | InputError


def read_options(read: Read) -> ReadOptions:
    return ReadOptions(
        read.source_format,
        read.symbols,
        cell_of_flag("--start", read.start),
        read.mines,
        read.mines_left,
        read.cut or (),
        read.puzzle,
    )


def read_documents(read: Read, note: Note) -> Iterator[tuple[str, Source | InputError]]:
    """Each document of the input, or its fault, paired with a prefix for messages such as "a.txt, line 3: ".

    An input that is empty or cannot be opened raises `InputError`.
    """
    return ((place, without_doubts(outcome, note)) for place, outcome in read_outcomes(read, note))


def read_outcomes(read: Read, note: Note) -> Iterator[tuple[str, Outcome]]:
    """The same as `read_documents`, except that a doubtful reading is yielded as it is, for the editor."""
    return ((place, outcome) for place, _, outcome in read_with_lines(read, note))


def read_with_lines(read: Read, note: Note, *, is_awaited: bool = False) -> Iterator[PlacedOutcome]:
    """Each document, doubtful reading or fault of the input, with its prefix for messages and its line."""
    options = replace(read_options(read), is_awaited=is_awaited)
    inline = read.file is not None and is_inline(read.file) and not os.path.lexists(read.file)
    path = None if inline or read.file == "-" else read.file
    name = "standard input" if path is None else one_line(path, 200)
    name = "the clipboard" if read.clipboard else name
    empty = True
    try:
        with _open(read, inline) as stream:
            _refuse_own_output(stream, name)
            for line, item in registry.read_with_doubts(stream, options, note):
                empty = False
                if not line:
                    yield PlacedOutcome(
                        "" if path is None else f"{name}: ", 0, _with_way_to_repair(item, read, path)
                    )
                    continue
                where = "" if inline or isinstance(item, LineError) else f"line {line}: "
                yield PlacedOutcome(where if path is None else f"{name}, {where}", line, item)
    except OSError as error:
        advice = f"; for a board of that preset, pipe in 'mstool generate {path}'" if path in PRESETS else ""
        raise InputError(f"cannot read {name}: {cause_of(error)}{advice}") from None
    if empty:
        raise EmptyInputError(f"{name} is empty: it holds no board or position")


def read_games(
    names: Sequence[str], note: Note, source_format: str | None = None
) -> Iterator[tuple[str, Game | InputError]]:
    """Each game or fault in these files and folders, paired with a prefix for messages that says where it is.

    With no names, standard input is read. A folder's files are taken in the order of their names, and
    those that hold no game are skipped with one note.
    """
    return ((place, game) for _, place, game in read_games_by_file(names, note, source_format))


def read_games_by_file(
    names: Sequence[str], note: Note, source_format: str | None = None
) -> Iterator[FoundGame]:
    """The same as `read_games`, but each game comes with the name of its file."""
    from mstool.formats.binary_replay import sharing_one_child

    if not names:
        yield from _games_in_file(None, note, source_format)
    with sharing_one_child():
        for name in names:
            if is_folder(name):
                yield from _games_in_folder(name, note, source_format)
            else:
                yield from _games_in_file(name, note, source_format)


def is_folder(name: str) -> bool:
    with suppress(OSError):  # a game ID or a URL may be too long for a file's name
        return name not in ("", "-") and Path(name).is_dir()
    return False


def _games_in_file(name: str | None, note: Note, source_format: str | None) -> Iterator[FoundGame]:
    from mstool.api.review import game_in

    try:
        for place, source in read_documents(Read(name, source_format, None, None, None, None), note):
            yield FoundGame(
                name, place, source if isinstance(source, InputError) else attempt(game_in, source)
            )
    except InputError as fault:  # a file that cannot be read must not stop the other files from being read
        yield FoundGame(name, "", fault)


def _games_in_folder(name: str, note: Note, source_format: str | None) -> Iterator[FoundGame]:
    folder = one_line(name, 200)
    try:
        visible = (path for path in Path(name).iterdir() if not path.name.startswith("."))
        paths = list(islice(visible, MAX_FILES + 1))
    except OSError as error:
        yield FoundGame(name, "", InputError(f"cannot read {folder}: {cause_of(error)}"))
        return
    if len(paths) > MAX_FILES:
        fault = InputError(f"the folder {folder} holds more than the limit of {MAX_FILES:,} files; split it")
        yield FoundGame(name, "", fault)
        return
    skipped = []
    for path in sorted(paths):
        # A file is skipped unless its first document is a game. The reader's notes are dropped, since they
        # would mostly be about files that hold no game.
        games = (
            _games_in_file(str(path), lambda _: None, source_format) if _may_hold_games(path) else iter(())
        )
        first = next(games, None)
        if first and isinstance(first.game, Game) and any(row.strip(HIDDEN) for row in first.game.grid):
            yield first
            yield from games
        else:
            skipped.append(one_line(path.name, 60))
    if len(skipped) == len(paths):
        fault = InputError(f"the folder {folder} holds no saved game or replay that can be read")
        yield FoundGame(name, "", fault)
    elif skipped:
        listed = ", ".join(skipped[:_MOST_NAMED]) + (", ..." if skipped[_MOST_NAMED:] else "")
        note(f"{folder}: skipped {counted(len(skipped), 'file')} with no game to read: {listed}")


def _may_hold_games(path: Path) -> bool:
    """Whether a path is worth reading for games: not a picture, which is slow, or a pipe, which
    may not end.
    """
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = read_head(file)
            # Without the extra, every replay would be skipped with no reason given.
            if format := replay_format(head):
                require_extra("replays", f"reading an {format.upper()} replay")
            return not is_image(head)
    return False


def _with_way_to_repair(item: Outcome, read: Read, path: str | None) -> Outcome:
    """The item as it is, except that a doubtful reading's fault gains the `mstool edit` command
    to repair it.
    """
    from mstool.play.deal_again import shell_word

    if not isinstance(item, DoubtfulReading | UnreadPicture):
        return item
    is_kept = read.clipboard or (path is not None and Path(path).is_file())
    file = (f"./{path}" if path.startswith("-") else path) if path and is_kept else "FILE"
    words = ["mstool", "edit", "--clipboard" if read.clipboard else file]
    for flag, value in ("--mines", read.mines), ("--mines-left", read.mines_left), ("--cut", read.cut):
        words += [] if value is None else [flag, str(value)]
    advice = "run" if is_kept else "save the picture as a file and run"
    command = " ".join(map(shell_word, words))
    if isinstance(item, UnreadPicture):
        way = f"to drag a box round the board, {advice}: {command} --window"
        return replace(item, fault=InputError(f"{item.fault}\n{way}"))
    return replace(item, fault=InputError(f"{item.fault}\nto check and repair it, {advice}: {command}"))


def _open(read: Read, inline: bool) -> AbstractContextManager[BinaryIO]:
    file = read.file
    if read.clipboard:
        from mstool.formats.clipboard import read_clipboard

        if file is not None:
            raise InputError("give a file or --clipboard, not both")
        return io.BytesIO(read_clipboard())
    if inline:
        return io.BytesIO(os.fsencode(file or ""))
    if file is not None and file != "-":
        if not file:
            raise InputError("the name of the file to read is empty")
        return Path(file).open("rb")
    if sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    if file is None and is_terminal(sys.stdin):
        raise InputError(
            "nothing to read: give a file, a game ID, a URL or --clipboard, "
            "or pipe a board in from 'mstool generate'; "
            "to type or paste a grid here, give - as the file"
        )
    return nullcontext(sys.stdin.buffer)


def _refuse_own_output(stream: BinaryIO, name: str) -> None:
    """Raise `InputError` if the input is the very file that standard output writes to.

    Otherwise `mstool solve FILE >> FILE` would read its own answers until the disk was full.
    """
    with suppress(OSError, AttributeError):  # a stream with no file behind it, or no standard output
        source = os.fstat(stream.fileno())
        if stat.S_ISREG(source.st_mode) and os.path.samestat(source, os.fstat(sys.stdout.fileno())):
            raise InputError(f"{name} is also standard output; to replace a file, name it with -o")
