"""A list of rows as ms_toollib, NumPy and Python print them: `[[0,0,1,-1],[1,1,1,1],[-1,1,0,0]]`.

Only ms_toollib's codes have a fixed meaning. A list of anything else is a typed grid.
"""

import re
from collections.abc import Iterator, Sequence

from mstool.core.board import MINE, SAFE, Board, number_rows
from mstool.core.checks import MAX_SIDE, rectangle
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.matrix import BOARD_CODES, GRID_CODES
from mstool.core.position import CLUES, HIDDEN, Position
from mstool.core.results import Document, Source
from mstool.formats.detect import MATRIX_START
from mstool.formats.lines import Lines, content, is_filler
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions, attempt, skip_title
from mstool.formats.symbols import CODES, POSITION_CODES
from mstool.formats.typed import from_cells, from_lines
from mstool.formats.writing import note_losses, position_in, source_in

_SYMBOLS = {clue: clue for clue in CLUES} | CODES | {"true": "1", "false": "0"}
_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_ROW = rf"""\[(?:[^\[\]"']++|{_STRING})*+\]"""
_MATRIX = re.compile(
    rf"(?:[\w.]++\s*+=\s*+)?(?:[\w.]++\()?\[((?:[\s,]*+(?:{_ROW}|{_STRING}))*+)[\s,]*+\]"
    r"(?:,\s*+dtype=[\w.]++)?\)?[\s,;]*+"
)


def write(document: Document, note: Note) -> bytes:
    """The document as a list of rows of codes: a board's numbers, or the grid of a position or a game."""
    source = source_in(document, "matrix")
    if isinstance(source, Board):
        rows: Sequence[str] = number_rows(source)
        codes = BOARD_CODES
        note_losses(document, "matrix", ("layout",), note)
    else:
        rows, codes = position_in(document, "matrix").grid, GRID_CODES
        note_losses(document, "matrix", ("grid",), note)
        if source.mines is not None:
            note("the matrix format cannot hold a position's mine total")
    spelling = {ord(symbol): str(code) for symbol, code in codes.items()}
    return f"[[{'],['.join(map(','.join, rows))}]]\n".translate(spelling).encode()


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    everything = content(lines, filler=True)
    kept = [line for line in everything if not is_filler(line[1])]
    first = next((at for at, (_, text) in enumerate(kept) if re.match(MATRIX_START, text)), 0)
    text = "\n".join(text.strip() for _, text in kept[first:])
    matrices: list[re.Match[str]] = []
    while found := _MATRIX.match(text, matrices[-1].end() if matrices else 0):
        matrices.append(found)
    is_whole = (matrices[-1].end() if matrices else 0) == len(text)
    if not is_whole or any(re.search(r"(?i)mines?\b|start|total", title) for _, title in kept[:first]):
        yield from from_lines(everything, options, note)  # which reads the words around a list too
        return
    for line in kept[:first]:
        skip_title(line, note)
    row, counted = first, 0
    for found in matrices:
        rows: list[list[str]] = []
        numbers = []
        for each in re.finditer(f"{_ROW}|{_STRING}", found[1]):
            place, cells = found.start(1) + each.start(), each[0][1:-1]
            row, counted = row + text.count("\n", counted, place), place
            if len(rows) == MAX_SIDE or len(cells) > 20 * MAX_SIDE:
                raise InputError(f"the matrix is too large: a side may be {MAX_SIDE} at most")
            rows.append(re.findall(rf"{_STRING}|[^\s,]+", cells) if each[0][0] == "[" else [each[0]])
            numbers.append(kept[row][0])
        yield from_values(rows, numbers or [kept[row][0]], options, note)


def from_values(rows: list[list[str]], lines: list[int], options: ReadOptions, note: Note) -> NumberedOutcome:
    """Read a document from rows of values, each still as its text. `lines` gives the line of each row."""
    if not rows or not all(rows):
        return lines[0], InputError("the matrix has no cells, or an empty row")
    used = {value: value.lower().removesuffix(".0").removesuffix(".") for row in rows for value in row}
    plain = set(used.values())
    if options.symbols is None and plain <= _SYMBOLS.keys():
        symbols = ["".join(_SYMBOLS[used[value]] for value in row) for row in rows]
        source = attempt(_from_codes, symbols, plain)
        if not isinstance(source, InputError):
            return lines[0], source
    cells = [[value[1:-1] if re.fullmatch(_STRING, value) else value for value in row] for row in rows]
    return from_cells(cells, lines, options, note)


def _from_codes(symbols: list[str], codes: set[str]) -> Source:
    rows = rectangle(symbols, "the matrix", "0-8?F*")
    if not codes.isdisjoint(POSITION_CODES):
        if "-1" in codes:
            raise InputError("-1 is a board's mine")
        return Position(rows)
    if set("".join(rows)) <= {"0", "1"}:
        return Board([row.replace("0", SAFE).replace("1", MINE) for row in rows])
    board = Board([re.sub("[0-8]", SAFE, row) for row in rows])
    if not codes <= {"0", "-1"}:  # with nothing but 0 and -1, a 0 only means safe
        Game(board, [row.replace(MINE, HIDDEN) for row in rows])  # for its check that each number is right
    return board
