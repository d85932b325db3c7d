"""Whether a board ends on each side, is cut there, or cannot be told."""

import numpy as np

from mstool.core.cut import SIDES
from mstool.vision.lattice import Floats, Lattice, resample
from mstool.vision.locating import MARGIN, LocatedBoard
from mstool.vision.networks import chance
from mstool.vision.straightening import View

_THIN = 0.25
"""In cells: less room than this beyond a side is no clear evidence of a border."""

_STRIP_SIDE = 20
"""The pixels to a cell at which a board's border is examined."""


def cut_sides(view: View, board: LocatedBoard) -> tuple[str, ...]:
    """The sides on which the board's border does not show."""
    x, y = board.lattice.x, board.lattice.y
    wider = Lattice(x.part(-1, x.count + 1), y.part(-1, y.count + 1))
    pixels = resample(view.image, wider, _STRIP_SIDE)[..., :3].astype(np.float32)
    rooms = _rooms(view, board.lattice)

    def cut(least_chance: float, most_room: float) -> tuple[str, ...]:
        return tuple(
            side
            for side, room in rooms.items()
            if not _has_room_for_border(view, rooms, side, x.pitch)
            or max(_lines(board.around.clipped, side)) > least_chance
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
        last, beyond = _lines(board.around.on_board, side)
        if (last < 0.75 or beyond > 0.3) and max(_lines(board.around.clipped, side)) < 0.5:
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


def _has_room_for_border(view: View, rooms: dict[str, float], side: str, pitch: float) -> bool:
    """A thin border looks like a sliver of the next cell, so it counts only if the opposite one is as thin.

    That is how a picture is trimmed to its board. A tilted picture's own edges are too vague for it.
    """
    room, opposite = rooms[side], rooms[SIDES[SIDES.index(side) ^ 1]]
    is_trimmed = room >= max(1.5 / pitch, 0.08) and abs(room - opposite) < 0.1 and not view.is_straightened
    return room >= _THIN or is_trimmed


def _lines(plane: Floats, side: str) -> tuple[float, float]:
    """The mean chance of a survey's verdict in the board's last line on a side, and in the line beyond."""
    turned = _from_side(chance(plane), side)[:, MARGIN:-MARGIN]
    return float(turned[MARGIN].mean()), float(turned[MARGIN - 1].mean())


def _rooms(view: View, lattice: Lattice) -> dict[str, float]:
    """How far the picture reaches past each side of the board, in cells, where that is least."""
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
