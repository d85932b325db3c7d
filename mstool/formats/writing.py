"""What the writers of other tools' formats share: taking the part of a document that they can hold."""

from collections.abc import Collection

from mstool.core.board import Board
from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.results import Document, Simulation, Source, source_of
from mstool.formats.document import OWN_KEYS, RESULT_KEYS, to_fields
from mstool.formats.reading import Note


def board_in(document: Document, format: str) -> Board:
    source = _source(document, format)
    if isinstance(source, Position):
        raise InputError(
            f"the {format} format holds a board, and a position does not say where the mines lie"
        )
    return source.board if isinstance(source, Game) else source


def position_in(document: Document, format: str) -> Position:
    source = _source(document, format)
    if isinstance(source, Board):
        raise InputError(
            f"the {format} format holds a position, not a board; `solve` gives the one where logic runs out"
        )
    return source.position if isinstance(source, Game) else source


def _source(document: Document, format: str) -> Source:
    if isinstance(document, Simulation):
        raise InputError(f"the {format} format cannot hold a simulation; json, text and svg can")
    return source_of(document)


def check_sides(board: Board, format: str, limit: int) -> None:
    if max(board.rows, board.cols) > limit:
        raise InputError(f"the {format} format holds sides up to {limit}, not {board.rows} x {board.cols}")


def note_losses(document: Document, format: str, held: Collection[str], note: Note) -> None:
    """Name the keys that are left out."""
    lost = [
        key if key in OWN_KEYS or key in RESULT_KEYS or key in ("id", "meta") else quoted(key)
        for key in to_fields(document)
        if key not in held and key not in ("mstool", "rows", "cols", "mines")
    ]
    if lost:
        note(f"left out, as the {format} format cannot hold them: {', '.join(lost)}")
