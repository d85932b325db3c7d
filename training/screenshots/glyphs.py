"""What a cell may show: digits, dots, flags and mines, each in endless designs."""

import math
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from training.screenshots.colours import (
    BLACK,
    WHITE,
    Colour,
    any_colour,
    blotches,
    distance,
    shaded,
    standing_out,
)

SIDE = 64
"""Glyphs are drawn about this large, and then shrunk."""

# Blocky digits, as strokes through the points xy of a 9 x 9 lattice. Each has a few designs.
_STROKES = {
    "0": ["10 70 81 87 78 18 07 01 10"],
    "1": ["13 40 48,08 88", "22 40 48,18 78", "21 40 48", "40 48", "20 40 48,18 78", "22 40 48,22 42,08 88"],
    "2": ["02 01 10 70 81 83 06 08 88", "01 10 70 81 83 74 14 05 08 88", "00 80 84 04 08 88"],
    "3": ["00 70 81 83 74 34,74 85 87 78 08", "01 10 70 81 83 74 34,74 85 87 78 18 07", "00 80 88 08,24 84"],
    "4": ["20 04 84,60 68", "00 04 84,70 78", "68 60 05 06 86", "20 05 85,70 78"],
    "5": ["80 00 04 74 85 87 78 08", "80 00 03 73 84 87 78 18 07", "80 00 04 84 88 08"],
    "6": ["70 10 01 07 18 78 87 85 74 04", "60 30 03 07 18 78 87 85 74 04", "80 00 08 88 84 04"],
    "7": ["00 80 82 48", "01 00 80 82 45 48", "00 80 83 58"],
    "8": ["10 70 81 83 74 14 03 01 10,14 05 07 18 78 87 85 74", "00 80 88 08 00,04 84"],
    "9": ["18 78 87 81 70 10 01 03 14 84", "08 88 80 00 04 84"],
    "?": ["02 01 10 70 81 83 44 45,48 48"],
}
_FONT_FOLDERS = "dejavu liberation roboto open-sans cantarell freefont urw-base35"
_NO_TEXT = ("Math", "D050", "Symbol", "Z003", "Hairline", "Thin")

Typeface = Path | int | None
"""A font file, the seed of a blocky design, or Pillow's own font."""


@cache
def installed_fonts() -> tuple[Path, ...]:
    """Training draws with these too. Tests do not, so that they see the same pictures on any machine."""
    files = (
        path
        for folder in _FONT_FOLDERS.split()
        for path in sorted(Path("/usr/share/fonts").glob(f"*/{folder}/**/*.[ot]tf"))
    )
    return tuple(path for path in files if not any(word in path.name for word in _NO_TEXT))


def any_typeface(rng: Random, fonts: tuple[Path, ...]) -> Typeface:
    if rng.random() < 0.22:
        return rng.randrange(400)
    if not fonts:
        return None
    upright = (font for font in rng.choices(fonts, k=3) if not re.search("Italic|Oblique", font.name))
    return next(upright, rng.choice(fonts))


@cache
def letter_mask(text: str, typeface: Typeface, boldness: int = 0) -> Image.Image:
    """White on black, and cropped to the ink."""
    mask = Image.new("L", (SIDE * (len(text) + 1), SIDE * 2))
    draw = ImageDraw.Draw(mask)
    if isinstance(typeface, int) and text in _STROKES:
        rng = Random(f"{typeface} {text}")
        half, width = Random(typeface).uniform(3, 8), Random(-typeface - 1).uniform(3.2, 5.5)
        for stroke in rng.choice(_STROKES[text]).split(","):
            points = [(20 + int(x) * width, 20 + int(y) * 5) for x, y in stroke.split()]
            for (x0, y0), (x1, y1) in pairwise(points):
                for step in range(13):
                    x, y = x0 + (x1 - x0) * step / 12, y0 + (y1 - y0) * step / 12
                    draw.rectangle((x - half, y - min(half, 5), x + half, y + min(half, 5)), 255)
    else:
        font = (
            ImageFont.truetype(typeface, SIDE) if isinstance(typeface, Path) else ImageFont.load_default(SIDE)
        )
        draw.text((16, 8), text, 255, font, stroke_width=boldness)
    return mask.crop(mask.getbbox())


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    glyph = Image.new("RGBA", mask.size, colour)
    glyph.putalpha(mask)
    return glyph


def with_edge(glyph: Image.Image, colour: Colour, shift: int) -> Image.Image:
    """With an outline, or with a shadow if that is shifted."""
    glyph = ImageOps.expand(glyph, 4)
    mask = glyph.getchannel("A").filter(ImageFilter.BoxBlur(2))
    under = Image.new("RGBA", glyph.size)
    under.paste(inked(mask if shift else mask.point(lambda v: min(255, v * 5)), colour), (shift, shift))
    return Image.alpha_composite(under, glyph)


def _lit_unevenly(rng: Random, glyph: Image.Image) -> Image.Image:
    light = blotches(rng, glyph.size, (128, 128, 128), rng.uniform(15, 45), rng.randint(2, 6))
    lit = ImageChops.add(glyph.convert("RGB"), light, offset=-128)
    lit.putalpha(glyph.getchannel("A"))
    return lit


def flag(rng: Random, ground: Colour) -> Image.Image:
    glyph = Image.new("RGBA", (2 * SIDE, 2 * SIDE))
    draw, between = ImageDraw.Draw(glyph), rng.uniform
    red = (rng.randrange(190, 256), rng.randrange(80), rng.randrange(60))
    cloth = red if rng.random() < 0.55 and distance(red, ground) > 40 else standing_out(rng, ground, 45)
    pole = rng.choice([cloth, cloth, BLACK, BLACK, WHITE, standing_out(rng, ground)])
    x, top, foot, half = 64, 30, 94, between(1.5, 5)
    reach, drop, kind = between(20, 52), between(17, 44), rng.random()
    if kind < 0.55:
        outline = [
            (x, top),
            (x + reach, top + drop * rng.choice([0.5, 0.5, between(0.2, 1)])),
            (x, top + drop),
        ]
    elif kind < 0.63:  # folded, as icon fonts draw it
        fold, step = x + reach / 2, between(3, 8)
        outline = [(x, top), (fold + 3, top), (fold + 5, top + step), (x + reach, top + step)]
        outline += [(x + reach, top + drop + step), (fold, top + drop + step), (fold - 2, top + drop)]
        outline += [(x, top + drop)]
    else:
        wave, phase, taper = between(0, 6), between(0, 6.3), rng.choice([0, 0, between(0, 0.5)])
        rim = [(t / 8, wave * math.sin(phase + t * 0.75)) for t in range(9)]
        outline = [(x + reach * t, top + lift + drop * taper * t) for t, lift in rim]
        outline += [(x + reach * 0.7, top + drop / 2)] if kind > 0.88 else []
        outline += [(x + reach * t, top + drop + lift - drop * taper * t) for t, lift in reversed(rim)]
    draw.rectangle((x - half, top + rng.choice([0, -3, drop / 2]), x + half, foot), pole)
    if rng.random() < 0.07:
        draw.line([*outline, outline[0]], cloth, round(2 * half))
    else:
        draw.polygon([(a - rng.choice([0, half]) * (a == x), b) for a, b in outline], cloth)
    base, wide, high = rng.random(), between(8, 30), between(5, 15)
    stand = rng.choice([pole, pole, pole, any_colour(rng)])
    if base < 0.25:
        draw.rectangle((x - wide, foot - high / 2, x + wide, foot + 2), stand)
        draw.rectangle((x - wide / 2, foot - high, x + wide / 2, foot), stand)
    elif base < 0.42:
        draw.polygon([(x - wide, foot + 2), (x, foot - high), (x + wide, foot + 2)], stand)
    elif base < 0.62:
        draw.rounded_rectangle((x - wide * 0.7, foot - high, x + wide * 0.7, foot + 2), between(0, 7), stand)
    elif base < 0.7:  # a block, seen from above
        draw.rectangle((x - wide * 0.6, foot - high, x + wide * 0.6, foot + 6), any_colour(rng), pole, 3)
    if rng.random() < 0.25:
        glyph = glyph.rotate(between(-22, 22))
    if rng.random() < 0.5:
        glyph = ImageOps.mirror(glyph)
    glyph = glyph.crop(glyph.getbbox())
    if rng.random() < 0.25:
        glyph = _lit_unevenly(rng, glyph)
    return (
        with_edge(glyph, rng.choice([BLACK, BLACK, WHITE]), rng.choice([0, 2]))
        if rng.random() < 0.25
        else glyph
    )


def mine(rng: Random, ground: Colour) -> Image.Image:
    glyph = Image.new("RGBA", (SIDE, SIDE))
    draw, between = ImageDraw.Draw(glyph), rng.uniform
    dark = shaded(rng.choice([ground, (70, 70, 70)]), -between(0.3, 1))
    body = dark if rng.random() < 0.6 and distance(dark, ground) > 40 else standing_out(rng, ground)
    spikes, radius, width = rng.choice([0, 0, 4, 6, 8, 8, 8, 8, 12]), between(16, 26), rng.randint(3, 11)
    turn = rng.choice([0, 0, between(0, 1)])
    for spike in range(spikes):
        angle, length = turn + math.tau * spike / spikes, 31 - spike % 2 * (width < 7) * 4
        draw.line((32, 32, 32 + length * math.cos(angle), 32 + length * math.sin(angle)), body, width)
    draw.ellipse((32 - radius, 32 - radius, 32 + radius, 32 + radius), body)
    if not spikes and rng.random() < 0.4:
        draw.line((32, 32, 52, 8, 60, 10), body, 5)
    if rng.random() < 0.6:
        at, size = rng.choice([25, 25, 32]), between(3, 10)
        draw.ellipse((at - size, at - size, at + size, at + size), shaded(body, between(0.3, 1)))
    return glyph.crop(glyph.getbbox())


def emblem(rng: Random, ground: Colour) -> Image.Image:
    """A small picture in several colours, which a playful skin has in place of a flag."""
    glyph = Image.new("RGBA", (SIDE, SIDE))
    draw, between = ImageDraw.Draw(glyph), rng.uniform
    for y in range(12, 56, rng.randint(10, 20)):
        x, wide, high = between(26, 38), between(7, 22), between(9, 16)
        if rng.random() < 0.5:
            draw.ellipse((x - wide, y - high, x + wide, y + high), standing_out(rng, ground, 50))
        else:
            tip = rng.choice([-high, high]) * 1.3
            draw.polygon(
                [(x - wide, y - tip), (x + wide, y - tip), (x, y + tip)], standing_out(rng, ground, 50)
            )
    return _lit_unevenly(rng, glyph.crop(glyph.getbbox()))


def wrong_flag(rng: Random, ground: Colour) -> Image.Image:
    """A mine or a flag, crossed out, as a lost game shows a flag that was wrong."""
    glyph = rng.choice([mine, mine, flag])(rng, ground).resize((SIDE, SIDE))
    glyph.alpha_composite(cross(rng, rng.choice([(255, 0, 0), (255, 0, 0), standing_out(rng, ground)])))
    return glyph


def dots_mask(count: int, design: int) -> Image.Image:
    """A clue as so many dots: as on a die, or in a ring."""
    rng, mask = Random(design), Image.new("L", (SIDE, SIDE))
    radius, is_ring, is_mirrored = rng.uniform(5.5, 8.5), rng.random() < 0.3, rng.random() < 0.5
    if is_ring and count > 1:
        angles = [math.tau * (step / count + is_mirrored / 4) for step in range(count)]
        places = [(math.sin(angle), -math.cos(angle)) for angle in angles]
    else:
        pairs = [(1.0, 1.0), (1, -1), (1, 0), (0, 1)][: count // 2]
        places = [*pairs, *((-x, -y) for x, y in pairs), *[(0, 0)] * (count % 2)]
    for x, y in places:
        ImageDraw.Draw(mask).circle((32 + 22 * (-x if is_mirrored else x), 32 + 22 * y), radius, 255)
    return mask


def cross(rng: Random, colour: Colour) -> Image.Image:
    glyph, width = Image.new("RGBA", (SIDE, SIDE)), rng.randint(5, 12)
    ImageDraw.Draw(glyph).line((4, 4, 60, 60, 32, 32, 60, 4, 4, 60), colour, width)
    return glyph


def stray(rng: Random, ground: Colour, typeface: Typeface) -> Image.Image:
    """Something that no cell shows: a letter, a word or an icon."""
    colour, kind = standing_out(rng, ground), rng.random()
    if kind < 0.7:
        text = rng.choice(
            [rng.choice("ACEHKMNRUVWXYacekmnuvwx#%@+=<>"), str(rng.randrange(10, 99)), "me", "an"]
        )
        return inked(letter_mask(text, typeface), colour)
    glyph = Image.new("RGBA", (SIDE, SIDE))
    for _ in range(rng.randint(2, 4)):
        points = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(rng.randint(3, 5))]
        ImageDraw.Draw(glyph).line(points, rng.choice([colour, any_colour(rng)]), rng.randint(7, 14))
    return glyph
