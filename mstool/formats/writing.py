"""What writers share: putting documents into one file, and taking the part that a format can hold."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from mstool.core.board import MINE, SAFE, Board
from mstool.core.checks import quoted
from mstool.core.doubtful import doubtful_cells
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.puzzle_keys import PUZZLE_KEYS
from mstool.core.results import Document, Simulation, Source, source_of
from mstool.formats.document import OWN_KEYS, to_fields
from mstool.formats.reading import Note

_KNOWN_EXTRA = frozenset({"id", "meta", "play", "puzzle", "rule", "game", "step", *PUZZLE_KEYS})


class WriteOptions(NamedTuple):
    """The keywords of `dumps` that shape a book or a picture. Every command that writes has their flags."""

    title: str | None = None
    page: str | None = None
    per_page: int | None = None
    bound: bool = False
    keep_order: bool = False
    bare: bool = False


class Writer(Protocol):
    """Turns documents into the bytes of one file."""

    def add(self, document: Document) -> bytes:
        """Take a document, and return what can be written so far, which may be nothing."""

    def finish(self) -> bytes:
        """The last bytes of the file, to be written after every document has been added."""


class SeveralDocumentsError(InputError):
    """Raised when a second document is written in a format whose files hold only one document."""


class StreamWriter:
    """A `Writer` that encodes each document as it comes.

    Without a `separator`, it takes only one document.
    """

    def __init__(self, format: str, encode: Callable[[Document], bytes], separator: bytes | None) -> None:
        self._format, self._encode, self._separator = format, encode, separator
        self._is_empty = True
        self._held = b""

    def add(self, document: Document) -> bytes:
        data = self._encode(document)
        is_first, self._is_empty = self._is_empty, False
        if self._separator is not None:
            return data if is_first else self._separator + data
        self._held = data if is_first else b""  # until it is known to be the only one
        if not is_first:
            raise SeveralDocumentsError(f"the {self._format} format holds one document, not several")
        return b""

    def finish(self) -> bytes:
        return self._held


def board_in(document: Document, format: str) -> Board:
    source = source_in(document, format)
    if isinstance(source, Position):
        raise InputError(
            f"the {format} format holds a board, and a position does not say where the mines lie"
        )
    return source.board if isinstance(source, Game) else source


def position_in(document: Document, format: str) -> Position:
    source = source_in(document, format)
    if isinstance(source, Board):
        raise InputError(
            f"the {format} format holds a position, not a board; `solve` gives the one where logic runs out"
        )
    if isinstance(source, Position) and source.cut:
        # Without its cut sides, the grid would prove things that are false.
        raise InputError(f"the {format} format cannot hold a cut position; json, text and csv can")
    if doubtful_cells(source):  # which would pass for hidden ones, and get odds
        raise InputError(f"the {format} format cannot hold doubtful cells; json, text and csv can")
    return source.position if isinstance(source, Game) else source


def source_in(document: Document, format: str) -> Source:
    if isinstance(document, Simulation):
        raise InputError(f"the {format} format cannot hold a simulation; json, text, svg and png can")
    return source_of(document)


def check_sides(board: Board, format: str, limit: int) -> None:
    if max(board.rows, board.cols) > limit:
        raise InputError(f"the {format} format holds sides up to {limit}, not {board.rows} x {board.cols}")


def note_losses(document: Document, format: str, held: Collection[str], note: Note) -> None:
    """Tell `note` which of the document's keys the format leaves out. `held` lists the keys that it keeps."""
    unknown = source_in(document, format).extra.keys() - OWN_KEYS - _KNOWN_EXTRA
    lost = [
        quoted(key) if key in unknown else key
        for key in to_fields(document)
        if key not in held and key not in ("mstool", "rows", "cols", "mines")
    ]
    if lost:
        note(f"left out, as the {format} format cannot hold them: {', '.join(lost)}")


def layout_bits(board: Board) -> str:
    """A 0 or a 1 for each cell in row order, as game IDs and URLs carry a layout."""
    return "".join(board.layout).replace(SAFE, "0").replace(MINE, "1")
