"""Checks on values that come from users. A check that fails raises an `InputError` that names the fault."""

import operator
import re
from collections.abc import Sequence
from itertools import repeat
from typing import Any, TypeVar

from mstool.core.english import shortened
from mstool.core.errors import InputError, SymbolError

MAX_SIDE = 1000

Word = TypeVar("Word", bound=str)


def quoted(value: object) -> str:
    """Return a user's value as text for an error message: its `repr`, cut to 60 characters."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # the value holds a huge number, or is nested too deeply
        return f"a {type(value).__name__} that large"
    return shortened(text, 60)


def as_integer(value: Any) -> int | None:
    """Return the value as a plain int, or None if it is not an integer.

    NumPy's integers count; booleans do not.
    """
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """Return `value` as a plain int from `low` to `high`, or raise an `InputError` that calls it `name`.

    Use the returned int in place of `value`, which may be a NumPy integer that can overflow.
    """
    number = as_integer(value)
    if number is not None and low <= number and (high is None or number <= high):
        return number
    allowed = f"of {low} or more" if high is None else f"from {low} to {high}"
    raise InputError(f"{name} must be a whole number {allowed}, not {quoted(value)}")


def check_switches(**switches: object) -> None:
    """Raise `InputError` unless each argument is True or False. Text such as "no" would count as true."""
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise InputError(f"{name} must be True or False, not {quoted(value)}")


def one_of(value: object, name: str, choices: Sequence[Word]) -> Word:
    if isinstance(value, str) and value in choices:
        return choices[choices.index(value)]
    raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")


def range_ends(value: object, name: str) -> tuple[object, object]:
    """Split a range, given as "LO:HI" or as a pair, into its low end and its high end.

    An end that is left out is None, so "3:" gives `("3", None)`. A single value is used for both ends.
    """
    ends = value
    if isinstance(value, str):
        ends = [end.strip() or None for end in value.split(":")] if ":" in value else [value, value]
    if not isinstance(ends, list | tuple):
        return ends, ends
    if len(ends) != 2:
        raise InputError(f"{name} must be one value or a range LO:HI, not {quoted(value)}")
    return ends[0], ends[1]


def word_range(value: object, noun: str, words: tuple[Word, ...]) -> tuple[Word, ...]:
    """Return the stretch of `words` that a user's range selects, with both ends included.

    For the grades, "pair:" gives `("pair", "chain", "count")`. Error messages call the value `noun`.
    """
    name = f"the {noun}"
    first, last = range_ends(value, name)
    low = 0 if first is None else words.index(one_of(first, name, words))
    high = len(words) - 1 if last is None else words.index(one_of(last, name, words))
    if low > high:
        raise InputError(f"{name}s run {', '.join(words)}, so write {last}:{first}")
    return words[low : high + 1]


def rectangle(rows: object, name: str, symbols: str) -> tuple[str, ...]:
    """Return the rows of a layout or a grid as a tuple, after checking them.

    Raises `InputError` unless the rows are equally long strings of `symbols`, within the size limit.
    """
    if not isinstance(rows, list | tuple) or not all(map(isinstance, rows, repeat(str))):
        raise InputError(f"{name} must be a list of strings, one for each row")
    if not rows or not rows[0]:
        raise InputError(f"{name} has no cells" if not any(rows) else f"{name} row 0 is empty")
    height, width = len(rows), len(rows[0])
    if height > MAX_SIDE or width > MAX_SIDE:
        raise InputError(f"{name} is {height} x {width}, but a side may be {MAX_SIDE} at most")
    for number, row in enumerate(rows):
        if len(row) != width:
            raise InputError(f"{name} is ragged: row {number} has {len(row)} cells, but row 0 has {width}")
    text = "".join(rows)
    # Far quicker than the regex.
    is_plain = text.isascii() and not text.encode().translate(None, symbols.encode())
    if not is_plain and (stray := re.search(f"[^{symbols}]", text)):
        place = list(divmod(stray.start(), width))
        raise SymbolError(f"{name} has {quoted(stray.group())} at {place}; it may hold {' '.join(symbols)}")
    return tuple(rows)
