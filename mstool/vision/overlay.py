"""Drawing an answer on the screenshot that it answers. Everything that is drawn comes from the result."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil, hypot, sqrt

from PIL import Image

from mstool.core.english import percent
from mstool.core.position import FLAG, Screenshot
from mstool.core.results import Analysis, Deduction
from mstool.core.shape import BLOCK, Cell
from mstool.view.captions import as_drawn, short_title, short_verdict
from mstool.view.drawing import (
    CELL,
    RING,
    WHITE,
    Box,
    Figure,
    Line,
    Polygon,
    Words,
    face_figures,
    lay_out,
    ring_figures,
)
from mstool.view.marks import Mark, MarkedCell, Remark, result_marks
from mstool.view.picture import INK, Picture, Role, Tile, marked_picture
from mstool.view.raster import draw_figures, draw_picture
from mstool.vision.lattice import Axis
from mstool.vision.screenshot import open_picture

_LEGIBLE_PITCH = 32
"""The pixels to a cell at which a proof's letters are legible: they are then 13 pixels in size."""
_LONGEST_SIDE = 2600  # pixels; a viewer would shrink a larger picture again
_MARGIN = 4  # cells, which keep the game's counter in view
_MOST_ENLARGED = 16_000_000  # pixels
_OVERHANG = 6  # how far a clue's letter reaches out of its cell, in the units of a figure
_SHADE = 0.4
"""The share by which everything but the move and its proof is darkened."""
_WHITE_TICK = Line([(9, 17), (14, 22), (23, 10)], WHITE, 4)
_ARROW = [(21, 0), (35, -13), (35, -5), (46, -5), (46, 5), (35, 5), (35, 13)]
"""The corners of an arrow that points at a cell from the right, measured from the cell's middle."""


def draw_overlay(screenshot: Screenshot, result: Analysis | Deduction) -> Image.Image:
    """Return the screenshot with the answer's marks drawn on it, and the caption and the legend below."""
    result, assumed = as_drawn(result)
    position, marks = result.source, result_marks(_with_proof(result))
    marks.proof = marks.proof._replace(unknown=())  # all that is proved stays marked
    cells = {(row, col): marks.at(row, col) for row in range(position.rows) for col in range(position.cols)}
    verdict = short_verdict(replace(result, solution=None) if marks.move else result)  # the move comes first
    caption = [*(line.text for line in assumed), *verdict]
    answer = marked_picture(marks, [], "best move")
    image, x, y = _enlarged(screenshot, position.rows, position.cols)
    scale = min(x.pitch, y.pitch) / CELL
    for (row, col), cell in cells.items():
        draw_figures(image, _figures(cell, answer.tiles[row][col]), scale, (x.at(col), y.at(row)))
    if marks.move is not None:
        image = _shaded(image, x, y, [place for place, cell in cells.items() if _stays_bright(cell)])
        row, col = marks.move
        figures = [*_arrow(marks.move, cells), *ring_figures(-1, -1, CELL + 2)]
        draw_figures(image, figures, scale, (x.at(col), y.at(row)))
    letters = {
        (row, col): tile.letter
        for (row, col), cell in cells.items()
        if (tile := answer.tiles[row][col]).letter and _stays_uncovered(cell, tile)
    }
    _draw_corner_letters(image, letters, x, y, scale)
    interior = next((cell.risk for cell in cells.values() if cell.mark is Mark.INTERIOR), None)
    rest = [] if interior is None else [f"Each hidden cell that touches no number: {percent(interior)} risk"]
    # The first line is bold. It has the move, and what that assumes.
    headline = " ".join(caption[: len(assumed) + 1])
    lines = [headline, *caption[len(assumed) + 1 :], *answer.caption, *rest, short_title(position)]
    legend = _legend(answer._replace(caption=list(filter(None, lines))), image.width, x.pitch)
    page = Image.new("RGB", (max(image.width, legend.width), image.height + legend.height), WHITE)
    page.paste(image)
    page.paste(legend, (0, image.height))
    return page


def _with_proof(result: Analysis | Deduction) -> Analysis | Deduction:
    """Return the result with the steps that prove its safe move, which are drawn even if not asked for."""
    if isinstance(result, Analysis) and result.steps is None and result.best is not None:
        return replace(result, steps=result.best._proof)
    return result


def _enlarged(screenshot: Screenshot, rows: int, cols: int) -> tuple[Image.Image, Axis, Axis]:
    """Return the picture, enlarged until its cells are legible, and the x and y axes of its cells.

    A picture that would grow too large is first cropped around the board.
    """
    image, (left, top, right, bottom) = open_picture(screenshot.data), screenshot.box
    width, height = (right - left) / cols, (bottom - top) / rows
    factor = ceil(_LEGIBLE_PITCH / min(width, height) - 0.1)
    if factor > 1 and factor * max(image.size) > _LONGEST_SIDE:
        x, y = max(round(left - _MARGIN * width), 0), max(round(top - _MARGIN * height), 0)
        far_corner = min(right + _MARGIN * width, image.width), min(bottom + _MARGIN * height, image.height)
        image, left, top = image.crop((x, y, *far_corner)), left - x, top - y
    factor = max(min(factor, int(sqrt(_MOST_ENLARGED / (image.width * image.height)))), 1)
    image = image.resize((factor * image.width, factor * image.height), Image.Resampling.BICUBIC)
    return image, Axis(factor * left, factor * width, cols), Axis(factor * top, factor * height, rows)


def _figures(cell: MarkedCell, tile: Tile) -> list[Figure]:
    """Return the figures to draw over a cell, or [] if the answer says no more of it than the caption does.

    The letter of a cell that stays uncovered is left to `_draw_corner_letters`.
    """
    if _stays_uncovered(cell, tile):
        frame: list[Figure] = [
            Box(2, 2, CELL - 4, CELL - 4, "", colour, width, 3)
            for colour, width in ((INK, 4.5), (tile.fill, 3))
        ]
        return [] if tile.role is Role.OPEN else frame
    if (tile.role is Role.COVERED or cell.mark is Mark.INTERIOR) and not _stays_bright(cell):
        return []
    if cell.is_move:  # the one blue cell, which stands out from any number of green ones
        tile = tile._replace(fill=RING, colour=WHITE)
    ground = Box(1.5, 1.5, CELL - 3, CELL - 3, tile.fill, radius=3)
    if cell.is_move and cell.mark is Mark.PROVED_SAFE:
        return [ground, _WHITE_TICK, *face_figures(tile._replace(icons=()))]
    if not tile.is_small:
        return [ground, *face_figures(tile)]
    size = 13 if cell.symbol == FLAG else 15
    odds = Words(CELL / 2, CELL / 2 + 0.36 * size, tile.text, size, tile.colour, "middle")
    return [ground, *face_figures(tile._replace(text="")), odds]


def _stays_uncovered(cell: MarkedCell, tile: Tile) -> bool:
    """Whether the cell is a clue or is doubtful. Neither is covered, so that the user can check it."""
    return cell.mark is Mark.CLUE or tile.role is Role.DOUBT


def _draw_corner_letters(
    image: Image.Image, letters: Mapping[Cell, str], x: Axis, y: Axis, scale: float
) -> None:
    """Draw each letter across the top left corner of its cell, where it hides no digit."""
    for (row, col), letter in letters.items():
        corner = max(x.at(col) - _OVERHANG * scale, 0), max(y.at(row) - _OVERHANG * scale, 0)
        draw_figures(image, face_figures(Tile("", letter=letter)), scale, corner)


def _stays_bright(cell: MarkedCell) -> bool:
    """Whether a cell stays bright: it is the move, is safe, is part of the proof, or is doubtful."""
    return cell.is_move or cell.is_lit or bool(cell.letter) or cell.risk == 0 or cell.remark is Remark.DOUBT


def _shaded(image: Image.Image, x: Axis, y: Axis, bright: list[Cell]) -> Image.Image:
    shaded = image.point(lambda level: round(level * (1 - _SHADE)))
    for row, col in bright:
        box = round(x.at(col)), round(y.at(row)), round(x.at(col + 1)), round(y.at(row + 1))
        shaded.paste(image.crop(box), box)
    return shaded


def _arrow(move: Cell, cells: Mapping[Cell, MarkedCell]) -> list[Figure]:
    """Return an arrow to the move from a neighbour with no number or mark to hide, or [] if there is none."""
    around = {step: cells.get((move[0] + step[0], move[1] + step[1])) for step in BLOCK}
    free = [
        step
        for step, cell in around.items()
        if cell
        and (cell.symbol == "0" or cell.mark in (Mark.HIDDEN, Mark.INTERIOR))
        and not _stays_bright(cell)
    ]
    if not free:
        return []
    down, across = min(free, key=lambda step: hypot(*step))
    length = hypot(down, across)
    cos, sin, further = across / length, down / length, (length - 1) * CELL / 2
    points = [
        (CELL / 2 + (along + further) * cos - aside * sin, CELL / 2 + (along + further) * sin + aside * cos)
        for along, aside in _ARROW
    ]
    return [Line([*points, *points[:2]], WHITE, 4), Polygon(points, RING)]


def _legend(answer: Picture, width: int, pitch: float) -> Image.Image:
    """Return an image of the answer's caption and legend, about `width` pixels wide."""
    side = max(CELL, round(min(1.4 * pitch, width / 14)))
    stand_in = answer._replace(tiles=[[Tile(WHITE)] * max(10, width // side - 2)], ringed=None, cut=())
    sheet = lay_out(stand_in)
    whole = draw_picture(stand_in, sheet, side)
    return whole.crop((0, (sheet.top + CELL + 2) * side // CELL, whole.width, whole.height))
