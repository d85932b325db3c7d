"""The careful JSON parser, for what orjson refuses, would round, or would need too much memory for."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import islice
from typing import Any

from mstool.core.budget import check_clock
from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.formats.document import Fields
from mstool.formats.frozen_keys import RESULT_KEYS, is_result_value
from mstool.formats.limits import MAX_CONTENT, too_deep, too_large
from mstool.formats.lines import check_decoded
from mstool.formats.values import may_be_rounded

_SPACE = re.compile(r"\s*")
_CELLS = re.compile(r"(?:\s*+\[\s*+\d++\s*+,\s*+\d++\s*+\]\s*+,){1,10000}+")  # passed over in bulk
_WINDOW = 2**10


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise InputError(f"not valid JSON: {quoted(text)} is not a number that JSON can carry")
    return value


def _integer(digits: str) -> int:
    if len(digits) > 4000:  # Python converts 4,300 at most
        raise InputError("a number has more than 4,000 digits; write it as a string")
    return int(digits)


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, parse_int=_integer)
# It finds where a long value ends several times faster, because it converts and checks no numbers.
_END_FINDER = json.JSONDecoder(parse_float=len, parse_int=len)


def load_value(text: str) -> Any:
    """Parse text that holds one JSON value, without rounding any number. Bad JSON raises `InputError`."""
    with _faults(text, None):
        value = _DECODER.decode(text)
    may_be_rounded([value])  # for its check of the nesting
    return value


def load_fields(text: str, line: int) -> Fields:
    """Parse the JSON object in `text`, which starts on `line`. The lists of result keys come back empty.

    Those lists are most of a large document, so they are checked an item at a time and never held.
    """
    check_decoded(text)
    fields: Fields = {}
    cursor, kept = _Cursor(text), 0
    with _faults(text, line):
        for _ in cursor.items("{", "}"):
            began = cursor.at
            key = cursor.key()
            if key in RESULT_KEYS and (start := cursor.start_of_list()) and is_result_value(key, start):
                cursor.skip_list()
                fields[key] = []
                continue
            fields[key] = cursor.value()
            if is_result_value(key, fields[key]):
                continue
            if (kept := kept + cursor.at - began) > MAX_CONTENT:
                raise too_large("the document without its result keys", MAX_CONTENT)
    may_be_rounded(fields.values())
    return fields


@contextmanager
def _faults(text: str, line: int | None) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        place = f"column {error.colno}"
        if line is not None and "\n" in text:
            place = f"line {line + error.lineno - 1}, {place}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"not valid JSON at {place}: {cause[0].lower()}{cause[1:]}") from None
    except RecursionError:
        raise too_deep() from None


class _Cursor:
    """A place in a JSON text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Step through the list or object at the cursor, yielding at the start of each item for the caller to
        read.
        """
        self._expect(opening)
        if self._peek() == closing:
            self.at += 1
            return
        while True:
            check_clock()
            yield
            if self._expect("," + closing) == closing:
                return

    def key(self) -> str:
        if self._peek() != '"':
            raise json.JSONDecodeError("Expecting a key in double quotes", self.text, self.at)
        key: str = self.value()
        self._expect(":")
        return key

    def start_of_list(self) -> list[Any]:
        """A list of just the first item of the list at the cursor, or [] if there is none.

        The cursor stays put.
        """
        if self._peek() != "[":
            return []
        ahead = copy(self)
        return [ahead.value() for _ in islice(ahead.items("[", "]"), 1)]

    def skip_list(self) -> None:
        for _ in self.items("[", "]"):
            if cells := _CELLS.match(self.text, self.at):
                self.at = cells.end()
            self.value()

    def value(self) -> Any:
        """Parse the value at the cursor and move past it.

        A value over the size limit is refused before it is built.
        """
        self._peek()
        size = _WINDOW
        while True:
            window = self.text[self.at : self.at + size]
            is_rest = self.at + size >= len(self.text)
            is_long = size > _WINDOW
            try:
                value, length = (_END_FINDER if is_long else _DECODER).raw_decode(window)
            except json.JSONDecodeError as error:
                if is_rest:
                    raise json.JSONDecodeError(error.msg, self.text, self.at + error.pos) from None
            else:
                # A number that ends near the edge, as "1e" of "1e+5" does, may go on beyond it.
                if is_rest or length < size - 2:
                    self.at += length
                    if is_long:
                        del value  # it is as large as the true value, and both need not be in memory
                        return _DECODER.decode(window[:length])
                    return value
            if size >= MAX_CONTENT:
                raise too_large("a value, unless it is broken JSON,", MAX_CONTENT)
            size *= 4

    def _peek(self) -> str:
        space = _SPACE.match(self.text, self.at)
        assert space  # the pattern matches the empty text too
        self.at = space.end()
        return self.text[self.at : self.at + 1]

    def _expect(self, choices: str) -> str:
        found = self._peek()
        if not found or found not in choices:
            wanted = " or ".join(map(repr, choices))
            raise json.JSONDecodeError(f"Expecting {wanted}", self.text, self.at)
        self.at += 1
        return found
