"""A board to play in a Discord message. Each cell is hidden in a spoiler, except for the start's opening."""

import re
from collections.abc import Iterator

from mstool.core.board import MINE, Board, number_rows, start_of
from mstool.core.game import Game
from mstool.core.position import CLUES, HIDDEN
from mstool.core.results import Document
from mstool.core.shape import Cell, label
from mstool.formats.lines import Lines, content
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions
from mstool.formats.writing import board_in, note_losses

_MOST_CHARACTERS = 2000
_MOST_ELEMENTS = 199
_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "bomb")
_CELL = r"\|\|.+?\|\||:\w++:|[^\s|\ufe0f\u20e3]"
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


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    """Read a Discord message as a typed board, and take its start from the cells that are not in spoilers."""
    from mstool.formats.typed import from_lines

    kept = content(lines, filler=True)
    bare = [(line, re.sub(r"\|\|(.+?)\|\|", _uncovered, text)) for line, text in kept]
    places = {line: at for at, (line, text) in enumerate(kept) if re.search(_CELL, text)}
    for line, item in from_lines(bare, options, note):
        if isinstance(item, Board) and item.start is None and line in places:
            below = kept[places[line] :][: 2 * item.rows]
            rows = [cells for _, text in below if len(cells := re.findall(_CELL, text)) == item.cols]
            item = Board(item.layout, _start(rows[: item.rows], item))
        yield line, item


def _uncovered(spoiler: re.Match[str]) -> str:
    return spoiler[1].strip("` ") or " "


def _start(rows: list[list[str]], board: Board) -> Cell | None:
    """The start of a Discord board: the first 0 outside a spoiler, or else the first number outside one."""
    numbers = number_rows(board)
    shown = [
        (row, col)
        for row, cells in enumerate(rows if len(rows) == board.rows else ())
        for col, cell in enumerate(cells)
        if not cell.startswith("||") and numbers[row][col] != MINE
    ]
    return min(shown, key=lambda cell: numbers[cell[0]][cell[1]] != "0", default=None)
