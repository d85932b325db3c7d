"""From the bytes of a picture to a reading."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageOps

from mstool.core.budget import require_memory
from mstool.core.errors import InputError
from mstool.core.position import HIDDEN, HIT
from mstool.vision.cells import Symbols, clue_values, neighbours_in, read_cells
from mstool.vision.counter import read_counter
from mstool.vision.lattice import Lattice, Mask
from mstool.vision.locating import LocatedBoard, cut_sides, find_boards, unclear_sides
from mstool.vision.networks import FOREIGN
from mstool.vision.reading import ScreenshotReading

MAX_PIXELS = 40_000_000
_DECODING_BYTES = 8  # for each pixel
_MOST_TRIED = 3
_WEIGHTY = 120
"""A board of this weight ends the search, as a beginner game under way does; one in doubt needs thrice it."""


def open_picture(data: bytes) -> Image.Image:
    """Upright and in RGB. Its size is checked before any of it is decoded."""
    too_large = InputError(
        f"the picture is larger than the limit of {MAX_PIXELS:,} pixels; crop it to the board"
    )
    pixels = MAX_PIXELS if data.startswith(b"RIFF") else 0  # WebP takes its memory before it tells its size
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP", "BMP"])
            if (pixels := image.width * image.height) <= MAX_PIXELS:
                ImageOps.exif_transpose(image, in_place=True)
                return _opaque(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except MemoryError:
        raise
    except Exception:  # Pillow's decoders raise errors of many kinds, and the same ones for lack of memory
        require_memory(_DECODING_BYTES * pixels)
        raise InputError("the picture is truncated or damaged, or is no PNG, JPEG, WebP or BMP") from None
    raise too_large


def read_picture(image: Image.Image) -> ScreenshotReading:
    """The likeliest board, however doubtful its cells. A picture with none raises `InputError`."""
    readings: dict[Lattice, ScreenshotReading | None] = {}
    reading = None
    for boards in find_boards(image):
        for board in boards[:_MOST_TRIED]:
            if board.lattice not in readings:
                readings[board.lattice] = _read_board(image, board)
            if reading := readings[board.lattice]:
                break
        if reading and not reading.unclear and board.weight > _WEIGHTY * (3 if reading.doubtful else 1):
            break
    if reading:
        return reading
    raise InputError(
        "found no Minesweeper board with an open cell in the picture; if it has one, crop closer to it"
    )


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer, page = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    page.paste(layer, mask=layer)
    return page


def _read_board(image: Image.Image, board: LocatedBoard) -> ScreenshotReading | None:
    cut = cut_sides(image, board)
    symbols, doubtful = read_cells(image, board, cut)
    mines_left = None if "left" in cut or "top" in cut else read_counter(image, board.lattice)
    if mines_left is None and not _is_minesweeper(symbols, doubtful, cut):
        return None
    unclear, (left, top, right, bottom) = unclear_sides(board), board.lattice.box
    is_speck = symbols.size < 40 and (right - left) * (bottom - top) < image.width * image.height / 5
    if is_speck and (doubtful.any() or unclear or np.count_nonzero(clue_values(symbols)) < 4):
        return None  # a few buttons or lines of text
    symbols[np.isin(symbols, FOREIGN)] = HIDDEN
    return ScreenshotReading(
        grid=tuple("".join(row) for row in symbols.tolist()),
        doubtful=tuple((row, col) for row, col in np.argwhere(doubtful).tolist()),
        cut=cut,
        mines_left=mines_left,
        box=board.lattice.box,
        unclear=unclear,
    )


def _is_minesweeper(symbols: Symbols, doubtful: Mask, cut: Sequence[str]) -> bool:
    """Squared paper has no clue, a keyboard has other signs, and the numbers of a sudoku run too high."""
    values, foreign = clue_values(symbols), np.isin(symbols, FOREIGN)
    clues = int(((values > 0) & ~doubtful).sum())
    too_high = (values > 5) | (values > neighbours_in(values == 0, cut))
    signs = clues + int(((symbols == HIT) & ~doubtful).sum())
    return bool(clues and too_high.sum() <= 1 + clues / 4 and foreign.sum() <= signs)
