"""Fits the weights of the strategy `best`: python -m benchmarks.tuning [--games N] [--jobs N]

At each guess of a classic expert game, a few rival cells are played out on the same layout. The
differences in their results are regressed on the differences in their features. Three things keep the
noise low: a region that can be searched counts at its exact value, the luck of each guess is taken out, and
lines of play that meet share one result.
"""

import random
from argparse import ArgumentParser
from dataclasses import replace
from functools import partial

import numpy as np

from mstool.core.deal import make_dealer
from mstool.core.shape import CellSet
from mstool.guessing.best import solved_regions
from mstool.guessing.endgame import independent_regions
from mstool.guessing.ranking import WEIGHTS, Features, Ranker, Rating
from mstool.parallel.workers import workers
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds

_RIVALS = 3
_CLOSE = 0.95  # of the best score; a cell below that is no rival

Row = tuple[list[float], float]
"""How a rival differs from the chosen cell: in its features, and in its result beyond its safety."""


class Experiment:
    """One layout. `rows` gets a comparison for each rival of each guess on the main line."""

    def __init__(self, seed: str, index: int) -> None:
        dealer = make_dealer("expert", seed=seed, start=(0, 0), first_click="safe")
        self._mines = dealer.deal(index)
        self._chooser = random.Random(index)
        self._values: dict[int, float] = {}
        self.rows: list[Row] = []
        self._play(Knowledge.of_layout(dealer.shape, self._mines, 1), main_line=True)

    def _play(self, known: Knowledge, main_line: bool) -> float:
        ladder = Ladder(known)
        if ladder.climb():
            return 1.0
        if known.opened not in self._values:
            self._values[known.opened] = self._go_on(known, PositionOdds(ladder), main_line)
        return self._values[known.opened]

    def _go_on(self, known: Knowledge, odds: PositionOdds, main_line: bool) -> float:
        if endgame := next(solved_regions(odds, independent_regions(odds)), None):
            cleared = known.shape.set_of(endgame.cells) & ~self._mines
            return endgame.wins / endgame.layouts * self._play(_with_open(known, cleared), main_line)
        ranker = Ranker(odds)
        chosen = ranker.best()
        assert chosen is not None
        value = self._guess(known, chosen, main_line)
        if main_line and not chosen.unavoidable:
            close = [each for each in ranker.runners_up(8) if each.score > _CLOSE * chosen.score]
            rivals = [each for each in close if each is not chosen and not each.dead]
            for rival in self._chooser.sample(rivals, min(len(rivals), _RIVALS)):
                gain = (self._guess(known, rival, main_line=False) - value) / _usual_value(known)
                differences = np.subtract(rival.features, chosen.features).tolist()
                self.rows.append((differences, gain - (rival.safety - chosen.safety)))
        return value

    def _guess(self, known: Knowledge, rating: Rating, main_line: bool) -> float:
        survives = not self._mines >> rating.cell & 1
        value = self._play(_with_open(known, 1 << rating.cell), main_line) if survives else 0.0
        return value - (survives - rating.safety) * _usual_value(known)  # the luck averages 0


def _with_open(known: Knowledge, cells: CellSet) -> Knowledge:
    return replace(known, opened=known.opened | cells, safe=known.safe | cells)


def _usual_value(known: Knowledge) -> float:
    """Roughly the chance of winning after a guess that survives."""
    return 0.69 - 0.22 * known.unknown.bit_count() / known.shape.size


def _run(seed: str, index: int) -> list[Row]:
    return Experiment(seed, index).rows


def fit(games: list[list[Row]]) -> tuple[list[float], list[float]]:
    """The weights by least squares, and their standard errors, with each game's rows taken together."""
    blocks = [
        (np.array([row[0] for row in rows]), np.array([row[1] for row in rows])) for rows in games if rows
    ]
    inverse = np.linalg.inv(sum(features.T @ features for features, _ in blocks))
    weights = inverse @ sum(features.T @ gains for features, gains in blocks)
    pulls = np.array([features.T @ (gains - features @ weights) for features, gains in blocks])
    return weights.tolist(), np.sqrt(np.diag(inverse @ pulls.T @ pulls @ inverse)).tolist()


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.tuning", description="Fits the weights of `best`.")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", default="tuning")
    options = parser.parse_args()
    with workers(options.jobs) as pool:
        games = list(pool.map(partial(_run, options.seed), range(options.games)))
    for name, now, weight, error in zip(Features._fields, WEIGHTS, *fit(games), strict=True):
        print(f"{name:12} now {now:6.3f}   fitted {weight:6.3f} +/- {error:.3f}")


if __name__ == "__main__":
    main()
