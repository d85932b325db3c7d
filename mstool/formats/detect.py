"""Recognising a format by its content."""

import re

from mstool.formats.limits import MAX_CONTENT
from mstool.formats.lines import Line, Lines

_JSON = re.compile(r"[\s\[]*+\{\s*+([\"'}]|\w+\s*:|$)")
_HEADING = re.compile(r"(?i)\s*+(layout|grid)\s*+:\s*+$")
_GAME_ID = r"\d++(x\d++)?+(n\d++%?)?+a?+(X\d++)?+(Y\d++)?+"
_TATHAM = re.compile(rf"(?i)\s*+(\S*#)?{_GAME_ID}(#\d|(:|%3A)(r\d|(\d++,\d++,)?[mu]?[0-9a-f]++\s*+$))")
_URL = re.compile(r"(?i)\s*+<?(https?://|(\S*[?#&])?b=\d++(&|\s*+$))")


def is_inline(argument: str) -> bool:
    """Whether a FILE argument is itself a game ID or a URL."""
    return bool(_TATHAM.match(argument) or _URL.match(argument))


def detect_text(lines: Lines) -> str:
    """The format's name. It reads only up to the first telling line, and puts back what it read."""
    seen: list[Line] = []
    name, size = None, 0
    for line in lines:
        seen.append(line)
        size += len(line[1]) + 16
        if (name := _told_by(line[1])) or size > MAX_CONTENT:
            break
    lines.put_back(seen)
    return name or "typed"


def _told_by(text: str) -> str | None:
    if _JSON.match(text):
        return "json"
    return "text" if _HEADING.match(text) else None
