"""JSMinesweeper's position file: `WIDTHxHEIGHTxTOTAL`, then the rows."""

import re
from collections.abc import Iterator

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.options import option
from mstool.core.position import FLAG, HIDDEN, HIT, Position
from mstool.core.results import Document
from mstool.formats.detect import MINE_HEADER
from mstool.formats.limits import LineError
from mstool.formats.lines import Lines, NumberedLine, content
from mstool.formats.reading import (
    Note,
    NumberedOutcome,
    ReadOptions,
    attempt,
    checked_size,
    number,
    skip_title,
)
from mstool.formats.writing import note_losses, position_in

# Unflagged mines, `?` and `m`, are read as what the player sees of them.
_SEEN = str.maketrans("HhmMf", 3 * HIDDEN + 2 * FLAG)
_STRAY = re.compile("[^0-8HhmMFf?]")


def write(document: Document, note: Note) -> bytes:
    position = position_in(document, "mine")
    if position.mines is None:
        raise InputError(
            f"the mine format needs the mine total; give {option('mines')} or {option('mines_left')}"
        )
    note_losses(document, "mine", ("grid",), note)
    rows = "\n".join(position.grid)
    if HIT in rows:
        note("the mine format cannot show the mine that lost the game, so it is written as hidden")
    rows = rows.replace(HIDDEN, "H").replace(HIT, "H")
    return f"{position.cols}x{position.rows}x{position.mines}\n{rows}\n".encode()


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    kept = content(lines)
    starts = [at for at, (_, text) in enumerate(kept) if re.fullmatch(MINE_HEADER, text)]
    if kept and not starts:
        yield kept[0][0], InputError(f"expected a header such as 30x16x99, not {quoted(kept[0][1])}")
        return
    for line in kept[: min(starts, default=0)]:
        skip_title(line, note)
    for first, end in zip(starts, [*starts[1:], len(kept)], strict=False):
        yield kept[first][0], attempt(_position, kept[first][1], kept[first + 1 : end])


def _position(header: str, lines: list[NumberedLine]) -> Position:
    width, height, total = re.findall("[0-9]+", header)
    rows, cols = checked_size(height, width)
    grid = ["".join(text.split()) for _, text in lines[: rows + 1]]
    # Other lines may follow the grid, but one more row means that the header is wrong.
    if len(grid) > rows and (len(grid[rows]) != cols or _STRAY.search(grid[rows])):
        grid.pop()
    for (line, _), row in zip(lines, grid, strict=False):
        if stray := _STRAY.search(row):
            raise LineError(
                f"line {line} has {quoted(stray.group())}, but a mine file holds 0-8, H, F and ?; "
                f"{option('format', 'typed')} reads other symbols"
            )
        if len(row) != cols:
            raise LineError(f"line {line} has {len(row)} cells, but the header gives a width of {cols}")
    if len(grid) != rows:
        found = "more" if len(grid) > rows else len(grid)
        raise InputError(f"the header gives a height of {rows}, but {found} rows follow it")
    return Position([row.translate(_SEEN) for row in grid], number(total, "the mine total"))
