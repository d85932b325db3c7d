"""The game on a real pseudo-terminal, seen through a terminal emulator."""

import os
import re
import select
import signal
import struct
import subprocess
import time

import pyte

from tests.cli.support import COMMAND, PATIENCE, environment

READY = "? help q quit"
"""The end of the usual line of keys."""

LEFT, MIDDLE, RIGHT, WHEEL_DOWN = 0, 1, 2, 65
ARROWS = {"h": "\x1b[D", "j": "\x1b[B", "k": "\x1b[A", "l": "\x1b[C"}

_ALTERNATE_SCREEN, _MOUSE, _MID_FRAME = 1049 << 5, 1000 << 5, 2026 << 5  # as pyte numbers the private modes


class Terminal:
    """A process with a controlling terminal that answers no query. Waits are for what the screen shows."""

    def __init__(self, *arguments, size=(24, 80), program=(*COMMAND, "play"), cwd=None, **settings):
        import fcntl
        import termios

        self.master, self._slave = os.openpty()
        self.screen = pyte.Screen(1, 1)
        self._stream = pyte.ByteStream(self.screen)
        self.data = b""
        self.resize(*size)
        self._modes = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self._slave),
            env=environment(**{"LC_ALL": "C.UTF-8"} | settings),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=lambda: _take_terminal(fcntl, termios),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()
        for descriptor in (self.master, self._slave):
            if descriptor is not None:
                os.close(descriptor)

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        """The words on the screen, however they are wrapped."""
        return " ".join(" ".join(self.lines).split())

    @property
    def is_taken(self):
        return {_ALTERNATE_SCREEN, _MOUSE} <= self.screen.mode and self.screen.cursor.hidden

    @property
    def is_restored(self):
        import termios

        return self.screen.mode == pyte.Screen(1, 1).mode and termios.tcgetattr(self._slave) == self._modes

    def press(self, keys, until=None):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        if until is not None:
            self.wait_for(until)

    def click(self, button, cell, until=None):
        line, column = self.place_of(cell)
        self.press("".join(f"\x1b[<{button};{column + 1};{line + 1}{end}" for end in "Mm"), until)

    def place_of(self, cell):
        """Where a cell's glyph is, found from the labels as a player would find it."""
        lines, (row, col) = self.lines, cell
        first = next(place for place, line in enumerate(lines) if re.fullmatch(r"[ \d]+", line))
        # A row's line has something to the left of every column's label.
        indents = [len(line) - len(line.lstrip()) for line in lines]
        top = next(place for place in range(first, len(lines)) if not re.fullmatch(r"[ \d]+", lines[place]))
        labelled = [
            place for place in range(top, len(lines)) if lines[place] and indents[place] < indents[top - 1]
        ]
        columns = {}
        for label in re.finditer(r"\d+", lines[top - 1]):
            column = label.end() - 1
            stacked = "".join(line[column : column + 1] for line in lines[first : top - 1])
            columns[int(stacked + label[0])] = column
        return next(place for place in labelled if lines[place].split()[0] == str(row)), columns[col]

    def char_at(self, cell):
        line, column = self.place_of(cell)
        return self.screen.buffer[line][column]

    def resize(self, rows, cols):
        import fcntl
        import termios

        self.screen.resize(rows, cols)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def wait_for(self, wanted):
        """Read until the screen has this text, or this function is true of a whole frame."""
        deadline = time.monotonic() + PATIENCE
        while _MID_FRAME in self.screen.mode or not (wanted() if callable(wanted) else wanted in self.text):
            has_ended = self.process.poll() is not None
            if not self.read(0.05):
                assert not has_ended and time.monotonic() < deadline, "\n".join(
                    [f"no {wanted}:", *self.lines]
                )

    def read(self, seconds):
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        chunk = os.read(self.master, 1 << 16)
        self.data += chunk
        self._stream.feed(chunk)
        return True

    def ending(self):
        """The exit status, once all output is read."""
        self.wait_for(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode


def _take_terminal(fcntl, termios):
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A test runner may itself have been started with some of these ignored, which children inherit.
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)


def path_between(start, goal):
    """The keys that take the cursor there."""
    rows, cols = goal[0] - start[0], goal[1] - start[1]
    return "j" * rows + "k" * -rows + "l" * cols + "h" * -cols
