"""A document's picture as SVG."""

from collections.abc import Sequence
from html import escape
from zlib import crc32

from mstool.core.budget import check_clock
from mstool.core.results import Document, Simulation, source_of
from mstool.formats.reading import Note
from mstool.formats.writing import StreamWriter, WriteOptions
from mstool.view.drawing import (
    CELL,
    LEGEND_SCALE,
    Box,
    Disc,
    Figure,
    Line,
    Point,
    Polygon,
    lay_out,
    lay_out_bare,
    legible,
    tile_figures,
)
from mstool.view.picture import Picture, Tile, picture_of

_FONT = "Helvetica, Arial, 'DejaVu Sans', sans-serif"
_NOTEBOOK_CELLS = 10_000  # more would make a notebook slow, and be too small to read


def writer(note: Note, options: WriteOptions) -> StreamWriter:
    return StreamWriter(
        "svg", lambda document: to_svg(picture_of(document, note, bare=options.bare), bare=options.bare), None
    )


def for_notebook(document: Document) -> str | None:
    """The document as SVG for a notebook, or None if it is too large.

    Its ids get a prefix of their own, since all the pictures on a page share their ids.
    """
    size = document if isinstance(document, Simulation) else source_of(document)
    if size.rows * size.cols > _NOTEBOOK_CELLS:
        return None
    svg = to_svg(picture_of(document, lambda _: None))
    prefix = f"m{crc32(svg):08x}"
    return svg.decode().replace('<g id="', f'<g id="{prefix}').replace('href="#', f'href="#{prefix}')


def to_svg(picture: Picture, *, bare: bool = False) -> bytes:
    sheet = lay_out_bare(picture) if bare else lay_out(picture)
    names: dict[Tile, str] = {}  # each look is defined once and then used by name
    cells = _cells(picture, names)
    legend = [
        _use(tile, names, f'transform="translate({x} {y}) scale({LEGEND_SCALE})"')
        for tile, x, y in sheet.legend_tiles
    ]
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{sheet.width}" height="{sheet.height}" viewBox="0 0 {sheet.width} {sheet.height}" '
        f'role="img" font-family="{_FONT}">',
        f"<title>{escape(legible('. '.join(picture.caption)))}</title>",
        "<defs>",
        *(f'<g id="{name}">{_elements(tile_figures(tile))}</g>' for tile, name in names.items()),
        '</defs>\n<rect width="100%" height="100%" fill="#fff"/>',
        f'<g transform="translate({sheet.left} {sheet.top})">',
        *cells,
        _elements(sheet.on_board),
        "</g>",
        *legend,
        *map(_element, sheet.below),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _cells(picture: Picture, names: dict[Tile, str]) -> list[str]:
    lines = []
    for row, tiles in enumerate(picture.tiles):
        check_clock()
        uses = (_use(tile, names, f'x="{col * CELL}"') for col, tile in enumerate(tiles))
        lines.append(f'<g transform="translate(0 {row * CELL})">{"".join(uses)}</g>')
    return lines


def _use(tile: Tile, names: dict[Tile, str], place: str) -> str:
    name = names.get(tile) or names.setdefault(tile, f"t{len(names)}")
    return f'<use xlink:href="#{name}" {place}/>'


def _elements(figures: Sequence[Figure]) -> str:
    return "".join(map(_element, figures))


def _element(figure: Figure) -> str:
    match figure:
        case Box(x, y, width, height, fill, outline, thickness, radius):
            stroke = f' stroke="{outline}" stroke-width="{thickness}"' if outline else ""
            rounded = f' rx="{radius}"' if radius else ""
            place = f'x="{x}" y="{y}" width="{width}" height="{height}"{rounded}'
            return f'<rect {place} fill="{fill or "none"}"{stroke}/>'
        case Polygon(points, fill, opacity):
            faded = f' opacity="{opacity}"' if opacity < 1 else ""
            return f'<polygon points="{_listed(points)}" fill="{fill}"{faded}/>'
        case Line(points, colour, thickness):
            stroke = f'stroke="{colour}" stroke-width="{thickness}"'
            return f'<polyline points="{_listed(points)}" fill="none" {stroke}/>'
        case Disc(x, y, radius, fill):
            return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'
    x, y, text, size, colour, anchor, is_bold = figure
    style = ' font-weight="bold"' if is_bold else ""
    if anchor != "start":
        style += f' text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" font-size="{size}"{style} fill="{colour}">{escape(legible(text))}</text>'


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
