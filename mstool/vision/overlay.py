"""An answer, drawn on the screenshot that it answers."""

from dataclasses import replace

from PIL import Image

from mstool.core.position import Screenshot
from mstool.core.results import Analysis, Deduction
from mstool.view.captions import short_title, short_verdict
from mstool.view.drawing import CELL, WHITE, Box, Figure, Words, face_figures, lay_out, ring_figures
from mstool.view.marks import result_marks
from mstool.view.picture import INK, LIT_CLUE, Picture, Role, Tile, marked_picture
from mstool.view.raster import draw_figures, draw_picture
from mstool.vision.lattice import Axis
from mstool.vision.screenshot import open_picture

_LEGIBLE = 10
"""The least size of a percentage, in pixels."""


def draw_overlay(screenshot: Screenshot, result: Analysis | Deduction) -> Image.Image:
    """The screenshot keeps its size and place, with the answer's key and caption underneath."""
    position = result.source
    caption = [short_title(position), *short_verdict(result)]
    answer = marked_picture(result_marks(_with_proof(result)), caption, "best move")
    image = open_picture(screenshot.data)
    left, top, right, bottom = screenshot.box
    x = Axis(left, (right - left) / position.cols, position.cols)
    y = Axis(top, (bottom - top) / position.rows, position.rows)
    scale = min(x.pitch, y.pitch) / CELL
    for row, tiles in enumerate(answer.tiles):
        for col, tile in enumerate(tiles):
            figures = _figures(tile, position.grid[row][col].isdigit(), scale)
            draw_figures(image, figures, scale, (x.at(col), y.at(row)))
    if answer.ringed is not None:
        draw_figures(image, ring_figures(0, 0), scale, (x.at(answer.ringed[1]), y.at(answer.ringed[0])))
    legend = _legend(answer, image.width, x.pitch)
    page = Image.new("RGB", (max(image.width, legend.width), image.height + legend.height), WHITE)
    page.paste(image)
    page.paste(legend, (0, image.height))
    return page


def _with_proof(result: Analysis | Deduction) -> Analysis | Deduction:
    """The picture shows the clues behind a safe move, whether or not the steps were asked for."""
    if isinstance(result, Analysis) and result.steps is None and result.best is not None:
        return replace(result, steps=result.best._proof)
    return result


def _figures(tile: Tile, is_open: bool, scale: float) -> list[Figure]:
    """Nothing for a cell of which the answer says nothing. A clue is never covered, so it can be checked."""
    if is_open:
        frame = [
            Box(2, 2, CELL - 4, CELL - 4, "", colour, width, 3)
            for colour, width in ((INK, 4), (LIT_CLUE, 2.5))
        ]
        letter = face_figures(Tile("", letter=tile.letter))
        return [*frame, *letter] if tile.role is Role.LIT_CLUE else letter
    if tile.role is Role.COVERED and not tile.letter:
        return []
    ground = Box(1.5, 1.5, CELL - 3, CELL - 3, tile.fill, radius=3)
    if not tile.is_small:
        return [ground, *face_figures(tile)]
    size = min(max(13, _LEGIBLE / scale), 44 / max(2, len(tile.text)))
    odds = Words(CELL / 2, CELL / 2 + 0.36 * size, tile.text, size, tile.colour, "middle")
    return [ground, *face_figures(tile._replace(text="")), odds]


def _legend(answer: Picture, width: int, pitch: float) -> Image.Image:
    """What the plain picture has below its board, for a board about as wide as the screenshot."""
    side = max(CELL, round(min(0.8 * pitch, width / 14)))
    stand_in = answer._replace(tiles=[[Tile(WHITE)] * max(10, width // side - 2)], ringed=None, cut=())
    sheet = lay_out(stand_in)
    whole = draw_picture(stand_in, sheet, side)
    return whole.crop((0, (sheet.top + CELL + 2) * side // CELL, whole.width, whole.height))
