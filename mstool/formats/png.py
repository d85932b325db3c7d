"""A document's picture as PNG. The answer to a screenshot is drawn on the screenshot itself."""

import io

from mstool.core.errors import InputError
from mstool.core.optional import require_extra
from mstool.core.position import Position, Screenshot
from mstool.core.results import Analysis, Deduction, Document, Simulation, source_of
from mstool.formats.reading import Note
from mstool.formats.writing import StreamWriter, WriteOptions
from mstool.view.drawing import CELL, Sheet, lay_out, lay_out_bare
from mstool.view.picture import Picture, picture_of

MAX_PIXELS = 40_000_000
_SIDES = (2 * CELL, CELL, CELL // 2)
"""Widths of a cell in pixels.

The first that keeps within `MAX_PIXELS` is used; smaller would be illegible.
"""
_BARE_SIDES = (4 * CELL, 3 * CELL, *_SIDES)
_PRINT_DOTS = 300  # an inch: the fewest that a printer accepts
_BARE_CELLS_AN_INCH = 3  # 8.5 mm to a cell, which at 120 pixels is 360 dots an inch


def writer(note: Note, options: WriteOptions) -> StreamWriter:
    return StreamWriter("png", lambda document: _encode(document, note, options.bare), None)


def _encode(document: Document, note: Note, bare: bool) -> bytes:
    size = document if isinstance(document, Simulation) else source_of(document)
    screenshot = size._screenshot if isinstance(size, Position) and not bare else None
    if isinstance(document, Analysis | Deduction) and screenshot:
        return _on_screenshot(screenshot, document)
    if size.rows * size.cols * _SIDES[-1] ** 2 > MAX_PIXELS:  # before the work of making its picture
        raise _too_large()
    return to_png(picture_of(document, note, bare=bare), bare=bare)


def to_png(picture: Picture, *, bare: bool = False) -> bytes:
    require_extra("images", "writing a PNG")
    from mstool.view.raster import draw_picture

    sheet, file = lay_out_bare(picture) if bare else lay_out(picture), io.BytesIO()
    side = _side(sheet, _BARE_SIDES if bare else _SIDES)
    dots = max(side * _BARE_CELLS_AN_INCH, _PRINT_DOTS)
    draw_picture(picture, sheet, side).save(file, "PNG", dpi=(dots, dots) if bare else None)
    return file.getvalue()


def _on_screenshot(screenshot: Screenshot, answer: Analysis | Deduction) -> bytes:
    from mstool.vision.overlay import draw_overlay

    draw_overlay(screenshot, answer).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _side(sheet: Sheet, sides: tuple[int, ...]) -> int:
    for side in sides:
        if sheet.width * sheet.height * side**2 <= MAX_PIXELS * CELL**2:
            return side
    raise _too_large()


def _too_large() -> InputError:
    return InputError(f"the picture would pass the png format's {MAX_PIXELS:,} pixels; svg has no such limit")
