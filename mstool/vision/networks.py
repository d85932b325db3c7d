"""The two small convolutional networks, run with NumPy. `make train` makes their weights."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mstool.vision.lattice import Bytes, Floats

WEIGHTS = Path(__file__).with_name("weights.npz")

BARE, WRONG_FLAG, DOT, STRAY = " ", "X", ".", "s"
"""The glyphs for an empty cell, a crossed-out flag or mine, a single dot, and a sign that no game shows."""

GLYPHS = f"{BARE}123456789F*?0{WRONG_FLAG}{DOT}{STRAY}"
"""The glyphs that the glyph network tells apart. Under a pointer or a pen mark, it names the glyph below."""

FOREIGN = ("9", STRAY)

GLYPH_SIDE, SURVEY_SIDE = 24, 12
"""The pixels along a cell's side that each network sees."""


class Layer(NamedTuple):
    """One convolution of a network. Every layer but the last is followed by ReLU."""

    channels: int
    kernel: int
    stride: int = 1
    padding: int = 0
    pooled: bool = False
    residual: bool = False


class Survey(NamedTuple):
    """The survey network's judgement of each cell of a lattice, from the pixels in and around the cell.

    The first four fields are log odds.
    """

    on_board: Floats
    clipped: Floats
    """The log odds that the cell belongs to the board but is only partly shown."""
    opened: Floats
    numbered: Floats
    shift_x: Floats
    """How far the true cell lies from the lattice's cell, as a share of a cell's width."""
    shift_y: Floats


LAYERS = {
    "glyph": (
        Layer(16, 3, padding=1, pooled=True),
        Layer(32, 3, padding=1, pooled=True),
        Layer(48, 3, padding=1),
        Layer(64, 3, padding=1, pooled=True),
        Layer(128, 3),
        Layer(len(GLYPHS) + 1, 1),
    ),
    "survey": (
        Layer(16, 4, stride=2, padding=1),
        Layer(48, 3, stride=2, padding=1),
        Layer(56, 3, stride=3),
        *[Layer(56, 3, padding=1, residual=True)] * 3,
        Layer(len(Survey._fields), 1),
    ),
}

_CROPS_AT_ONCE = 32


def chance(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def glyph_input(crops: Bytes) -> Floats:
    """Return the glyph network's input: each cell's pixels minus their median colour, at a standard
    contrast.
    """
    pixels = crops.astype(np.float32)
    pixels -= np.median(pixels[:, 2::3, 2::3].reshape(len(crops), -1, 3), axis=1)[:, None, None]
    contrast = np.abs(pixels[:, 4:-4, 4:-4]).max(axis=(1, 2, 3), keepdims=True)
    return np.asarray((pixels / (0.5 * contrast + 25)).clip(-3, 3))


def survey_input(pictures: Bytes) -> Floats:
    """Return the survey network's input: RGBA, and the changes in lightness across and down.

    The changes are amplified, so that a faint checkerboard shows.
    """
    planes = np.zeros((6, *pictures.shape[:3]), np.float32)
    planes[:4] = np.moveaxis(pictures, 3, 0)
    planes[:4] /= 128
    planes[:4] -= 1
    light = planes[0] + planes[1] + planes[2]
    planes[4, :, :, 1:], planes[5, :, 1:] = np.diff(light, axis=2), np.diff(light, axis=1)
    planes[4:] *= 2 / (np.abs(planes[4:]) + 0.12)
    return np.ascontiguousarray(np.moveaxis(planes, 0, 3))


def glyph_scores(inputs: Floats) -> Floats:
    """Return, for each cell of a `glyph_input`, the log chance of each of `GLYPHS`, up to a constant.

    One more score follows: the log odds that something lies over the cell, such as the mouse pointer.
    """
    batches = (inputs[first : first + _CROPS_AT_ONCE] for first in range(0, len(inputs), _CROPS_AT_ONCE))
    return np.concatenate([_run("glyph", batch)[:, 0, 0] for batch in batches])


def survey(picture: Bytes) -> Survey:
    return Survey(*np.moveaxis(_run("survey", survey_input(picture[None]))[0], 2, 0))


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def _run(network: str, planes: Floats) -> Floats:
    """Run the named network on `planes`, and return its output, also indexed by picture, y, x and channel."""
    for index, layer in enumerate(LAYERS[network]):
        (count, height, width, channels), margin = planes.shape, layer.padding
        padded = np.zeros((count, height + 2 * margin, width + 2 * margin, channels), np.float32)
        padded[:, margin : margin + height, margin : margin + width] = planes
        windows = sliding_window_view(padded, (layer.kernel, layer.kernel), axis=(1, 2))
        windows = windows[:, :: layer.stride, :: layer.stride].transpose(0, 1, 2, 4, 5, 3)
        out = np.tensordot(windows, _weights()[f"{network}{index}.kernel"], 3)
        if layer.pooled:
            out = np.maximum(out[:, ::2], out[:, 1::2])
            out = np.maximum(out[:, :, ::2], out[:, :, 1::2])
        out += _weights()[f"{network}{index}.bias"]
        if index < len(LAYERS[network]) - 1:
            np.maximum(out, 0, out=out)
        planes = planes + out if layer.residual else out
    return planes
