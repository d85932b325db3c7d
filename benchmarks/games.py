"""How fast the strategies play, and how long the advice on one guess takes."""

from collections.abc import Iterator
from functools import partial
from statistics import median, quantiles

import mstool
from benchmarks.measure import timed
from benchmarks.report import Table, figure

_CLASSIC_EXPERT = partial(mstool.simulate, "expert", first_click="safe", seed="bench")
_GAMES = 1000
_ADVISED_GAMES = 350


def run() -> Iterator[Table]:
    rows = []
    for strategy in "safest", "best":
        result, seconds = timed(partial(_CLASSIC_EXPERT, strategy=strategy, games=_GAMES))
        rows.append([f"`{strategy}`", f"{result.games:,}", figure(result.games / seconds)])
    note = "Classic expert: 16x30/99, a safe first click in the corner."
    yield Table("Games", ["strategy", "games", "games a CPU second"], rows, note)
    times = _hint_times()
    percentiles = quantiles(times, n=100, method="inclusive")
    row = [f"{len(times):,}", *map(figure, (median(times), percentiles[-1], max(times)))]
    yield Table("A hint that is a guess", ["guesses", "median ms", "99 in 100 within", "worst"], [row], note)


def _hint_times() -> list[float]:
    """The milliseconds that `hint` takes at each guess of some games that follow its advice."""
    times = []

    def advised_cell(position: mstool.Position) -> tuple[int, int]:
        hint, seconds = timed(partial(mstool.hint, position))
        times.append(1000 * seconds)
        return hint.move.cell

    _CLASSIC_EXPERT(strategy=advised_cell, games=_ADVISED_GAMES)
    return times
