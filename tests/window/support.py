"""The window on a real X server, with a real pointer and keyboard."""

import ctypes
import ctypes.util
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab

from tests.cli.support import PATIENCE, environment

PROGRAMS = ("Xvfb", "xdotool")
LEFT, MIDDLE, RIGHT, WHEEL_UP, WHEEL_DOWN = 1, 2, 3, 4, 5

_REPORTING = Path(__file__).with_name("reporting.py")


@contextmanager
def x_server(width=1280, height=900):
    """Gives the name of a display of our own."""
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", f"{width}x{height}x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        os.close(writing)
        try:
            with os.fdopen(reading) as announcement:
                yield f":{int(announcement.readline())}"
        finally:
            server.terminate()


def on_display(display, **settings):
    return environment(DISPLAY=display, SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="none", **settings)


class Window:
    """A command with `--window`. Waits are for the words that it has drawn."""

    def __init__(self, display, *arguments, cwd=None):
        self._display, self._folder = display, tempfile.TemporaryDirectory()
        self._report = Path(self._folder.name, "frame.json")
        command = [sys.executable, _REPORTING, self._report, *map(str, arguments), "--window"]
        pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, **pipes, text=True, env=on_display(display), cwd=cwd
        )

    def __enter__(self):
        try:
            self.wait_for(self._report.exists)
            self.id = self.xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid).split()[-1]
            self.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with self.process, self._folder:
            self.process.kill()

    @property
    def frame(self):
        return json.loads(self._report.read_text())

    @property
    def text(self):
        return self.frame["text"] if self._report.exists() else ""

    @property
    def title(self):
        return self.xdotool("getwindowname", self.id).strip()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=on_display(self._display), text=True, timeout=PATIENCE)

    def place_of(self, what):
        """The middle of a cell, or of the button with this name."""
        if isinstance(what, str):
            self.wait_for(lambda: what in self.frame["buttons"])
            return tuple(self.frame["buttons"][what])
        left, top, side, _ = self.frame["first_cell"]
        return left + what[1] * side + side // 2, top + what[0] * side + side // 2

    def click(self, what, button=LEFT, until=None):
        self.xdotool("mousemove", *self.place_of(what), "mousedown", button, "mouseup", button)
        if until:
            self.wait_for(until)

    def press(self, *keys, until=None):
        self.xdotool("key", *keys)
        if until:
            self.wait_for(until)

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)
        self.wait_for(lambda: self.frame["size"] == [width, height])

    def screenshot(self):
        return ImageGrab.grab((0, 0, *self.frame["size"]), xdisplay=self._display)

    def close(self):
        """Send what a window manager sends for its close button, which xdotool cannot without one."""
        x11, long = ctypes.CDLL(ctypes.util.find_library("X11")), ctypes.c_long
        x11.XOpenDisplay.restype, x11.XInternAtom.restype = ctypes.c_void_p, long
        connection = ctypes.c_void_p(x11.XOpenDisplay(self._display.encode()))
        protocols, delete = (
            x11.XInternAtom(connection, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        client_message = (long * 24)(33, 0, 0, 0, int(self.id), protocols, 32, delete)
        x11.XSendEvent(connection, long(int(self.id)), 0, long(0), client_message)
        x11.XCloseDisplay(connection)

    def wait_for(self, wanted):
        """Until the window has this text, or this function is true."""
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, f"no {wanted} in: {self.text}"
            time.sleep(0.02)

    def ending(self):
        """The exit status, and what was said on standard error."""
        _, said = self.process.communicate(timeout=PATIENCE)
        return self.process.returncode, said
