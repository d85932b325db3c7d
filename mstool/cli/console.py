"""Speaking to the user: notes on standard error, the output's sink, and a rich console with markup off."""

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
    """Print a note on standard error. If that stream is closed or full, the note is dropped."""
    if sys.stderr is not None:
        with clear_screen_line(), suppress(OSError):
            print(f"mstool: {printable(message)}", file=sys.stderr, flush=True)


def complain(message: str) -> None:
    say(f"error: {message}")


def open_output(name: str | None) -> Sink:
    """Open the named file, or standard output for None, so that writes never run into the progress line."""
    return open_sink(name, say, clear_screen_line)


def make_console(file: IO[str] | None = None, **settings: Any) -> "Console":
    """A rich console, by default on standard output, that never takes a string for markup or emoji codes."""
    from rich.console import Console

    return Console(file=file, markup=False, emoji=False, highlight=False, **settings)


def window_size() -> tuple[int, int]:
    """The terminal's columns and lines, from COLUMNS and LINES, or from standard output, or else 80 x 24."""
    return shutil.get_terminal_size()
