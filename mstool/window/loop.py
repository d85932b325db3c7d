"""The loop of the window: it paints a pane when that has changed, and passes the input on."""

from collections import deque
from typing import NamedTuple

from mstool.play.mode import FrontEnd, Sound, Tick
from mstool.play.settings import Settings
from mstool.play.store.home import load_settings, save_settings
from mstool.window.display import (
    Button,
    Change,
    Display,
    Drop,
    Event,
    ForeignKey,
    Motion,
    Point,
    Wheel,
    clipboard_text,
)
from mstool.window.painter import Action, Painter, Target
from mstool.window.sounds import Speaker
from mstool.window.theme import DARK, LIGHT

_CLOSING = (Change("closed"), "c-q", "c-w")


class ButtonKey(NamedTuple):
    """A button was clicked that stands for this key."""

    key: str


class Pane:
    """What fills the window, such as a menu or a mode. A subclass must define `title` and `draw`."""

    @property
    def title(self) -> str:
        raise NotImplementedError

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Handle a key, given by its name in `play.bindings`."""

    def press_button(self, key: str) -> None:
        """Handle a click on a button that stands for this key."""
        self.press(key)

    def wants_as_typed(self, key: str) -> bool:
        """Whether to take a key of a non-Latin keyboard as typed, and not as the US letter on
        the same key.
        """
        return False

    def quits_on(self, key: str) -> bool:
        return key == "q"

    def point(self, event: Button | Motion | Wheel) -> bool:
        """Handle an event of the mouse that no button took. Return whether the pane must be drawn again."""
        return False

    def drop(self, drop: Drop) -> None:
        """Handle a file or some text that was dropped on the window."""

    def let_go(self) -> None:
        """Forget the buttons of the mouse that are down, since their release will go elsewhere."""

    def show(self) -> None:
        """Called when the pane comes to fill the window."""

    def hide(self) -> None:
        """Called when the pane goes out of sight, because it is replaced or the window is minimized."""

    def pause(self) -> None:
        """Called when the window loses the focus."""

    def idle(self) -> Tick:
        """Called while no input waits. The `Tick` says when the pane must be drawn again."""
        return Tick()


class WindowLoop(FrontEnd):
    """The window's front end.

    It paints the pane, passes input to it, and holds the settings and the theme.
    """

    is_watched = True

    def __init__(self, display: Display) -> None:
        self.settings = Settings.load(has_window=True)
        self.theme = DARK if load_settings().get("theme") == DARK.name else LIGHT
        self.pane = Pane()
        self.targets: list[Target] = []
        """The buttons that the player last saw."""
        self.focus = ""
        """The name of the button that is picked out, by the pointer or by keys."""
        self.display, self._speaker = display, Speaker()
        self._events: deque[Event | ButtonKey | Action] = deque()
        self._pressed = ""
        self._is_stale, self._is_closed = True, False

    def show(self, pane: Pane) -> None:
        self.pane.let_go()
        self.pane.hide()
        self.pane, self.focus, self._is_stale = pane, "", True
        pane.show()

    def close(self) -> None:
        self._is_closed = True

    def play(self, sound: Sound) -> None:
        if self.settings["sound"]:
            self._speaker.play(sound)

    def clipboard_text(self) -> str:
        return clipboard_text()

    def toggle_sound(self) -> None:
        self.settings.toggle("sound")
        self.play("flag")

    def toggle_theme(self) -> None:
        self.theme = LIGHT if self.theme is DARK else DARK
        save_settings(theme=self.theme.name)

    def run(self) -> None:
        shown = None
        while not self._is_closed:
            if self._events:
                self.handle(self._events.popleft())
                continue
            version, seconds = self.pane.idle()
            if self._is_stale or version != shown:
                self.paint()
                shown = version
            self._events.extend(self.display.read(seconds))

    def handle(self, event: Event | ButtonKey | Action) -> None:
        """Handle one input event, or carry out the action of a button."""
        if self._is_stale and isinstance(event, Button):
            self.paint()  # a queued click must be matched against the screen as the earlier input left it
        match event:
            case _ if event in _CLOSING:
                self.close()
            case Button() | Motion() if self._is_for_a_button(event):
                return
            case Button() | Motion() | Wheel():
                self._is_stale |= self.pane.point(event)
                return
            case Change("minimized"):
                self.pane.hide()
            case Change("unfocused"):
                self.pane.pause()
            case Change():
                pass
            case "f11":
                self.settings.toggle("full_screen")
            case ButtonKey(key):
                self.pane.press_button(key)
            case ForeignKey(typed, letter):
                self.pane.press(typed if self.pane.wants_as_typed(typed) else letter)
            case Drop():
                self.pane.drop(event)
            case str():
                self.pane.press(event)
            case _:
                event()
        self._is_stale = True

    def keep_waiting(self) -> bool:
        """Draw the window during slow work, and return False if the player pressed Escape or is leaving.

        Other keys and clicks are dropped, since the player could not see what they would act on.
        """
        self.pane.let_go()
        self.paint()
        earlier, self._events = self._events, deque()
        for event in self.display.read(0):
            if not (isinstance(event, Button | Motion) and self._is_for_a_button(event)):
                self._events.append(event)
        leaving = [
            each
            for each in self._events
            if each in _CLOSING or (isinstance(each, str) and self.pane.quits_on(each))
        ]
        is_stopped = bool(leaving) or "escape" in self._events or ButtonKey("escape") in self._events
        earlier.extend(event for event in self._events if isinstance(event, Drop | Change))
        self._events, self._is_stale = deque(leaving) if is_stopped else earlier, True
        return not is_stopped

    def paint(self) -> None:
        display = self.display
        display.set_full_screen(self.settings["full_screen"])
        painter = Painter(display.surface, display.scale, self.theme, self.focus, self._pressed)
        painter.surface.fill(self.theme.ground)
        self.pane.draw(painter)
        self.targets, self._is_stale = painter.targets, False
        display.show(self.pane.title)

    def _is_for_a_button(self, event: Button | Motion) -> bool:
        """Track the pointer over the buttons, and queue a clicked button's action.

        Return whether a button took it.
        """
        target, before = self._target_at(event.at), (self.focus, self._pressed)
        self.focus, is_taken = target.name if target else "", False
        if isinstance(event, Button) and event.name == "left":
            is_taken = bool(target if event.is_down else self._pressed)
            if target and not event.is_down and target.name == self._pressed:
                action = target.action
                self._events.appendleft(ButtonKey(action) if isinstance(action, str) else action)
            self._pressed = self.focus if event.is_down else ""
        self._is_stale |= (self.focus, self._pressed) != before
        return is_taken

    def _target_at(self, point: Point) -> Target | None:
        return next((target for target in reversed(self.targets) if target.rect.collidepoint(point)), None)
