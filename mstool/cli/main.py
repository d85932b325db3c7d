"""The entry point. It imports next to nothing, so that Ctrl-C is caught even while the rest is loading."""

import os
import signal
import sys
from collections.abc import Sequence
from typing import TextIO

COMMANDS = (
    "generate",
    "puzzle",
    "solve",
    "analyze",
    "edit",
    "play",
    "review",
    "stats",
    "simulate",
    "convert",
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    try:
        try:
            from mstool.cli.app import run

            return run(COMMANDS, list(sys.argv[1:] if arguments is None else arguments))
        finally:
            _flush_or_discard(sys.stdout)
            _flush_or_discard(sys.stderr)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


def _flush_or_discard(stream: TextIO | None) -> None:
    """Drop what a broken stream still holds. Python would try it again on exit, complain, and exit 120."""
    if stream is None:
        return
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
