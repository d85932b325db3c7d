"""Random colours, and fills of them."""

from random import Random

import numpy as np
from PIL import Image

Colour = tuple[int, int, int]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def any_colour(rng: Random) -> Colour:
    """A grey, a tinted grey or a full colour, with more near black and white than chance would give."""
    level = rng.choice([rng.randrange(256), rng.randrange(180, 256), rng.randrange(15, 80)])
    full = (rng.randrange(256), rng.randrange(256), rng.randrange(256))
    return mixed((level, level, level), full, rng.choice([0, 0, 0.1, 0.3, 0.7, 1, 1]))


def standing_out(rng: Random, ground: Colour, least: int = 70) -> Colour:
    while distance(colour := any_colour(rng), ground) < least:
        pass
    return colour


def distance(one: Colour, other: Colour) -> float:
    """Mostly the difference in lightness, since JPEG blurs hue."""
    red, green, blue = (a - b for a, b in zip(one, other, strict=True))
    return abs(0.3 * red + 0.59 * green + 0.11 * blue) + 0.25 * max(abs(red), abs(green), abs(blue))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def shaded(colour: Colour, amount: float) -> Colour:
    """Towards white at 1, and black at -1."""
    return mixed(colour, WHITE if amount > 0 else BLACK, abs(amount))


def blotches(rng: Random, size: tuple[int, int], base: Colour, strength: float, grain: int) -> Image.Image:
    """A smooth random fill, with `grain` blotches along each side."""
    noise = np.random.default_rng(rng.getrandbits(32)).normal(size=(grain, grain, 4))
    pixels = np.array(base) + strength * (noise[..., :1] + 0.3 * noise[..., 1:])
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
