"""Loading `--strategy`, so that what a user's bot prints stays out of the answers."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace

from mstool.core.results import Move
from mstool.jobs.strategy import Strategy, resolve_strategy
from mstool.reasoning.outlook import Outlook


def load_strategy(name: str) -> Strategy:
    with redirect_stdout(sys.stderr):
        strategy = resolve_strategy(name)
    rank = strategy.rank
    if rank is None or not strategy.is_own:
        return strategy

    def rank_aside(outlook: Outlook, wanted: int) -> list[Move]:
        with redirect_stdout(sys.stderr):
            return rank(outlook, wanted)

    return replace(strategy, rank=rank_aside)
