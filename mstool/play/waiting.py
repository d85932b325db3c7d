"""Slow work, such as dealing a large board, which a player can watch and stop."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from functools import cache, partial
from typing import Generic, Protocol, TypeVar

from mstool.core.budget import time_limit
from mstool.core.errors import MstoolError
from mstool.generator.work import ProgressCallback

T = TypeVar("T")
Work = Callable[[ProgressCallback], T]
"""Something that may take long, and now and then calls its argument with a few words on how it goes."""


class Wait(Protocol):
    """Runs slow work for a front end, and returns its result.

    The work changes nothing, so it may be abandoned.
    """

    def __call__(self, doing: str, work: Work[T], /) -> T: ...


class StoppedError(MstoolError):
    """The player stopped some slow work before it had finished."""


def unwatched(_doing: str, work: Work[T], /) -> T:
    """Run the work and show nothing. This is the simplest `Wait`."""
    return work(lambda _: None)


class Waiter:
    """A `Wait` that bounds each piece of work by `timeout`, and that a screen can take over."""

    def __init__(self, wait: Wait = unwatched, timeout: float | None = None) -> None:
        self._wait, self.timeout = wait, timeout

    def __call__(self, doing: str, work: Work[T], /) -> T:
        return self._wait(doing, lambda progress: self.bounded(partial(work, progress)))

    def bounded(self, work: Callable[[], T]) -> T:
        """Do the work within the timeout, and show nothing."""
        with time_limit(self.timeout):
            return work()

    def hand_to(self, wait: Wait) -> None:
        """Use `wait` to show slow work from now on.

        A mode calls this, since work may begin before it has a screen.
        """
        self._wait = wait


class Deferred(Generic[T]):
    """Work that runs in a thread of its own, starting at the first call of `is_done` or `result`."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._future = cache(partial(in_thread, work))

    def is_done(self) -> bool:
        return self._future().done()

    def result(self) -> T:
        return self._future().result()


def in_thread(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    # A daemon, since work that reports no progress goes on to the end of its budget.
    # The context says how its errors are to name options.
    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future
