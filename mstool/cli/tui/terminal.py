"""Takes over the terminal for a mode, reads its input as events, paints on it, and always restores it.

The terminal is never sent a query, so a terminal that does not answer causes no delay. A signal only queues
an event, so no exception can come between changing the terminal and noting that it must be restored.
"""

import asyncio
import errno
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import NamedTuple, Self

from prompt_toolkit.input import create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from rich.text import Text

from mstool.cli.console import window_size
from mstool.cli.render.canvas import Canvas
from mstool.core.signals import handled_by

# This turns on the alternate screen, and turns off the cursor and wrapping. It asks for reports of the mouse
# (in the form with no limit on columns) and of the focus, and for marks around pasted text, which would
# otherwise be played as keys.
_TAKE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[?2004h"
_GIVE_BACK = "\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"
_AT_ONCE = "\x1b[?2026h{}\x1b[?2026l"  # a terminal that knows these never shows half a frame

REDRAW, UNFOCUSED, MOTION = "c-l", "unfocused", "motion"
_SIGNAL_KEYS = {"SIGINT": "c-c", "SIGTSTP": "c-z", "SIGWINCH": REDRAW, "SIGCONT": REDRAW}
_FATAL_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT")
_ESCAPE_SECONDS = 0.05  # an Escape that nothing follows for this long is the key, not the start of a sequence


class Click(NamedTuple):
    """A button going down, a turn of the wheel or a `MOTION`, at a line and column of the screen, from 0."""

    button: str
    line: int
    column: int


class Paste(NamedTuple):
    text: str


Event = str | Click | Paste
"""One input. A key is given as its character, or as prompt_toolkit's name for it, such as `left` or `c-c`."""

_BUTTONS = {
    0: "left",
    1: "middle",
    2: "right",
    16: "right",  # with Ctrl, for a trackpad that has one button
    **dict.fromkeys(range(32, 36), MOTION),  # with each button down, and with none
    64: "wheel-up",
    65: "wheel-down",
    66: "wheel-left",
    67: "wheel-right",
    68: "wheel-left",  # with Shift
    69: "wheel-right",
}
_SGR_PRESS = re.compile(r"\x1b\[<(\d{1,5});(\d{1,5});(\d{1,5})M")
_X10_PRESS = re.compile(r"\x1b\[M(.)(.)(.)", re.DOTALL)
_PLAIN_NAMES = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.ControlI: "tab",
}
_FOCUS_IN, _FOCUS_OUT = "\x1b[I", "\x1b[O"
# Otherwise each report of the focus would be read as the Escape key.
ANSI_SEQUENCES.update({_FOCUS_IN: Keys.Ignore, _FOCUS_OUT: Keys.Ignore})


class Terminal:
    """The terminal in full-screen use. The end of its `with` block restores it, however the mode ends."""

    def __init__(self) -> None:
        self.canvas = Canvas(standard_output=True)
        self._input, self._output = create_input(), create_output()
        self._loop = asyncio.new_event_loop()
        self._events: deque[Event] = deque()
        self._flushing: asyncio.TimerHandle | None = None
        self._fatal = 0
        self._painted: list[object] = []
        self._modes = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as self._stack:
            self._stack.callback(self._loop.close)
            self._stack.enter_context(handled_by(self._on_signal, [*_SIGNAL_KEYS, *_FATAL_SIGNALS]))
            self._stack.callback(self._modes.close)
            self._take()
            self._loop.run_until_complete(self._attach())
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def read(self, seconds: float) -> list[Event]:
        """The input events so far. If there are none, it first waits up to `seconds` for some."""
        if not self._events and not self._fatal:
            timer = self._loop.call_later(seconds, self._loop.stop)
            self._loop.run_forever()
            timer.cancel()
        if self._fatal or self._input.closed:
            raise SystemExit(128 + (self._fatal or 1))  # as a shell reports the signal; 1 is a hang-up
        return [self._events.popleft() for _ in range(len(self._events))]

    def measure(self) -> None:
        """Set the canvas to the terminal's present size.

        COLUMNS and LINES are a last resort, as they miss a resize.
        """
        size = 0, 0
        with suppress(OSError):
            size = os.get_terminal_size(sys.stdout.fileno())
        size = size if all(size) else window_size()
        if size != (self.canvas.width, self.canvas.height):
            self.canvas.width, self.canvas.height = size
            self.forget()

    def forget(self) -> None:
        """Forget what was painted, so that the next `paint` writes every line again."""
        self._painted = []

    def paint(self, lines: Sequence[Text]) -> None:
        """Show these lines.

        Only the lines that changed are written, in one piece, so that nothing flickers.
        """
        width, height = self.canvas.width, self.canvas.height
        lines = [*lines, *[Text()] * height][:height]
        looks: list[object] = [(line.plain, line.style, line.spans) for line in lines]
        parts = []
        for place, line in enumerate(lines):
            if self._painted[place : place + 1] != looks[place : place + 1]:
                line = line.copy()
                line.truncate(width, overflow="crop")
                line.no_wrap = True
                text = self.canvas.encode([line]).decode(sys.stdout.encoding).rstrip("\r\n")
                # After a full line the cursor is still on its last character, which erasing would take.
                parts.append(f"\x1b[{place + 1};1H{text}" + "\x1b[K" * (line.cell_len < width))
        self._painted = looks
        if parts and not self._fatal:
            self._write(_AT_ONCE.format("".join(parts)))

    def suspend(self) -> None:
        """Restore the terminal and stop the program, as Ctrl-Z does.

        Take the terminal again on being resumed.
        """
        if sys.platform == "win32" or signal.getsignal(signal.SIGTSTP) == signal.SIG_IGN:
            return
        self._modes.close()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0, signal.SIGTSTP)  # the whole job, or the shell would go on waiting for a wrapper script
        signal.signal(signal.SIGTSTP, handler)
        self._take()

    def _take(self) -> None:
        # `kill %1` wakes a stopped job only to end it, and leaves it in the background.
        while not self._fatal and _stopped_in_background():
            pass
        if self._fatal:
            return
        self._modes.enter_context(self._input.raw_mode())
        self._modes.callback(self._write, _GIVE_BACK)
        self._write(_TAKE)
        self.forget()

    def _write(self, text: str) -> None:
        with suppress(OSError):  # the terminal is gone, which `read` is about to learn
            self._output.write_raw(text)
            self._output.flush()

    async def _attach(self) -> None:
        self._stack.enter_context(self._input.attach(self._on_input))

    def _on_input(self) -> None:
        self._events += events_of(self._input.read_keys())
        if self._flushing:
            self._flushing.cancel()
        self._flushing = self._loop.call_later(_ESCAPE_SECONDS, self._on_silence)
        self._loop.stop()

    def _on_silence(self) -> None:
        self._events += events_of(self._input.flush_keys())
        if self._events:
            self._loop.stop()

    def _on_signal(self, number: int, _frame: object) -> None:
        if key := _SIGNAL_KEYS.get(signal.Signals(number).name):
            self._events.append(key)
        else:
            self._fatal = number
        self._loop.call_soon_threadsafe(lambda: None)
        self._loop.stop()


def events_of(presses: Iterable[KeyPress]) -> Iterator[Event]:
    """Turn the key presses from prompt_toolkit's parser into events: keys, pasted text and mouse clicks."""
    previous, in_sequence = "", False
    for press in presses:
        key = press.key
        if isinstance(key, Keys):
            in_sequence = False
            yield from _special(key, press.data)
        elif in_sequence:
            in_sequence = not "@" <= key <= "~"
        elif previous == Keys.Escape and key == "[":
            # The parser spells out a sequence that it does not know. Its letters are not commands.
            in_sequence = True
        else:
            yield key
        previous = key


def _special(key: Keys, data: str) -> Iterator[Event]:
    if key == Keys.BracketedPaste:
        yield Paste(data)
    elif key == Keys.Ignore:
        if data == _FOCUS_OUT:
            yield UNFOCUSED
    elif key != Keys.Vt100MouseEvent:
        yield _PLAIN_NAMES.get(key, key.value)
    elif press := _SGR_PRESS.fullmatch(data):
        yield from _click(*map(int, press.groups()))
    elif press := _X10_PRESS.fullmatch(data):
        # Each number is sent as a byte that is 32 too high. A byte that is not UTF-8 arrives as a surrogate.
        yield from _click(*[(ord(character) & 0xFF) - 32 for character in press.groups()])


def _click(code: int, column: int, line: int) -> Iterator[Click]:
    if code in _BUTTONS:
        yield Click(_BUTTONS[code], line - 1, column - 1)


def _stopped_in_background() -> bool:
    """Whether the job was in the background, as after `bg`, and so was stopped until a signal woke it.

    After True, call this again, since the job may still be in the background.
    """
    if sys.platform != "win32":
        import termios

        try:
            termios.tcdrain(sys.stdout.fileno())  # changes nothing, but only the foreground may do it
        except termios.error as error:
            return bool(error.args[0] == errno.EINTR)
    return False
