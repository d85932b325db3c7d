"""The mine counter of classic skins: three red seven-segment digits, above the board on the left."""

import numpy as np
from PIL import Image

from mstool.vision.lattice import Floats, Lattice, Mask

SEGMENTS = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g",
}  # fmt: skip
"""The lit bars of each digit: clockwise from the top, and then the middle one."""

_DIGITS = {bars: digit for digit, bars in SEGMENTS.items()} | {"abcf": "7", "cdefg": "6", "abcfg": "9"}
_PLACES = {
    "a": (0.5, 0.06), "b": (0.88, 0.28), "c": (0.88, 0.72), "d": (0.5, 0.94),
    "e": (0.12, 0.72), "f": (0.12, 0.28), "g": (0.5, 0.5),
}  # fmt: skip
"""The middle of each bar, as shares of a digit's width and height."""

_SIDE = 32
"""The pixels to a cell at which the counter is read."""


def read_counter(image: Image.Image, lattice: Lattice) -> int | None:
    """The mines left, or None unless every bar is clearly lit or clearly dark."""
    x, y = lattice.x, lattice.y
    box = max(0, x.at(-0.5)), max(0, y.at(-4.5)), min(image.width, x.end), y.at(-0.2)
    size = round((box[2] - box[0]) * _SIDE / x.pitch), round((box[3] - box[1]) * _SIDE / y.pitch)
    if min(size) < _SIDE:
        return None
    red, green, blue = np.moveaxis(
        np.asarray(image.resize(size, Image.Resampling.BICUBIC, box), np.float32), 2, 0
    )
    is_red = (red > 110) & (np.maximum(green, blue) < 0.5 * red)
    # The timer is on the right, so a display that starts past the first cells is not the counter.
    for top, bottom in reversed(_runs(is_red[:, : 4 * _SIDE].any(axis=1), 5)):
        left, right = _runs(is_red[top:bottom].any(axis=0), (bottom - top) * 0.55)[0]
        if bottom - top > 0.6 * _SIDE and left < 2 * _SIDE and top > 0:
            # JPEG blurs hue much more than lightness, so the bars are told by lightness.
            light = 0.3 * red + 0.59 * green + 0.11 * blue
            return _number(light[top:bottom, left:right], is_red[top:bottom, left:right])
    return None


def _runs(marked: Mask, gap: float) -> list[tuple[int, int]]:
    """The starts and stops of the marked stretches, joined across any gap up to this long."""
    places = np.flatnonzero(marked)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]


def _number(light: Floats, is_red: Mask) -> int | None:
    """The digits fill the array, which a 1 in the first place would not: so each layout is tried."""
    height, width = light.shape
    light = light / np.percentile(light[is_red], 75)
    readings: dict[str, float] = {}
    for digit_width in np.linspace(0.42, 0.62, 9) * height:
        for step in np.linspace(1.08, 1.4, 17) * digit_width:
            lefts = width - digit_width - step * np.arange(2, -1, -1)
            if min(abs(lefts[0]), abs(lefts[0] + 0.75 * digit_width)) > 0.06 * height:
                continue
            digits = [_digit(light, left, digit_width) for left in lefts]
            text, clarity = "".join(digit for digit, _ in digits), min(clear for _, clear in digits)
            if len(text) == 3 and "-" not in text[1:] and (text[0] == "1") == (lefts[0] < -0.1 * height):
                readings[text] = max(clarity, readings.get(text, 0))
    clear = [text for text, clarity in readings.items() if clarity > 0.2]
    return int(clear[0]) if len(clear) == 1 else None


def _digit(light: Floats, left: float, width: float) -> tuple[str, float]:
    """The digit, or "", and how far its dimmest lit bar outshines all that should be dark."""

    def level(across: float, down: float) -> float:
        x, y = int(left + across * width), int(down * len(light))
        return float(light[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2].mean()) if x >= 0 else 0

    levels = {bar: level(*place) for bar, place in _PLACES.items()}
    lit = "".join(bar for bar in levels if levels[bar] > 0.68)
    dark = [level(0.5, 0.28), level(0.5, 0.72), *(levels[bar] for bar in levels if bar not in lit)]
    return _DIGITS.get(lit, ""), min((levels[bar] for bar in lit), default=0) - max(dark)
