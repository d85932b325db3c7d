"""A board to play in a Discord message: every cell is a spoiler, but for the start's opening."""

from mstool.core.board import MINE, number_rows, start_of
from mstool.core.game import Game
from mstool.core.position import CLUES, HIDDEN
from mstool.core.results import Document
from mstool.core.shape import label
from mstool.formats.reading import Note
from mstool.formats.writing import board_in, note_losses

_MOST_CHARACTERS = 2000
_MOST_ELEMENTS = 199
_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "bomb")
_EMOJI = {symbol: f":{name}:" for symbol, name in zip(CLUES + MINE, _NAMES, strict=True)}


def write(document: Document, note: Note) -> bytes:
    board = board_in(document, "discord")
    note_losses(document, "discord", ("layout", "start"), note)
    start = start_of(board)
    if board.start is None:
        note(f"the board has no start, so it is opened at {label(start)}")
    grid = Game(board).open(start).grid
    message = "\n".join(map(_row, number_rows(board), grid))
    elements = board.rows * board.cols + "".join(grid).count(HIDDEN)
    if len(message) > _MOST_CHARACTERS:
        note(f"this is {len(message):,} characters, and a Discord message holds {_MOST_CHARACTERS:,}")
    if elements > _MOST_ELEMENTS:
        note(f"this is {elements:,} emoji and spoilers, and a Discord message shows about {_MOST_ELEMENTS}")
    return f"{message}\n".encode()


def _row(truth: str, seen: str) -> str:
    cells = zip(truth, seen, strict=True)
    return "".join(f"||{_EMOJI[cell]}||" if shown == HIDDEN else _EMOJI[cell] for cell, shown in cells)
