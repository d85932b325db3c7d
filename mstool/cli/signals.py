"""Handling signals. SIGTERM and SIGHUP end a command as Ctrl-C does, so that the command keeps its work."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from mstool.core.signals import handled_by

_OTHERS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def as_interrupts(received: list[int]) -> Iterator[None]:
    """Within the block, the first SIGTERM, SIGHUP or SIGBREAK raises `KeyboardInterrupt`.

    Each signal's number is added to `received`. Later signals raise nothing, because a closing terminal and
    the program `timeout` each send two, and the second would cut saving short.
    """

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    with handled_by(interrupt, [number.name for number in _OTHERS]):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Delay an interrupt until the block ends. A second interrupt acts at once, in case a pipe is stuck."""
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
