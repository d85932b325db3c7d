"""Ways to run the command line: in this process, as a process, and on a pseudo-terminal."""

import io
import json
import os
import select
import struct
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from mstool.cli.main import main
from mstool.core.budget import Budget
from mstool.core.errors import OutOfWorkError

FIXTURES = Path(__file__).parents[2] / "fixtures"
COMMAND = [sys.executable, "-m", "mstool"]
PATIENCE = 60  # seconds; only ever waited out when a test fails

_TERMINAL_SETTINGS = ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "TTY_COMPATIBLE", "COLUMNS", "LINES")


class Outcome(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def documents(self):
        return [json.loads(line) for line in self.data.splitlines()]

    @property
    def document(self):
        (only,) = self.documents
        return only


class _Terminal(io.BytesIO):
    def isatty(self):
        return True


def environment(**settings):
    """This process's environment, as if it ran on a plain 256-colour UTF-8 terminal."""
    kept = {name: value for name, value in os.environ.items() if name not in _TERMINAL_SETTINGS}
    return kept | {"TERM": "xterm-256color"} | settings


def lines_of(*documents):
    return "".join(f"{json.dumps(each) if isinstance(each, dict) else each}\n" for each in documents)


def run(*arguments, stdin="", terminal=False, encoding="utf-8", **settings):
    """Run in this process. `stdin` is text, a document, or None for a terminal; `settings` are variables."""
    text = lines_of(stdin) if isinstance(stdin, dict) else stdin
    source = _Terminal() if text is None else io.BytesIO(text.encode() if isinstance(text, str) else text)
    out, err = io.TextIOWrapper(_Terminal() if terminal else io.BytesIO(), encoding), io.StringIO()
    with (
        mock.patch.multiple(sys, stdin=io.TextIOWrapper(source), stdout=out, stderr=err),
        mock.patch.dict(os.environ, environment(**{"COLUMNS": "80", "LINES": "24"} | settings), clear=True),
        mock.patch("locale.getencoding", return_value=encoding),
    ):
        status = main([str(argument) for argument in arguments])
    return Outcome(status, out.buffer.getvalue(), err.getvalue())


def no_budget():
    """While this is entered, any work that has a budget runs past it."""
    return mock.patch.object(Budget, "spend", side_effect=OutOfWorkError("no budget"))


def spawn(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **{**pipes, "env": environment(), **options})


def run_process(*arguments, stdin=b"", **options):
    with spawn(*arguments, **options) as process:
        out, err = process.communicate(stdin, timeout=PATIENCE)
    return Outcome(process.returncode, out or b"", (err or b"").decode())


class PseudoTerminal:
    """A process whose standard streams are a terminal, unless `options` sends some elsewhere."""

    def __init__(self, *arguments, size=(24, 80), **options):
        import fcntl
        import termios

        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", *size, 0, 0))
        self.process = spawn(*arguments, **{"stdin": slave, "stdout": slave, "stderr": slave, **options})
        os.close(slave)
        self.size = size
        self.data = b""

    def read(self, until=None):
        """Read until these bytes have come, or else to the end."""
        deadline = time.monotonic() + PATIENCE
        while until is None or until not in self.data:
            assert select.select([self._master], [], [], max(deadline - time.monotonic(), 0))[0], self.data
            try:
                chunk = os.read(self._master, 65536)
            except OSError:  # how Linux says that the other side has closed
                chunk = b""
            if not chunk:
                assert until is None, self.data
                return
            self.data += chunk

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()
        os.close(self._master)


def screen_of(data, rows=60, cols=80):
    """What a terminal shows after this output."""
    import pyte

    screen = pyte.Screen(cols, rows)
    pyte.ByteStream(screen).feed(data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    return screen
