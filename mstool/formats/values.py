"""JSON values to and from text, never changed on the way.

orjson does nearly all the work. It rounds integers over 64 bits and refuses lone surrogates, so a
document that holds either goes through the standard library instead.
"""

import re
from collections.abc import Iterable
from typing import Any

import orjson

from mstool.core.errors import InputError
from mstool.formats.limits import MAX_NESTING, too_deep

_ROUNDED = 2.0**63

# JSON allows these raw, but a terminal obeys the first two ranges and `splitlines` breaks at the last.
_CONTROL = re.compile("[\x7f\x80-\x9f\u2028\u2029]")


def dump_value(value: object, *, all_fields_set: bool = False) -> bytes:
    """A value as compact JSON, with any character that a terminal would obey escaped.

    Pass `all_fields_set` only if no dataclass in the value has a field left at its default, such as a guess's
    `rule`. orjson skips such fields, but is much faster when it takes dataclasses apart itself.
    """
    try:
        data = orjson.dumps(value, _plain, 0 if all_fields_set else orjson.OPT_PASSTHROUGH_DATACLASS)
    except TypeError:
        return dump_exactly(value).encode()
    if data.isascii() and b"\x7f" not in data:
        return data
    return _CONTROL.sub(lambda found: f"\\u{ord(found.group()):04x}", data.decode()).encode()


def dump_exactly(value: object) -> str:
    import json

    try:
        return json.dumps(value, separators=(",", ":"), allow_nan=False, default=_plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the document cannot be written as JSON: {error}") from None


def _plain(value: Any) -> Any:
    if hasattr(value, "__dataclass_fields__"):
        # Private fields are left out, as orjson leaves them out.
        return {name: getattr(value, name) for name in value.__dataclass_fields__ if name[0] != "_"}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"it holds a value of type {type(value).__name__}")


def load_quickly(text: str) -> Any:
    """Parse JSON with orjson, or return None if it refuses.

    Check `may_be_rounded` before keeping the value.
    """
    try:
        return orjson.loads(text)
    except ValueError:
        return None


def may_be_rounded(values: Iterable[object]) -> bool:
    """Whether the values hold a number so large that orjson may have changed it. Deep nesting raises."""
    level, found = list(values), False
    for _ in range(MAX_NESTING + 1):
        deeper: list[object] = []
        for value in level:
            if type(value) is float:
                found = found or not -_ROUNDED < value < _ROUNDED
            elif type(value) is list:
                deeper += value
            elif type(value) is dict:
                deeper += value.values()
        if not deeper:
            return found
        level = deeper
    raise too_deep()
