"""Where the editor's positions come from and go to: documents, the clipboard, and files."""

import io
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from mstool.core.board import Board
from mstool.core.doubtful import doubtful_cells
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.printable import one_line
from mstool.formats import image, registry
from mstool.formats.clipboard import read_clipboard
from mstool.formats.files import cause_of, write_file
from mstool.formats.reading import DoubtfulReading, Outcome, ReadOptions, UnreadPicture, with_options
from mstool.play.editor.draft import Draft
from mstool.play.files import path_to_save
from mstool.vision.reading import PixelBox


def draft_of(outcomes: Iterable[Outcome], options: ReadOptions) -> Draft | UnreadPicture:
    """The draft of the one position in `outcomes`, even if it is doubtful. Anything else raises `InputError`.

    A picture in which no board was found is returned as it is.
    """
    found = list(islice(outcomes, 2))
    if len(found) != 1:
        raise InputError(f"the editor opens one position, and this holds {'several' if found else 'none'}")
    match found[0]:
        case DoubtfulReading(position=position, cells=cells, sides=sides, sure_part=sure_part):
            is_counted = position._screenshot is not None and options.mines is None
            return _draft_of(with_options(position, options, _unheard))._replace(
                doubts=frozenset(cells),
                unclear=tuple(sides),
                is_counted=is_counted,
                rest_is_sure=sure_part is not None,
            )
        case UnreadPicture() as unread:
            return unread
        case InputError() as fault:
            raise fault
        case Board():
            raise InputError("this is a board, and the editor opens what a player sees: a position or a game")
        case Game(position=position, extra=extra):
            return Draft(Position(position.grid, position.mines, extra=extra))
        case source:
            return _draft_of(source)


def _draft_of(position: Position) -> Draft:
    """The position as a draft, with its screenshot and its doubtful cells moved into the
    draft's own fields.
    """
    picture, box = position._screenshot or (b"", None)
    doubts = frozenset(doubtful_cells(position))
    extra = {key: value for key, value in position.extra.items() if not (doubts and key == "doubtful")}
    position = replace(position, extra=extra, _screenshot=None)
    return Draft(position, doubts, rest_is_sure=bool(doubts), picture=picture, box=box)


def read_box(picture: bytes, box: PixelBox) -> Draft | UnreadPicture:
    """Read the part of a picture that is inside `box`, as a draft."""
    return draft_of([image.read_bytes(picture, ReadOptions(), _unheard, box)], ReadOptions())


def read_draft(data: bytes | Path | None, options: ReadOptions) -> Draft | UnreadPicture:
    """Read a draft from a path, from a file's bytes or, for None, from the clipboard."""
    source = read_clipboard() if data is None else data
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as stream:
            return draft_of(
                (item for _, item in registry.read_with_doubts(stream, options, _unheard)), options
            )
    except OSError as error:
        raise InputError(f"cannot read {one_line(str(data), 200)}: {cause_of(error)}") from None


def save(position: Position, name: str) -> bool:
    """Save the position in the extension's format, or else as JSON. Return whether mstool can
    read it back.
    """
    format = registry.format_of_path(name) or "json"
    write_file(path_to_save(name, "position"), registry.encode(position, format, _unheard))
    return format in registry.READABLE


def _unheard(remark: str) -> None:
    """A `note` function that drops the remark, since the editor's screen shows what was read."""
