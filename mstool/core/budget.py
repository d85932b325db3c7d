"""Bounds on work, on time and on memory."""

import sys
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

from mstool.core.checks import quoted
from mstool.core.errors import InputError, OutOfTimeError, OutOfWorkError
from mstool.core.options import option

Item = TypeVar("Item")

_PACE = 2048  # items between two looks at the clock

# The moment at which to give up, and the limit that it came from.
_deadline: ContextVar[tuple[float, float] | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float | None, spent: float = 0.0) -> Iterator[None]:
    """Make `check_clock` raise after `seconds`, less any `spent`. None leaves any outer limit in force."""
    if seconds is None:
        yield
        return
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise InputError(f"the timeout must be a number of seconds above 0, not {quoted(seconds)}")
    seconds = min(seconds, sys.float_info.max)  # an int can be larger than any float
    deadline = (time.monotonic() + seconds - spent, seconds)
    token = _deadline.set(min(deadline, _deadline.get() or deadline))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_clock() -> None:
    """Raise if the time limit has passed. Every long loop calls this, `paced` or `Budget.spend`."""
    deadline = _deadline.get()
    if deadline is not None and time.monotonic() > deadline[0]:
        raise OutOfTimeError(f"no answer within {deadline[1]:g} s; raise {option('timeout')} or leave it out")


def paced(items: Collection[Item]) -> Iterable[Item]:
    """The items, with a look at the clock every so often: for loops too tight to look each time."""
    return items if len(items) <= _PACE else chain.from_iterable(_batches(iter(items)))


def _batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    while batch := list(islice(items, _PACE)):
        check_clock()
        yield batch


class Budget:
    """An allowance of work. It counts steps, not seconds, so it runs out alike on every machine."""

    __slots__ = ("_message", "left")

    def __init__(self, steps: int, message: str = "") -> None:
        self.left = steps
        self._message = message

    def spend(self, steps: int = 1) -> None:
        """Raises `OutOfWorkError` once overdrawn, and `OutOfTimeError` past the time limit."""
        self.left -= steps
        if self.left < 0:
            raise OutOfWorkError(self._message)
        check_clock()


def require_memory(size: int) -> None:
    """Raise `MemoryError` unless so many more bytes can be had. They are mapped, but never touched.

    This is for libraries that end the process, or blame their input, when they run out.
    """
    import mmap

    try:
        mmap.mmap(-1, max(size, 1), access=mmap.ACCESS_COPY).close()
    except OSError:
        raise MemoryError from None
