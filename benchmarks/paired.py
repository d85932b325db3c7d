"""How many more games `best` wins here than in another checkout: python -m benchmarks.paired PATH

Both players get the same layouts, so a game differs only from the first guess on which they disagree. Two
corrections take out more luck without changing the mean. A region that can be searched counts at its exact
chance of being cleared. And each guess's luck is subtracted: whether it survived, less its safety, times the
usual value of surviving. Both players use this checkout's search, so a change to the search is not measured.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from mstool.core.deal import make_dealer
from mstool.core.position import Position
from mstool.core.shape import Cell, CellSet, parse_cell
from mstool.guessing.best import best, solved_regions
from mstool.guessing.endgame import independent_regions
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds

Guesser = Callable[[PositionOdds], Cell]

# It uses only the public interface, which every release keeps.
_ADVISER = """
import json, sys, mstool
for line in sys.stdin:
    print(json.dumps(mstool.analyze(mstool.Position(*json.loads(line)), trust_flags=True).best.cell))
"""


def _ours(odds: PositionOdds) -> Cell:
    return best(odds, 1)[0].cell


def _theirs(adviser: subprocess.Popen[str]) -> Guesser:
    @lru_cache(maxsize=4096)  # openings recur
    def ask(position: Position) -> Cell:
        print(json.dumps([position.grid, position.mines]), file=adviser.stdin, flush=True)
        return tuple(json.loads(adviser.stdout.readline()))

    return lambda odds: ask(odds.known.position())


class PairedGame:
    """One layout, for several players. Where their lines meet, they share the work."""

    def __init__(self, mines: CellSet) -> None:
        self._mines = mines
        self._stops: dict[CellSet, tuple[float, Knowledge, PositionOdds | None]] = {}

    def value(self, guesser: Guesser, known: Knowledge) -> float:
        """An estimate, without bias, of the chance that this player wins."""
        chance, known, odds = self._next_guess(known)
        if odds is None:
            return chance
        cell = known.shape.index(guesser(odds))
        survives = not self._mines >> cell & 1
        value = self.value(guesser, _with_open(known, 1 << cell)) if survives else 0.0
        return chance * (value - (survives - 1 + odds.risk(cell)) * _usual_value(odds))

    def _next_guess(self, known: Knowledge) -> tuple[float, Knowledge, PositionOdds | None]:
        """The chance of getting as far as the next guess that no search decides, and the position there."""
        ladder = Ladder(known := replace(known))
        if ladder.climb():
            return 1.0, known, None
        if known.opened not in self._stops:
            odds = PositionOdds(ladder)
            self._stops[known.opened] = 1.0, known, odds
            if endgame := next(solved_regions(odds, independent_regions(odds)), None):
                cleared = known.shape.set_of(endgame.cells) & ~self._mines
                chance, *stop = self._next_guess(_with_open(known, cleared))
                self._stops[known.opened] = chance * endgame.wins / endgame.layouts, *stop
        return self._stops[known.opened]


def _with_open(known: Knowledge, cells: CellSet) -> Knowledge:
    return replace(known, opened=known.opened | cells, safe=known.safe | cells)


def _usual_value(odds: PositionOdds) -> float:
    """Roughly the chance of winning after a guess that survives."""
    known = odds.known
    hidden = known.unknown.bit_count() / known.shape.size
    return 0.69 - 0.22 * hidden if known.total > 0.18 * known.shape.size else 0.8


def _summary(values: list[float]) -> str:
    return f"{100 * fmean(values):.2f} +/- {196 * stdev(values) / sqrt(len(values)):.2f}"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.paired", description=__doc__.partition(":")[0])
    parser.add_argument("checkout", help="the folder that holds the other mstool package")
    parser.add_argument("--board", default="expert")
    parser.add_argument("--first-click", default="safe")
    parser.add_argument("--start", type=parse_cell, default=(0, 0))
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seed", default="paired")
    options = parser.parse_args()
    if not Path(options.checkout, "mstool").is_dir():
        parser.error(f"{options.checkout} holds no mstool package")
    dealer = make_dealer(
        options.board, seed=options.seed, start=options.start, first_click=options.first_click
    )
    start = 1 << dealer.shape.index(options.start)
    # `-c` puts the current folder first on the path.
    launch = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with launch([sys.executable, "-c", _ADVISER], cwd=options.checkout) as adviser:
        theirs, values, gains = _theirs(adviser), [], []
        for index in range(options.games):
            mines = dealer.deal(index)
            game, known = PairedGame(mines), Knowledge.of_layout(dealer.shape, mines, start)
            values.append(game.value(_ours, known))
            gains.append(values[-1] - game.value(theirs, known))
            if index and (len(gains) % 1000 == 0 or len(gains) == options.games):
                print(f"{len(gains):,} games: wins {_summary(values)}%, gain {_summary(gains)}", flush=True)


if __name__ == "__main__":
    main()
