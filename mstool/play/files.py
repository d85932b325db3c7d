"""The file that is being played from, and the files that a player names on the screen."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from mstool.core.checks import whole_number
from mstool.core.deal import MAX_INDEX
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.options import option
from mstool.core.printable import one_line
from mstool.core.results import Source
from mstool.formats import registry
from mstool.formats.files import STANDARD_OUTPUT, write_file
from mstool.formats.reading import Note

_FORMATS_THAT_KEEP_PLAY = ("json", "text")


class FileEntry(NamedTuple):
    place: int
    """The document's index in the file, from 0."""
    where: str
    """A prefix for errors about the document, such as "set.jsonl, line 3: "."""
    found: Source | InputError

    def document(self) -> Source:
        """The document that was read. Raises `InputError`, with its place, if it could not be read."""
        if isinstance(self.found, InputError):
            raise InputError(f"{self.where}{self.found}")
        return self.found


class PlayedFile:
    """A file, game ID or URL to play from.

    `entries` reads its documents on demand, beginning with `first`.
    """

    def __init__(
        self, name: str, documents: Iterator[tuple[str, Source | InputError]], index: int = 0
    ) -> None:
        """Begin at the document with this `index`. Raises `InputError` if there is no such document."""
        self.name = name
        entries = (FileEntry(place, *each) for place, each in enumerate(documents))
        # Reading one document ahead shows whether the file has only one, and closes the file if so.
        ahead = list(islice(entries, whole_number(index, "index", 0, MAX_INDEX - 2), index + 2))
        if not ahead:
            most = counted(index, "board")
            raise InputError(f"{one_line(name)} holds no more than {most}; lower {option('index')}")
        self.has_one_document = not index and len(ahead) == 1
        self.first, self.entries = ahead[0], chain(ahead, entries)

    def check_replaceable(self, name: str) -> None:
        """Raise `InputError` if `name` is this very file and it holds other documents, which saving would
        destroy.
        """
        if not self.has_one_document and _is_same_file(self.name, name):
            raise InputError(
                f"{one_line(name)} holds other boards too, which writing the game there would destroy; "
                "name another file"
            )


def save_play(document: Source, what: str, name: str, played: PlayedFile | None, note: Note) -> None:
    """Write a game or a puzzle atomically, in the format of the name's extension or else as JSON."""
    format = registry.format_of_path(name) or "json"
    if format not in _FORMATS_THAT_KEEP_PLAY:
        raise InputError(f"the {format} format cannot hold all of a {what}; end the name in .json or .txt")
    path = path_to_save(name, what)
    if played:
        played.check_replaceable(path)
    write_file(path, registry.encode(document, format, note))


def free_name(what: str) -> str:
    """A file name that is not taken, such as game.json or else game-2.json, where `what` is "game"."""
    names = (f"{what}-{number}.json" if number > 1 else f"{what}.json" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def is_file(name: str) -> bool:
    """Whether a name that was typed on the screen is that of a file."""
    return os.path.isfile(_expanded(name))  # noqa: PTH113 (it never raises)


def path_to_save(name: str, what: str) -> str:
    """The path for a name that the player typed. Raises `InputError` unless it can be an ordinary file."""
    path = _expanded(name)
    if name in STANDARD_OUTPUT or _is_no_place_for_a_game(path):
        raise InputError(f"cannot save to {one_line(name)}: a {what} needs an ordinary file of its own")
    return path


def _expanded(name: str) -> str:
    """The name with a leading `~` expanded, since no shell has seen a name that is typed in the game."""
    with suppress(ValueError):
        return os.path.expanduser(name)  # noqa: PTH111 (a Path would drop the slash that marks a folder)
    return name


def _is_same_file(one: str, other: str) -> bool:
    with suppress(OSError, ValueError):
        return Path(one).samefile(other)
    return False


def _is_no_place_for_a_game(path: str) -> bool:
    """Whether the path is unfit to save to: a pipe or device, which could block, or
    standard output itself.
    """
    with suppress(OSError, ValueError):  # writing will say what is wrong with the name
        return Path(path).exists() and (
            not Path(path).is_file() or os.path.samestat(Path(path).stat(), os.fstat(sys.stdout.fileno()))
        )
    return False
