"""Screenshots of made-up games, drawn by the code that draws the training pictures but from other seeds."""

from random import Random

from training.screenshots.scenes import as_png, draw_scene
from training.screenshots.skins import Skin

GRID = [
    "0001?????",
    "0012?????",
    "001F?????",
    "0012?????",
    "11012????",
    "?1001????",
    "?2123????",
    "?????????",
]
MINES = 12
PITCH = 24
MARGINS = (2 * PITCH, 5 * PITCH, 2 * PITCH, 2 * PITCH)


def classic_skin(seed=0):
    skins = (Skin(seed * 100 + offset, "bevel") for offset in range(100))
    return next(skin for skin in skins if skin.has_counter and skin.open == (192, 192, 192))


def scene(grid=GRID, mines=MINES, skin=None):
    return draw_scene(Random(1), skin or classic_skin(), grid, PITCH, MARGINS, mines)


def screenshot(grid=GRID, mines=MINES, skin=None):
    """As a PNG file's bytes."""
    return as_png(scene(grid, mines, skin).image)


def changed(cell, symbol, grid=GRID):
    (row, col), rows = cell, list(grid)
    rows[row] = rows[row][:col] + symbol + rows[row][col + 1 :]
    return rows
