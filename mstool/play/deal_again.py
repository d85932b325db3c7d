"""The command line that deals a board again."""

import shlex
from collections.abc import Mapping
from typing import Any

from mstool.core.options import flag
from mstool.core.printable import printable

_LEADING = ("preset", "rows", "cols", "mines", "seed", "start", "first_click", "no_guess", "grade", "bbbv")


def deal_again(command: str, options: Mapping[str, Any], index: int = 0) -> str:
    """`mstool COMMAND` for board `index`. `options` are keywords of `make_spec`, the seed among them."""
    words = ["mstool", command]
    for name, value in {**dict.fromkeys(_LEADING), **options, "index": index or None}.items():
        if value is True:
            words.append(flag(name))
        elif value is not None and value is not False:
            word = shell_word("{},{}".format(*value) if name == "start" else str(value))
            words += [word] if name == "preset" else [flag(name), word]
    return " ".join(words)


def shell_word(text: str) -> str:
    """The text, quoted so that a shell reads it as one word."""
    if printable(text) == text and "\n" not in text:
        return shlex.quote(text)
    # Between $' and ', bash and zsh read escapes, so no control code need reach the terminal.
    plain = set(range(32, 127)) - set(b"'\\")
    return "$'" + "".join(chr(byte) if byte in plain else f"\\x{byte:02x}" for byte in text.encode()) + "'"
