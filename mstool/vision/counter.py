"""Reading the mine counter of classic skins: three or four red seven-segment digits at the top left."""

import re
from itertools import compress, product

import numpy as np
from PIL import Image, ImageFilter

from mstool.vision.lattice import Floats, Lattice, Mask

SEGMENTS = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g",
}  # fmt: skip
"""The lit bars of each digit. The letters run clockwise from the top bar, and `g` is the middle bar."""

_DIGITS = {bars: digit for digit, bars in SEGMENTS.items()} | {"abcf": "7", "cdefg": "6", "abcfg": "9"}
_PLACES = np.array([
    (0.5, 0.07), (0.87, 0.28), (0.87, 0.72), (0.5, 0.93), (0.13, 0.72), (0.13, 0.28), (0.5, 0.5),
    (0.5, 0.29), (0.5, 0.71),
])  # fmt: skip
"""The middle of each bar, and then of the two holes, as shares of a digit's width and height."""

_STEPS = np.linspace(0.52, 0.8, 15)
"""The distances to try from one digit to the next, as shares of a digit's height."""

_CLEAR = 0.22
"""The least difference in brightness between lit and dark bars, as a share of a lit bar's brightness."""

_SIDE = 32
"""The pixels to a cell at which the counter is read."""


def read_counter(image: Image.Image, lattice: Lattice) -> int | None:
    """Return the number on the mine counter, or None unless every bar is clearly lit or clearly dark."""
    x, y = lattice.x, lattice.y
    box = max(0, x.at(-0.5)), max(0, y.at(-4.5)), min(image.width, x.end), y.at(-0.2)
    size = round((box[2] - box[0]) * _SIDE / x.pitch), round((box[3] - box[1]) * _SIDE / y.pitch)
    if min(size) < _SIDE:
        return None
    header = image.resize(size, Image.Resampling.BICUBIC, box)
    red, green, blue = np.moveaxis(np.asarray(header, np.float32), 2, 0)
    is_red = (red > 100) & (np.maximum(green, blue) < 0.45 * red)
    # The timer is on the right, so a display that starts past the first cells is not the counter.
    for top, bottom in reversed(_runs(is_red[:, : 3 * _SIDE].any(axis=1), 5)):
        left, right = _runs(is_red[top:bottom].any(axis=0), (bottom - top) * 0.7)[0]
        if bottom - top > 0.6 * _SIDE and left < 2.5 * _SIDE and top > 0:
            # JPEG blurs hue much more than lightness, so the bars are told by lightness.
            light = np.asarray(header.convert("L").filter(ImageFilter.BoxBlur(1)), np.float32)
            return _number(light, (left, top, right, bottom))
    return None


def _runs(marked: Mask, gap: float) -> list[tuple[int, int]]:
    """Return the start and stop of each run of true values, joining runs that are at most `gap` apart."""
    places = np.flatnonzero(marked)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]


def _number(light: Floats, box: tuple[int, int, int, int]) -> int | None:
    """Return the number that the lit bars in `box` show, or None if the number is unclear.

    Only the right edge of `box` is surely an edge of a digit, so several widths and spacings are tried.
    """
    left, top, right, bottom = box
    height, clarities = bottom - top, dict[str, float]()
    for step, narrowness, inset, rise in product(_STEPS, (0.74, 0.81, 0.88), (0, 0.04), (-0.03, 0, 0.04)):
        width, end = step * narrowness * height, right - inset * height
        count = 1 + int((end - left - 0.03 * height) / (step * height))
        lefts = end - width - step * height * np.arange(count)[::-1]
        blank = (left - lefts[0]) / width
        if count not in (3, 4) or not -0.2 < blank < 1:
            continue
        xs = lefts[:, None] + _PLACES[:, 0] * width
        ys = top + height * (_PLACES[:, 1] * (1 + 2 * rise) - rise)
        text, clarity = _digits(light[ys.astype(int).clip(0, len(light) - 1), xs.astype(int).clip(0)])
        if re.fullmatch(r"-?[0-9]+", text) and (blank < 0.45 or text[0] == "1"):
            clarities[text] = max(clarity, clarities.get(text, 0))
    best = max(clarities, key=clarities.__getitem__, default=None)
    if best is None or clarities[best] < _CLEAR:
        return None
    rivals = (text for text in clarities if clarities[text] > 0.6 * clarities[best])
    return int(best) if all(_is_within(rival, best) for rival in rivals) else None


def _is_within(text: str, other: str) -> bool:
    """Whether every bar that is lit in `text` is also lit in `other`, as when a poor fit misses some bars."""
    pairs = zip(text, other, strict=False)
    return len(text) == len(other) and all(set(SEGMENTS[a]) <= set(SEGMENTS[b]) for a, b in pairs)


def _digits(levels: Floats) -> tuple[str, float]:
    """Return the counter's text and how far its lit bars outshine the rest, or ("", 0) if it is unreadable.

    `levels` holds the brightness at each digit's `_PLACES`.
    """
    bars = np.sort(levels[:, :7], axis=None)
    full = bars[-5]  # no number has fewer lit
    # Unlit bars may glow faintly, so the line is drawn in the widest gap between levels.
    upper = np.concatenate([[0.3 * full], bars[bars > 0.3 * full].clip(max=full)])
    lit = levels > upper[np.diff(upper).argmax()] if full > 0 else levels < 0
    text = "".join(_DIGITS.get("".join(compress("abcdefg", row)), "?") for row in lit)
    if "?" in text or lit[:, 7:].any():
        return "", 0
    return text, float((levels[lit].min() - levels[~lit].max()) / full)
