"""Telling, for each side of a board, whether the board ends there, is cut there, or is unclear."""

import numpy as np

from mstool.core.cut import SIDES
from mstool.vision.lattice import Floats, Lattice, resample
from mstool.vision.locating import MARGIN, LocatedBoard
from mstool.vision.networks import chance
from mstool.vision.straightening import View

_THIN, _THIN_WHEN_TILTED = 0.25, 0.45
"""The least room beyond a side, in cells, that is clear evidence of a border."""

_ALIKE, _UNLIKE = 6, 40
"""Limits on `_strangeness`: a strip below the first is more cells, and above the second is a border."""

_STRIP_SIDE = 20
"""The pixels to a cell at which a board's border is examined."""


def cut_sides(view: View, board: LocatedBoard) -> tuple[str, ...]:
    """Return the sides on which the board's border does not show."""
    x, y = board.lattice.x, board.lattice.y
    wider = Lattice(x.part(-1, x.count + 1), y.part(-1, y.count + 1))
    pixels = resample(view.image, wider, _STRIP_SIDE)[..., :3].astype(np.float32)
    rooms = _rooms(view, board.lattice)

    def goes_on(side: str, least_chance: float, most_room: float) -> bool:
        is_clipped = max(_lines(board.around.clipped, side)) > least_chance
        return is_clipped or _is_more_cells(_from_side(pixels, side), min(rooms[side], most_room))

    cut = {side for side in SIDES if rooms[side] < max(1.5 / x.pitch, 0.05) or goes_on(side, 0.5, 1)}
    # A board that is cut far from the picture's edge is a pasted crop, so a sliver of a cell is enough.
    if any(rooms[side] > 1 for side in cut):
        cut |= {side for side in SIDES if goes_on(side, 0.1, 0.1)}
    # A thin border may look like a sliver of the next cell. It counts if it plainly does not, or if the
    # opposite one is its twin, as when a picture is trimmed to its board. A tilted picture is too vague.
    thin = _THIN_WHEN_TILTED if view.is_straightened else _THIN
    for pair in SIDES[:2], SIDES[2:]:
        are_twins = cut.isdisjoint(pair) and abs(rooms[pair[0]] - rooms[pair[1]]) < 0.13
        for side in (side for side in pair if rooms[side] < thin):
            is_plain = are_twins or _strangeness(_from_side(pixels, side), rooms[side]) > _UNLIKE
            if view.is_straightened or not is_plain:
                cut.add(side)
    return tuple(side for side in SIDES if side in cut)


def unclear_sides(board: LocatedBoard) -> list[str]:
    """Return the sides on which the board may have one line of cells more or fewer than was found."""
    unclear: list[str] = []
    for side in SIDES:
        last, beyond = _lines(board.around.on_board, side)
        if (last < 0.75 or beyond > 0.3) and max(_lines(board.around.clipped, side)) < 0.5:
            unclear.append(side)
    return unclear


def _from_side(array: Floats, side: str) -> Floats:
    """Return the array, flipped or transposed so that `side` is at the top."""
    array = array.swapaxes(0, 1) if side in ("left", "right") else array
    return array[::-1] if side in ("bottom", "right") else array


def _is_more_cells(pixels: Floats, room: float) -> bool:
    """Whether the strip above a board is the bottom edge of more cells. `pixels` have a margin of one
    cell.
    """
    # A frame is the same all along, while cells repeat.
    feet = np.median(_top_cells(pixels)[:, :, -5:-2], axis=1)
    ripples = (feet - feet.mean(axis=2, keepdims=True)).reshape(len(feet), -1)
    beyond, within = ripples[0], np.median(ripples[1:], axis=0)
    if within.std() > 4 and beyond @ within > 0.4 * max(within @ within, beyond @ beyond):
        return True
    return room <= 0.5 and _strangeness(pixels, room) < _ALIKE


def _strangeness(pixels: Floats, room: float) -> float:
    """Return by how many grey levels the strip above a board differs from the bottom edges of its cells."""
    cells = _top_cells(pixels)
    strips = cells[:, :, _STRIP_SIDE - max(1, int(room * _STRIP_SIDE)) :].reshape(*cells.shape[:2], -1)
    others = strips[1:].reshape(-1, strips.shape[2])
    return float(np.median([np.abs(others - strip).mean(axis=1).min() for strip in strips[0]]))


def _top_cells(pixels: Floats) -> Floats:
    """Return the pixels of the row above a board and of its first five rows, by row, column, y and x.

    `pixels` have a margin of one cell.
    """
    size = _STRIP_SIDE
    return pixels[:-size, size:-size].reshape(len(pixels) // size - 1, size, -1, size, 3).swapaxes(1, 2)[:6]


def _lines(plane: Floats, side: str) -> tuple[float, float]:
    """Return the mean chance in `plane`, a field of a survey, for the last line on `side` and the line
    beyond.
    """
    turned = _from_side(chance(plane), side)[:, MARGIN:-MARGIN]
    return float(turned[MARGIN].mean()), float(turned[MARGIN - 1].mean())


def _rooms(view: View, lattice: Lattice) -> dict[str, float]:
    """Return the least distance, in cells, by which the picture reaches past each side of the board."""
    x, y = lattice.x, lattice.y
    steps = np.arange(0, 1.5, 0.02)[:, None]
    across, down = (np.array([axis.at(0.5), axis.at(axis.count - 0.5)]) for axis in (x, y))
    ends = (
        (across, y.start - steps * y.pitch),
        (across, y.end + steps * y.pitch),
        (x.start - steps * x.pitch, down),
        (x.end + steps * x.pitch, down),
    )
    return {
        side: float(steps[view.depths(*points).min(axis=1) >= 0].max(initial=0))
        for side, points in zip(SIDES, ends, strict=True)
    }
