"""The full-screen game: the loop that paints the controller's state, and passes it the terminal's input."""

import gc
import sys
from collections import deque

from mstool.cli.tui.frame import Frame, draw_frame
from mstool.cli.tui.terminal import REDRAW, Click, Event, Paste, Terminal
from mstool.core.printable import printable
from mstool.play import messages
from mstool.play.controller import Controller
from mstool.play.game_files import GameFiles

_TICK = 0.2  # seconds between looks at the timer, and at the size where no signal tells of a resize


def play_on_screen(files: GameFiles) -> None:
    gc.freeze()  # the modules are here to stay, and a collection that swept them would stall a move
    with Terminal() as terminal:
        _EventLoop(files, terminal).run()
    # On the screen the mouse was the game's, so this is where the command can be copied.
    session = files.session
    files.keeper.keep()
    command = files.command() if session.dealt else ""
    lines = [
        f"{messages.result_words(session)} {files.keeper.record}".strip() if session.over else "",
        messages.KEPT * files.keeper.is_kept,
        command and messages.deal_again_words(command),
    ]
    for line in filter(None, lines):
        sys.stdout.buffer.write(f"{printable(line)}\n".encode(sys.stdout.encoding, "backslashreplace"))


class _EventLoop:
    def __init__(self, files: GameFiles, terminal: Terminal) -> None:
        self._terminal, self._session = terminal, files.session
        self._controller = Controller(files, self._keep_waiting)
        self._events: deque[Event] = deque()
        self._frame = Frame([])  # what the player last saw, and so what a click is aimed at

    def run(self) -> None:
        controller = self._controller
        controller.begin()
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
        shown, stats, canvas = None, self._session.stats, self._terminal.canvas
        while not self._events:
            self._terminal.measure()
            if shown != (now := (int(stats.seconds), canvas.width, canvas.height)):
                self._paint()
                shown = now
            self._controller.files.keeper.keep_now_and_then()
            self._listen(min(_TICK, 1.001 - stats.seconds % 1))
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
        self._frame = draw_frame(self._controller.state, self._terminal.canvas)
        self._terminal.paint(self._frame.lines)

    def _listen(self, seconds: float) -> None:
        """Queue what happens, but for the keys that act at once whatever is going on."""
        for event in self._terminal.read(seconds):
            if event == "c-c":
                raise KeyboardInterrupt
            if event == "c-z":
                with self._session.stats.paused():
                    self._terminal.suspend()
            if event in ("c-z", REDRAW):
                self._terminal.forget()
                self._paint()
            else:
                self._events.append(event)
