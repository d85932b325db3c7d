"""Speaking to the user: messages on standard error, output, and a console that takes no text for markup."""

import shutil
import sys
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

from mstool.cli.progress import clear_screen_line
from mstool.core.printable import printable
from mstool.formats.files import Sink, open_sink

if TYPE_CHECKING:
    from rich.console import Console


def say(message: str) -> None:
    """A note on standard error. If that is closed or full, the work goes on without it."""
    if sys.stderr is not None:
        with clear_screen_line(), suppress(OSError):
            print(f"mstool: {printable(message)}", file=sys.stderr, flush=True)


def complain(message: str) -> None:
    say(f"error: {message}")


def open_output(name: str | None) -> Sink:
    """A sink whose notes go to standard error, and whose writes never run into the progress line."""
    return open_sink(name, say, clear_screen_line)


def make_console(file: IO[str] | None = None, **settings: Any) -> "Console":
    """A console, by default on standard output, that prints strings as they are."""
    from rich.console import Console

    return Console(file=file, markup=False, emoji=False, highlight=False, **settings)


def window_size() -> tuple[int, int]:
    """Columns and lines: COLUMNS and LINES, else those of the terminal on standard output, else 80 x 24."""
    return shutil.get_terminal_size()
