"""What may lie over a board: the mouse pointer, pen marks, highlights, labels and floating buttons."""

import math
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from training.screenshots.colours import BLACK, WHITE, Colour, any_colour, standing_out
from training.screenshots.glyphs import inked, letter_mask, with_edge

Outline = list[tuple[float, float]]

_SIDE = 72
"""Obstacles are drawn this large, and then shrunk."""

_HAND = [
    (20, 6), (23, 2), (27, 2), (30, 6), (30, 22), (38, 21), (40, 25), (47, 25), (49, 29), (55, 29), (58, 34),
    (58, 50), (52, 67), (24, 67), (17, 55), (5, 38), (6, 32), (12, 32), (20, 41),
]  # fmt: skip
_PENS = [(230, 20, 20), (20, 60, 220), (20, 160, 50), (250, 220, 0), BLACK, WHITE, (90, 90, 90)]


def obstruct(rng: Random, image: Image.Image, pitch: int, count: int) -> Image.Image:
    """Draw so many obstacles anywhere on the image. The result is a mask of what they hide."""
    hidden = Image.new("L", image.size)
    for _ in range(count):
        x, y = rng.randrange(image.width), rng.randrange(image.height)
        kind = rng.choices([pointer, _pen_mark, _pen_stroke, _button, _label], [8, 6, 2, 1, 1])[0]
        obstacle = kind(rng, pitch)
        if kind is _pen_mark or (kind is pointer and rng.random() < 0.4):  # these are aimed at a cell
            x, y = (round((at // pitch + rng.gauss(0.5, 0.1)) * pitch) for at in (x, y))
        elif kind is _label:
            x, y = (at // pitch * pitch + obstacle.width // 2 for at in (x, y))
        corner = x - obstacle.width // 2, y - obstacle.height // 2
        if kind is pointer and rng.random() < 0.3:
            _highlight(rng, image, (x, y), pitch)
        image.paste(obstacle, corner, obstacle)
        hidden.paste(255, corner, obstacle.getchannel("A"))
    return hidden


def pointer(rng: Random, pitch: int) -> Image.Image:
    """An arrow, a hand or crosshairs, in RGBA, at a size that it might have beside such cells."""
    drawing = Image.new("RGBA", (_SIDE, _SIDE))
    draw, kind, width = ImageDraw.Draw(drawing), rng.random(), rng.randint(2, 5)
    fill, rim = rng.choices([(WHITE, BLACK), (BLACK, WHITE), (any_colour(rng), BLACK)], [6, 3, 1])[0]
    if kind < 0.95:
        outline = _arrow(rng) if kind < 0.72 else [(float(x), float(y)) for x, y in _HAND]
        draw.polygon(outline, fill)
        draw.line([*outline, *outline[:2]], rim, width, "curve")
        for x in (30, 39, 48) if kind >= 0.72 else ():
            draw.line((x, 24, x, 36) if width % 2 else (x - 2, 42, x - 2, 56), rim, width - 1)
    else:
        for colour, pen in (fill, width + 5), (rim, width):
            draw.line((36, 4, 36, 68, 36, 36, 4, 36, 68, 36), colour, pen)
    if rng.random() < 0.3:
        drawing = with_edge(drawing, (60, 60, 60), 3)
    drawing = drawing.crop(drawing.getbbox())
    height = max(8, pitch * rng.choice([rng.uniform(0.35, 0.9), rng.uniform(0.6, 1.7)]))
    return _shrunk(drawing, height / drawing.height)


def _arrow(rng: Random) -> Outline:
    reach, length, tail = rng.uniform(34, 44), rng.uniform(48, 58), rng.choice([0, 1, 1, 1, 1, 1])
    notch = length * rng.uniform(0.72, 0.8)
    stem = [(25, notch + 22), (35, notch + 18), (26, reach + 5)] if tail else []
    return [(4, 4), (4, length), (16, notch + 2), *stem, (4 + reach, reach + 5)]


def _highlight(rng: Random, image: Image.Image, at: tuple[int, int], pitch: int) -> None:
    """The cell under the pointer changes colour, or a screen recorder draws a halo."""
    draw, (x, y) = ImageDraw.Draw(image, "RGBA"), at
    if rng.random() < 0.75:
        left, top = x // pitch * pitch, y // pitch * pitch
        tint = (*rng.choice([WHITE, BLACK, any_colour(rng)]), rng.randint(25, 110))
        draw.rectangle((left + 1, top + 1, left + pitch - 2, top + pitch - 2), tint)
    else:
        draw.circle((x - pitch / 4, y - pitch / 3), pitch * rng.uniform(0.6, 1.3), (255, 240, 0, 90))


def _pen_mark(rng: Random, pitch: int) -> Image.Image:
    """A cross, a tick, a ring or a scribble, about as large as a cell."""
    turn, sweep = rng.uniform(0, math.tau), rng.uniform(0.9, 1.15) * math.tau
    angles = [turn + sweep * step / 14 for step in range(15)]
    ring = [(36 + 29 * math.cos(angle), 36 + 29 * math.sin(angle)) for angle in angles]
    scribble = [(rng.uniform(6, 66), rng.uniform(6, 66)) for _ in range(rng.randint(4, 7))]
    cross: list[Outline] = [[(10, 10), (36, 36), (62, 62)], [(62, 10), (36, 36), (10, 62)]]
    tick: list[Outline] = [[(8, 38), (27, 60), (64, 10)]]
    strokes = rng.choices([cross, tick, [ring], [scribble]], [5, 3, 2, 1])[0]
    cells = rng.uniform(1, 1.6) if strokes == [ring] else rng.uniform(0.45, 1.1)
    return _penned(rng, strokes, pitch * cells, 1.5 if strokes == [ring] else rng.uniform(1, 6))


def _pen_stroke(rng: Random, pitch: int) -> Image.Image:
    """A line, an arrow or a frame, across several cells."""
    line: list[Outline] = [[(4, rng.uniform(4, 68)), (36, 36), (68, rng.uniform(4, 68))]]
    arrow: list[Outline] = [[(6, 6), (62, 62)], [(46, 60), (62, 62), (60, 46)]]
    frame: list[Outline] = [[(6, 14), (66, 14), (66, 58), (6, 58), (6, 14)]]
    stroke = _penned(rng, rng.choice([line, arrow, frame]), pitch * rng.uniform(2, 4), rng.uniform(0, 2), 0.4)
    return stroke.rotate(90 * rng.randrange(4))


def _penned(rng: Random, strokes: list[Outline], side: float, shake: float, weight: float = 1) -> Image.Image:
    mask, width = Image.new("L", (_SIDE, _SIDE)), max(1, round(weight * rng.uniform(3, 10)))
    for stroke in strokes:
        points = [(x + rng.gauss(0, shake), y + rng.gauss(0, shake)) for x, y in stroke]
        ImageDraw.Draw(mask).line(points, rng.choice([255, 255, 255, 150]), width, "curve")
    return _shrunk(inked(mask, rng.choice([*_PENS, any_colour(rng)])), side / _SIDE)


def _button(rng: Random, pitch: int) -> Image.Image:
    """A phone's round button, with an icon and a shadow."""
    face, shadow = any_colour(rng), Image.new("L", (_SIDE, _SIDE))
    box, radius = (6, 5, 65, 64), rng.choice([30, 30, 14])
    ImageDraw.Draw(shadow).rounded_rectangle((6, 8, 65, 67), radius, rng.choice([0, 120]))
    drawing = inked(shadow.filter(ImageFilter.BoxBlur(3)), BLACK)
    ImageDraw.Draw(drawing).rounded_rectangle(box, radius, face)
    icon = [(rng.uniform(23, 49), rng.uniform(22, 48)) for _ in range(rng.randint(3, 6))]
    ImageDraw.Draw(drawing).polygon(icon, standing_out(rng, face))
    return _shrunk(drawing, pitch * rng.uniform(1.2, 2.8) / _SIDE)


def _label(rng: Random, pitch: int) -> Image.Image:
    """A letter in a cell's corner, as a proof names the cell."""
    ground: Colour = rng.choice([WHITE, WHITE, any_colour(rng)])
    drawing, letter = Image.new("RGBA", (_SIDE, _SIDE), ground), letter_mask(rng.choice("ABCDwxyz"), None, 1)
    drawing.paste(standing_out(rng, ground), (12, 12), letter)
    return _shrunk(drawing, pitch * rng.uniform(0.3, 0.45) / _SIDE)


def _shrunk(drawing: Image.Image, factor: float) -> Image.Image:
    size = max(2, round(drawing.width * factor)), max(2, round(drawing.height * factor))
    return drawing.resize(size, Image.Resampling.HAMMING)
