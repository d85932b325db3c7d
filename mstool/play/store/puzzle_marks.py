"""The player's marks on puzzles, kept in a file for each puzzle that is named by a hash of its clues."""

from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from mstool.core.errors import InputError
from mstool.core.extra import with_extra
from mstool.core.position import FLAG, HIDDEN, Position
from mstool.formats.document import to_fields
from mstool.formats.files import cause_of, write_file
from mstool.formats.in_memory import loads
from mstool.formats.reading import Note
from mstool.formats.values import dump_value
from mstool.play.store.home import data_folder, latest_first

VERSION = 1
_KEY = "kept"
# The name shows it, so that no solved puzzle is read in the search for an unsolved puzzle.
_SOLVED = ".solved.json"


class KeptPuzzle(NamedTuple):
    path: Path
    puzzle: Position
    """The puzzle, with the player's marks, clock and help."""


def keep(puzzle: Position, *, is_solved: bool) -> Path:
    """Write a puzzle with its marks to the data folder, and return the path.

    Raises `OSError` or `InputError`.
    """
    path = _path(puzzle, is_solved)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(str(path), dump_value(to_fields(puzzle) | {_KEY: {"version": VERSION}}) + b"\n")
    _path(puzzle, not is_solved).unlink(missing_ok=True)
    return path


def is_solved(puzzle: Position) -> bool:
    return _is_file(_path(puzzle, True))


def kept_marks(puzzle: Position, note: Note) -> KeptPuzzle | None:
    """This puzzle as it was left, if it has been played."""
    paths = [path for path in (_path(puzzle, False), _path(puzzle, True)) if _is_file(path)]
    return _read(paths[0], note) if paths else None


def latest_unsolved(note: Note) -> KeptPuzzle | None:
    for path in latest_first(_folder()):
        if not path.name.endswith(_SOLVED) and (kept := _read(path, note)):
            return kept
    return None


def _folder() -> Path:
    return data_folder() / "puzzles"


def _path(puzzle: Position, is_solved: bool) -> Path:
    clues = "/".join(puzzle.grid).replace(FLAG, HIDDEN)
    name = blake2b(f"{puzzle.mines} {clues}".encode(), digest_size=8).hexdigest()
    return _folder() / (name + (_SOLVED if is_solved else ".json"))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _read(path: Path, note: Note) -> KeptPuzzle | None:
    try:
        puzzle = loads(path.read_bytes(), format="json")
        if not isinstance(puzzle, Position) or puzzle.extra.get(_KEY) != {"version": VERSION}:
            raise InputError("it is damaged, or from a later release")
    except (OSError, InputError) as error:
        note(f"skipped the kept puzzle {path}: {cause_of(error)}")
        return None
    extra = {key: value for key, value in puzzle.extra.items() if key != _KEY}
    return KeptPuzzle(path, with_extra(puzzle, extra))
