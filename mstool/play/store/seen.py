"""The boards that the player has seen, so that a second game on a board sets no best time.

`seen.txt` is only ever added to. Each line is a fingerprint of a board, a space, and the id of a game on it.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from mstool.core.board import Board
from mstool.core.errors import InputError
from mstool.formats.files import write_file
from mstool.formats.values import load_quickly
from mstool.play.store.history import history_file
from mstool.play.store.home import data_folder, is_history_on
from mstool.play.store.unfinished import unfinished_files

_DIGITS = 16


def add_board(board: Board, game_id: str) -> None:
    """Record that the game with this id was played on the board. Raises `OSError` if it cannot be written."""
    data_folder().mkdir(parents=True, exist_ok=True)
    with _file().open("ab") as file:
        file.write(_lines(_fields_of(board), game_id))


def add_watched_board(board: Board) -> None:
    """Record a board as seen because a playback has shown its mines. A failure to write is ignored."""
    if is_history_on():
        with suppress(OSError, InputError):
            add_earlier_boards()
            add_board(board, "playback")


def is_seen(board: Board, game_id: str) -> bool:
    """Whether any other game than this was played on the board."""
    with suppress(OSError):
        lines = _file().read_bytes()
        ids = {id for each in _fingerprints(_fields_of(board)) for id in re.findall(each + rb" (\w+)", lines)}
        return bool(ids - {_digest(game_id)})
    return False


def add_earlier_boards() -> None:
    """Make `seen.txt` from the stored games if it is missing, as after release 1.1.

    Raises `OSError` or `InputError`.
    """
    if _file().exists():
        return
    lines = []
    for data in _stored_games():
        match load_quickly(data.decode(errors="replace")):
            case ({"history": {"id": str(id)}} | {"unfinished": {"id": str(id)}}) as fields:
                lines.append(_lines(fields, id))
    if lines:
        write_file(str(_file()), b"".join(lines))


def _file() -> Path:
    return data_folder() / "seen.txt"


def _stored_games() -> Iterator[bytes]:
    with suppress(OSError), history_file().open("rb") as file:
        yield from file
    for path in unfinished_files():
        with suppress(OSError):
            yield path.read_bytes()


def _fields_of(board: Board) -> dict[str, Any]:
    return {name: getattr(board, name) for name in ("layout", "seed", "index", "rows", "cols")}


def _lines(fields: Mapping[str, Any], game_id: str) -> bytes:
    return b"".join(b"%s %s\n" % (fingerprint, _digest(game_id)) for fingerprint in _fingerprints(fields))


def _fingerprints(fields: Mapping[str, Any]) -> Iterator[bytes]:
    """The hash of a board's layout, and the hash of its seed, since another start lays mostly
    the same mines.
    """
    if isinstance(layout := fields.get("layout"), list | tuple):
        yield _digest("\n".join(map(str, layout)))
    if (seed := fields.get("seed")) is not None:
        yield _digest(f"{fields.get('rows')} {fields.get('cols')} {fields.get('index') or 0} {seed}")


def _digest(text: str) -> bytes:
    return sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS].encode()
