"""CPU time of a call in this process, and CPU time and peak memory of a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple, TypeVar

MSTOOL = (sys.executable, "-m", "mstool")

# A process's peak memory starts at its parent's, so a bare interpreter stands between us and the command.
_LAUNCHER = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[1]),) * 2)
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
seconds = usage.ru_utime + usage.ru_stime
print("\\n", os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss, file=sys.stderr)
"""
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the unit of `ru_maxrss`

Answer = TypeVar("Answer")


class Run(NamedTuple):
    status: int
    """Negative if the command was ended at its limit."""
    output: bytes
    seconds: float
    megabytes: float


def timed(call: Callable[[], Answer]) -> tuple[Answer, float]:
    began = time.process_time()
    return call(), time.process_time() - began


def run_command(*command: str, stdin: bytes = b"", limit: int = 120) -> Run:
    """Run a program, given by its path, for `limit` CPU seconds at most."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, str(limit)]
    # An installed package has its bytecode, so compiling is no part of what a user waits for.
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run([*launcher, *command], input=stdin, capture_output=True, check=True, env=settings)
    status, seconds, peak = done.stderr.split()[-3:]
    return Run(int(status), done.stdout, float(seconds), int(peak) / _MEGABYTE)


def less_start_up(run: Run, *idle_command: str, stdin: bytes = b"") -> float:
    """A run's seconds, less those of a command like it that has next to no work, run three times now."""
    return run.seconds - median(run_command(*idle_command, stdin=stdin).seconds for _ in range(3))
