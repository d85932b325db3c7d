"""A lattice (evenly spaced rows and columns of cells) laid over a picture, and the pixels of its cells."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.floating]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

MOST_COMPARED = 600
"""The most cells that any cell is compared with, so that the work grows only as the board does."""


@dataclass(frozen=True)
class Axis:
    """A line of `count` cells that begins at the pixel `start`, with `pitch` pixels to a cell.

    Some of the cells may lie outside the picture.
    """

    start: float
    pitch: float
    count: int

    @property
    def end(self) -> float:
        return self.at(self.count)

    def at(self, index: float) -> float:
        return self.start + index * self.pitch

    def part(self, first: int, stop: int) -> "Axis":
        """Return the axis of the cells from `first` up to `stop`, which may reach beyond either end."""
        return Axis(self.at(first), self.pitch, stop - first)

    def shares_within(self, low: float, high: float) -> Floats:
        """Return the share of each cell that lies between the pixels `low` and `high`."""
        lines = self.start + self.pitch * np.arange(self.count + 1)
        return np.diff(lines.clip(low, high)) / self.pitch


@dataclass(frozen=True)
class Lattice:
    x: Axis
    y: Axis

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x.start, self.y.start, self.x.end, self.y.end

    @property
    def middle(self) -> tuple[float, float]:
        return self.x.at(self.x.count / 2), self.y.at(self.y.count / 2)

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        """Whether a point lies on the lattice, or within `margin` cells of its edge."""
        return all(
            axis.at(-margin) < at < axis.at(axis.count + margin) for axis, at in ((self.x, x), (self.y, y))
        )


def resample(image: Image.Image, lattice: Lattice, side: int) -> Bytes:
    """Return the part of the picture under the lattice as RGBA, scaled to `side` pixels to a cell.

    Pixels beyond the picture repeat the colour of its edge, and are transparent.
    """
    sizes, pads, lows, highs = [], [], [], []
    for axis, length in zip((lattice.x, lattice.y), image.size, strict=True):
        step, total = axis.pitch / side, axis.count * side
        first = max(0, math.ceil(-axis.start / step - 1e-6))
        stop = min(total, math.floor((length - axis.start) / step + 1e-6))
        if stop <= first:
            return np.zeros((lattice.y.count * side, lattice.x.count * side, 4), np.uint8)
        sizes.append(stop - first)
        pads.append((first, total - stop))
        lows.append(max(0, axis.start + first * step))
        highs.append(min(length, axis.start + stop * step))
    box = lows[0], lows[1], highs[0], highs[1]
    inside = np.asarray(image.resize((sizes[0], sizes[1]), Image.Resampling.BICUBIC, box))
    opacity = np.pad(np.full(inside.shape[:2], 255, np.uint8), pads[::-1])
    return np.dstack([np.pad(inside, [*pads[::-1], (0, 0)], "edge"), opacity])


def cell_crops(image: Image.Image, lattice: Lattice, side: int) -> Bytes:
    """Return each cell's RGB pixels, scaled to `side` pixels wide, and indexed by row, column, y and x."""
    pixels = resample(image, lattice, side)[..., :3]
    return pixels.reshape(lattice.y.count, side, lattice.x.count, side, 3).swapaxes(1, 2)


def mean_squares(some: Floats, others: Floats) -> Floats:
    """Return the mean squared difference between each row of `some` and each row of `others`."""
    sums = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return np.asarray(sums.clip(0) / some.shape[1])
