"""A game ID of Mines, in Simon Tatham's Puzzles: `4x3:0,0,m383`. It puts the width, and x, first."""

import re
from collections.abc import Iterator
from hashlib import sha1
from urllib.parse import unquote

from mstool.core.board import Board
from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.results import Document
from mstool.formats.lines import Lines
from mstool.formats.reading import Entry, Note, ReadOptions, checked_size, layout_of, line_by_line, number
from mstool.formats.writing import board_in, layout_bits, note_losses

_FEWEST_CELLS = 10
_SIZE = r"(\d++)(?:x(\d++))?+(?:n\d++%?)?+a?+(?:x\d++)?+(?:y\d++)?+"
_ID = re.compile(rf"{_SIZE}:(?:(\d++),(\d++),)?([mu]?)([0-9a-f]*+)", re.ASCII)
_RECIPE = re.compile(rf"{_SIZE}(#|:r)", re.ASCII)


def write(document: Document, note: Note) -> bytes:
    board = board_in(document, "tatham")
    size = board.rows * board.cols
    if size < _FEWEST_CELLS:
        raise InputError(f"Mines refuses a board of under {_FEWEST_CELLS} cells, and this one has {size}")
    note_losses(document, "tatham", ("layout", "start"), note)
    first, second = _halves(layout_bits(board))
    first = _masked(first, second)
    second = _masked(second, first)
    digits = -(-size // 4)
    masked = int((first + second).ljust(4 * digits, "0"), 2)
    start = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
    return f"{board.cols}x{board.rows}:{start}m{masked:0{digits}x}\n".encode()


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[Entry]:
    return line_by_line(lines, _board, note)


def _board(text: str) -> Board:
    if "://" in text:  # a link to the game's web version
        text = unquote(text.strip("<>").partition("#")[2])
    plain = "".join(text.lower().split())
    if _RECIPE.match(plain):
        raise InputError(
            "this game ID holds a random seed, not a layout; open a cell in Mines, "
            "then copy the ID under Game > Specific"
        )
    if not (found := _ID.fullmatch(plain)):
        raise InputError(f"expected a game ID such as 4x3:0,0,m383, not {quoted(text)}")
    width, height, x, y, masking, digits = found.groups()
    rows, cols = checked_size(height or width, width)
    if len(digits) != (needed := -(-rows * cols // 4)):
        raise InputError(
            f"a game ID of {cols}x{rows} has {needed} hex digits, but this one has {len(digits)}"
        )
    bits = f"{int(digits, 16):0{4 * needed}b}"[: rows * cols]
    if masking == "m":
        first, second = _halves(bits)
        second = _masked(second, first)
        bits = _masked(first, second) + second
    start = None if x is None else (number(y, "the start's y"), number(x, "the start's x"))
    return Board(layout_of(bits, rows, cols), start)


def _halves(bits: str) -> tuple[str, str]:
    middle = 8 * (-(-len(bits) // 8) // 2)
    return bits[:middle], bits[middle:]


def _masked(bits: str, key: str) -> str:
    """`bits` xor a stream that is drawn from `key`. Doing it twice undoes it."""
    if not bits:
        return bits
    length = -(-len(key) // 8)
    keyed = sha1(int(key.ljust(8 * length, "0") or "0", 2).to_bytes(length), usedforsecurity=False)
    stream = bytearray()
    for block in range(-(-len(bits) // 160)):
        numbered = keyed.copy()  # hashing the key anew for each block would take quadratic time
        numbered.update(str(block).encode())
        stream += numbered.digest()
    mask = int.from_bytes(stream) >> 8 * len(stream) - len(bits)
    return f"{int(bits, 2) ^ mask:0{len(bits)}b}"
