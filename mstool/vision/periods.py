"""Guessing where a picture repeats like a grid, and at what pitch. `locating` checks the guesses."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from mstool.vision.lattice import Axis, Floats, Lattice

_WINDOW, _STRIDE = 96, 32
_PITCHES = np.geomspace(9.5, 25, 98)
"""The cell sizes to try, in pixels. Larger cells are found by halving the picture again and again."""

_GUESSES_AT_A_PITCH, _THOROUGH_GUESSES = 4, 16
_CELLS = 9


class _PyramidLevel(NamedTuple):
    """The strength of the vertical and horizontal edges in a copy of the picture, `scale` times smaller."""

    scale: int
    vertical: Floats
    horizontal: Floats


class _Guess(NamedTuple):
    score: float
    level: int
    x: int
    y: int
    pitch: float


class LatticeGuesser:
    """Guesses small lattices that may lie on a board in the picture, likeliest first and never twice."""

    def __init__(self, image: Image.Image) -> None:
        self._levels = list(_levels(image))
        self._guesses = sorted(
            (guess for at, level in enumerate(self._levels) for guess in _guesses(level, at)), reverse=True
        )
        self._taken: list[tuple[float, float, float]] = []

    def more(self, settled: Sequence[Lattice]) -> Iterator[list[Lattice]]:
        """Yield a list of lattices for each new guess that lies outside the `settled` boards.

        The lattices in one list differ only in where their lines fall.
        """

        def is_open(x: float, y: float) -> bool:
            return not any(board.holds(x, y, margin=1) for board in settled)

        taken = [(x, y, pitch) for x, y, pitch in self._taken if is_open(x, y)]
        for guess in self._guesses:
            level = self._levels[guess.level]
            x, y, pitch = guess.x * level.scale, guess.y * level.scale, guess.pitch * level.scale
            apart = [max(abs(x - a), abs(y - b)) for a, b, other in taken if abs(other / pitch - 1) < 0.04]
            if len(apart) >= _GUESSES_AT_A_PITCH or min(apart, default=np.inf) < 3.5 * pitch:
                continue
            if not is_open(x, y):
                continue
            taken.append((x, y, pitch))
            self._taken.append((x, y, pitch))
            across = _axes(level.vertical, guess.x, guess.y, guess.pitch, level.scale)
            down = _axes(level.horizontal, guess.y, guess.x, guess.pitch, level.scale)
            lattices = [Lattice(first, second) for first in across for second in down]
            yield lattices if len(taken) <= _THOROUGH_GUESSES else lattices[:1]


def _levels(image: Image.Image) -> Iterator[_PyramidLevel]:
    scale = 1
    while min(image.size) >= 2 * _PITCHES[0]:
        bands = [np.asarray(band) for band in image.split()]
        yield _PyramidLevel(scale, _edges(bands, 1), _edges(bands, 0).T)
        image, scale = image.reduce(2), 2 * scale


def _edges(bands: list[Floats], axis: int) -> Floats:
    """Return the strength of the edge at each pixel along `axis`, from 0 to 255.

    The scale rises so fast that a faint checkerboard counts nearly as much as a black line.
    """
    change = sum(
        np.abs(np.diff(band.astype(np.int16), axis=axis, prepend=band.take([0], axis))) for band in bands
    )
    steps = np.arange(3 * 255 + 1)
    return np.asarray((255 * steps / (steps + 24)).astype(np.uint8)[change])


def _guesses(level: _PyramidLevel, at: int) -> Iterator[_Guess]:
    """Yield guesses for each square window of the picture: the two pitches at which its edges best repeat."""
    scores = np.sqrt(_repetition(level.vertical) * _repetition(level.horizontal).swapaxes(0, 1))
    padded = np.pad(scores, [(0, 0), (0, 0), (1, 1)], constant_values=1)
    peaks = np.where((scores > padded[..., :-2]) & (scores >= padded[..., 2:]), scores, 0)
    worthy = (peaks >= np.sort(peaks)[..., -2:-1]) & (peaks > 0.04)
    for row, col, index in np.argwhere(worthy).tolist():
        x, y = (place * _STRIDE + _WINDOW // 2 for place in (col, row))
        yield _Guess(float(peaks[row, col, index]), at, x, y, float(_PITCHES[index]))


def _repetition(edges: Floats) -> Floats:
    """Return how strongly the edges repeat, for each square window of the picture and each pitch.

    The measure is the autocorrelation of the edges' profile at the first three multiples of the pitch.
    """
    edges = np.pad(edges, [(0, max(_WINDOW - length, -length % _STRIDE)) for length in edges.shape])
    strips = edges.reshape(-1, _STRIDE, edges.shape[1]).sum(axis=1, dtype=np.float32)
    strips = sliding_window_view(strips, _WINDOW // _STRIDE, axis=0).sum(axis=2) / (255 * _WINDOW)
    profiles = sliding_window_view(strips, _WINDOW, axis=1)[:, ::_STRIDE]
    # Capped, so that one long line, such as the board's frame, cannot drown the rest.
    profiles = np.minimum(profiles, np.sort(profiles)[..., -6:-5])
    power = np.abs(np.fft.rfft(profiles - profiles.mean(axis=2, keepdims=True), 2 * _WINDOW)) ** 2
    power[..., :6] = 0
    return np.asarray((power @ _comb() / (power.sum(axis=2, keepdims=True) + 1)).clip(0))


@cache
def _comb() -> Floats:
    """Return the matrix that turns a power spectrum into a score of repetition for each of `_PITCHES`.

    The autocorrelation at any lag, whole or not, is the power spectrum times a cosine.
    """
    turns = np.pi * np.arange(_WINDOW + 1)[:, None] / _WINDOW * _PITCHES
    return np.asarray(sum(np.cos(turns * n) / (1 - n * _PITCHES / _WINDOW / 2) for n in (1, 2, 3)) / 3)


def _axes(edges: Floats, along: int, aside: int, pitch: float, scale: int) -> list[Axis]:
    """Return two axes of cells around a point, one for each of the two likeliest placings of the grid
    lines.
    """
    reach = _WINDOW // 2 + _STRIDE // 2
    first = max(0, along - reach)
    patch = edges[max(0, aside - reach) : aside + reach, first : along + reach]
    # A cell's side is longer than most strokes of a digit, so long edges count for much more.
    long_edges = sliding_window_view(patch, min(len(patch), round(0.7 * pitch)), axis=0).min(axis=2)
    profile = long_edges.mean(axis=0) + 0.2 * patch.mean(axis=0)
    profile = np.minimum(profile, np.sort(profile)[-4])
    pitches, harmonics = pitch * np.linspace(0.97, 1.03, 25), np.arange(1, 5)
    places = np.arange(len(profile)) + first - along
    waves = np.exp(-2j * np.pi * harmonics[:, None] * places / pitches[:, None, None]) @ (
        profile - profile.mean()
    )
    best = int((np.abs(waves) ** 2).sum(axis=1).argmax())
    pitch, phases = float(pitches[best]), np.arange(48) / 48
    folded = (np.exp(2j * np.pi * phases[:, None] * harmonics) @ (waves[best] * [1, 0.9, 0.6, 0.3])).real
    likeliest = phases[folded.argmax()]
    other = phases[np.where(np.abs((phases - likeliest) % 1 - 0.5) < 0.28, folded, -np.inf).argmax()]
    starts = (along + (float(phase) - (_CELLS + 1) // 2) * pitch for phase in (likeliest, other))
    return [Axis(start * scale, pitch * scale, _CELLS) for start in starts]
