"""Keeping a scene on the screen: between events, during long work, and while a question is open."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager

from rich.text import Text

from mstool.cli.render.palette import WARNING
from mstool.cli.tui.events import Event, Paste
from mstool.cli.tui.frame import Frame, draw_frame
from mstool.cli.tui.state import ScreenState
from mstool.cli.tui.terminal import REDRAW, Terminal
from mstool.core.errors import MstoolError
from mstool.core.printable import printable
from mstool.play.session import Answer

_TICK = 0.2  # seconds between looks at the timer, and at the size where no signal tells of a resize
_PATIENCE = 0.25  # seconds of work before progress is shown
_LONGEST_ANSWER = 1000


class StoppedError(MstoolError):
    """The player would not wait."""


class Display:
    def __init__(self, window: Terminal, scene: ScreenState) -> None:
        self._window, self._scene = window, scene
        self._events: deque[Event] = deque()
        self.frame = Frame([])
        """What the player last saw, and so what a click is aimed at."""

    def next_event(self) -> Event:
        """Keys that have piled up are all played before the next frame is drawn."""
        shown = None
        while not self._events:
            self._window.measure()
            canvas = self._window.canvas
            if shown != (now := (int(self._scene.session.record.seconds), canvas.width, canvas.height)):
                self._paint()
                shown = now
            self._listen(min(_TICK, 1.001 - self._scene.session.record.seconds % 1))
        return self._events.popleft()

    def wait(self, doing: str, work: Callable[[Callable[[str], None]], Answer]) -> Answer:
        """Do the work in a thread, so that the player can watch it, and stop it."""
        future: Future[Answer] = Future()
        began, detail, dropped = time.monotonic(), "", False

        def progress(words: str) -> None:
            nonlocal detail
            detail = words
            if dropped:
                raise StoppedError

        def run() -> None:
            try:
                future.set_result(work(progress))
            except BaseException as error:
                future.set_exception(error)

        # A daemon, since work that reports no progress goes on to the end of its budget.
        threading.Thread(target=run, daemon=True).start()
        try:
            while not wait([future], _PATIENCE).done:
                with self._saying(
                    Text(f"{doing}... {time.monotonic() - began:.0f} s  {detail}".strip()), "Esc stop"
                ):
                    self._paint()
                    self._listen(0)
                if "escape" in self._events or "q" in self._events:
                    self._events = deque(["q"] if "q" in self._events else [])
                    raise StoppedError("stopped")
        finally:
            dropped = True
        return future.result()

    def confirm(self, question: str, *also: str) -> bool:
        """`also` are other keys that mean yes."""
        with self._saying(Text(question, WARNING), "y yes, Esc no"):
            return self.next_event() in ("y", "Y", *also)

    def ask(self, question: str, suggestion: str) -> str:
        """A line of text, or nothing if the player thinks better of it. Typing replaces the suggestion."""
        answer, is_suggestion = suggestion, True
        while True:
            typed = Text(printable(answer)[-max(self._window.canvas.width - len(question) - 2, 10) :])
            line = Text.assemble((question, "bold"), " ", (typed.plain, "underline" * is_suggestion), "_")
            with self._saying(line, "Enter confirm, Esc cancel"):
                event = self.next_event()
            if event in ("enter", "escape"):
                return answer.strip() if event == "enter" else ""
            if event in ("backspace", "c-u"):
                answer, is_suggestion = answer[:-1] if event == "backspace" else "", False
            elif isinstance(event, Paste) or (isinstance(event, str) and len(event) == 1):
                text = event if isinstance(event, str) else "".join(event.text.splitlines())
                answer, is_suggestion = (text if is_suggestion else answer + text)[:_LONGEST_ANSWER], False

    @contextmanager
    def _saying(self, message: Text, keys: str) -> Iterator[None]:
        scene = self._scene
        before, scene.message, scene.keys = scene.message, message, keys
        try:
            yield
        finally:
            scene.message, scene.keys = before, None

    def _paint(self) -> None:
        self._window.measure()
        self.frame = draw_frame(self._scene, self._window.canvas)
        self._window.paint(self.frame.lines)

    def _listen(self, seconds: float) -> None:
        """Queue what happens, but for the keys that act at once whatever is going on."""
        for event in self._window.read(seconds):
            if event == "c-c":
                raise KeyboardInterrupt
            if event == "c-z":
                record = self._scene.session.record
                running = record.running
                record.run(False)
                self._window.suspend()
                record.run(running)
            if event in ("c-z", REDRAW):
                self._window.forget()
                self._paint()
            else:
                self._events.append(event)
