"""Finding boards in a picture: how far each reaches, and on which sides it is cut."""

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

_MARGIN = 3
"""The cells around a board that are surveyed with it."""


class Found(NamedTuple):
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


def find_boards(image: Image.Image) -> list[Found]:
    """Whatever looks like a board, the likeliest first."""
    seeds = []
    for lattices in guess_lattices(image):
        check_clock()
        surveys = [(lattice, _survey(image, lattice)) for lattice in lattices]
        seeds.append(
            max(((_best_box(seen.on_board)[0], lattice) for lattice, seen in surveys), key=lambda s: s[0])
        )
    boards: list[Found] = []
    for score, lattice in sorted(seeds, key=lambda seed: -seed[0])[:12]:
        if score > 3 and (board := _grown(image, lattice, boards)):
            boards.append(board)
    return sorted(boards, key=lambda board: -board.weight)


def cut_sides(image: Image.Image, board: Found) -> tuple[str, ...]:
    """The sides on which the board's border does not show."""
    x, y = board.lattice.x, board.lattice.y
    rooms = y.start, image.height - y.end, x.start, image.width - x.end
    return tuple(
        side
        for side, room in zip(SIDES, rooms, strict=True)
        if room < max(1.5, 0.08 * x.pitch)
        or max(board.lines(board.around.clipped, side)) > 0.5
        or (room < 0.5 * x.pitch and _goes_on(image, board.lattice, side, room / x.pitch))
    )


def unclear_sides(board: Found) -> list[str]:
    """The sides on which the board may have a line of cells more or less."""
    unclear = []
    for side in SIDES:
        last, beyond = board.lines(board.around.on_board, side)
        if (last < 0.75 or beyond > 0.3) and max(board.lines(board.around.clipped, side)) < 0.5:
            unclear.append(side)
    return unclear


def _from_side(array: Floats, side: str) -> Floats:
    """The array, turned over so that this side is at the top."""
    array = array.swapaxes(0, 1) if side in ("left", "right") else array
    return array[::-1] if side in ("bottom", "right") else array


def _goes_on(image: Image.Image, lattice: Lattice, side: str, room: float) -> bool:
    """Whether the thin strip beyond a side looks like the same strip of some cells within."""
    size = 24
    wider = Lattice(*(axis.part(-1, axis.count + 1) for axis in (lattice.x, lattice.y)))
    pixels = _from_side(resample(image, wider, size)[..., :3].astype(np.float32), side)[:-size, size:-size]
    cells = pixels.reshape(len(pixels) // size, size, -1, size, 3).swapaxes(1, 2)
    strips = cells[:, :, size - max(1, int(room * size)) :].reshape(*cells.shape[:2], -1)
    within = strips[1:6].reshape(-1, strips.shape[2])
    return bool(np.median([np.abs(within - strip).mean(axis=1).min() for strip in strips[0]]) < 6)


def _survey(image: Image.Image, lattice: Lattice) -> Survey:
    seen = survey(resample(image, lattice, SURVEY_SIDE))
    seen.on_board[lattice.y.shares_within(0, image.height) < LEAST_SHOWN] = -20
    seen.on_board[:, lattice.x.shares_within(0, image.width) < LEAST_SHOWN] = -20
    return seen


def _best_box(on_board: Floats) -> tuple[float, slice, slice]:
    """The rows and columns in which cells of a board most outnumber others, after that margin."""
    sums = np.pad(2 * chance(on_board) - 1, [(1, 0), (1, 0)]).cumsum(axis=0).cumsum(axis=1)
    bands = sums[None] - sums[:, None]
    gains = bands - np.minimum.accumulate(bands, axis=2)
    gains[np.tril_indices(len(sums))] = 0
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    return float(gains.max()), slice(top, bottom), slice(int(bands[top, bottom, : right + 1].argmin()), right)


def _grown(image: Image.Image, lattice: Lattice, known: list[Found]) -> Found | None:
    """The new board of which `lattice` covers a part. Each round corrects the pitch, and looks further."""
    for turn in range(14):
        check_clock()
        if any(_is_part_of(lattice, board.lattice) for board in known):
            return None
        seen = _survey(image, lattice)
        score, rows, cols = _best_box(seen.on_board)
        if score < 3:
            return None
        weights = chance(seen.on_board[rows, cols])
        x = _corrected(lattice.x.part(cols.start, cols.stop), seen.shift_x[rows, cols], weights)
        y = _corrected(lattice.y.part(rows.start, rows.stop), seen.shift_y[rows, cols].T, weights.T)
        if max(x.count, y.count) > MAX_CELLS:
            raise InputError(f"the picture shows a grid past the limit of {MAX_CELLS} cells on a side")
        margins = cols.start, lattice.x.count - cols.stop, rows.start, lattice.y.count - rows.stop
        if turn > 1 and set(margins) == {_MARGIN}:
            return Found(Lattice(x, y), seen) if min(x.count, y.count) > 1 else None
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
