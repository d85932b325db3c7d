"""A puzzle at puzz.link, `https://puzz.link/p?mines/4/4/2k1h2k1`, or in that site's `pzprv3` file.

A URL puts the width first, and a file the height. Neither has a mine total. A URL may also hold
a whole file. Nothing is ever fetched.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.position import CLUES, HIDDEN, Position
from mstool.core.puzzle_keys import as_puzzle
from mstool.core.results import Document
from mstool.formats.detect import PUZZLINK, PZPR_FILE
from mstool.formats.limits import MAX_CONTENT, LineError, line_too_large
from mstool.formats.lines import Lines, NumberedLine, is_filler
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions, attempt, checked_size, skip_title
from mstool.formats.writing import note_losses, position_in

_RUNS = "ghijklmnopqrstuvwxyz"  # of 1 to 20 blank cells
_URL = re.compile(
    r"(?a)(?:[^?]*+\?)?(?:type=\w++&)?(\w+?)(?:_edit|_play)?/(\d++)/(\d++)(?:/([^/#&]*+))?/?([#&].*)?"
)
_NO_NUMBER = "a safe cell with no number, which mstool cannot hold"


def write(document: Document, note: Note) -> bytes:
    from mstool.api.uniqueness import uniqueness  # reading needs no solver

    position = position_in(document, "puzzlink")
    if not uniqueness(replace(position, mines=None), graded=False).unique:
        if position.mines is not None and uniqueness(position, graded=False).unique:
            raise InputError("this puzzle needs its mine total (grade count), and puzz.link has none")
        note("a link is written for a position that is not shown to have just one solution")
    note_losses(document, "puzzlink", ("grid", "puzzle"), note)
    cells = "".join(position.grid)
    if position.mines is not None or cells.strip(CLUES + HIDDEN):
        note("puzz.link shows only the clues: no mine total, and no flags")
    body = re.sub(f"[^{CLUES}]{{1,{len(_RUNS)}}}", lambda run: _RUNS[len(run.group()) - 1], cells)
    return f"https://puzz.link/p?mines/{position.cols}/{position.rows}/{body}\n".encode()


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    content, has_begun = _content(lines), False
    for number, text in content:
        if re.match(PZPR_FILE, text):
            yield number, attempt(_from_file, content, note)
            return  # what follows is the site's history of moves
        if has_begun := has_begun or "/" in text or options.format is not None:
            yield number, attempt(_from_url, text, note)
        else:
            skip_title((number, text), note)


def _content(lines: Lines) -> Iterator[NumberedLine]:
    for number, text in lines:
        if len(text) > MAX_CONTENT:
            raise line_too_large(number, MAX_CONTENT)
        if not is_filler(text):
            yield number, text.strip()


def _from_url(text: str, note: Note) -> Position:
    url = unquote(text.strip("<>\"'`"))
    if file := re.search(r"(?s)pzprv3[.\d]*+[/\n](.*)", url):  # a whole file, with / for its line ends
        try:
            return _from_file(enumerate(re.split("[/\n]", file[1]), 2), note)
        except LineError as fault:
            raise InputError(f"in the pzprv3 file that this link holds, {fault}") from None
    if re.search(r"mines(_edit|_play)?/v:", url):
        raise InputError("this puzzle is marked as a variant (v:), with rules that mstool does not know")
    found = _URL.fullmatch(url)
    if not found or not (found[1] == "mines" or re.match(PUZZLINK, text)):
        raise InputError(f"expected a URL such as https://puzz.link/p?mines/4/4/2k1h2k1, not {quoted(text)}")
    kind, width, height, body = found.group(1, 2, 3, 4)
    _check_kind(kind)
    rows, cols = checked_size(height, width)
    if stray := re.search(f"[^{CLUES}{_RUNS}]", body := body or ""):
        meaning = _NO_NUMBER if stray.group() == "." else "neither a clue (0-8) nor a run of blanks (g-z)"
        raise InputError(f"character {stray.end()} of the URL's cells is {quoted(stray.group())}: {meaning}")
    size, blanks = rows * cols, {ord(run): HIDDEN * length for length, run in enumerate(_RUNS, 1)}
    cells = body[: size + 1].translate(blanks)
    if len(cells) > size:
        raise InputError(f"the URL has more than the {size} cells of a grid {cols} wide and {rows} high")
    cells = cells.ljust(size, HIDDEN)
    return as_puzzle(Position([cells[first : first + cols] for first in range(0, size, cols)]))


def _from_file(content: Iterator[NumberedLine], note: Note) -> Position:
    def take(part: str) -> NumberedLine:
        if (line := next(content, None)) is None:
            raise InputError(f"the pzprv3 file ends before {part}")
        return line

    _check_kind(take("the kind of puzzle")[1])
    sides = take("its height"), take("its width")
    for number, text in sides:
        if not re.fullmatch("[0-9]+", text):
            raise LineError(f"line {number} should be a side of the grid, not {quoted(text)}")
    rows, cols = checked_size(sides[0][1], sides[1][1])
    grid = [_file_row(take(f"row {row}"), cols) for row in range(rows)]
    if any(text.strip(". ") for _, (_, text) in zip(grid, content, strict=False)):
        note("the solver's marks in the pzprv3 file are left out")
    return as_puzzle(Position(grid))


def _file_row(line: NumberedLine, cols: int) -> str:
    number, cells = line[0], line[1].split()
    if len(cells) != cols:
        raise LineError(f"line {number} has {len(cells)} cells, but the grid is {cols} wide")
    for cell in cells:
        if len(cell) > 1 or cell not in CLUES + ".":
            meaning = _NO_NUMBER if cell == "-" else "neither a clue (0-8) nor a blank (.)"
            raise LineError(f"line {number} has {quoted(cell)}: {meaning}")
    return "".join(cells).replace(".", HIDDEN)


def _check_kind(kind: str) -> None:
    if kind != "mines":
        raise InputError(f"this puzzle is of the kind {quoted(kind)}, and mstool reads only 'mines'")
