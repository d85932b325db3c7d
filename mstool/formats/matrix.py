"""A list of rows as ms_toollib, NumPy and Python print them: `[[0,0,1,-1],[1,1,1,1],[-1,1,0,0]]`."""

import re
from collections.abc import Iterator

from mstool.core.board import MINE, SAFE, Board
from mstool.core.checks import MAX_SIDE, quoted, rectangle
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import CLUES, Position
from mstool.core.results import Source
from mstool.formats.detect import MATRIX_START
from mstool.formats.lines import Lines, content
from mstool.formats.reading import Entry, Note, ReadOptions, attempt, skip_title
from mstool.formats.symbols import CODES, POSITION_CODES
from mstool.formats.typed import from_cells

_SYMBOLS = {clue: clue for clue in CLUES} | CODES | {"true": "1", "false": "0"}
_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_ROW = rf"""\[(?:[^\[\]"']++|{_STRING})*+\]"""
_MATRIX = re.compile(
    rf"(?:[\w.]++\s*+=\s*+)?(?:[\w.]++\()?\[((?:[\s,]*+(?:{_ROW}|{_STRING}))*+)[\s,]*+\]"
    r"(?:,\s*+dtype=[\w.]++)?\)?[\s,;]*+"
)


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[Entry]:
    kept = content(lines)
    first = next((at for at, (_, text) in enumerate(kept) if re.match(MATRIX_START, text)), 0)
    for line in kept[:first]:
        skip_title(line, note)
    text, at, row = "\n".join(text.strip() for _, text in kept[first:]), 0, first
    while at < len(text):
        if not (found := _MATRIX.match(text, at)):
            rest = quoted(text[at : at + 80])
            yield kept[row][0], InputError(f"expected a list of rows such as [[0,1],[1,-1]], not {rest}")
            return
        yield kept[row][0], attempt(_source, found.group(1), options, note)
        row += text.count("\n", at, found.end())
        at = found.end()


def _source(text: str, options: ReadOptions, note: Note) -> Source:
    rows: list[list[str]] = []
    for found in re.finditer(f"{_ROW}|{_STRING}", text):
        row = found.group()
        if len(rows) == MAX_SIDE or len(row) > 20 * MAX_SIDE:
            raise InputError(f"the matrix is too large: a side may be {MAX_SIDE} at most")
        rows.append(re.findall(rf"{_STRING}|[^\s,]+", row[1:-1]) if row[0] == "[" else list(row[1:-1]))
    if not re.search("[\"']", text) and options.symbols is None:
        return _from_numbers(rows)
    return from_cells([[cell.strip("\"'") for cell in row] for row in rows], options, note)


def _from_numbers(values: list[list[str]]) -> Source:
    used = {value: value.lower().removesuffix(".0").removesuffix(".") for row in values for value in row}
    for value, plain in used.items():
        if plain not in _SYMBOLS:
            row = next(at for at, row in enumerate(values) if value in row)
            raise InputError(
                f"the matrix has {quoted(value)} at [{row}, {values[row].index(value)}]; "
                f"its values are 0 to 8, {', '.join(CODES)}, true and false"
            )
    symbols = {value: _SYMBOLS[plain] for value, plain in used.items()}
    rows = rectangle(["".join(map(symbols.__getitem__, row)) for row in values], "the matrix", "0-8?F*")
    is_board, is_position = "-1" in used.values(), not POSITION_CODES.keys().isdisjoint(used.values())
    if is_board and is_position:
        raise InputError(
            "the matrix has both -1, a board's mine, and values of 10 or more, as a position has"
        )
    if is_position:
        return Position(rows)
    if set(symbols.values()) <= {"0", "1"}:
        return Board([row.replace("0", SAFE).replace("1", MINE) for row in rows])
    board = Board([re.sub("[0-8]", SAFE, row) for row in rows])
    if not set(symbols.values()) <= {"0", MINE}:  # with nothing but 0 and -1, a 0 only means safe
        Game(board, rows)  # for its check that each number is right
    return board
