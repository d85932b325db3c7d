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

    def rank_aside(odds: PositionOdds, wanted: int) -> list[Move]:
        with redirect_stdout(sys.stderr), _clock_watched():
            return rank(odds, wanted)

    return replace(strategy, rank=rank_aside)


@contextmanager
def _clock_watched() -> Iterator[None]:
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
