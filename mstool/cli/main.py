"""The entry point. It imports next to nothing, so that Ctrl-C is caught even while the rest is loading."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import TextIO

from mstool.cli.signals import as_interrupts

GROUPS = {
    "Play": ("play", "drill", "review", "stats"),
    "Get unstuck": ("analyze", "edit", "solve"),
    "Make boards and puzzles": ("generate", "puzzle", "convert"),
    "Measure a strategy": ("simulate",),
}
"""The commands, under the headings of `--help`."""
COMMANDS = tuple(name for names in GROUPS.values() for name in names)

_OBJECTS_A_COLLECTION = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    if arguments is not None:
        return _run(list(arguments))
    # mstool owns this process. Little of its garbage is in cycles, so Python's search for cycles, after every
    # few hundred new objects and again at the exit, takes a tenth of a command's time and finds almost
    # nothing.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    status = _run(sys.argv[1:])
    gc.freeze()
    return status


def _run(words: list[str]) -> int:
    # NumPy's threads spin while they wait, which makes a screenshot five times slower on a busy machine.
    # A user's bot may want them, though.
    if not any(word.startswith(("--strategy", "--against")) for word in words):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    received: list[int] = []
    try:
        try:
            with as_interrupts(received):
                from mstool.cli.app import run

                status = run(words)
        finally:
            _flush_or_discard(sys.stdout)
            _flush_or_discard(sys.stderr)
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    return 128 + received[0] if received else status  # as a shell reports a signal


def _flush_or_discard(stream: TextIO | None) -> None:
    """Flush a stream.

    If it is broken, discard what it holds, or Python would complain at exit with status 120.
    """
    if stream is None:
        return
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
