"""A document's picture as SVG."""

import textwrap
from collections.abc import Sequence
from html import escape

from mstool.core.budget import check_clock
from mstool.core.results import Document
from mstool.formats.reading import Note
from mstool.view.picture import INK, Icon, Picture, Tile, picture_of

_CELL = 30
_MARGIN = 14
_LINE = 20
_CHARACTER = 7.6  # a generous mean width, for a font that is not known in advance
_NARROWEST = 280
_FONT = "Helvetica, Arial, 'DejaVu Sans', sans-serif"

_ICONS: dict[Icon, str] = {
    "flag": '<path d="M17 6v15" stroke="#1d232b" stroke-width="2"/>'
    '<path d="M18 5.5v11L7 11z" fill="#d11a1a"/>'
    '<path d="M9 24.5v-2l8-2.5 5 2.5v2z"/>',
    "mine": '<circle cx="15" cy="15" r="6.5"/>'
    '<path d="M15 5v20M5 15h20M8 8l14 14M22 8L8 22" stroke="#1d232b" stroke-width="2"/>'
    '<circle cx="12.8" cy="12.8" r="1.7" fill="#fff"/>',
    "corner": '<path d="M27.5 2.5v9l-9-9z" fill="#d11a1a"/>',
    "tick": '<path d="M8.5 15.5l4.5 5 8.5-11" fill="none" stroke="#0b5d1e" stroke-width="3"/>',
    "cross": '<path d="M5 5l20 20M25 5L5 25" stroke="#8a1a9b" stroke-width="2.5"/>',
}


def write(document: Document, note: Note) -> bytes:
    return to_svg(picture_of(document, note))


def to_svg(picture: Picture) -> bytes:
    rows, cols = len(picture.tiles), len(picture.tiles[0])
    left, top = _MARGIN + 7 * len(str(rows - 1)) + 6, _MARGIN + 14
    width = max(left + cols * _CELL + _MARGIN, _NARROWEST)
    names: dict[Tile, str] = {}  # each look is defined once and then used by name
    cells = _cells(picture, names)
    key, y = _key(picture.key, names, left, top + rows * _CELL + 10, width)
    caption, y = _caption(picture.caption, left, y, width)
    ring = [] if picture.ringed is None else [_ring(picture.ringed[1] * _CELL, picture.ringed[0] * _CELL)]
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{y + _MARGIN}" viewBox="0 0 {width} {y + _MARGIN}" role="img" '
        f'font-family="{_FONT}" fill="{INK}">',
        f"<title>{_text('. '.join(picture.caption))}</title>",
        "<defs>",
        *(f'<g id="{name}">{_tile(tile)}</g>' for tile, name in names.items()),
        '</defs>\n<rect width="100%" height="100%" fill="#fff"/>',
        f'<g transform="translate({left} {top})">',
        *_labels(rows, cols),
        *cells,
        f'<rect width="{cols * _CELL}" height="{rows * _CELL}" fill="none" stroke="#5b6470"/>',
        *ring,
        "</g>",
        *key,
        *caption,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _cells(picture: Picture, names: dict[Tile, str]) -> list[str]:
    lines = []
    for row, tiles in enumerate(picture.tiles):
        check_clock()
        uses = (_use(tile, names, f'x="{col * _CELL}"') for col, tile in enumerate(tiles))
        lines.append(f'<g transform="translate(0 {row * _CELL})">{"".join(uses)}</g>')
    return lines


def _use(tile: Tile, names: dict[Tile, str], place: str) -> str:
    name = names.get(tile) or names.setdefault(tile, f"t{len(names)}")
    return f'<use xlink:href="#{name}" {place}/>'


def _tile(tile: Tile) -> str:
    parts = [f'<rect width="30" height="30" fill="{tile.fill}" stroke="#a9afb7" stroke-width=".6"/>']
    if tile.is_raised:
        parts.append('<path d="M0 30V0h30l-2.5 2.5h-25v25z" fill="#fff" opacity=".6"/>')
        parts.append('<path d="M30 0v30H0l2.5-2.5h25v-25z" fill="#000" opacity=".25"/>')
    parts += [_ICONS[icon] for icon in tile.icons]
    if tile.text:
        font = 'y="19" font-size="11"' if tile.is_small else 'y="22" font-size="20" font-weight="bold"'
        parts.append(
            f'<text x="15" {font} text-anchor="middle" fill="{tile.colour}">{_text(tile.text)}</text>'
        )
    if tile.letter:
        parts.append('<rect x=".5" y=".5" width="12" height="13" rx="2" fill="#fff" opacity=".9"/>')
        font = 'font-size="12" font-weight="bold" text-anchor="middle"'
        parts.append(f'<text x="6.5" y="10.5" {font}>{_text(tile.letter)}</text>')
    return "".join(parts)


def _ring(x: int, y: int, side: int = _CELL) -> str:
    box = f'x="{x}" y="{y}" width="{side}" height="{side}" rx="3" fill="none"'
    return f'<rect {box} stroke="#fff" stroke-width="6"/><rect {box} stroke="#0a50e6" stroke-width="3.5"/>'


def _labels(rows: int, cols: int) -> list[str]:
    across = "".join(f'<text x="{col * _CELL + 15}" y="-6">{col}</text>' for col in range(cols))
    down = "".join(f'<text x="-6" y="{row * _CELL + 19}">{row}</text>' for row in range(rows))
    style = 'font-size="11" fill="#5b6470"'
    return [f'<g {style} text-anchor="middle">{across}</g>', f'<g {style} text-anchor="end">{down}</g>']


def _key(
    entries: Sequence[tuple[Tile | None, str]], names: dict[Tile, str], left: int, y: int, width: int
) -> tuple[list[str], int]:
    lines, x = [], left
    for tile, words in entries:
        length = 38 + int(0.85 * _CHARACTER * len(words))
        if x > left and x + length > width:
            x, y = left, y + _LINE + 4
        if tile is None:
            lines.append(_ring(x + 2, y + 2, 14))
        else:
            lines.append(_use(tile, names, f'transform="translate({x} {y}) scale(.6)"'))
        lines.append(f'<text x="{x + 24}" y="{y + 13}" font-size="12">{_text(words)}</text>')
        x += length
    return lines, y + (_LINE + 4 if entries else 0)


def _caption(sentences: Sequence[str], left: int, y: int, width: int) -> tuple[list[str], int]:
    lines = []
    for at, sentence in enumerate(sentences):
        weight = "" if at else ' font-weight="bold"'
        x = left + 7 * (len(sentence) - len(sentence.lstrip(" ")))
        for words in textwrap.wrap(sentence.lstrip(" "), int((width - x - _MARGIN) / _CHARACTER)):
            lines.append(f'<text x="{x}" y="{y + 14}" font-size="13"{weight}>{_text(words)}</text>')
            y += _LINE
    return lines, y


def _text(text: str) -> str:
    """Markup is escaped, and what XML forbids or a terminal would obey is replaced."""
    return escape("".join(symbol if symbol.isprintable() else "\ufffd" for symbol in text))
