"""Finding boards in a picture: how far each reaches, and on which sides it is cut."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from PIL import Image

from mstool.core.budget import check_clock
from mstool.core.cut import SIDES
from mstool.core.errors import InputError
from mstool.vision.lattice import Axis, Floats, Lattice, resample
from mstool.vision.networks import SURVEY_SIDE, Survey, chance, survey
from mstool.vision.periods import guess_lattices

MAX_CELLS = 100
"""Along each side of a board."""

LEAST_SHOWN = 0.75
"""A line of cells of which less shows is left out."""

_GUESSES = (10, 40)
"""How many lattices are tried in each look."""

_MOST_GROWN, _LEAST_CELLS = 8, 3

_STRIP_SIDE = 20
"""The pixels to a cell at which a board's border is examined."""

_MARGIN = 3
"""The cells around a board that are surveyed with it."""


class LocatedBoard(NamedTuple):
    lattice: Lattice
    """The board's cells."""
    around: Survey
    """Of those and a margin."""

    @property
    def cells(self) -> Survey:
        return Survey(*(plane[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] for plane in self.around))

    @property
    def weight(self) -> float:
        """How much of a game this seems. Numbers count the most, since empty grids are everywhere."""
        return float((chance(self.cells.on_board) * (1 + 5 * chance(self.cells.numbered))).sum())

    def lines(self, plane: Floats, side: str) -> tuple[float, float]:
        """A verdict's mean chance in the board's last line on a side, and in the line beyond."""
        turned = _from_side(chance(plane), side)[:, _MARGIN:-_MARGIN]
        return float(turned[_MARGIN].mean()), float(turned[_MARGIN - 1].mean())


def find_boards(image: Image.Image) -> Iterator[list[LocatedBoard]]:
    """Whatever looks like a board, the likeliest first: after a quick look, and then after a long one."""
    guesses, boards = guess_lattices(image), list[LocatedBoard]()
    for count in _GUESSES:
        seeds = []
        for lattices in islice(guesses, count):
            check_clock()
            seeds.append(_likeliest(image, lattices))
        for score, lattice in sorted(seeds, key=lambda seed: -seed[0])[:_MOST_GROWN]:
            if score > _LEAST_CELLS and (board := _grown(image, lattice, boards)):
                boards.append(board)
        yield sorted(boards, key=lambda board: -board.weight)


def cut_sides(image: Image.Image, board: LocatedBoard) -> tuple[str, ...]:
    """The sides on which the board's border does not show."""
    x, y = board.lattice.x, board.lattice.y
    wider = Lattice(x.part(-1, x.count + 1), y.part(-1, y.count + 1))
    pixels = resample(image, wider, _STRIP_SIDE)[..., :3].astype(np.float32)
    gaps = y.start, image.height - y.end, x.start, image.width - x.end
    rooms: dict[str, float] = {side: gap / x.pitch for side, gap in zip(SIDES, gaps, strict=True)}

    def cut(least_chance: float, most_room: float) -> tuple[str, ...]:
        return tuple(
            side
            for side, room in rooms.items()
            if room < max(1.5 / x.pitch, 0.08)
            or max(board.lines(board.around.clipped, side)) > least_chance
            or _goes_on(_from_side(pixels, side), min(room, most_room))
        )

    sides = cut(0.5, 1)
    # A board that is cut far from the picture's edge is a pasted crop, so a sliver of a cell is enough.
    slivers = cut(0.1, 0.1) if any(rooms[side] > 1 for side in sides) else ()
    return tuple(side for side in SIDES if side in sides or side in slivers)


def unclear_sides(board: LocatedBoard) -> list[str]:
    """The sides on which the board may have a line of cells more or less."""
    unclear: list[str] = []
    for side in SIDES:
        last, beyond = board.lines(board.around.on_board, side)
        if (last < 0.75 or beyond > 0.3) and max(board.lines(board.around.clipped, side)) < 0.5:
            unclear.append(side)
    return unclear


def _from_side(array: Floats, side: str) -> Floats:
    """The array, turned over so that this side is at the top."""
    array = array.swapaxes(0, 1) if side in ("left", "right") else array
    return array[::-1] if side in ("bottom", "right") else array


def _goes_on(pixels: Floats, room: float) -> bool:
    """Whether the strip above a board is the foot of more cells. `pixels` have a margin of one cell."""
    size = _STRIP_SIDE
    cells = pixels[:-size, size:-size].reshape(len(pixels) // size - 1, size, -1, size, 3).swapaxes(1, 2)[:6]
    # A frame is the same all along, while cells repeat.
    feet = np.median(cells[:, :, -5:-2], axis=1)
    ripples = (feet - feet.mean(axis=2, keepdims=True)).reshape(len(feet), -1)
    beyond, within = ripples[0], np.median(ripples[1:], axis=0)
    if within.std() > 4 and beyond @ within > 0.4 * max(within @ within, beyond @ beyond):
        return True
    if room > 0.5:
        return False
    strips = cells[:, :, size - max(1, int(room * size)) :].reshape(*cells.shape[:2], -1)
    others = strips[1:].reshape(-1, strips.shape[2])
    return bool(np.median([np.abs(others - strip).mean(axis=1).min() for strip in strips[0]]) < 6)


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
            raise InputError(f"the picture shows a grid past the limit of {MAX_CELLS} cells on a side")
        margins = cols.start, lattice.x.count - cols.stop, rows.start, lattice.y.count - rows.stop
        if turn > 1 and set(margins) == {_MARGIN}:
            return LocatedBoard(Lattice(x, y), seen) if min(x.count, y.count) > 1 else None
        left, right, top, bottom = (
            _MARGIN if margin or turn > 10 else max(5, axis.count // 2)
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
    return all(
        abs(part.pitch / whole.pitch - 1) < 0.04
        and whole.at(-1) < part.at(part.count / 2) < whole.at(whole.count + 1)
        for part, whole in ((seed.x, board.x), (seed.y, board.y))
    )
