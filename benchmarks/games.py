"""How fast the strategies play."""

from collections.abc import Iterator
from functools import partial

import mstool
from benchmarks.measure import timed
from benchmarks.report import Table, figure


def run() -> Iterator[Table]:
    rows = []
    for strategy, games in (("safest", 1000), ("best", 200)):
        play = partial(
            mstool.simulate, "expert", first_click="safe", seed="bench", strategy=strategy, games=games
        )
        result, seconds = timed(play)
        rows.append([f"`{strategy}`", f"{result.games:,}", figure(result.games / seconds)])
    note = "Classic expert: 16x30/99, a safe first click in the corner."
    yield Table("Games", ["strategy", "games", "games a CPU second"], rows, note)
