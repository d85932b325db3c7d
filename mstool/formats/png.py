"""A document's picture as PNG: the one that `svg` draws, or an answer on the screenshot that was read."""

import io

from mstool.core.errors import InputError
from mstool.core.optional import require_extra
from mstool.core.position import Position, Screenshot
from mstool.core.results import Analysis, Deduction, Document, Simulation, source_of
from mstool.formats.reading import Note
from mstool.view.drawing import CELL, Sheet, lay_out
from mstool.view.picture import Picture, picture_of

MAX_PIXELS = 40_000_000
_SIDES = (2 * CELL, CELL, CELL // 2)
"""The pixels to a cell: the first that keeps within the limit. Below the last, odds are illegible."""


def write(document: Document, note: Note) -> bytes:
    size = document if isinstance(document, Simulation) else source_of(document)
    if isinstance(document, Analysis | Deduction) and isinstance(size, Position) and size._screenshot:
        return _on_screenshot(size._screenshot, document)
    if size.rows * size.cols * _SIDES[-1] ** 2 > MAX_PIXELS:  # before the work of making its picture
        raise _too_large()
    return to_png(picture_of(document, note))


def to_png(picture: Picture) -> bytes:
    require_extra("images", "writing a PNG")
    from mstool.view.raster import draw_picture

    sheet, file = lay_out(picture), io.BytesIO()
    draw_picture(picture, sheet, _side(sheet)).save(file, "PNG")
    return file.getvalue()


def _on_screenshot(screenshot: Screenshot, answer: Analysis | Deduction) -> bytes:
    from mstool.vision.overlay import draw_overlay

    draw_overlay(screenshot, answer).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _side(sheet: Sheet) -> int:
    for side in _SIDES:
        if sheet.width * sheet.height * side**2 <= MAX_PIXELS * CELL**2:
            return side
    raise _too_large()


def _too_large() -> InputError:
    return InputError(f"the picture would pass the png format's {MAX_PIXELS:,} pixels; svg has no such limit")
