"""Keys, pasted text and the mouse, from what prompt_toolkit's parser finds."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys


class Click(NamedTuple):
    """A button going down, or a turn of the wheel, at a line and column of the screen, from 0."""

    button: str
    line: int
    column: int


class Paste(NamedTuple):
    text: str


Event = str | Click | Paste
"""A key is its character, or else prompt_toolkit's name for it, such as `left` or `c-c`."""

_BUTTONS = {
    0: "left",
    1: "middle",
    2: "right",
    16: "right",  # with Ctrl, for a trackpad that has one button
    64: "wheel-up",
    65: "wheel-down",
    66: "wheel-left",
    67: "wheel-right",
    68: "wheel-left",  # with Shift
    69: "wheel-right",
}
_SGR_PRESS = re.compile(r"\x1b\[<(\d{1,5});(\d{1,5});(\d{1,5})M")
_X10_PRESS = re.compile(r"\x1b\[M(.)(.)(.)", re.DOTALL)
_PLAIN_NAMES = {Keys.ControlM: "enter", Keys.ControlJ: "enter", Keys.ControlH: "backspace"}


def events_of(presses: Iterable[KeyPress]) -> Iterator[Event]:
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
    elif key != Keys.Vt100MouseEvent:
        yield _PLAIN_NAMES.get(key, key.value)
    elif press := _SGR_PRESS.fullmatch(data):
        yield from _click(*map(int, press.groups()))
    elif press := _X10_PRESS.fullmatch(data):
        # Each number is a byte, 32 too high. One that is not UTF-8 comes as a surrogate with that low byte.
        yield from _click(*[(ord(character) & 0xFF) - 32 for character in press.groups()])


def _click(code: int, column: int, line: int) -> Iterator[Click]:
    if code in _BUTTONS:
        yield Click(_BUTTONS[code], line - 1, column - 1)
