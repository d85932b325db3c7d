"""Tasks for workers, and ways to watch the processes that a test has started."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; only a failing test waits this long


def nap(seconds):
    time.sleep(seconds)
    return seconds


def raise_if_error(value):
    if isinstance(value, Exception):
        raise value
    return value


def process_id(_):
    return os.getpid()


def sign_in_and_spin(folder):
    """Leave a file named for this process, then work for ever."""
    (Path(folder) / f"{os.getpid()}.pid").touch()
    while True:
        pass


def signed_in(folder):
    return [int(path.stem) for path in Path(folder).glob("*.pid")]


def eventually(condition):
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(0.02)
    return value


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def python(*arguments, cwd, **options):
    """Python in a process group of its own, as a shell would start it."""
    settings = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "env": os.environ | {"PYTHONPATH": str(ROOT)},
    }
    with subprocess.Popen(
        [sys.executable, *arguments], cwd=cwd, text=True, start_new_session=True, **settings | options
    ) as process:
        try:
            yield process
        finally:
            process.kill()
