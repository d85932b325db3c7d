"""What kind of board is wanted: the options of `generate`, checked."""

import re
from dataclasses import dataclass

from mstool.core.checks import check_switches, one_of, quoted, range_ends, whole_number, word_range
from mstool.core.deal import PRESETS, Dealer, make_dealer
from mstool.core.errors import BudgetError, InputError
from mstool.core.options import GRADES, METHODS, Grade, Method, option
from mstool.core.shape import Cell

GradeOption = str | tuple[str | None, str | None]
BbbvOption = str | int | tuple[int | None, int | None]

_NARROW_SIDE = 8  # a few mines can wall off a long board with a side shorter than this
_LARGE_CELLS = 10_000  # past this a rejected deal costs too much to allow many


@dataclass(frozen=True)
class BoardSpec:
    """The checked options that say what kind of board to make: a dealer, and the filters that a board must
    pass.

    Get a spec from `make_spec`.
    """

    dealer: Dealer
    grades: tuple[Grade, ...]
    """The grades that a board may have, weakest first. Empty if the board need not be no-guess."""
    bbbv: range | None
    method: Method


def make_spec(
    preset: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: str | int | None = None,
    start: Cell | None = None,
    first_click: str | None = None,
    no_guess: bool = False,
    grade: GradeOption | None = None,
    bbbv: BbbvOption | None = None,
    method: str = "auto",
) -> BoardSpec:
    """Return a `BoardSpec` for a user's options, checked and with defaults. No `seed` means a random seed.

    Raises `InputError` for a bad option, and `BudgetError` for a 3BV that no board of this size can have.
    """
    dealer = make_dealer(
        preset, rows=rows, cols=cols, mines=mines, seed=seed, start=start, first_click=first_click
    )
    check_switches(no_guess=no_guess)
    grades = grade_range(grade) if grade is not None else GRADES if no_guess else ()
    clicks = None if bbbv is None else _bbbv_range(bbbv, dealer)
    one_of(method, "the method", ("auto", *METHODS))
    if not grades and clicks is None:
        method = "uniform"  # the first deal passes, and there is nothing to repair
    elif method == "auto":
        method = _choose_method(dealer, grades, clicks)
    return BoardSpec(dealer, grades, clicks, one_of(method, "the method", METHODS))


def grade_range(value: object) -> tuple[Grade, ...]:
    return word_range(value, "grade", GRADES)


def _bbbv_range(value: object, dealer: Dealer) -> range:
    low, high = (None if end is None else _bbbv_end(end) for end in range_ends(value, "the 3BV"))
    if low is not None and high is not None and low > high:
        raise InputError(f"the 3BV range is backwards: write {quoted(high)}:{quoted(low)}")
    # The 3BV is at most one click for each safe cell, and the cells that the first click is sure to open
    # count as one.
    most = dealer.allowed.bit_count() - dealer.mines + 1
    clicks = range(max(low or 0, 1), (most if high is None else min(high, most)) + 1)
    if not clicks:
        limit = "at least 1" if high == 0 else f"at most {most}"
        raise BudgetError(
            f"the 3BV of a board of this size and first click is {limit}; widen {option('bbbv')}"
        )
    return clicks


def _bbbv_end(end: object) -> int:
    if isinstance(end, str):
        if not re.fullmatch(r"\s*[0-9]{1,30}\s*", end):
            raise InputError(f"the 3BV must be a whole number, or a range such as 100:150, not {quoted(end)}")
        end = int(end)
    return whole_number(end, "the 3BV")


def _choose_method(dealer: Dealer, grades: tuple[Grade, ...], clicks: range | None) -> Method:
    """Choose the method for `method="auto"`: `uniform` where random deals pass often enough, and otherwise
    `repair`.

    The presets' sizes always get `uniform`.
    """
    rows, cols, mines = dealer.rows, dealer.cols, dealer.mines
    if (rows, cols, mines) in PRESETS.values():
        return "uniform"
    narrow = min(rows, cols) < _NARROW_SIDE and max(rows, cols) > 2 * min(rows, cols)
    if clicks is not None or narrow:
        return "repair"
    # If d is the density, a deal has about 100 (rows + cols) d^5 places on its edges where logic is stuck,
    # and 3 size d^6 inside. The chance of having no such place is e to the minus their sum. The sum is
    # compared in whole numbers, so that every platform gets the same answer.
    size = rows * cols
    tolerated = 3 if "pair" in grades and size <= _LARGE_CELLS else 1  # the other grades are rarer
    return "uniform" if 100 * (rows + cols) * mines**5 + 3 * mines**6 <= tolerated * size**5 else "repair"
