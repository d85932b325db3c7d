"""The entry point. It imports next to nothing, so that Ctrl-C is caught even while the rest is loading."""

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


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    # NumPy's threads spin while they wait, which makes a screenshot five times slower on a busy machine.
    # A user's bot may want them, though.
    words = list(sys.argv[1:] if arguments is None else arguments)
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
    """Drop what a broken stream still holds. Python would try it again on exit, complain, and exit 120."""
    if stream is None:
        return
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
