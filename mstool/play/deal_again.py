"""The command line that deals a board again."""

import re
import shlex
import sys
from collections.abc import Mapping
from typing import Any

from mstool.core.options import flag
from mstool.core.printable import printable

_LEADING = ("preset", "rows", "cols", "mines", "seed", "start", "first_click", "no_guess", "grade", "bbbv")


def deal_again(command: str, options: Mapping[str, Any], index: int = 0) -> str:
    """The command line, as `mstool COMMAND ...`, that deals board `index` again.

    `options` are keywords of `make_spec`, and must include the seed.
    """
    words = ["mstool", command]
    for name, value in {**dict.fromkeys(_LEADING), **options, "index": index or None}.items():
        if value is True:
            words.append(flag(name))
        elif value is not None and value is not False:
            word = shell_word("{},{}".format(*value) if name == "start" else str(value))
            words += [word] if name == "preset" else [flag(name), word]
    return " ".join(words)


def shell_word(text: str) -> str:
    """The text, quoted so that this platform's shells read it as one word."""
    is_shown = printable(text) == text and "\n" not in text and _can_be_encoded(text)
    if sys.platform == "win32":
        if re.fullmatch(r"[\w,.:/\\+=-]+", text, re.ASCII):
            return text
        if is_shown and not re.search(r'["\u201c-\u201e$`]|%.*%|\\$|^$', text):
            return f'"{text}"'
        return "<as before>"  # no spelling suits both cmd and PowerShell; each refuses to run this one
    if is_shown:
        return shlex.quote(text)
    # Between $' and ', bash and zsh read escapes, so only ASCII need reach the terminal.
    plain, data = set(range(32, 127)) - set(b"'\\"), text.encode(errors="surrogateescape")
    return "$'" + "".join(chr(byte) if byte in plain else f"\\x{byte:02x}" for byte in data) + "'"


def _can_be_encoded(text: str) -> bool:
    try:
        for stream in sys.stdout, sys.stderr:
            text.encode(getattr(stream, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True
