"""The window itself: its pixels, and its input as events.

Signals only set a flag, as in the terminal, so that no exception can strike in the middle of a move.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import modf
from string import ascii_lowercase
from typing import Literal, NamedTuple, Self

import pygame
import pygame.scrap

from mstool.core.errors import InputError
from mstool.core.signals import handled_by
from mstool.window.icons import face
from mstool.window.sprites import figure_sprite, forget_fonts

Point = tuple[int, int]

_SIZE, _SMALLEST = (1060, 780), (440, 440)
_ROOMY = (560, 560)  # the least room, in units, that any screen has; a smaller window has smaller units
_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_VIDEO_X11_WMCLASS": "mstool",
}
# pygame's own wait polls a thousand times a second. This one slows down when the player does.
_POLL_BUSY, _POLL_IDLE, _BUSY_SECONDS = 0.002, 0.03, 1.0


class Button(NamedTuple):
    name: str
    """`left`, `right` or `middle`."""
    is_down: bool
    at: Point


class Motion(NamedTuple):
    at: Point


class Wheel(NamedTuple):
    """A turn of the mouse's wheel, in notches to the right and down."""

    across: float
    down: float
    with_ctrl: bool
    whole_notches: int = 0
    """The notches down that this turn completes, since a trackpad sends fractions of a notch."""


class ForeignKey(NamedTuple):
    """A key of a keyboard such as Russian or Greek: what it types, and the US letter on the same key."""

    typed: str
    letter: str


class Drop(NamedTuple):
    text: str
    is_path: bool


class Change(NamedTuple):
    what: Literal["closed", "minimized", "unfocused", "exposed"]


NOWHERE = Motion((-1, -1))
PASTE_KEYS = ("c-v", "s-insert")

Event = str | ForeignKey | Button | Motion | Wheel | Drop | Change
"""One input. A key is named as in `play.bindings`, and points are in pixels of the surface."""

_BUTTONS = {pygame.BUTTON_LEFT: "left", pygame.BUTTON_MIDDLE: "middle", pygame.BUTTON_RIGHT: "right"}
_ARROWS = {pygame.K_LEFT: "left", pygame.K_RIGHT: "right", pygame.K_UP: "up", pygame.K_DOWN: "down"}
_SHIFTABLE = _ARROWS | {pygame.K_TAB: "tab", pygame.K_INSERT: "insert"}
_KEYS = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    **{getattr(pygame, f"K_F{number}"): f"f{number}" for number in range(1, 13)},
}
_US_LETTERS = {getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in ascii_lowercase}
_CHANGES = {
    pygame.QUIT: Change("closed"),
    pygame.WINDOWCLOSE: Change("closed"),
    pygame.WINDOWMINIMIZED: Change("minimized"),
    pygame.WINDOWFOCUSLOST: Change("unfocused"),
    pygame.WINDOWEXPOSED: Change("exposed"),
    pygame.WINDOWSIZECHANGED: Change("exposed"),
}
_CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Display:
    """The desktop window, which is open within a `with` block.

    If there is no display, entering raises an `InputError` that ends with the advice `otherwise`.
    """

    def __init__(self, otherwise: str) -> None:
        self._otherwise = otherwise
        self._signal = 0
        self._busy_until = 0.0
        self._left_means = "left"
        self._modifiers = 0  # as of the event in hand; `get_mods` would give those of a later moment
        self._notch_begun = 0.0
        self._dropped_lines: list[str] = []
        self._is_full_screen = False

    def __enter__(self) -> Self:
        with ExitStack() as self._stack:
            self._stack.callback(pygame.quit)
            self._stack.callback(forget_fonts)
            self._open()
            # Left to the collector, the window would be freed after pygame has quit, which can crash.
            self._stack.callback(self.window.destroy)
            self._stack.enter_context(handled_by(self._on_signal, ["SIGINT", "SIGTERM", "SIGHUP"]))
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        """The pixels in one unit of length. It grows with the screen's density and with the window's size."""
        room = min(side / self._density / roomy for side, roomy in zip(self.window.size, _ROOMY, strict=True))
        return self._pixels_to_a_point * self._density * (room if room < 1 else room**0.3)

    def show(self, title: str) -> None:
        """Put what was drawn on the surface in view, and set the window's title."""
        self.window.flip()
        if title != self.window.title:
            self.window.title = title

    def set_full_screen(self, is_wanted: bool) -> None:
        if is_wanted != self._is_full_screen:
            self._is_full_screen = is_wanted
            with suppress(pygame.error):  # the window is as good as before
                self.window.set_fullscreen(desktop=True) if is_wanted else self.window.set_windowed()

    def read(self, seconds: float) -> list[Event]:
        """The input events so far. If there are none, it first waits up to `seconds` for some."""
        deadline = time.monotonic() + seconds
        while not self._signal:
            events = [event for each in pygame.event.get() if (event := self._translated(each))]
            now = time.monotonic()
            if events:
                self._busy_until = now + _BUSY_SECONDS
            if events or now >= deadline:
                return events
            time.sleep(min(_POLL_BUSY if now < self._busy_until else _POLL_IDLE, deadline - now))
        raise SystemExit(128 + self._signal)

    @property
    def _pixels_to_a_point(self) -> float:
        return self.surface.get_width() / max(self.window.size[0], 1)

    def _open(self) -> None:
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        try:
            with quietly():
                pygame.display.init()
            # With nothing better SDL takes a driver that shows nothing, where the game would wait for ever.
            if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
                "SDL_VIDEODRIVER"
            ):
                raise pygame.error
            if pygame.display.get_driver() == "x11":  # which shows pixels by itself; OpenGL is slow to load
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            desktop = pygame.display.get_desktop_sizes()[0]
            # X11 counts in pixels however small they are, so there the screen's size stands for its density.
            self._density = max(min(desktop) // 540 / 2, 1)
            width, height = (
                min(side * self._density, 0.9 * most) for side, most in zip(_SIZE, desktop, strict=True)
            )
            self.window = pygame.Window("mstool", (width, height), resizable=True, allow_high_dpi=True)
        except pygame.error:
            raise InputError(f"there is no display to open a window on; {self._otherwise}") from None
        self.window.minimum_size = [round(side * self._density) for side in _SMALLEST]
        self.window.set_icon(figure_sprite(face("playing"), 64, "#e0a100"))
        pygame.font.init()
        pygame.key.set_repeat(350, 45)

    def _on_signal(self, number: int, _frame: object) -> None:
        self._signal = number

    def _translated(self, event: pygame.Event) -> Event | None:
        modifiers = self._modifiers
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._modifiers = event.mod
                return _key_of(event) if event.type == pygame.KEYDOWN else None
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                name, is_down = _BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN
                if name == "left" and is_down:  # with Ctrl, for a trackpad that has one button
                    self._left_means = "right" if modifiers & pygame.KMOD_CTRL else "left"
                return Button(self._left_means if name == "left" else name, is_down, self._pixel(event.pos))
            case pygame.MOUSEMOTION:
                return Motion(self._pixel(event.pos))
            case pygame.WINDOWLEAVE:
                return NOWHERE
            case pygame.MOUSEWHEEL:
                across, down = event.precise_x, -event.precise_y
                turn = (down, across) if modifiers & pygame.KMOD_SHIFT else (across, down)
                self._notch_begun, notches = modf(self._notch_begun + turn[1])
                return Wheel(*turn, bool(modifiers & _CTRL), int(notches))
            case pygame.DROPFILE:
                return Drop(event.file, is_path=True)
            case pygame.DROPTEXT:  # SDL sends each line by itself
                self._dropped_lines.append(event.text)
            case pygame.DROPCOMPLETE if self._dropped_lines:
                lines, self._dropped_lines = self._dropped_lines, []
                return Drop("\n".join(lines), is_path=False)
        return _CHANGES.get(event.type)

    def _pixel(self, point: Point) -> Point:
        return round(point[0] * self._pixels_to_a_point), round(point[1] * self._pixels_to_a_point)


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def _key_of(event: pygame.Event) -> str | ForeignKey:
    is_shifted, letter = event.mod & pygame.KMOD_SHIFT, _US_LETTERS.get(event.scancode, "")
    if event.key in _SHIFTABLE:
        return ("s-" if is_shifted else "") + _SHIFTABLE[event.key]
    if event.key in _KEYS:
        return _KEYS[event.key]
    plain = chr(event.key) if ord(" ") <= event.key <= ord("~") else ""
    # Greek and Hebrew have one letter too few for the keys, and put a sign in the place of Q.
    is_foreign = bool(letter) and (not plain or (letter == "q" and plain in ";/"))
    if event.mod & _CTRL and not event.mod & pygame.KMOD_ALT:  # Windows gives AltGr as Ctrl and Alt
        return f"c-{letter}" if is_foreign else plain and f"c-{plain}"
    typed: str = event.unicode if event.unicode.isprintable() else ""
    if is_foreign or (letter and not typed.isascii()):
        return ForeignKey(typed, letter.upper() if is_shifted else letter)
    return typed


@contextmanager
def quietly() -> Iterator[None]:
    """Within the block, discard what system libraries write to standard error, as when they look for a
    device.
    """
    if sys.stderr is None:
        yield
        return
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
