"""Finding the boards in a picture, and how far each board reaches."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from mstool.core.budget import check_clock
from mstool.core.errors import InputError
from mstool.vision.lattice import Axis, Floats, Lattice, resample
from mstool.vision.networks import SURVEY_SIDE, Survey, chance, survey

MAX_CELLS = 100
"""The most cells along each side of a board."""

LEAST_SHOWN = 0.75
"""The least share of a row or column of cells that must be in the picture for the line to be read."""

_MOST_GROWN, _LEAST_CELLS = 8, 3

MARGIN = 3
"""How many lines of cells on each side of a board are surveyed along with the board."""


class LocatedBoard(NamedTuple):
    lattice: Lattice
    """The board's cells."""
    around: Survey
    """The survey of the board's cells, and of `MARGIN` more cells on each side."""

    @property
    def cells(self) -> Survey:
        return Survey(*(plane[MARGIN:-MARGIN, MARGIN:-MARGIN] for plane in self.around))

    @property
    def weight(self) -> float:
        """A score for how much the board looks like a game. Numbers count most, as empty grids are common."""
        return float((chance(self.cells.on_board) * (1 + 5 * chance(self.cells.numbered))).sum())

    def parts(self) -> list["LocatedBoard"]:
        """Split the board in two at a gap that holds no cells, and return both boards, or [] if it has no
        gap.
        """
        x, y, on_board = self.lattice.x, self.lattice.y, chance(self.cells.on_board)
        rows, cols = slice(0, y.count), slice(0, x.count)
        if gap := _first_gap(on_board.mean(axis=0)):
            return [self._part(rows, slice(0, gap[0])), self._part(rows, slice(gap[1], x.count))]
        if gap := _first_gap(on_board.mean(axis=1)):
            return [self._part(slice(0, gap[0]), cols), self._part(slice(gap[1], y.count), cols)]
        return []

    def _part(self, rows: slice, cols: slice) -> "LocatedBoard":
        lattice = Lattice(
            self.lattice.x.part(cols.start, cols.stop), self.lattice.y.part(rows.start, rows.stop)
        )
        window = tuple(slice(lines.start, lines.stop + 2 * MARGIN) for lines in (rows, cols))
        return LocatedBoard(lattice, Survey(*(plane[window] for plane in self.around)))


def _first_gap(on_board: Floats) -> tuple[int, int] | None:
    """Return the start and stop of the first gap between rows (or columns) of a board, or None."""
    run = re.search("(?<=11)0+(?=11)", "".join("01"[chance > 0.4] for chance in on_board.tolist()))
    return run.span() if run else None


def find_boards(
    image: Image.Image, guesses: Iterable[list[Lattice]], known: Sequence[LocatedBoard]
) -> list[LocatedBoard]:
    """Return the boards that are found at the guessed lattices and are not yet `known`, likeliest first."""
    seeds, boards = [], list[LocatedBoard]()
    for lattices in guesses:
        check_clock()
        seeds.append(_likeliest(image, lattices))
    for score, lattice in sorted(seeds, key=lambda seed: -seed[0])[:_MOST_GROWN]:
        if score > _LEAST_CELLS and (board := _grown(image, lattice, [*known, *boards])):
            boards.append(board)
    return sorted(boards, key=lambda board: -board.weight)


def _survey(image: Image.Image, lattice: Lattice) -> Survey:
    seen = survey(resample(image, lattice, SURVEY_SIDE))
    seen.on_board[lattice.y.shares_within(0, image.height) < LEAST_SHOWN] = -20
    seen.on_board[:, lattice.x.shares_within(0, image.width) < LEAST_SHOWN] = -20
    return seen


def _likeliest(image: Image.Image, lattices: list[Lattice]) -> tuple[float, Lattice]:
    """Return a score and the lattice that covers most of a board. The score is roughly the cells covered."""
    best = 0.0, lattices[0]
    for lattice in lattices:
        if (score := _best_box(_survey(image, lattice).on_board)[0]) > best[0]:
            best = score, lattice
        if score > lattice.x.count * lattice.y.count / 2:
            break
    return best


def _best_box(on_board: Floats) -> tuple[float, slice, slice]:
    """Find the rectangle in which a board's cells most outnumber other cells.

    Returns the amount by which they do, and then the rectangle's rows and columns.
    """
    sums = np.pad(2 * chance(on_board) - 1, [(1, 0), (1, 0)]).cumsum(axis=0).cumsum(axis=1)
    bands = sums[None] - sums[:, None]
    gains = bands - np.minimum.accumulate(bands, axis=2)
    gains[np.tril_indices(len(sums))] = 0
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    return float(gains.max()), slice(top, bottom), slice(int(bands[top, bottom, : right + 1].argmin()), right)


def _grown(image: Image.Image, lattice: Lattice, known: list[LocatedBoard]) -> LocatedBoard | None:
    """Grow `lattice` to the whole board that it lies on, and return that board, or None if none is new.

    Each round corrects the size of the cells, and looks further out.
    """
    for turn in range(14):
        check_clock()
        if any(_is_part_of(lattice, board.lattice) for board in known):
            return None
        seen = _survey(image, lattice)
        score, rows, cols = _best_box(seen.on_board)
        if score < _LEAST_CELLS:
            return None
        weights = chance(seen.on_board[rows, cols])
        x = _corrected(lattice.x.part(cols.start, cols.stop), seen.shift_x[rows, cols], weights)
        y = _corrected(lattice.y.part(rows.start, rows.stop), seen.shift_y[rows, cols].T, weights.T)
        if max(x.count, y.count) > MAX_CELLS:
            raise InputError(
                f"the picture shows a grid past the limit of {MAX_CELLS} cells on a side; crop it to a part"
            )
        margins = cols.start, lattice.x.count - cols.stop, rows.start, lattice.y.count - rows.stop
        if turn > 1 and set(margins) == {MARGIN}:
            return LocatedBoard(Lattice(x, y), seen) if min(x.count, y.count) > 1 else None
        left, right, top, bottom = (
            MARGIN if margin or turn > 10 else max(5, axis.count // 2)
            for margin, axis in zip(margins, (x, x, y, y), strict=True)
        )
        lattice = Lattice(x.part(-left, x.count + right), y.part(-top, y.count + bottom))
    return None


def _corrected(axis: Axis, shifts: Floats, weights: Floats) -> Axis:
    """Return the axis, moved and stretched by the straight line that best fits its cells' `shifts`."""
    places = np.arange(axis.count) + 0.5
    middle = np.average(places, weights=weights.sum(axis=0))
    shift = np.average(shifts, weights=weights)
    slope = (weights * (places - middle) * shifts).sum() / ((weights * (places - middle) ** 2).sum() + 10)
    return Axis(axis.at(float(shift - slope * middle)), axis.pitch * float(1 + slope), axis.count)


def _is_part_of(seed: Lattice, board: Lattice) -> bool:
    pitches = seed.x.pitch / board.x.pitch, seed.y.pitch / board.y.pitch
    return all(abs(ratio - 1) < 0.04 for ratio in pitches) and board.holds(*seed.middle, margin=1)
