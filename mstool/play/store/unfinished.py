"""The games that were left unfinished: a file each, so that no game ever replaces another."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.formats.document import to_fields
from mstool.formats.files import cause_of, write_file
from mstool.formats.reading import Note
from mstool.formats.values import dump_value
from mstool.play.game.pending_deal import PendingDeal, make_pending_deal
from mstool.play.store.history import VERSION, stored_game
from mstool.play.store.home import data_folder, latest_first

_KEY = "unfinished"
_BARELY_BEGUN, _RESTARTED = ".begun.json", ".restarted.json"
_MOST_RESTARTED = 5


class Unfinished(NamedTuple):
    game: Game
    """The game as it is saved, with its clock, help and moves."""
    id: str
    """The id that the game's entry in the history will have."""
    is_from_start: bool
    """Whether the game has been timed from its start."""
    deal: PendingDeal | None
    """The deal that gave the board, or None if the board came from a file."""


def keep(unfinished: Unfinished, name: str, *, is_well_under_way: bool) -> Path:
    """Write an unfinished game under its `name`, and return the path. Raises `OSError` or `InputError`.

    Any other game that was barely begun is deleted, or such games would pile up on top of those that matter.
    """
    game, id, is_from_start, deal = unfinished
    fields = {"version": VERSION, "id": id, "from_start": is_from_start, "deal": deal}
    path = _folder() / (name + (".json" if is_well_under_way else _BARELY_BEGUN))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(str(path), dump_value(to_fields(game) | {_KEY: fields}) + b"\n")
    for other in path.parent.glob(f"*{_BARELY_BEGUN}"):
        if other != path:
            other.unlink(missing_ok=True)
    return path


def mark_restarted(path: Path) -> None:
    """Mark a kept game as left for a new game, and delete all but the latest few such games.

    Raises `OSError`.
    """
    path.replace(path.with_name(path.name.partition(".")[0] + _RESTARTED))
    for old in [each for each in unfinished_files() if is_restarted(each)][_MOST_RESTARTED:]:
        old.unlink(missing_ok=True)


def unfinished_files() -> list[Path]:
    """The files of the unfinished games, the latest first."""
    return latest_first(_folder())


def unfinished_games(note: Note) -> Iterator[tuple[Path, Unfinished]]:
    """Each unfinished game with its path, the latest first.

    A file that cannot be read is skipped with a note.
    """
    for path in unfinished_files():
        try:
            yield path, _read(path)
        except (OSError, InputError) as error:
            note(f"skipped the unfinished game {path}: {cause_of(error)}")


def is_well_under_way(path: Path) -> bool:
    return not path.name.endswith(_BARELY_BEGUN)


def is_restarted(path: Path) -> bool:
    return path.name.endswith(_RESTARTED)


def _folder() -> Path:
    return data_folder() / "unfinished"


def _read(path: Path) -> Unfinished:
    game, fields = stored_game(path.read_bytes(), _KEY)
    match fields:
        case {"version": version, "id": str(id), "from_start": bool(is_from_start)} if version == VERSION:
            return Unfinished(game, id, is_from_start, _deal_in(fields))
    raise InputError("it is damaged, or from a later release")


def _deal_in(fields: object) -> PendingDeal | None:
    match fields:
        case {"deal": {"options": dict(options), "index": int(index), "opens_start": bool(opens_start)}}:
            with suppress(TypeError, InputError):  # the game is whole without it
                return PendingDeal(make_pending_deal(index, **options).options, index, opens_start)
    return None
