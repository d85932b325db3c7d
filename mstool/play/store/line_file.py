"""A file of JSON lines that is only ever added to, so that no crash can harm an earlier line."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from mstool.core.english import counted
from mstool.formats.files import cause_of
from mstool.formats.reading import Note

T = TypeVar("T")


class StoredLine(NamedTuple):
    number: int
    offset: int
    data: bytes


def append_line(path: Path, data: bytes) -> None:
    """Append `data` and a line end to the file, creating it if need be. Raises `OSError` on failure."""
    line = data + b"\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        _lock(file)
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            if file.read(1) != b"\n":  # a crash cut the last line short
                line = b"\n" + line
        file.write(line)
        file.flush()


def read_lines(path: Path, note: Note, offset: int = 0) -> Iterator[StoredLine]:
    """The lines that are not blank, from the byte at `offset` on. A missing file has none."""
    try:
        with path.open("rb", buffering=1 << 16) as file:
            file.seek(offset)
            for number, data in enumerate(file, 1):
                if not data.isspace():
                    yield StoredLine(number, offset, data)
                offset += len(data)
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        note(f"cannot read {path}: {cause_of(error)}")


def parsed_lines(path: Path, parse: Callable[[bytes], T | None], note: Note) -> list[T]:
    """The result of `parse` on each line of the file.

    Lines that give None are skipped, with one note for all.
    """
    return [entry for _, entry in lines_with_entries(path, parse, note)]


def lines_with_entries(
    path: Path, parse: Callable[[bytes], T | None], note: Note
) -> Iterator[tuple[StoredLine, T]]:
    """The same as `parsed_lines`, but each result is paired with the line that it came from."""
    damaged = []
    for line in read_lines(path, note):
        if (entry := parse(line.data)) is None:
            damaged.append(line.number)
        else:
            yield line, entry
    if damaged:
        note(
            f"{path}, line {damaged[0]}: skipped {counted(len(damaged), 'entry', 'entries')}, "
            "damaged or from a later release"
        )


def _lock(file: BinaryIO) -> None:
    """Keep other writers out until the file is closed, where appending is not atomic by itself."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(1 << 30)  # any byte will do as the lock, and one past the end stops no reader
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
