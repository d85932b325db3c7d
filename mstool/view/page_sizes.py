"""The size of a book's pages, and the margins that a printer asks for. Lengths are in points."""

import re

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.options import option

INCH = 72
MILLIMETRE = INCH / 25.4
OUTER_MARGIN = 0.5 * INCH

_NAMED = {"a4": "210x297mm", "letter": "8.5x11in"}
_UNITS = {"in": INCH, "mm": MILLIMETRE}
_SHORTEST, _LONGEST = 100, 1200  # millimetres
# The inner margin, by the most pages that it suits, since a thicker book loses more of each page to its
# spine. Each margin is a quarter of an inch more than the least that print-on-demand services accept.
_INNER_MARGINS = {150: 0.625 * INCH, 300: 0.75 * INCH, 500: 0.875 * INCH, 700: INCH}
_WIDEST_INNER_MARGIN = 1.125 * INCH


def page_size(page: object) -> tuple[float, float]:
    """The width and height, in points, of a page that a user names, such as "a4" or "6x9in"."""
    text = page.lower().replace(" ", "") if isinstance(page, str) else ""
    number = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"
    if not (match := re.fullmatch(f"{number}[x\u00d7]{number}(in|mm)", _NAMED.get(text, text))):
        raise InputError(
            f"{option('page')} must be a4, letter, or a width and a height such as 6x9in or 148x210mm, "
            f"not {quoted(page)}"
        )
    width, height = (float(side) * _UNITS[match[3]] for side in match.group(1, 2))
    if not _SHORTEST * MILLIMETRE <= min(width, height) <= max(width, height) <= _LONGEST * MILLIMETRE:
        raise InputError(
            f"each side of {option('page')} must be from {_SHORTEST} to {_LONGEST} mm (4 to 47 inches), "
            f"not {quoted(page)}"
        )
    return width, height


def inner_margin(pages: int) -> float:
    """The margin at the spine, in points, for a bound book with this number of pages."""
    return next((margin for most, margin in _INNER_MARGINS.items() if pages <= most), _WIDEST_INNER_MARGIN)
