"""Chances of events near a cell, for ranking guesses. These are floats, and never shown as exact.

A question about a few cells changes only the weights on their components' edges, so the diagrams are
reused. The components that it touches are its *scene*; all the others are summed up in one list of weights.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from math import comb, perm, prod
from operator import mul

from mstool.core.budget import Budget
from mstool.solver.binomials import binomial_ratios
from mstool.solver.counting import divide, multiply
from mstool.solver.odds import PositionOdds
from mstool.solver.path_counts import WAYS, PathCounts, unpack

MOST_INSIDE = 10
"""The most interior cells that one question may name: a block of nine, and one more."""

_REACH = 12  # the far components hardly ever stray further than this from their likeliest excess
_WIDEST = 400  # in bits; more layouts than that could overflow a float


class LocalModel:
    """Some components, and the weight of the ways to fill everything else for each excess of theirs."""

    def __init__(self, scenes: "LocalModels", tallies: Sequence[PathCounts]) -> None:
        counts = scenes.odds.counts
        self.tallies = tallies
        self.spread = sum(tally.spread for tally in tallies)
        self.layouts = prod(tally.layouts for tally in tallies)
        self.work = sum(tally.work(8 * (self.spread + 8) * self.layouts.bit_length()) for tally in tallies)
        scenes.budget.spend(self.work if self.layouts.bit_length() < _WIDEST else scenes.budget.left + 1)
        self._interior, self._spare = counts.interior, counts.spare
        own = reduce(multiply, [scenes.polynomials[tally] for tally in tallies if tally.spread], [1])
        steady = prod(tally.layouts for tally in tallies if not tally.spread)
        self._first = max(scenes.likeliest - self.spread - _REACH, 0)
        far = divide(counts.frontier, own)[self._first : scenes.likeliest + _REACH + 1]
        inside = scenes.inside[self._first :]
        terms = [list(map(mul, far, inside[excess:])) for excess in range(self.spread + MOST_INSIDE + 1)]
        whole = steady * sum(map(mul, own, map(sum, terms)))
        self._terms = [[term / whole for term in row] for row in terms]
        self._weights: dict[int, list[float]] = {}

    def weights(self, named: int) -> list[float]:
        """The chance of one given filling of the scene and of `named` interior cells, by its excess."""
        if named not in self._weights:
            cells, first = self._interior, self._spare - self._first
            # C(cells - named, mines) is C(cells, mines) times the chance that `named` cells are all safe.
            all_safe = [
                perm(cells - mines, named) / perm(cells, named) if 0 <= mines <= cells else 0.0
                for mines in range(first, first - len(self._terms) - len(self._terms[0]), -1)
            ]
            self._weights[named] = [
                sum(map(mul, row, all_safe[excess:])) for excess, row in enumerate(self._terms)
            ]
        return self._weights[named]


class LocalModels:
    """The scenes of one position, each made once."""

    def __init__(self, odds: PositionOdds, budget: Budget) -> None:
        counts = odds.counts
        self.odds, self.budget = odds, budget
        self.polynomials = dict(zip(counts.tallies, counts.polynomials, strict=True))
        self.inside = binomial_ratios(counts.interior, counts.spare, len(counts.frontier) + MOST_INSIDE)
        weighed = list(map(mul, counts.frontier, self.inside))
        self.likeliest = weighed.index(max(weighed))
        self._made: dict[frozenset[PathCounts], LocalModel] = {}

    def around(self, cells: Iterable[int], also: Iterable[PathCounts] = ()) -> LocalModel:
        owners = self.odds.owners
        tallies = frozenset([*(owners[cell][0] for cell in cells if cell in owners), *also])
        if tallies not in self._made:
            self._made[tallies] = LocalModel(self, sorted(tallies, key=lambda tally: tally.boxes[0]))
        self.budget.spend(self._made[tallies].work + 20_000)
        return self._made[tallies]

    def chance(self, mines: Sequence[int], safe: Sequence[int]) -> float:
        """The chance that some unknown cells are all mines and some others all safe."""
        owners, scene = self.odds.owners, self.around([*mines, *safe])
        width, packed = scene.layouts.bit_length(), 1
        for tally in scene.tallies:
            ways = [WAYS[len(box)] for box in tally.boxes]
            for depth in {
                owners[cell][1] for cell in (*mines, *safe) if cell in owners and owners[cell][0] is tally
            }:
                box = tally.boxes[depth]
                ways[depth] = _ways_given(
                    len(box), *(sum(cell in box for cell in cells) for cells in (mines, safe))
                )
            packed *= tally.forward(ways, width)[-1]
        mines_inside, safe_inside = (sum(cell not in owners for cell in cells) for cells in (mines, safe))
        weights = scene.weights(mines_inside + safe_inside)[mines_inside:]
        return float(sum(map(mul, unpack(packed, width, scene.spread + 1), weights)))


@cache
def _ways_given(size: int, mines: int, safe: int) -> list[int]:
    return [comb(size - mines - safe, held - mines) if held >= mines else 0 for held in range(size + 1)]
