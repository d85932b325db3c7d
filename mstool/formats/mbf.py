"""Minesweeper Arbiter's board file: the width, the height, a 16-bit count, then x and y for each mine."""

import re
import struct
from collections.abc import Iterator

from mstool.core.board import MINE, Board, layout_rows
from mstool.core.errors import InputError
from mstool.core.results import Document
from mstool.core.shape import label, shape_of
from mstool.formats.detect import is_title_of_hex
from mstool.formats.lines import Lines, content
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions, attempt, skip_title
from mstool.formats.writing import board_in, check_sides, note_losses

_HEADER = struct.Struct(">BBH")


def write(document: Document, note: Note) -> bytes:
    board = board_in(document, "mbf")
    check_sides(board, "mbf", 255)
    note_losses(document, "mbf", ("layout",), note)
    places = (
        bytes((x, y)) for y, row in enumerate(board.layout) for x, cell in enumerate(row) if cell == MINE
    )
    return _HEADER.pack(board.cols, board.rows, board.mines) + b"".join(places)


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    """Read an mbf file whose bytes are written out as hex text."""
    kept = content(lines)
    first = next((at for at, (_, text) in enumerate(kept) if not is_title_of_hex(text)), 0)
    for line in kept[:first]:
        skip_title(line, note)
    if kept:
        yield kept[first][0], attempt(_from_hex, " ".join(text for _, text in kept[first:]))


def _from_hex(text: str) -> Board:
    try:
        data = bytes.fromhex(re.sub(r"(?i)\b0x|[\s,]", "", text))
    except ValueError:
        raise InputError("expected an mbf file, or its bytes as pairs of hex digits") from None
    return _board(data)


def read_bytes(data: bytes, options: ReadOptions, note: Note) -> Board:
    return _board(data)


def _board(data: bytes) -> Board:
    if len(data) < _HEADER.size:
        raise InputError(f"an mbf file has {_HEADER.size} bytes or more, not {len(data)}")
    cols, rows, mines = _HEADER.unpack_from(data)
    if not (rows and cols):
        raise InputError(f"the mbf file gives its size as {cols} wide and {rows} high")
    if len(data) != (length := _HEADER.size + 2 * mines):
        found = "is longer" if len(data) > length else f"has {len(data)}"
        raise InputError(f"an mbf file of {mines} mines has {length} bytes, but this one {found}")
    shape, seen = shape_of(rows, cols), set()
    for x, y in struct.iter_unpack("BB", data[_HEADER.size :]):
        if (cell := shape.checked((y, x), "the mine at")) in seen:
            raise InputError(f"the mbf file lists the mine at {label(cell)} twice")
        seen.add(cell)
    return Board(layout_rows(shape, shape.set_of(map(shape.index, seen))))
