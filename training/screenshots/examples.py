"""What the two networks learn from: drawn pictures, each with the right answer."""

from random import Random

import numpy as np
from PIL import Image, ImageFilter

from mstool.vision.lattice import Axis, Bytes, Floats, Lattice, resample
from mstool.vision.networks import BARE, DOT, GLYPH_SIDE, GLYPHS, STRAY, SURVEY_SIDE, WRONG_FLAG, Survey
from training.screenshots.glyphs import installed_fonts
from training.screenshots.obstacles import obstruct
from training.screenshots.scenes import (
    Scene,
    as_jpeg,
    clutter,
    cropped,
    draw_scene,
    pasted,
    photographed,
    random_grid,
    random_puzzle,
)
from training.screenshots.skins import HIT_MINE, QUESTION, UNOPENED, ZERO, Skin

WINDOW = 11
"""The cells along each side of a survey example."""

_CROPS = [(0, 0), (-0.4, 0), (-1, 0), (-3, 0), (-3, 0), (0, 1.5), (0.6, 1)]
"""How far into the board a side may be cropped, in cells. Thin borders and slivers of cells look alike."""

_FILTERS = [
    Image.Resampling.NEAREST,
    Image.Resampling.BILINEAR,
    Image.Resampling.BICUBIC,
    Image.Resampling.LANCZOS,
]


_SYMBOLS = f"1112233445566789FFFF*000????{HIT_MINE}{WRONG_FLAG}{QUESTION}{STRAY}{ZERO}{DOT}?F"
"""The cells of the board, six by six, from which glyph examples are cut."""

_GLYPH_OF = {"?": BARE, "0": BARE, QUESTION: "?", ZERO: "0", HIT_MINE: "*"}


def glyph_examples(rng: Random) -> list[tuple[Bytes, Floats]]:
    """Crops of one skin's cells. An answer is a place in `GLYPHS`, and whether the cell is obstructed."""
    # Bevels at 16 pixels, shrunk and compressed, are both common and the hardest to tell from a glyph.
    is_rough = rng.random() < 0.2
    skin = Skin(rng.getrandbits(40), "bevel" if is_rough else None, installed_fonts())
    pitch = 16 if is_rough else rng.choice([15, 16, 16, 18, 20, 24, 30, 40])
    pitch = max(pitch, round(8 / skin.height), 22 * skin.has_dots)
    symbols = rng.sample(_SYMBOLS, len(_SYMBOLS))
    board = skin.board(["".join(symbols[first : first + 6]) for first in range(0, 36, 6)], pitch)
    for at, symbol in enumerate(symbols):
        if symbol == "F" and rng.random() < 0.6:  # a skin has only one flag, and flags vary the most
            board.paste(Skin(rng.getrandbits(40)).tile("F", pitch), (at % 6 * pitch, at // 6 * pitch))
    hidden = np.asarray(obstruct(rng, board, pitch, rng.choice([0, 5, 12]))) / 255
    middle = slice(round(pitch * 0.22), round(pitch * 0.78))
    hidden_shares = hidden.reshape(6, pitch, 6, pitch)[:, middle, :, middle].mean(axis=(1, 3)).ravel()
    image = Image.new("RGB", (8 * pitch, 8 * pitch), skin.page)
    image.paste(board, (pitch, pitch))
    if is_rough:
        length = round(image.width * rng.uniform(0.78, 1.1))
        image = as_jpeg(image.resize((length, length), rng.choice(_FILTERS[1:])), rng.randint(55, 80))
    else:
        image = _worn(rng, image, pitch)
    side, examples = image.width / 8, []
    for at, symbol in enumerate(symbols):
        half = side / 2 * rng.uniform(min(0.9, max(0.55, skin.height + 0.25)), 1.08)
        x, y = (
            side * (place + 1.5 + max(-0.14, min(0.14, rng.gauss(0, 0.05)))) for place in (at % 6, at // 6)
        )
        crop = image.resize(
            (GLYPH_SIDE,) * 2, Image.Resampling.BICUBIC, (x - half, y - half, x + half, y + half)
        )
        glyph = DOT if skin.has_dots and symbol == "1" else _GLYPH_OF.get(symbol, symbol)
        share = hidden_shares[at]
        is_obstructed = 1 if share > 0.06 else np.nan if share > 0 else 0
        answer = GLYPHS.index(STRAY if share > 0.6 else glyph), is_obstructed
        examples.append((np.asarray(crop), np.array(answer, np.float32)))
    return examples


def survey_examples(rng: Random) -> list[tuple[Bytes, Floats]]:
    """Windows on one scene, with the fields of `Survey` for each cell. NaN is where any answer will do."""
    skin, pitch = Skin(rng.getrandbits(40), fonts=installed_fonts()), rng.choice([14, 16, 16, 18, 20, 24])
    rows, cols = rng.randint(5, 13), rng.randint(6, 14)
    if skin.family == "paper":
        grid, mines = random_puzzle(rng, rows, cols)
    elif rng.random() < 0.08:
        grid, mines = random_puzzle(rng, rows, cols)
        grid = [row.replace(ZERO, "0") for row in grid]
    else:
        grid, mines = random_grid(rng, rows, cols, rng.random() < 0.08, rng.random() < 0.9)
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
        if skin.family == "paper":  # its blanks look neither open nor hidden
            answers[..., 2] = np.nan
        if rng.random() < 0.04:
            picture = resample(clutter(rng, image.size, pitch), Lattice(x, y), SURVEY_SIDE)
            examples.append((picture, _no_board()))
        examples.append((resample(image, Lattice(x, y), SURVEY_SIDE), answers))
    return examples


def _scene(rng: Random, skin: Skin, grid: list[str], pitch: int, mines: int) -> Scene:
    margin = 4 * pitch
    scene = draw_scene(rng, skin, grid, pitch, (margin,) * 4, mines)
    obstruct(rng, scene.image, pitch, rng.choice([0, 0, 4, 12]))
    if rng.random() < 0.4:
        return scene
    left, top, right, bottom = (round(margin + pitch * rng.uniform(*rng.choice(_CROPS))) for _ in range(4))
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
        answers[row, col, 1] = 0 if share > 0.97 else 1 if 0.05 < share < 0.88 else np.nan
        if share > 0.7:
            symbol = grid[r][c]
            answers[row, col, 2] = np.nan if symbol in ("*", HIT_MINE) else symbol not in UNOPENED
            answers[row, col, 3] = symbol in "12345678" + ZERO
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
    elif rng.random() < 0.18:
        image = photographed(rng, image, pitch * rng.uniform(0.02, 0.055))
    return as_jpeg(image, rng.randint(50, 92)) if rng.random() < 0.35 else image
