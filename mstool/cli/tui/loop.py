"""The one loop of the full screen: it paints any mode's screen, and passes the terminal's input on."""

import gc
from collections import deque

from mstool.cli.tui.layout import Frame, lay_out
from mstool.cli.tui.terminal import MOTION, REDRAW, UNFOCUSED, Click, Event, Paste, Terminal
from mstool.play.mode import FrontEnd, Mode

_TICK = 0.2  # seconds between checks of the terminal's size, for systems with no signal for a resize


def run_on_screen(mode: Mode) -> None:
    # The loaded modules never become garbage, and a collection that swept them would stall a move.
    gc.freeze()
    with Terminal() as terminal:
        try:
            TerminalLoop(terminal, mode).run()
        finally:
            mode.in_view.hide()  # hiding makes the mode keep its work, even if another mode opened it


class TerminalLoop(FrontEnd):
    is_watched = True

    def __init__(self, terminal: Terminal, mode: Mode) -> None:
        self._terminal, self._first_mode = terminal, mode
        self._events: deque[Event] = deque()
        self._frame = Frame([])  # what the player last saw, and so what a click is aimed at

    @property
    def _mode(self) -> Mode:
        return self._first_mode.in_view

    def run(self) -> None:
        self._mode.show(self)
        while not self._mode.has_quit:
            match self._next_event():
                case Click("left", line, column) if seek := self._frame.seek_at(line, column):
                    seek()
                case Click(button, line, column) if button == MOTION:
                    if cell := self._frame.cell_at(line, column):
                        self._mode.point(cell)
                case event if event == UNFOCUSED:
                    self._mode.pause()
                case Click(button, line, column) if not button.startswith("wheel"):
                    self._mode.click(button, self._frame.cell_at(line, column))
                case Click(key) | str(key):
                    self._mode.press(key)
                case Paste(text):
                    self._mode.paste(text)

    def _next_event(self) -> Event:
        """Wait for the next input.

        The screen is drawn only while no input is queued, so fast keys never lag.
        """
        shown, canvas = None, self._terminal.canvas
        while not self._events:
            self._terminal.measure()
            version, seconds = self._mode.idle()
            if shown != (now := (version, canvas.width, canvas.height)):
                self._paint()
                shown = now
            self._listen(min(_TICK, seconds))
        return self._events.popleft()

    def keep_waiting(self) -> bool:
        """Draw the screen during slow work, and return False if Escape or the quit key has been pressed.

        Other keys typed ahead are then dropped. The quit key stays queued, so that the mode quits too.
        """
        self._paint()
        self._listen(0)
        quitting = [event for event in self._events if isinstance(event, str) and self._mode.quits_on(event)]
        if quitting or "escape" in self._events:
            self._events = deque(quitting[:1])
            return False
        return True

    def _paint(self) -> None:
        self._terminal.measure()
        self._frame = lay_out(self._mode.screen(), self._terminal.canvas)
        self._terminal.paint(self._frame.lines)

    def _listen(self, seconds: float) -> None:
        """Wait up to `seconds` for input, and queue it.

        Ctrl-C, Ctrl-Z and a redraw are acted on at once instead.
        """
        for event in self._terminal.read(seconds):
            if event == "c-c":
                raise KeyboardInterrupt
            if event == "c-z":
                with self._mode.suspended():
                    self._terminal.suspend()
            if event in ("c-z", REDRAW):
                self._terminal.forget()
                self._paint()
            else:
                self._events.append(event)
