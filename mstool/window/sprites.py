"""Text, figures and tiles as surfaces. Each is drawn for the very size it is shown at, and then cached."""

import warnings
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import pygame
from pygame import Color, Surface

from mstool.view.drawing import CELL, Box, Disc, Figure, Line, Polygon, Words, face_figures, legible
from mstool.view.picture import Tile
from mstool.window.theme import is_dark, mixed, on_dark

_FONTS = "segoeui,lato,notosans,liberationsans,arial,dejavusans"
# pygame draws shapes with hard edges, so each is drawn this many times too large and then averaged down.
_OVERSAMPLING = 4


@lru_cache(maxsize=64)
def font(size: int, is_bold: bool) -> pygame.Font:
    return pygame.Font(_font_file(is_bold), max(size, 1))


@lru_cache(maxsize=64)
def middle_of_capitals(size: int, is_bold: bool) -> int:
    """The pixels from the top of a text's sprite to the middle of its capitals, which
    differs between fonts.
    """
    return text_sprite("H", size, "#000000", is_bold).get_bounding_rect().centery


@lru_cache(maxsize=1024)
def text_sprite(text: str, size: int, colour: str, is_bold: bool) -> Surface:
    chosen, text = font(size, is_bold), legible(text)
    return (
        chosen.render(text, True, colour) if chosen.size(text)[0] else Surface((0, 0))
    )  # pygame would raise for text of no width


@lru_cache(maxsize=256)
def figure_sprite(figures: tuple[Figure, ...], side: int, ground: str) -> Surface:
    """A sprite of figures from a square of `CELL` units, `side` pixels wide and transparent.

    Its soft edges are blended for the background colour `ground`.
    """
    return _drawn(figures, side, _clear(ground), str)


@lru_cache(maxsize=1024)
def tile_sprite(tile: Tile, side: int, grid: str) -> Surface:
    """The sprite of a tile, `side` pixels wide, with half of the gap between cells in the colour `grid`."""
    unit = CELL / side  # whole pixels keep the edges crisp
    gap, lip = max(round(side / 26), 1) * unit, max(round(side / 15), 1) * unit
    before = gap / unit // 2 * unit
    body = Box(before, before, CELL - gap, CELL - gap, tile.fill, radius=3.5 if tile.is_raised else 2)
    ground: list[Figure] = [body]
    if tile.is_raised:
        ground = [
            body._replace(fill=mixed(tile.fill, "#101828", 0.26)),
            body._replace(height=body.height - lip),
        ]
    recolour = on_dark if is_dark(tile.fill) else str
    sprite = _drawn(ground, side, Color(grid), str)
    face = _drawn(face_figures(tile), side, _clear(tile.fill), recolour)
    sprite.blit(face, (0, -round(lip / unit / 2) * tile.is_raised))
    opaque = Surface((side, side))  # which is several times as quick to copy
    opaque.blit(sprite, (0, 0))
    return opaque


def forget_fonts() -> None:
    """Empty the cache of fonts, which cannot be used once the display has closed."""
    font.cache_clear()


@cache
def _font_file(is_bold: bool) -> str:
    with warnings.catch_warnings(action="ignore"):  # of a system with no list of fonts
        found = pygame.font.match_font(_FONTS, bold=is_bold)
    return found or str(Path(pygame.__file__).with_name(pygame.font.get_default_font()))


def _clear(colour: str) -> Color:
    return Color(f"{colour}00")


def _drawn(figures: Iterable[Figure], side: int, ground: Color, recolour: Callable[[str], str]) -> Surface:
    """A square sprite of the figures, `side` pixels wide. Words are drawn over all the shapes."""
    large = Surface((side * _OVERSAMPLING,) * 2, pygame.SRCALPHA)
    large.fill(ground)
    words = []
    for figure in figures:
        if isinstance(figure, Words):
            words.append(figure)
        else:
            _draw_shape(large, figure, large.get_width() / CELL, recolour)
    sprite, scale = pygame.transform.smoothscale(large, (side, side)), side / CELL
    for each in words:
        size = round(each.size * scale)
        text = text_sprite(each.text, size, recolour(each.colour), each.is_bold)
        lead = {"start": 0, "middle": 0.5, "end": 1}[each.anchor] * text.get_width()
        sprite.blit(
            text,
            (round(each.x * scale - lead), round(each.y * scale) - font(size, each.is_bold).get_ascent()),
        )
    return sprite


def _draw_shape(
    surface: Surface, shape: Box | Polygon | Line | Disc, scale: float, recolour: Callable[[str], str]
) -> None:
    match shape:
        case Disc(x, y, radius, fill):
            pygame.draw.circle(surface, recolour(fill), (x * scale, y * scale), radius * scale)
        case Polygon(points, fill):
            pygame.draw.polygon(surface, recolour(fill), [(x * scale, y * scale) for x, y in points])
        case Line(points, colour, thickness):
            ends, half = [pygame.Vector2(point) * scale for point in points], thickness * scale / 2
            for start, end in pairwise(ends):
                side = (end - start).normalize().rotate(90) * half
                pygame.draw.polygon(
                    surface, recolour(colour), [start + side, end + side, end - side, start - side]
                )
            for end in ends:
                pygame.draw.circle(surface, recolour(colour), end, half)
        case Box(x, y, width, height, fill, outline, thickness, radius):
            rect = pygame.Rect([round(length * scale) for length in (x, y, width, height)])
            if fill:
                pygame.draw.rect(surface, recolour(fill), rect, 0, round(radius * scale))
            if outline:
                pen = round(thickness * scale)
                pygame.draw.rect(
                    surface, recolour(outline), rect.inflate(pen, pen), pen, round(radius * scale + pen / 2)
                )
