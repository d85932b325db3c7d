"""The loop of a full screen: it paints a frame, and passes the terminal's input on."""

from collections import deque
from typing import Any

from mstool.cli.tui.layout import Frame
from mstool.cli.tui.terminal import REDRAW, Click, Event, Paste, Terminal
from mstool.play.controls import Controls

TICK = 0.2  # seconds between looks at the size, where no signal tells of a resize


class EventLoop:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._events: deque[Event] = deque()
        self._frame = Frame([])  # what the player last saw, and so what a click is aimed at

    def _draw(self) -> Frame:
        raise NotImplementedError

    def _idle(self) -> tuple[object, float]:
        """While no input waits: a value that changes with the frame, and the seconds until it may."""
        raise NotImplementedError

    def _suspend(self) -> None:
        self._terminal.suspend()

    def _serve(self, controller: Controls[Any]) -> None:
        while not controller.has_quit:
            match self._next_event():
                case Click(button, line, column) if not button.startswith("wheel"):
                    controller.click(button, self._frame.cell_at(line, column))
                case Click(key) | str(key):
                    controller.press(key)
                case Paste(text):
                    controller.paste(text)

    def _next_event(self) -> Event:
        """Keys that have piled up are all played before the next frame is drawn."""
        shown, canvas = None, self._terminal.canvas
        while not self._events:
            self._terminal.measure()
            version, seconds = self._idle()
            if shown != (now := (version, canvas.width, canvas.height)):
                self._paint()
                shown = now
            self._listen(min(TICK, seconds))
        return self._events.popleft()

    def _keep_waiting(self) -> bool:
        """Escape stops the work and drops the keys typed ahead; q then also quits."""
        self._paint()
        self._listen(0)
        if "escape" in self._events or "q" in self._events:
            self._events = deque(["q"] if "q" in self._events else [])
            return False
        return True

    def _paint(self) -> None:
        self._terminal.measure()
        self._frame = self._draw()
        self._terminal.paint(self._frame.lines)

    def _listen(self, seconds: float) -> None:
        """Queue what happens, but for the keys that act at once whatever is going on."""
        for event in self._terminal.read(seconds):
            if event == "c-c":
                raise KeyboardInterrupt
            if event == "c-z":
                self._suspend()
            if event in ("c-z", REDRAW):
                self._terminal.forget()
                self._paint()
            else:
                self._events.append(event)
