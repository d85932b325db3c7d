"""Checks on values that come from users, each with the message that names the fault."""

import re
from collections.abc import Sequence
from typing import TypeVar

from mstool.core.errors import InputError, SymbolError

MAX_SIDE = 1000

Choice = TypeVar("Choice", bound=str)


def quoted(value: object) -> str:
    """A user's value as it may stand in a message: short, and with control codes escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def whole_number(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    if (
        isinstance(value, int)
        and not isinstance(value, bool)
        and low <= value
        and (high is None or value <= high)
    ):
        return value
    allowed = f"of {low} or more" if high is None else f"from {low} to {high}"
    raise InputError(f"{name} must be a whole number {allowed}, not {quoted(value)}")


def one_of(value: object, name: str, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if value == choice:
            return choice
    raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")


def rectangle(rows: object, name: str, symbols: str) -> tuple[str, ...]:
    """The rows of a layout or a grid, once they are known to be equally long and made of `symbols`."""
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise InputError(f"{name} must be a list of strings, one for each row")
    if not rows or not rows[0]:
        raise InputError(f"{name} has no cells" if not any(rows) else f"{name} row 0 is empty")
    height, width = len(rows), len(rows[0])
    if height > MAX_SIDE or width > MAX_SIDE:
        raise InputError(f"{name} is {height} x {width}, but a side may be {MAX_SIDE} at most")
    for number, row in enumerate(rows):
        if len(row) != width:
            raise InputError(f"{name} is ragged: row {number} has {len(row)} cells, but row 0 has {width}")
    stray = re.search(f"[^{symbols}]", "".join(rows))
    if stray:
        place = list(divmod(stray.start(), width))
        raise SymbolError(f"{name} has {quoted(stray.group())} at {place}; it may hold {' '.join(symbols)}")
    return tuple(rows)
