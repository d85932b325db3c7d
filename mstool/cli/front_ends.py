"""Choosing where a mode is played: in a window, on the full screen, or by lines."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, NamedTuple

from mstool.cli.console import say
from mstool.cli.progress import ProgressLine
from mstool.core.errors import InputError
from mstool.core.optional import require_extra
from mstool.core.printable import printable
from mstool.formats.files import is_terminal

if TYPE_CHECKING:
    from mstool.play.mode import Mode
    from mstool.play.waiting import T, Work
    from mstool.window.display import Display

STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0")
"""The names of standard input. A file to play cannot be any of these, since the moves come from there."""


class FrontEndChoice(NamedTuple):
    name: Literal["window", "screen", "plain", "json"]
    is_remembered: bool
    """Whether a person is playing. What a script plays stays out of the data folder."""


def choose_front_end(*, window: bool, plain: bool = False, json: bool = False) -> FrontEndChoice:
    """Choose how to play: by the flags, or else by whether standard input and output are a terminal.

    Raises `InputError` if the flags clash.
    """
    if plain and json:
        raise InputError("--plain and --json ask for different answers; give one of them")
    if window:
        if plain or json:
            raise InputError("--plain and --json play by lines, and --window by mouse; give one of them")
        require_extra("window", "--window")
        return FrontEndChoice("window", is_remembered=True)
    is_person = is_terminal(sys.stdin) and is_terminal(sys.stdout) and not json
    if is_person and not plain and has_full_screen():
        return FrontEndChoice("screen", is_remembered=True)
    return FrontEndChoice("plain" if plain or is_person else "json", is_person)


def has_full_screen() -> bool:
    return is_terminal(sys.stdout) and os.environ.get("TERM") not in ("dumb", "unknown")


def open_window(command: str) -> "Display":
    """The window, for a `with` block. If it cannot open, the error suggests `command` without `--window`."""
    from mstool.window.display import Display

    return Display(f"without --window, 'mstool {command}' runs in the terminal")


def run_mode(mode: "Mode", notes: "Notes", command: str, *, window: bool) -> None:
    """Run a mode until it quits, in a window with no menu or on the full screen.

    `command` is the command's name, for the error if no window can be opened.
    """
    if window:
        from mstool.window.app import run_in_window

        with open_window(command) as display:
            run_in_window(display, mode)
    else:
        from mstool.cli.tui.loop import run_on_screen

        with notes.held():
            run_on_screen(mode)


def with_progress(doing: str, work: "Work[T]", /) -> "T":
    """Run slow work with a progress line on standard error, and return its result.

    This is the `Wait` to use before a mode's screen is up.
    """
    with ProgressLine(doing) as progress:
        return work(progress.tell)


def print_lines(lines: Iterable[str]) -> None:
    """Print a mode's parting words on standard output. Call this after its screen has closed."""
    for line in lines:
        sys.stdout.buffer.write(f"{printable(line)}\n".encode(sys.stdout.encoding, "backslashreplace"))


class Notes:
    """A `note` function that prints at once, but can hold notes back while they would spoil
    the full screen.
    """

    def __init__(self) -> None:
        self._held: list[str] | None = None

    def __call__(self, remark: str) -> None:
        if self._held is None:
            say(remark)
        else:
            self._held.append(remark)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold back the notes that are made within the block, and print them when it ends."""
        held = self._held = []
        try:
            yield
        finally:
            self._held = None
            for remark in held:
                say(remark)
