"""Chances of events near a cell, for ranking guesses. These are floats, and never shown as exact.

A question about a few cells changes only the weights on their components' edges, so the diagrams are
reused. Its *local model* holds the components that it touches, and one list of weights for all the others.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from math import comb, perm, prod
from operator import mul

from mstool.core.budget import Budget
from mstool.core.shape import CellIndex
from mstool.solver.arithmetic import binomial_ratios, divide, multiply
from mstool.solver.odds import PositionOdds
from mstool.solver.path_counts import WAYS, PathCounts, unpack

_MOST_NAMED = 10
"""The most interior cells that one question may name: a block of nine, and one more."""

_REACH = 12  # the far components hardly ever stray further than this from their likeliest excess
_WIDEST = 400  # in bits; more layouts than that could overflow a float
_QUESTION_COST = 20_000  # the interpreter's own work on one question, in products of machine words


class LocalModel:
    """Some components, and the weight of the ways to fill everything else for each excess of theirs."""

    def __init__(self, models: "LocalModels", components: Sequence[PathCounts]) -> None:
        counts = models.odds.counts
        self.components = components
        self.max_excess = sum(component.max_excess for component in components)
        self.layouts = prod(component.layouts for component in components)
        # The look-ahead packs a row for each of about 8 numbers, and 8 interior neighbours can lengthen each.
        bits = 8 * (self.max_excess + 8) * self.layouts.bit_length()
        self.work = sum(component.work(bits) for component in components)
        models.budget.spend(self.work if self.layouts.bit_length() < _WIDEST else models.budget.left + 1)
        self._interior, self._spare = counts.interior, counts.spare
        own = reduce(
            multiply, [models.polynomials[component] for component in components if component.max_excess], [1]
        )
        fixed = prod(component.layouts for component in components if not component.max_excess)
        self._first = max(models.likeliest - self.max_excess - _REACH, 0)
        far = divide(counts.frontier, own)[self._first : models.likeliest + _REACH + 1]
        inside = models.interior_ways[self._first :]
        terms = [list(map(mul, far, inside[excess:])) for excess in range(self.max_excess + _MOST_NAMED + 1)]
        whole = fixed * sum(map(mul, own, map(sum, terms)))
        self._terms = [[term / whole for term in row] for row in terms]
        self._weights: dict[int, list[float]] = {}

    def weights(self, named: int) -> list[float]:
        """The chance of one given filling of the model and of `named` interior cells, by its excess."""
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
    """The local models of one position, each made once."""

    def __init__(self, odds: PositionOdds, budget: Budget) -> None:
        counts = odds.counts
        self.odds, self.budget = odds, budget
        self.polynomials = dict(zip(counts.components, counts.polynomials, strict=True))
        self.interior_ways = binomial_ratios(
            counts.interior, counts.spare, len(counts.frontier) + _MOST_NAMED
        )
        weighed = list(map(mul, counts.frontier, self.interior_ways))
        self.likeliest = weighed.index(max(weighed))
        self._made: dict[frozenset[PathCounts], LocalModel] = {}

    def around(self, cells: Iterable[CellIndex], also: Iterable[PathCounts] = ()) -> LocalModel:
        owners = self.odds.owners
        components = frozenset([*(owners[cell][0] for cell in cells if cell in owners), *also])
        if components not in self._made:
            self._made[components] = LocalModel(
                self, sorted(components, key=lambda component: component.boxes[0])
            )
        self.budget.spend(self._made[components].work + _QUESTION_COST)
        return self._made[components]

    def chance(self, mines: Sequence[CellIndex], safe: Sequence[CellIndex]) -> float:
        """The chance that some unknown cells are all mines and some others all safe."""
        owners, model = self.odds.owners, self.around([*mines, *safe])
        named_boxes = {owners[cell] for cell in (*mines, *safe) if cell in owners}
        width, packed = model.layouts.bit_length(), 1
        for component in model.components:
            ways = [WAYS[len(box)] for box in component.boxes]
            for depth in [depth for owner, depth in named_boxes if owner is component]:
                box = set(component.boxes[depth])
                ways[depth] = _ways_given(len(box), len(box.intersection(mines)), len(box.intersection(safe)))
            packed *= component.forward(ways, width)[-1]
        mines_inside, safe_inside = (sum(cell not in owners for cell in cells) for cells in (mines, safe))
        weights = model.weights(mines_inside + safe_inside)[mines_inside:]
        return float(sum(map(mul, unpack(packed, width, model.max_excess + 1), weights)))


@cache
def _ways_given(size: int, mines: int, safe: int) -> list[int]:
    return [comb(size - mines - safe, held - mines) if held >= mines else 0 for held in range(size + 1)]
