"""Undoing the tilt and perspective of a photograph, so that a board's lines run along the pixels.

Lines that were parallel on the screen or page meet at a vanishing point in the photograph. That point is
found for the rows and for the columns, as the point from which the picture's edges line up most sharply.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from mstool.vision.lattice import Floats

_MOST_SLOPE, _MOST_SPREAD = 0.24, 0.12
"""The limits of a `_Fan`: a tilt of 13 degrees, and a side that is a quarter longer than the one opposite."""

_EXAMINED_SIDE = 900
"""The longest side, in pixels, to which a picture is shrunk before its edges are examined."""

_ROUGH_POINTS, _FINE_POINTS = 2_000, 10_000
_LEAST_GAIN, _LEAST_SHIFT = 1.1, 2.5
"""The least gain in sharpness, and the least shift in pixels, for which a picture is straightened."""

_PLAIN_GAIN = 3

_MOST_PIXELS, _FEW_PIXELS = 3_200_000, 500_000
"""The sizes above which a picture is shrunk, and below which it is enlarged, when it is straightened."""


class View(NamedTuple):
    """A picture in which to look for a board."""

    image: Image.Image
    corners: Floats
    """Where the original's corners lie in the image, clockwise. Beyond them there is only filling."""
    is_straightened: bool = False

    def depths(self, x: Floats, y: Floats) -> Floats:
        """Return how many pixels inside the original picture each point lies, or a negative number if
        outside.
        """
        depths = [
            ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / math.hypot(x1 - x0, y1 - y0)
            for (x0, y0), (x1, y1) in zip(self.corners, np.roll(self.corners, -1, axis=0), strict=True)
        ]
        return np.asarray(np.min(depths, axis=0))


class _Fan(NamedTuple):
    """Lines through one vanishing point.

    Lengths are measured from the picture's middle, and the unit is half of the picture's longer side.
    """

    slope: float
    """The slope of the line through the picture's middle."""
    spread: float
    """How much steeper the lines get with their distance from the middle line."""


def views_of(image: Image.Image) -> Iterator[View]:
    """Yield the straightened picture if the picture is askew, and then the original unless plainly askew.

    A straight board may stand before a tilted background.
    """
    factor, gain = math.ceil(max(image.size) / _EXAMINED_SIDE), 1.0
    if min(image.size) >= 48 * factor:
        light = np.asarray(image.reduce(factor).convert("L"), np.float32)
        (rows, row_gain), (cols, col_gain) = _sharpest_fan(light), _sharpest_fan(light.T)
        shift = max(abs(fan.slope) + abs(fan.spread) for fan in (rows, cols)) * max(light.shape) / 2
        if max(row_gain, col_gain) > _LEAST_GAIN and shift > _LEAST_SHIFT:
            gain = min(row_gain, col_gain)
            yield _warped(image, rows, cols)
    if gain < _PLAIN_GAIN:
        yield View(image, _corners(image))


def _corners(image: Image.Image) -> Floats:
    width, height = image.size
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], float)


def _sharpest_fan(light: Floats) -> tuple[_Fan, float]:
    """Return the fan that the roughly level edges follow best, and its sharpness relative to level lines."""
    points, half = _edge_points(light), max(light.shape) / 2
    if points.shape[1] < 50:
        return _Fan(0, 0), 1
    level = _sharpness(points, np.zeros((1, 2)), half)[0]
    step, bins = 0.012, min(half, 110)
    fans = _fans_around(_Fan(0, 0), step, round(_MOST_SLOPE / step), round(_MOST_SPREAD / step / 2))
    rough = _sharpness(points[:, :_ROUGH_POINTS], fans, bins)
    best = _Fan(*fans[rough.argmax()])
    for closeness in (2, 4, 8, 16):
        fans = _fans_around(best, step / closeness, 2, 2)
        sharpness = _sharpness(points, fans, min(half, bins * closeness))
        best = _Fan(*fans[sharpness.argmax()])
    return best, float(sharpness.max() / level)


def _edge_points(light: Floats) -> Floats:
    """Return the x and the y of points on roughly level edges, in a random order, and in the units of a
    `_Fan`.
    """
    smooth = light[:, :-4] + light[:, 1:-3] + light[:, 2:-2] + light[:, 3:-1] + light[:, 4:]
    change = np.abs(np.diff(smooth, axis=0)) / 5
    above, here, below = change[:-2], change[1:-1], change[2:]
    sideways = np.abs(light[1:-2, 4:] - light[1:-2, :-4])
    rows, cols = np.nonzero((here > above) & (here >= below) & (here > 2.5) & (here > 0.7 * sideways))
    # A faint checkerboard counts too, but less than a clear line, since grain is as faint.
    strengths, rng = here[rows, cols], np.random.default_rng(0)
    chosen = np.argsort(rng.random(len(rows)) * (1 + 12 / strengths))[:_FINE_POINTS]
    rows, cols = rows[chosen], cols[chosen]
    before, peak, after = above[rows, cols], here[rows, cols], below[rows, cols]
    y = rows + 2 + (after - before) / (2 * (2 * peak - before - after))
    height, width = light.shape
    return np.asarray(
        np.array([cols + 2.5 - width / 2, y - height / 2]) / (max(height, width) / 2), np.float32
    )


def _fans_around(middle: _Fan, step: float, slopes: int, spreads: int) -> Floats:
    """Return the fans within `slopes` steps of slope and `spreads` steps of spread from `middle`.

    A spread moves most points less than a slope does, so its steps are longer.
    """
    offsets = np.mgrid[-slopes : slopes + 1, -spreads : spreads + 1].reshape(2, -1).T
    return np.asarray(np.array(middle) + offsets * (step, 2 * step))


def _sharpness(points: Floats, fans: Floats, bins: float) -> Floats:
    """Return, for each fan, how much the points crowd on a few of its lines, with `bins` lines to a unit."""
    (x, y), count, sharpness = points, round(4 * bins) + 2, []
    for slope, spread in fans.tolist():
        places = ((y - slope * x) / (1 + spread * x) + 2) * bins
        lines = places.astype(np.intp)
        # Each point is shared between two lines, so that no fan gains by fitting the pixels themselves.
        upper = np.bincount(lines, places - lines, count)
        crowds = np.bincount(lines, minlength=count) - upper
        crowds[1:] += upper[:-1]
        contrast = crowds[3:] + crowds[2:-1] - crowds[1:-2] - crowds[:-3]
        sharpness.append(contrast @ contrast)
    return np.array(sharpness)


def _warped(image: Image.Image, rows: _Fan, cols: _Fan) -> View:
    """Return the picture straightened, so that the lines of the fans `rows` and `cols` become parallel."""
    image = image.reduce(math.ceil(math.sqrt(image.width * image.height / _MOST_PIXELS)))
    width, height = image.size
    half = max(width, height) / 2
    # Resampling blurs, which a small picture can bear only if it is enlarged.
    scale = half * (1.5 if width * height < _FEW_PIXELS else 1)
    vanishing = np.array([[1, cols.slope, 0], [rows.slope, 1, 0], [-rows.spread, -cols.spread, 1]])
    to_pixels = np.array([[half, 0, width / 2], [0, half, height / 2], [0, 0, 1]])
    to_original = to_pixels @ vanishing @ np.diag([1 / scale, 1 / scale, 1])
    projected = np.linalg.solve(to_original, np.vstack([_corners(image).T, np.ones(4)]))
    corners = (projected[:2] / projected[2]).T
    left, top = corners.min(axis=0)
    corners -= (left, top)
    to_original = to_original @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
    warped = image.transform(
        (math.ceil(corners[:, 0].max()), math.ceil(corners[:, 1].max())),
        Image.Transform.PERSPECTIVE,
        (to_original / to_original[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BICUBIC,
        fillcolor=image.getpixel((0, 0)),
    )
    return View(warped, corners, is_straightened=True)
