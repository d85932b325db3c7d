"""Finding boards in a picture, and how far each reaches."""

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
"""Along each side of a board."""

LEAST_SHOWN = 0.75
"""A line of cells of which less shows is left out."""

_MOST_GROWN, _LEAST_CELLS = 8, 3

MARGIN = 3
"""The cells around a board that are surveyed with it."""


class LocatedBoard(NamedTuple):
    lattice: Lattice
    """The board's cells."""
    around: Survey
    """Of those and a margin."""

    @property
    def cells(self) -> Survey:
        return Survey(*(plane[MARGIN:-MARGIN, MARGIN:-MARGIN] for plane in self.around))

    @property
    def weight(self) -> float:
        """How much of a game this seems. Numbers count the most, since empty grids are everywhere."""
        return float((chance(self.cells.on_board) * (1 + 5 * chance(self.cells.numbered))).sum())

    def parts(self) -> list["LocatedBoard"]:
        """The two boards that this really is, if a line of it holds no cells, or else nothing."""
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
    """The start and stop of the first run of lines that are off the board, with lines on it to each side."""
    run = re.search("(?<=11)0+(?=11)", "".join("01"[chance > 0.4] for chance in on_board.tolist()))
    return run.span() if run else None


def find_boards(
    image: Image.Image, guesses: Iterable[list[Lattice]], known: Sequence[LocatedBoard]
) -> list[LocatedBoard]:
    """Whatever looks like a board where these guesses lie, but for the boards that are known."""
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
    """The lattice that covers the most cells of a board, after about how many those are."""
    best = 0.0, lattices[0]
    for lattice in lattices:
        if (score := _best_box(_survey(image, lattice).on_board)[0]) > best[0]:
            best = score, lattice
        if score > lattice.x.count * lattice.y.count / 2:
            break
    return best


def _best_box(on_board: Floats) -> tuple[float, slice, slice]:
    """The rows and columns in which cells of a board most outnumber others, after that margin."""
    sums = np.pad(2 * chance(on_board) - 1, [(1, 0), (1, 0)]).cumsum(axis=0).cumsum(axis=1)
    bands = sums[None] - sums[:, None]
    gains = bands - np.minimum.accumulate(bands, axis=2)
    gains[np.tril_indices(len(sums))] = 0
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    return float(gains.max()), slice(top, bottom), slice(int(bands[top, bottom, : right + 1].argmin()), right)


def _grown(image: Image.Image, lattice: Lattice, known: list[LocatedBoard]) -> LocatedBoard | None:
    """The new board of which `lattice` covers a part. Each round corrects the pitch, and looks further."""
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
    """Moved and stretched by the straight line that best fits its cells' shifts."""
    places = np.arange(axis.count) + 0.5
    middle = np.average(places, weights=weights.sum(axis=0))
    shift = np.average(shifts, weights=weights)
    slope = (weights * (places - middle) * shifts).sum() / ((weights * (places - middle) ** 2).sum() + 10)
    return Axis(axis.at(float(shift - slope * middle)), axis.pitch * float(1 + slope), axis.count)


def _is_part_of(seed: Lattice, board: Lattice) -> bool:
    pitches = seed.x.pitch / board.x.pitch, seed.y.pitch / board.y.pitch
    return all(abs(ratio - 1) < 0.04 for ratio in pitches) and board.holds(*seed.middle, margin=1)
