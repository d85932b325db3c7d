"""Lays a picture out as figures, which both SVG and PNG can draw. Lengths are in SVG's pixels."""

import textwrap
from collections.abc import Sequence
from typing import Literal, NamedTuple

from mstool.view.picture import BLACK, INK, Icon, Picture, Tile
from mstool.view.wrapping import glued_labels, unglued

CELL = 30
LEGEND_SCALE = 0.6
"""The size of a tile in the legend, as a share of the size of a tile on the board."""
MARGIN = 14
WHITE, RING = "#ffffff", "#0a50e6"

_BARE_MARGIN = 3  # room for the frame, and for a ring at the edge
_LINE = 20
_CHARACTER = 7.6  # a generous mean width of a letter, since the font is not known in advance
_NARROWEST = 280
_GREY, _RED, _ORANGE = "#5b6470", "#d11a1a", "#e06c00"

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle. Its outline straddles its edge, and an empty colour is not drawn."""

    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    outline: str = ""
    thickness: float = 1
    radius: float = 0


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str
    opacity: float = 1


class Line(NamedTuple):
    points: Sequence[Point]
    colour: str
    thickness: float


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str


class Words(NamedTuple):
    """One line of text, whose baseline is at `y`."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "start"
    is_bold: bool = False


Figure = Box | Polygon | Line | Disc | Words

ICONS: dict[Icon, Sequence[Figure]] = {
    "flag": [
        Line([(17, 6), (17, 21)], INK, 2),
        Polygon([(18, 5.5), (18, 16.5), (7, 11)], _RED),
        Polygon([(9, 24.5), (9, 22.5), (17, 20), (22, 22.5), (22, 24.5)], INK),
    ],
    "mine": [
        Disc(15, 15, 6.5, INK),
        Line([(15, 5), (15, 25)], INK, 2),
        Line([(5, 15), (25, 15)], INK, 2),
        Line([(8, 8), (22, 22)], INK, 2),
        Line([(22, 8), (8, 22)], INK, 2),
        Disc(12.8, 12.8, 1.7, WHITE),
    ],
    "disc": [Disc(15, 15, 9, BLACK)],
    "dot": [Disc(15, 15, 2.6, "#2e9e4f")],
    "corner": [Polygon([(27.5, 2.5), (27.5, 11.5), (18.5, 2.5)], _RED)],
    "tick": [Line([(8.5, 15.5), (13, 20.5), (21.5, 9.5)], "#0b5d1e", 3)],
    "cross": [Line([(5, 5), (25, 25)], "#8a1a9b", 2.5), Line([(25, 5), (5, 25)], "#8a1a9b", 2.5)],
}
_BEVEL = [
    Polygon([(0, 30), (0, 0), (30, 0), (27.5, 2.5), (2.5, 2.5), (2.5, 27.5)], WHITE, 0.6),
    Polygon([(30, 0), (30, 30), (0, 30), (2.5, 27.5), (27.5, 27.5), (27.5, 2.5)], "#000000", 0.25),
]


class Sheet(NamedTuple):
    """A picture's layout: everything but the board's tiles, which begin at the point (`left`, `top`)."""

    width: int
    height: int
    left: int
    top: int
    on_board: Sequence[Figure]
    """The labels, the border and the ring. They are measured from the board's corner, and cover the tiles."""
    legend_tiles: Sequence[tuple[Tile, int, int]]
    below: Sequence[Figure]
    """The figures under the board: the legend, apart from its tiles, and the caption."""


def tile_figures(tile: Tile) -> list[Figure]:
    """The figures that draw one tile, `CELL` wide, in order from the background to the front."""
    ground = Box(0, 0, CELL, CELL, tile.fill, tile.edge, 0.6)
    bevel = _BEVEL if tile.is_raised else ()
    return [ground, *bevel, *face_figures(tile)]


def face_figures(tile: Tile) -> list[Figure]:
    """The figures of a tile's icons and text, without its background."""
    figures = [figure for icon in tile.icons for figure in ICONS[icon]]
    if tile.text:
        y, size = (19, 11) if tile.is_small else (22, 20)
        x, y = (19, y + 3) if tile.letter else (15, y)  # moved aside from the letter in the corner
        figures.append(Words(x, y, tile.text, size, tile.colour, "middle", is_bold=not tile.is_small))
    if tile.letter:
        figures.append(Box(0.5, 0.5, 12, 13, WHITE, radius=2))
        figures.append(Words(6.5, 10.5, tile.letter, 12, INK, "middle", is_bold=True))
    return figures


def ring_figures(x: float, y: float, side: float = CELL) -> list[Figure]:
    """The figures of the ring that marks the advised move. The ring reaches 3 pixels beyond its square."""
    return [Box(x, y, side, side, "", WHITE, 6, 3), Box(x, y, side, side, "", RING, 3.5, 3)]


def lay_out(picture: Picture) -> Sheet:
    rows, cols = len(picture.tiles), len(picture.tiles[0])
    left, top = MARGIN + 7 * len(str(rows - 1)) + 6, MARGIN + 14
    width = max(left + cols * CELL + MARGIN, _NARROWEST)
    on_board: list[Figure] = [
        *(Words(col * CELL + 15, -6, str(col), 11, _GREY, "middle") for col in range(cols)),
        *(Words(-6, row * CELL + 19, str(row), 11, _GREY, "end") for row in range(rows)),
        Box(0, 0, cols * CELL, rows * CELL, outline=_GREY),
        *_cut_sides(cols * CELL, rows * CELL, picture.cut),
    ]
    if picture.ringed is not None:
        on_board += ring_figures(picture.ringed[1] * CELL, picture.ringed[0] * CELL)
    legend_tiles, legend, y = _legend(picture.legend, left, top + rows * CELL + 10, width)
    caption, y = _caption(picture.caption, left, y, width)
    return Sheet(width, y + MARGIN, left, top, on_board, legend_tiles, [*legend, *caption])


def lay_out_bare(picture: Picture) -> Sheet:
    """The layout of the grid alone in a bold frame, with no row or column numbers, legend or caption."""
    width, height = len(picture.tiles[0]) * CELL, len(picture.tiles) * CELL
    on_board: list[Figure] = [
        Box(0, 0, width, height, outline=BLACK, thickness=2),
        *_cut_sides(width, height, picture.cut),
    ]
    if picture.ringed is not None:
        on_board += ring_figures(picture.ringed[1] * CELL, picture.ringed[0] * CELL)
    edge = _BARE_MARGIN
    return Sheet(width + 2 * edge, height + 2 * edge, edge, edge, on_board, (), ())


def _cut_sides(width: int, height: int, cut: Sequence[str]) -> list[Figure]:
    """A zigzag line, like torn paper, along each cut side of a board of this size in pixels."""
    figures: list[Figure] = []
    for side in cut:
        is_across = side in ("top", "bottom")
        edge = {"bottom": height, "right": width}.get(side, 0)
        zigzag = [
            (at, edge + (2 if at % 10 else -2)) for at in range(0, (width if is_across else height) + 1, 5)
        ]
        points = zigzag if is_across else [(x, y) for y, x in zigzag]
        figures += [Line(points, WHITE, 4.5), Line(points, _ORANGE, 1.8)]
    return figures


class _Legend(NamedTuple):
    tiles: list[tuple[Tile, int, int]]
    """Each sample tile, with its x and y."""
    figures: list[Figure]
    bottom: int


def _legend(entries: Sequence[tuple[Tile | None, str]], left: int, y: int, width: int) -> _Legend:
    tiles, figures, x = [], [], left
    for tile, words in entries:
        length = 38 + int(0.85 * _CHARACTER * len(words))
        if x > left and x + length > width:
            x, y = left, y + _LINE + 4
        if tile is None:
            figures += ring_figures(x + 2, y + 2, 14)
        else:
            tiles.append((tile, x, y))
        figures.append(Words(x + 24, y + 13, words, 12))
        x += length
    return _Legend(tiles, figures, y + (_LINE + 4 if entries else 0))


class _Caption(NamedTuple):
    lines: list[Figure]
    bottom: int


def _caption(sentences: Sequence[str], left: int, y: int, width: int) -> _Caption:
    lines: list[Figure] = []
    for at, sentence in enumerate(sentences):
        x = left + 7 * (len(sentence) - len(sentence.lstrip(" ")))
        for words in textwrap.wrap(
            glued_labels(sentence.lstrip(" ")), int((width - x - MARGIN) / _CHARACTER)
        ):
            lines.append(Words(x, y + 14, unglued(words), 13, is_bold=not at))
            y += _LINE
    return _Caption(lines, y)


def legible(text: str) -> str:
    """The text with each unprintable character replaced by U+FFFD, so that it is safe to draw or write."""
    return "".join(symbol if symbol.isprintable() else "\ufffd" for symbol in text)
