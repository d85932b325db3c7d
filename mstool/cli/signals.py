"""Being told to stop. SIGTERM and SIGHUP end a command as Ctrl-C does, so that it keeps its work."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from mstool.core.signals import handled_by

_OTHERS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def as_interrupts(received: list[int]) -> Iterator[None]:
    """Make the first of those signals raise `KeyboardInterrupt`, and add each to `received`.

    Later ones do nothing: a closing terminal and `timeout` send two, and the second would cut saving short.
    """

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    with handled_by(interrupt, [number.name for number in _OTHERS]):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put an interrupt off to the end of the block. A second one does not wait, in case a pipe is stuck."""
    usual = {each: signal.getsignal(each) for each in (signal.SIGINT, *_OTHERS)}
    usual = {number: handler for number, handler in usual.items() if callable(handler)}
    held: list[int] = []

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def hold(number: int, _frame: object) -> None:
        held.append(number)
        restore()

    try:
        for number in usual:
            signal.signal(number, hold)
        yield
    finally:
        restore()
    if held:
        signal.raise_signal(held[0])
