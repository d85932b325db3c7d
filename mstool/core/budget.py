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

# The clock time at which to give up, and the timeout in seconds, which the error message quotes.
_deadline: ContextVar[tuple[float, float] | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float | None, spent: float = 0.0) -> Iterator[None]:
    """Within the block, make `check_clock` raise once `seconds` have passed.

    `spent` is the time that has already been used up. If `seconds` is None, no limit is added. An enclosing
    limit always stays in force.
    """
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
    """Raise `OutOfTimeError` if the time limit has passed.

    Every long loop must call this function, either directly or through `paced` or `Budget.spend`.
    """
    deadline = _deadline.get()
    if deadline is not None and time.monotonic() > deadline[0]:
        raise OutOfTimeError(f"no answer within {deadline[1]:g} s; raise {option('timeout')} or leave it out")


def paced(items: Collection[Item]) -> Iterable[Item]:
    """Iterate over the items, and check the time limit after every few thousand.

    This is for loops in which a check on every item would be too slow.
    """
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
        """Take `steps` from the budget.

        Raises `OutOfWorkError` if too few steps were left, and `OutOfTimeError` if the time limit has passed.
        """
        self.left -= steps
        if self.left < 0:
            raise OutOfWorkError(self._message)
        check_clock()


def require_memory(size: int) -> None:
    """Raise `MemoryError` unless `size` more bytes of memory are available.

    Call this before using a library that ends the process, or blames its input, when memory runs out. The
    check is cheap, since the bytes are mapped but never touched.
    """
    import mmap

    try:
        mmap.mmap(-1, max(size, 1), access=mmap.ACCESS_COPY).close()
    except OSError:
        raise MemoryError from None
