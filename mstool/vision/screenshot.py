"""Reading a screenshot from start to end: decoding the picture, finding its boards and choosing the best."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image, ImageOps

from mstool.core.budget import require_memory
from mstool.core.errors import InputError
from mstool.core.position import Screenshot
from mstool.vision.boards import ReadBoard, read_boards
from mstool.vision.locating import LocatedBoard, find_boards
from mstool.vision.periods import LatticeGuesser
from mstool.vision.reading import PixelBox, ScreenshotReading
from mstool.vision.refusals import REJECTION_WORDS, Rejection
from mstool.vision.straightening import View, views_of

MAX_PIXELS = 40_000_000
_DECODING_BYTES = 8  # for each pixel

_GUESSES = (3, 7, 8, 32)
"""How many lattices are tried in each round. After a convincing board, one more round looks for others."""

_GUESSES_FOR_OTHERS = 6

_MOST_TRIED = 4
"""The most grids that are read in one round of the search."""

_CONVINCING_MERIT = 120
"""The `merit` at which a board is convincing, as a beginner game under way is."""


def read_screenshot(data: bytes, box: PixelBox | None = None) -> ScreenshotReading:
    """Return the reading of the best board in a picture, even if its cells are doubtful.

    Raises `InputError` if the picture has no board.

    With a `box`, in the pixels of `open_picture(data)`, nothing outside that is looked at.
    """
    image = open_picture(data)
    left, top, right, bottom = _within(image, box)
    part = image if box is None else image.crop((left, top, right, bottom))
    boards, rejections = list[ReadBoard](), [Rejection.NO_GRID]
    for view in views_of(part):
        for outcome in _boards_in(view):
            if isinstance(outcome, Rejection):
                rejections.append(outcome)
            else:
                boards.append(outcome)
        if any(not board.refusal for board in boards):
            break
    if not boards:
        raise InputError(REJECTION_WORDS[max(rejections)])
    best = max(boards, key=lambda board: board.merit * (0.3 if board.is_laid_bare else 1))
    if best.is_laid_bare:
        raise InputError(REJECTION_WORDS[Rejection.LAID_BARE])
    x0, y0, x1, y1 = best.located.lattice.box
    if not best.view.is_straightened:
        screenshot = Screenshot(data, (left + x0, top + y0, left + x1, top + y1))
    else:
        best.view.image.save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        screenshot = Screenshot(file.getvalue(), (x0, y0, x1, y1))
    return best.reading(screenshot, _count_others(best, boards))


def open_picture(data: bytes) -> Image.Image:
    """Decode a picture, and return it upright and in RGB. Its size is checked before any of it is decoded."""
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


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer, page = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    page.paste(layer, mask=layer)
    return page


def _within(image: Image.Image, box: PixelBox | None) -> tuple[int, int, int, int]:
    """Return `box` in whole pixels, clipped to the picture. Its corners may be given in either order."""
    x0, y0, x1, y1 = box or (0, 0, *image.size)
    left, right = sorted(min(max(round(x), 0), image.width) for x in (x0, x1))
    top, bottom = sorted(min(max(round(y), 0), image.height) for y in (y0, y1))
    if left == right or top == bottom:
        raise InputError("the box holds nothing of the picture; draw it round the board and its border")
    return left, top, right, bottom


def _boards_in(view: View) -> Iterator[ReadBoard | Rejection]:
    """Search the view for grids, and yield for each the board that was read, or why the grid is no board."""
    guesser, located, read = LatticeGuesser(view.image), list[LocatedBoard](), list[ReadBoard]()
    for count in _GUESSES:
        settled = [
            board.located.lattice for board in read if board.merit > _CONVINCING_MERIT and not board.refusal
        ]
        guesses = islice(guesser.more(settled), _GUESSES_FOR_OTHERS if settled else count)
        found = find_boards(view.image, guesses, located)
        located += found
        for outcome in read_boards(view, found[:_MOST_TRIED]):
            yield outcome
            if isinstance(outcome, ReadBoard):
                read.append(outcome)
        if settled:
            return


def _count_others(best: ReadBoard, boards: list[ReadBoard]) -> int:
    """Count the boards other than `best`, leaving out any that overlap a counted board or are too slight."""
    apart = [best.located.lattice]
    for board in boards:
        lattice = board.located.lattice
        overlaps = any(lattice.holds(*other.middle) or other.holds(*lattice.middle) for other in apart)
        if (
            board.view is best.view
            and not overlaps
            and board.located.weight > min(best.located.weight / 4, 60)
        ):
            apart.append(lattice)
    return len(apart) - 1
