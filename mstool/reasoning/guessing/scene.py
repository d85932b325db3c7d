"""Chances of events near a cell, for ranking guesses. These are floats, and never shown as exact.

A question about a few cells changes only the weights on their components' edges, so the diagrams are
reused. The components that it touches are its *scene*; all the others are summed up in one list of weights.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from math import comb, perm, prod
from operator import mul

from mstool.core.budget import Budget
from mstool.reasoning.binomials import binomial_ratios
from mstool.reasoning.counting import divide, multiply
from mstool.reasoning.outlook import Outlook
from mstool.reasoning.tally import WAYS, Tally, unpack

MOST_INSIDE = 10
"""The most interior cells that one question may name: a block of nine, and one more."""

_REACH = 12  # the far components hardly ever stray further than this from their likeliest excess
_WIDEST = 400  # in bits; more layouts than that could overflow a float


class Scene:
    """Some components, and the weight of the ways to fill everything else for each excess of theirs."""

    def __init__(self, scenes: "Scenes", tallies: Sequence[Tally]) -> None:
        odds = scenes.outlook.odds
        self.tallies = tallies
        self.spread = sum(tally.spread for tally in tallies)
        self.layouts = prod(tally.layouts for tally in tallies)
        self.work = sum(tally.work(8 * (self.spread + 8) * self.layouts.bit_length()) for tally in tallies)
        scenes.budget.spend(self.work if self.layouts.bit_length() < _WIDEST else scenes.budget.left + 1)
        self._interior, self._spare = odds.interior, odds.spare
        own = reduce(multiply, [scenes.polynomials[tally] for tally in tallies if tally.spread], [1])
        steady = prod(tally.layouts for tally in tallies if not tally.spread)
        self._first = max(scenes.likeliest - self.spread - _REACH, 0)
        far = divide(odds.frontier, own)[self._first : scenes.likeliest + _REACH + 1]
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


class Scenes:
    """The scenes of one position, each made once."""

    def __init__(self, outlook: Outlook, budget: Budget) -> None:
        odds = outlook.odds
        self.outlook, self.budget = outlook, budget
        self.polynomials = dict(zip(odds.tallies, odds.polynomials, strict=True))
        self.inside = binomial_ratios(odds.interior, odds.spare, len(odds.frontier) + MOST_INSIDE)
        weighed = list(map(mul, odds.frontier, self.inside))
        self.likeliest = weighed.index(max(weighed))
        self._made: dict[frozenset[Tally], Scene] = {}

    def around(self, cells: Iterable[int], also: Iterable[Tally] = ()) -> Scene:
        owners = self.outlook.owners
        tallies = frozenset([*(owners[cell][0] for cell in cells if cell in owners), *also])
        if tallies not in self._made:
            self._made[tallies] = Scene(self, sorted(tallies, key=lambda tally: tally.boxes[0]))
        self.budget.spend(self._made[tallies].work + 20_000)
        return self._made[tallies]

    def chance(self, mines: Sequence[int], safe: Sequence[int]) -> float:
        """The chance that some unknown cells are all mines and some others all safe."""
        owners, scene = self.outlook.owners, self.around([*mines, *safe])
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
