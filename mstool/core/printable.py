"""Making a user's text safe to show: no control code in it reaches a screen."""

import re

from mstool.core.english import shortened

# Control codes but the line feed, the marks that reorder text, and bytes that were not UTF-8.
_UNSAFE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """Return the text with control codes spelled out, as in `\\x1b`, so that a terminal cannot act on them.

    Line feeds are kept.
    """
    return re.sub(_UNSAFE, lambda match: ascii(match.group())[1:-1], text)


def one_line(value: object, limit: int = 80) -> str:
    """Return a user's value as text for a drawing: one line of at most `limit` characters, with no control
    codes.
    """
    return shortened(printable(str(value)[: limit + 1]).replace("\n", "\\n"), limit)


def sentence(text: str) -> str:
    """A message as a sentence on one line, with a capital and a full stop."""
    text = one_line(text, 10_000)
    return text[:1].upper() + text[1:] + ("" if text.endswith(".") else ".")
