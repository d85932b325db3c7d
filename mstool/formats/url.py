"""The query that PTTACG and LlamaSweeper put a board in, `?b=43&m=220`, and JSMinesweeper a position.

Nothing is ever fetched.
"""

import re
from collections.abc import Iterator

from mstool.core.board import Board
from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.results import Document, Source
from mstool.formats.analysis_link import position_of
from mstool.formats.detect import PENPA, QUERY_IN_WORDS
from mstool.formats.lines import Lines
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions, layout_of, line_by_line, number
from mstool.formats.writing import board_in, check_sides, layout_bits, note_losses

_MAX_SIDE = 100
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"


def write(document: Document, note: Note) -> bytes:
    board = board_in(document, "url")
    check_sides(board, "url", _MAX_SIDE)
    note_losses(document, "url", ("layout",), note)
    width = len(str(max(board.rows, board.cols)))
    levels = {size: level for level, size in _LEVELS.items()}
    size = levels.get((board.rows, board.cols), f"{board.cols:0{width}}{board.rows:0{width}}")
    bits = layout_bits(board)
    mines = "".join(_DIGITS[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5))
    return f"?b={size}&m={mines}\n".encode()


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    return line_by_line(lines, _source, note)


def _source(text: str) -> Source:
    if re.search(PENPA, text):
        raise InputError(
            "this is a Penpa+ link, which mstool does not read; "
            "type the clues as rows, with ? for an empty cell, or give a puzz.link link"
        )
    links = set(re.findall(QUERY_IN_WORDS, text))
    if links and re.search(r"[(\[]\w++:|[.,!)]$|^\S++ [^&]|\S [^\W\d]{2}", text):  # among words
        if len(links) > 1:
            raise InputError("this line holds several links; put each on a line of its own")
        text = links.pop()
    query = text.strip("<>").replace("&amp;", "&")
    if (analysis := _parameter(query, "analysis")) is not None:
        return position_of(analysis)
    query = query.lower()
    size, mines = _parameter(query, "b"), _parameter(query, "m") or ""
    if size is None:
        raise InputError(
            f"this URL holds no board (b=...&m=...) and no position (analysis=...), "
            f"and mstool fetches nothing: {quoted(text)}"
        )
    rows, cols = _LEVELS.get(size) or _custom_size(size)
    if stray := re.search(f"[^{_DIGITS}]", mines):
        raise InputError(
            f"m has {quoted(stray.group())} as character {stray.end()}; its digits are 0-9 and a-v"
        )
    bits = "".join(f"{int(digit, 32):05b}" for digit in mines.rstrip("0")[: rows * cols + 1])
    if "1" in bits[rows * cols :] or len(mines.rstrip("0")) > rows * cols:
        raise InputError(f"m has mines beyond the {rows * cols} cells of a board {cols} wide and {rows} high")
    return Board(layout_of(bits.ljust(rows * cols, "0"), rows, cols))


def _parameter(query: str, name: str) -> str | None:
    values = set(re.findall(rf"(?i)(?:^|[?#&])\s*+{name}=([^?#&]*)", query))
    if len(values) > 1:
        raise InputError(f"the URL gives {name} twice")
    return values.pop().strip() if values else None


def _custom_size(size: str) -> tuple[int, int]:
    if not re.fullmatch("[0-9]{2,6}", size):
        raise InputError(f"b must be 1, 2, 3, or the width and then the height, not {quoted(size)}")
    middle = len(size) // 2
    cols = number(size[:middle], "the width in b", 1, _MAX_SIDE)
    return number(size[middle:], "the height in b", 1, _MAX_SIDE), cols
