"""Speaking to the user: messages on standard error, and a console that takes no text for markup."""

import re
import shutil
import sys
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

from mstool.cli.progress import clear_screen_line

if TYPE_CHECKING:
    from rich.console import Console

# Control codes but the line feed, the marks that reorder text, and bytes that were not UTF-8.
_UNSAFE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """The text with whatever a terminal would act on spelled out, as in `\\x1b`. Line feeds stay."""
    return re.sub(_UNSAFE, lambda match: ascii(match.group())[1:-1], text)


def one_line(value: object, limit: int = 80) -> str:
    """A user's value as it may stand in a drawing: printable, on one line, and short."""
    text = printable(str(value)[: limit + 1]).replace("\n", "\\n")
    return text if len(text) <= limit else text[: limit - 3] + "..."


def say(message: str) -> None:
    """A note on standard error. If that is closed or full, the work goes on without it."""
    if sys.stderr is not None:
        with clear_screen_line(), suppress(OSError):
            print(f"mstool: {printable(message)}", file=sys.stderr, flush=True)


def complain(message: str) -> None:
    say(f"error: {message}")


def make_console(file: IO[str] | None = None, **settings: Any) -> "Console":
    """A console, by default on standard output, that prints strings as they are."""
    from rich.console import Console

    return Console(file=file, markup=False, emoji=False, highlight=False, **settings)


def window_size() -> tuple[int, int]:
    """Columns and lines: COLUMNS and LINES, else those of the terminal on standard output, else 80 x 24."""
    return shutil.get_terminal_size()
