"""One line of progress on standard error, when that is a terminal and the work is long.

A thread draws it, since the work may go seconds without a word. It is plain text and a carriage return:
that suits every terminal, and spares each quick command the time that rich takes to load.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

PATIENCE = 0.7
"""Seconds for which the screen must have been still before the line appears."""

_TICK = 0.1
_BAR_WIDTH = 20


class _LastLine:
    """The last line of the terminal, which progress borrows between other output."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.last_output = 0.0
        self._length = 0

    def show(self, text: str) -> None:
        if text or self._length:
            with suppress(OSError):
                # Stop short of the last column, or the line would wrap and could not be drawn over.
                room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
                length, self._length = self._length, min(len(text), room)
                sys.stderr.write("\r" + text.ljust(length)[:room] + "\r")
                sys.stderr.flush()


_line = _LastLine()


@contextmanager
def clear_screen_line() -> Iterator[None]:
    """Erase the progress line, and keep it away while the block writes output that may reach the terminal."""
    with _line.lock:
        _line.show("")
        yield
        _line.last_output = time.monotonic()


class ProgressLine:
    """Within its `with` block, shows how many of `total` things are `done`, and a few words of `detail`.

    Set the attributes as often as you like: they are only read when the line is drawn.
    """

    def __init__(self, things: str, total: int | None = None) -> None:
        self.done = 0
        self.detail = ""
        self.idle = False
        """Set this while waiting for input. The line is then not drawn, since no work is going on."""
        self._things = things
        self._total = total
        self._began = time.monotonic()
        self._ended = threading.Event()

    def tell(self, detail: str) -> None:
        self.detail = detail

    def advance(self) -> None:
        self.done += 1
        self.detail = ""

    def __enter__(self) -> Self:
        if sys.stderr is not None and sys.stderr.isatty():
            threading.Thread(target=self._keep_drawing, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        with _line.lock:
            _line.show("")

    def text(self, elapsed: float) -> str:
        done, total = self.done, self._total
        if total is not None and total > 1:
            bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "-")
            parts = [f"[{bar}] {done:,}/{total:,} {self._things}", _clock(elapsed)]
            if done:
                parts.append(f"{_clock(elapsed * (total - done) / done)} left")
        else:
            parts = [f"{self._things}: {done:,} done" if done else "working", _clock(elapsed)]
        return "  ".join([*parts, self.detail]).rstrip()

    def _keep_drawing(self) -> None:
        while not self._ended.wait(_TICK):
            with _line.lock:
                now = time.monotonic()
                still = now - max(self._began, _line.last_output) > PATIENCE
                if still and not self.idle and not self._ended.is_set():
                    _line.show(self.text(now - self._began))


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
