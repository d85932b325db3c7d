"""The link that opens a board in Tatham's Mines online. It is read as a game ID."""

from dataclasses import replace

from mstool.core.board import start_of
from mstool.core.results import Document
from mstool.formats import tatham
from mstool.formats.reading import Note
from mstool.formats.writing import board_in, note_losses

_PAGE = b"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#"


def write(document: Document, note: Note) -> bytes:
    """The link for a board. It always has a start, since otherwise the first click might be on a mine."""
    board = board_in(document, "tathamlink")
    game_id = tatham.write(replace(board, start=start_of(board)), lambda remark: None)
    note_losses(document, "tathamlink", ("layout", "start"), note)
    return _PAGE + game_id
