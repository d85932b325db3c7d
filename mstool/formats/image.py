"""A screenshot or photograph of a game or a paper puzzle, as PNG, JPEG, WebP or BMP."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from mstool.core.budget import require_memory
from mstool.core.doubtful import with_doubtful
from mstool.core.english import counted, joined
from mstool.core.errors import ContradictionError, InputError
from mstool.core.optional import require_extra
from mstool.core.options import option
from mstool.core.position import CLUES, FLAG, HIT, Position
from mstool.core.shape import Cell, label
from mstool.formats.limits import MEGABYTE
from mstool.formats.lines import Lines
from mstool.formats.reading import (
    DoubtfulReading,
    Note,
    NumberedOutcome,
    ReadOptions,
    UnreadPicture,
    with_options,
)
from mstool.solver.ladder import check_fits
from mstool.vision.reading import PixelBox, ScreenshotReading

_MOST_NAMED = 12
_NUMPY_MEMORY = 140 * MEGABYTE  # with Pillow


class _Doubt(NamedTuple):
    words: str
    cells: Sequence[Cell] = ()


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    """Yield an error. The registry calls this only for input that was said to be a picture and is not."""
    yield 0, InputError("this is no PNG, JPEG, WebP or BMP picture")


def read_bytes(
    data: bytes, options: ReadOptions, note: Note, box: PixelBox | None = None
) -> Position | DoubtfulReading | UnreadPicture:
    """The position in a picture of a game or a puzzle, or else a doubtful reading or an unread picture.

    The user's cut sides or total override the picture's. With a `box`, only that part is looked at.
    """
    if isinstance(reading := _read_screenshot(data, box), UnreadPicture):
        return reading
    cells = "".join(reading.grid)
    total = options.total(cells.count(FLAG))
    if options.cut or total is not None:
        reading = replace(reading, cut=options.cut)
    position = reading.position
    if reading.other_boards:
        note(_other_boards(reading))
    sure_part = with_doubtful(position, reading.doubtful)
    if reading.may_hide_flag:
        sure_part = replace(sure_part, mines=None)
    if doubt := _doubt(reading, sure_part if total is None else replace(sure_part, mines=None)):
        fault = InputError(f"{doubt.words}; the likeliest reading is {_described(reading)}")
        return DoubtfulReading(position, fault, doubt.cells, reading.unclear)
    is_open_game = not (reading.cut or reading.is_puzzle or HIT in cells)
    if is_open_game and _is_won(reading.grid, position.mines if total is None else total):
        if reading.doubtful:
            words = f"the picture seems to show a finished game, but {_unsure(reading.doubtful)}"
            return DoubtfulReading(position, InputError(words), reading.doubtful)
        raise InputError("the picture shows a finished game: it is won, so no move is left to find")
    note(f"read from the picture: {_described(replace(reading, grid=sure_part.grid))}")
    if reading.cut and not options.cut:
        note(
            f"the board's border does not show on the {joined(reading.cut)}, so it is taken to go on there; "
            f"if it is whole, give {option('mines')} or {option('mines_left')}"
        )
    if not reading.doubtful:
        return position
    words = f"{_unsure(reading.doubtful)}; the proofs hold whatever is there, but there are no odds"
    if sure_part.mines != position.mines and total is None:
        words += ", and the counter gives no total, since a flag may have gone unseen"
    if total is not None and not reading.may_hide_flag:  # every flag was seen, so the user's counter holds
        options = replace(options, mines=total, mines_left=None)
    sure_part = with_options(sure_part, options, note)
    return DoubtfulReading(position, InputError(words), reading.doubtful, sure_part=sure_part)


def _read_screenshot(data: bytes, box: PixelBox | None) -> ScreenshotReading | UnreadPicture:
    """The likeliest reading of a picture, however doubtful, or `UnreadPicture` if no board is found.

    A damaged file raises `InputError`.
    """
    require_extra("images", "reading a screenshot")
    _load_numpy()
    from mstool.vision.screenshot import open_picture, read_screenshot

    try:
        return read_screenshot(data, box)
    except InputError as fault:
        open_picture(data)  # raises if the file is damaged, and there is then nothing to show
        return UnreadPicture(data, fault)


def _other_boards(reading: ScreenshotReading) -> str:
    others = "another board" if reading.other_boards == 1 else "other boards"
    left, top = map(round, reading.screenshot.box[:2])
    return (
        f"the picture has {others} too; this is the one that reads best, {left} pixels from the left and "
        f"{top} from the top; for another, crop the picture to it"
    )


@cache
def _load_numpy() -> None:
    """Load NumPy after checking that there is enough memory, since OpenBLAS ends the process if
    there is not.
    """
    require_memory(_NUMPY_MEMORY)
    import numpy as np

    np.ones((200, 200)) @ np.ones((200, 200))


def _doubt(reading: ScreenshotReading, must_fit: Position) -> _Doubt | None:
    """Why the reading cannot be trusted, or None if it can. One reason is that no layout fits `must_fit`."""
    if reading.refusal:
        return _Doubt(reading.refusal, reading.doubtful)
    try:
        check_fits(must_fit)
    except ContradictionError as clash:
        fault = clash.edge_fault or str(clash)
        if clash.edge_fault:
            fault += f" (if the board goes on past that edge, give {option('cut')})"
        return _Doubt(f"as read, {fault}", sorted({*clash.cells, *reading.doubtful}))
    return None


def _is_won(grid: Sequence[str], total: int | None) -> bool:
    """Whether the grid shows a won game, in which every unopened cell must be a mine."""
    cells = {(row, col): symbol for row, line in enumerate(grid) for col, symbol in enumerate(line)}
    unopened = {cell for cell, symbol in cells.items() if symbol not in CLUES}
    beside_clues = set()
    for row, col in cells.keys() - unopened:
        around = unopened.intersection(product(range(row - 1, row + 2), range(col - 1, col + 2)))
        if len(around) != int(cells[row, col]):
            return False
        beside_clues |= around
    if total is not None:
        return total == len(unopened)
    return all(cells[cell] == FLAG for cell in unopened - beside_clues)


def _unsure(cells: Sequence[Cell]) -> str:
    more = [f"{len(cells) - _MOST_NAMED} more"] if len(cells) > _MOST_NAMED else []
    noun = "cells" if len(cells) > 1 else "cell"
    return f"cannot be sure of the {noun} at {joined([*map(label, cells[:_MOST_NAMED]), *more])}"


def _described(reading: ScreenshotReading) -> str:
    counter = (
        ""
        if reading.mines_left is None
        else f", with {counted(reading.mines_left, 'mine')} left on the counter"
    )
    return "\n  ".join([f"{len(reading.grid)} x {len(reading.grid[0])}{counter}", *reading.grid])
