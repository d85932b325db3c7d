"""Loading `--strategy`, so that a user's bot can neither print into the answers nor outlast `--timeout`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace

from mstool.core.budget import check_clock
from mstool.core.results import Move
from mstool.guessing.strategy import Strategy, resolve_strategy
from mstool.solver.odds import PositionOdds

_CHECK_SECONDS = 0.2


def load_strategy(name: str) -> Strategy:
    with redirect_stdout(sys.stderr):
        strategy = resolve_strategy(name)
    rank = strategy.rank
    if rank is None or not strategy.is_own:
        return strategy

    def guarded_rank(odds: PositionOdds, wanted: int) -> list[Move]:
        with redirect_stdout(sys.stderr), _time_limit_alarm():
            return rank(odds, wanted)

    return replace(strategy, rank=guarded_rank)


@contextmanager
def _time_limit_alarm() -> Iterator[None]:
    """Check the time limit from an alarm, since a bot never checks it. Windows has no alarms."""
    if not hasattr(signal, "setitimer"):
        yield
        return
    usual = signal.signal(signal.SIGALRM, lambda *_: check_clock())
    signal.setitimer(signal.ITIMER_REAL, _CHECK_SECONDS, _CHECK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
