"""Draws figures as pixels, with Pillow. Call `require_extra("images", ...)` before importing this."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from math import ceil, floor

from PIL import Image, ImageColor, ImageDraw, ImageFont

from mstool.core.budget import check_clock
from mstool.view.drawing import (
    CELL,
    LEGEND_SCALE,
    WHITE,
    Box,
    Disc,
    Figure,
    Line,
    Point,
    Polygon,
    Sheet,
    Words,
    legible,
    tile_figures,
)
from mstool.view.picture import Picture, Tile

# Pillow draws shapes with hard edges, so each is drawn this many times too large and then averaged down.
_OVERSAMPLING = 4
# Pixels; only the board's border is larger, and its straight edges need no smoothing.
_MOST_OVERSAMPLED = 8_000_000
_FONTS = [
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("Arial.ttf", "Arial Bold.ttf"),
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
]
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def draw_picture(picture: Picture, sheet: Sheet, side: int) -> Image.Image:
    """The picture as an image, with cells `side` pixels wide. `sheet` is the result of `lay_out(picture)`."""
    scale = side / CELL
    image = Image.new("RGB", (ceil(sheet.width * scale), ceil(sheet.height * scale)), WHITE)
    left, top = round(sheet.left * scale), round(sheet.top * scale)
    for row, tiles in enumerate(picture.tiles):
        check_clock()
        for col, tile in enumerate(tiles):
            image.paste(tile_image(tile, side), (left + col * side, top + row * side))
    draw_figures(image, sheet.on_board, scale, (left, top))
    for tile, x, y in sheet.legend_tiles:
        image.paste(tile_image(tile, round(side * LEGEND_SCALE)), (round(x * scale), round(y * scale)))
    draw_figures(image, sheet.below, scale)
    return image


@lru_cache(maxsize=512)
def tile_image(tile: Tile, side: int) -> Image.Image:
    """The RGB image of a tile, `side` pixels wide. The image is cached, so copy it before drawing on it."""
    image = Image.new("RGB", (side, side), tile.fill)
    draw_figures(image, tile_figures(tile), side / CELL)
    return image


def draw_figures(image: Image.Image, figures: Iterable[Figure], scale: float, origin: Point = (0, 0)) -> None:
    """Draw figures on an RGB image, with smooth edges.

    One unit of a figure is `scale` pixels, and its point (0, 0) is at the pixel `origin`.
    """
    for figure in figures:
        if isinstance(figure, Words):
            _draw_words(image, figure, scale, origin)
        elif isinstance(figure, Box):
            if figure.fill:
                _draw_shape(image, figure._replace(thickness=0), figure.fill, scale, origin)
            if figure.outline:
                _draw_shape(image, figure._replace(fill=""), figure.outline, scale, origin)
        else:
            _draw_shape(
                image, figure, figure.colour if isinstance(figure, Line) else figure.fill, scale, origin
            )


def _draw_shape(
    image: Image.Image, shape: Box | Polygon | Line | Disc, colour: str, scale: float, origin: Point
) -> None:
    """Paint one colour through a mask of how much of each pixel the shape covers."""
    points = [(origin[0] + x * scale, origin[1] + y * scale) for x, y in _points(shape)]
    reach = shape.thickness * scale if isinstance(shape, Line) else 0
    left, top = (floor(min(axis) - reach) for axis in zip(*points, strict=True))
    right, bottom = (ceil(max(axis) + reach) + 1 for axis in zip(*points, strict=True))
    width, height = right - left, bottom - top
    fine = _OVERSAMPLING if width * height * _OVERSAMPLING**2 <= _MOST_OVERSAMPLED else 1
    mask = Image.new("L", (width * fine, height * fine))
    pen, at = ImageDraw.Draw(mask), [((x - left) * fine, (y - top) * fine) for x, y in points]
    if isinstance(shape, Polygon):
        pen.polygon(at, round(255 * shape.opacity))
    elif isinstance(shape, Line):
        pen.line(at, 255, max(round(shape.thickness * scale * fine), 1), joint="curve")
    else:
        (x0, y0), (x1, y1) = at
        corners = round(x0), round(y0), max(round(x1) - 1, round(x0)), max(round(y1) - 1, round(y0))
        if isinstance(shape, Disc):
            pen.ellipse(corners, 255)
        else:
            radius = round((shape.radius + shape.thickness / 2) * scale * fine) if shape.radius else 0
            thickness = max(round(shape.thickness * scale * fine), 1)
            pen.rounded_rectangle(corners, radius, 255 if shape.fill else None, 255, thickness)
    image.paste(ImageColor.getrgb(colour), (left, top, right, bottom), mask.reduce(fine))


def _points(shape: Box | Polygon | Line | Disc) -> Sequence[Point]:
    """The points of a polygon or a line, or the top left and bottom right corners around a box or a disc."""
    if isinstance(shape, Disc):
        return [
            (shape.x - shape.radius, shape.y - shape.radius),
            (shape.x + shape.radius, shape.y + shape.radius),
        ]
    if isinstance(shape, Box):
        half = shape.thickness / 2
        return [
            (shape.x - half, shape.y - half),
            (shape.x + shape.width + half, shape.y + shape.height + half),
        ]
    return shape.points


def _draw_words(image: Image.Image, words: Words, scale: float, origin: Point) -> None:
    x, y, size = origin[0] + words.x * scale, origin[1] + words.y * scale, max(words.size * scale, 1)
    text, font = legible(words.text), _font(size, words.is_bold)
    if not _font_files():
        text = text.replace("\u00d7", "x")  # Pillow's own font has little more than ASCII
    if words.anchor == "start" and (length := font.getlength(text)) > (room := image.width - x - scale) > 0:
        font = _font(max(size * room / length, 1), words.is_bold)
    thickening = round(size / 40) if words.is_bold and not _font_files() else 0
    pen = ImageDraw.Draw(image)
    pen.text((x, y), text, words.colour, font, _ANCHORS[words.anchor], stroke_width=thickening)


@lru_cache(maxsize=1)
def _font_files() -> tuple[str, ...]:
    """The files of the plain and the bold face of the first installed font in `_FONTS`, or () if none is."""
    for names in _FONTS:
        with suppress(OSError):
            return tuple([str(ImageFont.truetype(name).path) for name in names])
    return ()


@lru_cache(maxsize=32)
def _font(size: float, is_bold: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    files = _font_files()
    return ImageFont.truetype(files[is_bold], size) if files else ImageFont.load_default(size)
