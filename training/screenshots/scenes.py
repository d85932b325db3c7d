"""Whole screenshots: a game in its frame, among clutter, perhaps cropped, rescaled and compressed."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from mstool.vision.counter import SEGMENTS
from training.screenshots.colours import BLACK, Colour, any_colour, blotches, shaded, standing_out
from training.screenshots.skins import HIT_MINE, ZERO, Skin

Bounds = tuple[int, int, int, int]

_WORDS = (
    "Game Help File New Mines Time Score Expert Options 10 99 00:42 1 2 3 16/40 Marked: Play Level Settings"
)


@dataclass(frozen=True)
class Scene:
    image: Image.Image
    origin: tuple[int, int]
    """The first cell's corner, which may lie outside the image."""
    shown: Bounds
    """The part of the image in which the game is not cropped or covered."""


@dataclass(frozen=True)
class Screenshot:
    image: Image.Image
    grid: list[str]
    mines: int


def desktop(rng: Random) -> Screenshot:
    """An expert game in any skin, somewhere on a full HD screen."""
    (grid, mines), pitch = random_grid(rng, 16, 30), rng.randint(20, 40)
    window = draw_scene(rng, Skin(rng.getrandbits(40)), grid, pitch, (2 * pitch, 5 * pitch) * 2, mines)
    return Screenshot(pasted(rng, window, (1920, 1080), pitch).image, grid, mines)


def random_grid(
    rng: Random, rows: int, cols: int, lost: bool = False, opens_corners: bool = True
) -> tuple[list[str], int]:
    """A game in progress, or a lost one, and its mine total. In a few games no zero `opens_corners`."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    mines = set(rng.sample(cells, max(2, round(len(cells) * rng.uniform(0.1, 0.24)))))
    shown: dict[tuple[int, int], str] = {}

    def around(row: int, col: int) -> list[tuple[int, int]]:
        near = ((row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1))
        return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]

    flagging, wanted = rng.choice([0, 0.5, 1]), len(cells) * rng.uniform(0.03, 0.75)
    frontier = [rng.choice([cell for cell in cells if cell not in mines])]
    while frontier and len(shown) < wanted:
        pending = [frontier.pop(rng.randrange(len(frontier))) if rng.random() < 0.97 else rng.choice(cells)]
        for cell in pending:
            if cell in mines:
                shown.setdefault(cell, "F" if rng.random() < flagging else "?")
            elif cell not in shown:
                near = around(*cell)
                shown[cell] = str(len(mines.intersection(near)))
                near = [(r, c) for r, c in near if opens_corners or r == cell[0] or c == cell[1]]
                (pending if shown[cell] == "0" else frontier).extend(near)
    if lost:
        unflagged = sorted(cell for cell in mines if shown.get(cell) != "F")
        shown |= dict.fromkeys(unflagged, "*") | dict.fromkeys(unflagged[:1], HIT_MINE)
    return ["".join(shown.get((row, col), "?") for col in range(cols)) for row in range(rows)], len(mines)


def random_puzzle(rng: Random, rows: int, cols: int) -> tuple[list[str], int]:
    """Scattered clues, as on paper, and the mine total. It may have many solutions."""
    density, given = rng.uniform(0.15, 0.35), rng.uniform(0.25, 0.7)
    mines = {(row, col) for row in range(rows) for col in range(cols) if rng.random() < density}

    def symbol(row: int, col: int) -> str:
        if (row, col) in mines or rng.random() > given:
            return "?"
        clue = sum((row + down, col + across) in mines for down in (-1, 0, 1) for across in (-1, 0, 1))
        return str(clue or ZERO)

    return ["".join(symbol(row, col) for col in range(cols)) for row in range(rows)], len(mines)


def draw_scene(
    rng: Random, skin: Skin, grid: Sequence[str], pitch: int, margins: Bounds, mines: int
) -> Scene:
    """`margins` are the pixels left of, above, right of and below the cells.

    A skin that `has_counter` gets the classic frame, whose red digits count the mines left.
    """
    board = skin.board(grid, pitch)
    left, top = margins[:2]
    image = clutter(rng, (left + board.width + margins[2], top + board.height + margins[3]), pitch)
    cells = (left, top, left + board.width - 1, top + board.height - 1)
    if skin.has_counter:
        _classic_frame(rng, image, skin, cells, pitch, mines - "".join(grid).count("F"))
    else:
        _plain_frame(rng, image, skin, cells, pitch)
    image.paste(board, (left, top))
    return Scene(image, (left, top), (0, 0, *image.size))


def cropped(scene: Scene, box: Bounds) -> Scene:
    image = scene.image.crop(box)
    return Scene(image, (scene.origin[0] - box[0], scene.origin[1] - box[1]), (0, 0, *image.size))


def pasted(rng: Random, scene: Scene, size: tuple[int, int], pitch: int) -> Scene:
    """Somewhere on a cluttered desktop."""
    desktop, (width, height) = clutter(rng, size, pitch), scene.image.size
    x, y = rng.randint(0, size[0] - width), rng.randint(0, size[1] - height)
    desktop.paste(scene.image, (x, y))
    return Scene(desktop, (scene.origin[0] + x, scene.origin[1] + y), (x, y, x + width, y + height))


def as_png(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def as_jpeg(image: Image.Image, quality: int) -> Image.Image:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")


def photographed(rng: Random, image: Image.Image, blur: float) -> Image.Image:
    """Out of focus by `blur` pixels, unevenly lit, and grainy."""
    light = blotches(rng, image.size, (rng.randint(190, 240),) * 3, rng.uniform(5, 20), rng.randint(2, 4))
    lit = ImageChops.multiply(image.filter(ImageFilter.GaussianBlur(blur)), light)
    grain = blotches(rng, image.size, (128, 128, 128), rng.uniform(0, 6), min(image.width // 2, 400))
    return ImageChops.add(lit, grain, offset=rng.randint(-128, -105))


def clutter(rng: Random, size: tuple[int, int], pitch: int) -> Image.Image:
    """A wallpaper under panels, text, rules and rows of buttons, at about the scale of `pitch`."""
    image = blotches(rng, size, any_colour(rng), rng.choice([0, 0, 15, 50]), rng.choice([2, 5, 30]))
    draw = ImageDraw.Draw(image)
    for _ in range(rng.randint(1, 4 + size[0] * size[1] // (25 * pitch**2))):
        x, y = rng.randint(-3 * pitch, size[0]), rng.randint(-3 * pitch, size[1])
        width, height, kind = rng.randint(pitch, 14 * pitch), rng.randint(pitch, 10 * pitch), rng.random()
        colour = any_colour(rng)
        if kind < 0.6:
            draw.rectangle((x, y, x + width, y + height), colour, any_colour(rng), rng.randint(0, 2))
        if kind < 0.3:
            step, ink = round(pitch * rng.uniform(0.6, 1.5)), standing_out(rng, colour)
            for line in range(y, y + height - step, step):
                _write(rng, image, (x + 4, line), step * 0.7, ink, max(1, width // (3 * step)))
                if kind < 0.08:
                    draw.line((x, line, x + width, line), ink)
        elif kind > 0.75:
            _buttons(rng, image, (x, y), pitch)
    return image


@cache
def _word(text: str, size: int) -> Image.Image:
    font = ImageFont.load_default(size)
    mask = Image.new("L", (round(font.getlength(text)) + size // 3, size * 4 // 3))
    ImageDraw.Draw(mask).text((0, 0), text, 255, font)
    return mask


def _write(
    rng: Random, image: Image.Image, at: tuple[int, int], size: float, ink: Colour, words: int
) -> None:
    x, y = at
    for text in rng.choices(_WORDS.split(), k=words):
        image.paste(ink, (x, y), mask := _word(text, max(6, round(size))))
        x += mask.width


def _buttons(rng: Random, image: Image.Image, at: tuple[int, int], pitch: int) -> None:
    side, face = round(pitch * rng.uniform(0.7, 2)), any_colour(rng)
    step, radius, rim = round(side * rng.uniform(1.1, 1.8)), rng.uniform(0, side / 2 - 1), any_colour(rng)
    for x in range(at[0], at[0] + step * rng.randint(1, 5), step):
        ImageDraw.Draw(image).rounded_rectangle((x, at[1], x + side, at[1] + side), radius, face, rim)
        _write(
            rng,
            image,
            (x + side // 4, at[1] + side // 5),
            side / 2,
            standing_out(rng, face),
            rng.randint(0, 1),
        )


def _grown(box: Bounds, by: int, above: int = 0, below: int = 0) -> Bounds:
    return box[0] - by, box[1] - by - above, box[2] + by, box[3] + by + below


def _sunken(image: Image.Image, box: Bounds, depth: int, ground: Colour, fill: Colour) -> None:
    draw, (left, top, right, bottom) = ImageDraw.Draw(image), _grown(box, depth)
    draw.rectangle((left, top, right, bottom), shaded(ground, 0.9 if sum(ground) > 400 else 0.2))
    draw.polygon(
        [(left, top), (right, top), box[2:0:-1], (box[0], box[3]), (left, bottom)], shaded(ground, -0.35)
    )
    draw.rectangle(box, fill)


def _classic_frame(
    rng: Random, image: Image.Image, skin: Skin, cells: Bounds, pitch: int, counter: int
) -> None:
    ground, depth = skin.hidden, max(1, round(pitch * rng.uniform(0.1, 0.22)))
    rim, header = round(pitch * rng.uniform(0.45, 0.9)), round(pitch * rng.uniform(1.9, 2.3))
    window = _grown(cells, rim, header + rim, rng.choice([0, 0, 0, 2 * pitch]))
    _sunken(image, window, rng.randint(0, depth), ground, ground)
    _sunken(image, cells, depth, ground, ground)
    top = cells[1] - rim - header
    _sunken(
        image, (cells[0], top, cells[2], top + header), depth, ground, rng.choice([ground, any_colour(rng)])
    )
    height = round(pitch * rng.uniform(1.3, 1.6))
    y, inset, style = top + (header - height) // 2, round(pitch * 0.3), rng.getrandbits(32)
    image.paste(_red_digits(Random(style), counter, height), (cells[0] + inset, y))
    if cells[2] - cells[0] > 6.5 * pitch:
        timer, middle = (
            _red_digits(Random(style), rng.randrange(999), height),
            (cells[0] + cells[2] - height) // 2,
        )
        image.paste(timer, (cells[2] - inset - timer.width, y))
        _sunken(image, (middle, y, middle + height, y + height), 2, ground, ground)
        ImageDraw.Draw(image).ellipse(
            (middle + 3, y + 3, middle + height - 3, y + height - 3), "yellow", BLACK
        )


def _red_digits(rng: Random, value: int, height: int) -> Image.Image:
    display = Image.new("RGB", (3 * 52 + 8, 92))
    draw, half, unlit = ImageDraw.Draw(display), rng.uniform(4, 6), (rng.choice([0, 50, 90]), 0, 0)
    bars = {"a": (0, 0, 1, 0), "b": (1, 0, 1, 1), "c": (1, 1, 1, 2), "d": (0, 2, 1, 2)}
    bars |= {"e": (0, 1, 0, 2), "f": (0, 0, 0, 1), "g": (0, 1, 1, 1)}
    for place, digit in enumerate(f"{value:03}"):
        for name, (x0, y0, x1, y1) in bars.items():
            across, down = x1 - x0, y1 - y0
            x, y, length = 14 + place * 52 + x0 * 32, 10 + y0 * 36, 32 * across + 36 * down
            shape = [(1, 0), (half + 1, half), (length - half - 1, half), (length - 1, 0)]
            shape += [(along, -aside) for along, aside in shape[2:0:-1]]
            points = [
                (x + along * across + aside * down, y + along * down + aside * across)
                for along, aside in shape
            ]
            draw.polygon(points, (255, 0, 0) if name in SEGMENTS[digit] else unlit)
    return display.resize((round(height * display.width / display.height), height), Image.Resampling.BOX)


def _plain_frame(rng: Random, image: Image.Image, skin: Skin, cells: Bounds, pitch: int) -> None:
    draw, between = ImageDraw.Draw(image), rng.uniform
    padding = round(pitch * rng.choice([0, between(0.1, 0.6), between(0.3, 2), between(1, 5)]))
    has_rulers = rng.random() < (0.4 if skin.family == "paper" else 0.12)
    if skin.family in ("merged", "paper") or has_rulers:
        padding += pitch if has_rulers else pitch // 2
    above, below = (round(pitch * rng.choice([0, between(0, 3)])) for _ in range(2))
    left, top, right, bottom = window = _grown(cells, padding, above, below)
    shading = rng.choice([0, 0, 20]) * (skin.page != skin.open)
    image.paste(blotches(rng, (right - left + 1, bottom - top + 1), skin.page, shading, 3), window[:2])
    ink, size = standing_out(rng, skin.page), pitch * between(0.4, 0.9)
    for y in cells[1] - round(pitch * between(1.2, 2)), cells[3] + round(pitch * between(0.2, 1)):
        if top <= y <= bottom - pitch and rng.random() < 0.6:
            _write(rng, image, (rng.randint(cells[0], cells[2]), y), size, ink, rng.randint(1, 3))
    if has_rulers:
        for number, x in enumerate(range(cells[0], cells[2], pitch)):
            image.paste(ink, (x + pitch // 4, cells[1] - pitch * 3 // 4), _word(str(number), pitch // 2))
        for number, y in enumerate(range(cells[1], cells[3], pitch)):
            image.paste(ink, (cells[0] - pitch * 3 // 4, y + pitch // 5), _word(str(number), pitch // 2))
    if rng.random() < 0.3:
        _buttons(rng, image, (rng.randint(left, right), cells[3] + round(pitch * between(0.2, 1.5))), pitch)
    if rng.random() < 0.6:
        bar, height = standing_out(rng, skin.hidden, 30), round(pitch * between(0.8, 2.6))
        draw.rectangle((left, top - height, right, top - 1), bar)
        for x in rng.sample(range(left, right), 3):
            _write(rng, image, (x, top - height * 3 // 4), height * 0.4, standing_out(rng, bar), 1)
    if skin.family == "bevel":
        _sunken(image, cells, max(1, pitch // 8), skin.hidden, skin.hidden)
    elif skin.family == "paper":
        draw.rectangle(_grown(cells, rng.randint(1, 1 + pitch // 12)), rng.choice([skin.line, BLACK]))
    elif rng.random() < 0.35:
        draw.rectangle(
            _grown(cells, rng.randint(1, 1 + pitch // 8)), rng.choice([skin.line, BLACK, any_colour(rng)])
        )
