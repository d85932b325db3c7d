"""Loads `--strategy` with guards, so that a user's bot cannot print into the output
or outlast `--timeout`.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from contextvars import copy_context
from typing import Any

from mstool.core.budget import check_clock
from mstool.core.errors import OutOfTimeError
from mstool.core.results import Move
from mstool.guessing.strategy import Strategy, resolve_strategy
from mstool.solver.odds import PositionOdds

_CHECK_SECONDS = 0.2


def import_strategy(name: str) -> Strategy:
    """The strategy of this name, without guards. What its module prints on import goes to standard error."""
    with _output_diverted():
        return resolve_strategy(name)


def load_strategy(name: str, scheduler: str | None = None) -> Strategy:
    """The strategy of this name. A user's bot is guarded, so that it cannot print or outlast the timeout.

    With a `scheduler` there are no guards, since a cluster runs the bot in a thread, which gets no alarms.
    """
    strategy = import_strategy(name)
    rank = strategy.rank
    if rank is None or not strategy.is_own or scheduler is not None:
        return strategy

    def guarded_rank(odds: PositionOdds, wanted: int) -> list[Move]:
        with _output_diverted(), _time_limit_enforced():
            return rank(odds, wanted)

    return _Guarded(strategy.name, guarded_rank, name)


class _Guarded(Strategy):
    def __reduce__(self) -> tuple[Any, ...]:
        return load_strategy, (self.name,)  # so that it is guarded in a worker too


@contextmanager
def _output_diverted() -> Iterator[None]:
    """Within the block, send standard output to standard error, for Python and for any program it starts."""
    with ExitStack() as stack:
        with suppress(OSError):  # a stream may be closed
            os.fstat(2)  # if standard error were closed, the copy below would take its number
            kept = os.dup(1)
            stack.callback(os.close, kept)
            stack.callback(os.dup2, kept, 1)
            os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield


if sys.platform == "win32":

    @contextmanager
    def _time_limit_enforced() -> Iterator[None]:
        """Within the block, stop the bot with Ctrl-C at the time limit.

        A thread watches the time, since Windows has no alarms.
        """
        finished, lock = threading.Event(), threading.Lock()

        def watch() -> None:
            with suppress(OutOfTimeError):
                while not finished.wait(_CHECK_SECONDS):
                    check_clock()
            with lock:  # so that nothing is interrupted once the block has been left
                if not finished.is_set():
                    signal.raise_signal(signal.SIGINT)

        threading.Thread(target=copy_context().run, args=[watch], daemon=True).start()
        try:
            try:
                yield
            finally:
                with lock:
                    finished.set()
        except KeyboardInterrupt:
            check_clock()
            raise

else:

    @contextmanager
    def _time_limit_enforced() -> Iterator[None]:
        """Within the block, check the time limit from a repeating alarm, since a bot never
        checks it itself.
        """
        usual = signal.signal(signal.SIGALRM, lambda *_: check_clock())
        signal.setitimer(signal.ITIMER_REAL, _CHECK_SECONDS, _CHECK_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, usual)
