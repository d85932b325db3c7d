"""What the two networks learn from: drawn pictures, each with the right answer."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from mstool.vision.lattice import Axis, Bytes, Floats, Lattice, resample
from mstool.vision.networks import GLYPH_SIDE, GLYPHS, SURVEY_SIDE, Survey
from training.screenshots.colours import any_colour
from training.screenshots.glyphs import installed_fonts
from training.screenshots.scenes import Scene, as_jpeg, clutter, cropped, draw_scene, pasted, random_grid
from training.screenshots.skins import QUESTION, STRAY, UNOPENED, ZERO, Skin

WINDOW = 11
"""The cells along each side of a survey example."""

_FILTERS = [
    Image.Resampling.NEAREST,
    Image.Resampling.BILINEAR,
    Image.Resampling.BICUBIC,
    Image.Resampling.LANCZOS,
]


def glyph_examples(rng: Random) -> list[tuple[Bytes, int]]:
    """Crops of the cells of one skin, with their places in `GLYPHS`."""
    # Bevels at 16 pixels, shrunk and compressed, are both common and the hardest to tell from a glyph.
    is_rough = rng.random() < 0.25
    skin = Skin(rng.getrandbits(40), "bevel" if is_rough else None, installed_fonts())
    pitch = 16 if is_rough else rng.choice([15, 16, 16, 18, 20, 24, 30, 40])
    pitch = max(pitch, round(8 / skin.height))
    symbols = list(f"1234567891FFF*00???{QUESTION}{STRAY}{ZERO}356")
    rng.shuffle(symbols)
    grid = ["".join(symbols[first : first + 5]) for first in range(0, 25, 5)]
    board = skin.board(grid, pitch)
    for at, symbol in enumerate(symbols):
        if symbol == "F" and rng.random() < 0.7:  # a skin has only one flag, and flags vary the most
            board.paste(Skin(rng.getrandbits(40)).tile("F", pitch), (at % 5 * pitch, at // 5 * pitch))
    image = Image.new("RGB", (7 * pitch, 7 * pitch), skin.page)
    image.paste(board, (pitch, pitch))
    if is_rough:
        length = round(image.width * rng.uniform(0.78, 1.1))
        image = as_jpeg(image.resize((length, length), rng.choice(_FILTERS[1:])), rng.randint(55, 80))
    else:
        image = _worn(rng, image, pitch)
    side, examples = image.width / 7, []
    for at, symbol in enumerate(symbols):
        half = side / 2 * rng.uniform(min(0.9, max(0.55, skin.height + 0.25)), 1.08)
        x, y = (
            side * (place + 1.5 + max(-0.14, min(0.14, rng.gauss(0, 0.05)))) for place in (at % 5, at // 5)
        )
        crop = image.resize(
            (GLYPH_SIDE,) * 2, Image.Resampling.BICUBIC, (x - half, y - half, x + half, y + half)
        )
        glyph = {"?": " ", "0": " ", QUESTION: "?", ZERO: "0"}.get(symbol, symbol)
        examples.append((np.asarray(crop), GLYPHS.index(glyph)))
    return examples


def survey_examples(rng: Random) -> list[tuple[Bytes, Floats]]:
    """Windows on one scene, with the fields of `Survey` for each cell. NaN is where any answer will do."""
    skin, pitch = Skin(rng.getrandbits(40), fonts=installed_fonts()), rng.choice([14, 16, 16, 18, 20, 24])
    grid, mines = random_grid(rng, rng.randint(5, 13), rng.randint(6, 14), lost=rng.random() < 0.06)
    scene = _scene(rng, skin, grid, pitch, mines)
    image = _worn(rng, scene.image, pitch)
    scale = np.array(image.size) / scene.image.size
    examples = []
    for aligned in (True, True, rng.random() < 0.2):
        factor, shifts = 1.0, [rng.gauss(0, rng.choice([0.02, 0.08])) for _ in range(2)]
        if not aligned and rng.random() < 0.6:
            factor = rng.choice([1 / 2, 1 / 2, 1 / 3, 2 / 3, 3 / 2, 2, 2, 3])
        elif not aligned:
            for which in rng.choice([[0], [1], [0, 1]]):
                shifts[which] = rng.uniform(0.36, 0.64)
        firsts = [rng.randint(-4, max(-2, count - WINDOW + 4)) for count in (len(grid[0]), len(grid))]
        axes = [
            Axis(origin + (first * factor + shift) * pitch, pitch * factor * rng.gauss(1, 0.004), WINDOW)
            for origin, first, shift in zip(scene.origin, firsts, shifts, strict=True)
        ]
        x, y = (Axis(axis.start * by, axis.pitch * by, WINDOW) for axis, by in zip(axes, scale, strict=True))
        answers = _survey_answers(scene, grid, pitch, firsts, axes) if aligned else _no_board()
        if rng.random() < 0.04:
            picture = resample(clutter(rng, image.size, pitch), Lattice(x, y), SURVEY_SIDE)
            examples.append((picture, _no_board()))
        examples.append((resample(image, Lattice(x, y), SURVEY_SIDE), answers))
    return examples


def _scene(rng: Random, skin: Skin, grid: list[str], pitch: int, mines: int) -> Scene:
    margin = 4 * pitch
    scene = draw_scene(rng, skin, grid, pitch, (margin,) * 4, mines)
    if rng.random() < 0.1:  # a button floats over the board
        x, y, side = *(rng.randrange(length) for length in scene.image.size), pitch * rng.uniform(0.5, 1.6)
        ImageDraw.Draw(scene.image).ellipse((x, y, x + side, y + side), any_colour(rng))
    if rng.random() < 0.4:
        return scene
    left, top, right, bottom = (
        round(margin + pitch * rng.choice([0, -rng.random(), -3 * rng.random(), rng.uniform(0, 1.5)]))
        for _ in range(4)
    )
    scene = cropped(scene, (left, top, scene.image.width - right, scene.image.height - bottom))
    if rng.random() < 0.6:
        return scene
    return pasted(rng, scene, (scene.image.width + margin, scene.image.height + margin), pitch)


def _no_board() -> Floats:
    answers = np.full((WINDOW, WINDOW, len(Survey._fields)), np.nan, np.float32)
    answers[..., 0] = 0
    return answers


def _survey_answers(scene: Scene, grid: list[str], pitch: int, firsts: list[int], axes: list[Axis]) -> Floats:
    answers = _no_board()
    answers[..., 1] = 0
    true = [
        Axis(origin + first * pitch, pitch, WINDOW)
        for origin, first in zip(scene.origin, firsts, strict=True)
    ]
    wide, high = (true[i].shares_within(scene.shown[i], scene.shown[i + 2]) for i in (0, 1))
    for row, col in np.ndindex(WINDOW, WINDOW):
        r, c, share = row + firsts[1], col + firsts[0], min(wide[col], high[row])
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or share == 0:
            continue
        answers[row, col, 0] = 1 if share > 0.78 else 0 if share < 0.7 else np.nan
        answers[row, col, 1] = 0 if share > 0.97 else 1 if 0.15 < share < 0.88 else np.nan
        if share > 0.7:
            symbol = grid[r][c]
            answers[row, col, 2] = np.nan if symbol == "*" else symbol not in UNOPENED
            answers[row, col, 3] = symbol in "12345678"
            answers[row, col, 4:] = [
                (true[i].at(n + 0.5) - axes[i].at(n + 0.5)) / pitch for i, n in enumerate((col, row))
            ]
    return answers


def _worn(rng: Random, image: Image.Image, pitch: int) -> Image.Image:
    """As it might be after a few trips around the web."""
    if rng.random() < 0.5:
        factor = rng.uniform(max(0.7, 12 / pitch), 1.5)
        size = round(image.width * factor), round(image.height * factor)
        image = image.resize(size, rng.choice(_FILTERS[factor < 1 :]))
    if rng.random() < 0.1:
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.7)))
    return as_jpeg(image, rng.randint(50, 92)) if rng.random() < 0.35 else image
