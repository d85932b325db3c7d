"""Checks on values that come from users, each with the message that names the fault."""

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
    """A user's value as it may stand in a message: short, and with control codes escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # it holds such a number, or is nested too deeply
        return f"a {type(value).__name__} that large"
    return shortened(text, 60)


def as_integer(value: Any) -> int | None:
    """The plain int that a value stands for, if any. NumPy's integers count, and True and False do not."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """Go on with what this returns, and not with `value`: NumPy's integers overflow."""
    number = as_integer(value)
    if number is not None and low <= number and (high is None or number <= high):
        return number
    allowed = f"of {low} or more" if high is None else f"from {low} to {high}"
    raise InputError(f"{name} must be a whole number {allowed}, not {quoted(value)}")


def check_switches(**switches: object) -> None:
    """Refuse anything but True and False, since "no" and "false" would count as true."""
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise InputError(f"{name} must be True or False, not {quoted(value)}")


def one_of(value: object, name: str, choices: Sequence[Word]) -> Word:
    if isinstance(value, str) and value in choices:
        return choices[choices.index(value)]
    raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")


def range_ends(value: object, name: str) -> tuple[object, object]:
    """The two ends of a range, None where one is left out. A single value is both."""
    ends = value
    if isinstance(value, str):
        ends = [end.strip() or None for end in value.split(":")] if ":" in value else [value, value]
    if not isinstance(ends, list | tuple):
        return ends, ends
    if len(ends) != 2:
        raise InputError(f"{name} must be one value or a range LO:HI, not {quoted(value)}")
    return ends[0], ends[1]


def word_range(value: object, noun: str, words: tuple[Word, ...]) -> tuple[Word, ...]:
    """Those of `words` from one end of a range to the other."""
    name = f"the {noun}"
    first, last = range_ends(value, name)
    low = 0 if first is None else words.index(one_of(first, name, words))
    high = len(words) - 1 if last is None else words.index(one_of(last, name, words))
    if low > high:
        raise InputError(f"{name}s run {', '.join(words)}, so write {last}:{first}")
    return words[low : high + 1]


def rectangle(rows: object, name: str, symbols: str) -> tuple[str, ...]:
    """The rows of a layout or a grid, once they are known to be equally long and made of `symbols`."""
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
    is_plain = text.isascii() and not text.encode().translate(None, symbols.encode())  # far quicker to see
    if not is_plain and (stray := re.search(f"[^{symbols}]", text)):
        place = list(divmod(stray.start(), width))
        raise SymbolError(f"{name} has {quoted(stray.group())} at {place}; it may hold {' '.join(symbols)}")
    return tuple(rows)
