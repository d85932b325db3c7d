"""Exact odds: the components and the interior, combined under the mine total.

Everything is an integer until the one division that makes each chance.
"""

from collections import Counter
from collections.abc import Sequence
from math import nextafter
from operator import mul

from mstool.core.budget import Budget, paced
from mstool.solver import budgets
from mstool.solver.binomials import binomial_ratios, scaled_binomial_text
from mstool.solver.diagram import Box, Diagram
from mstool.solver.path_counts import PathCounts, unpack

Polynomial = Sequence[int]
"""The number of layouts of each excess."""


class LayoutCounts:
    """The chance of a mine in each box and in the interior, over all the layouts that fit.

    `mines` lie in the diagrams and in `interior` further cells. At least one layout must fit.
    """

    def __init__(self, diagrams: Sequence[Diagram], interior: int, mines: int) -> None:
        budget = budgets.for_arithmetic()
        self.interior = interior
        self.tallies = [PathCounts(diagram, budget) for diagram in diagrams]
        self.spare = mines - sum(tally.fewest for tally in self.tallies)
        """The mines for the interior when the frontier holds its fewest."""
        counted = [tally.count(budget) for tally in self.tallies]
        self.polynomials = [polynomial for polynomial, _, _ in counted]
        # A component that always holds the same number of mines is independent of all the rest.
        varying = Counter(polynomial for polynomial in self.polynomials if len(polynomial) > 1)
        self.frontier: Polynomial = [1]
        """The product of the components that vary."""
        for polynomial in varying.elements():
            budget.spend(_cost(len(self.frontier) * len(polynomial), max(self.frontier), max(polynomial)))
            self.frontier = multiply(self.frontier, polynomial)
        self._inside = binomial_ratios(interior, self.spare, len(self.frontier))
        weighed = _weigh(self.frontier, self._inside, budget)
        self._weight = sum(weighed)
        inside_mines = sum(map(mul, weighed, range(self.spare, -1, -1)))
        self.interior_risk = chance(inside_mines, self._weight * interior) if interior else 0.0
        outside = {polynomial: self._outside(polynomial, budget) for polynomial in varying}
        self.risks: list[tuple[Box, float]] = []
        for tally, (polynomial, mined, width) in zip(paced(self.tallies), counted, strict=True):
            if tally.spread:
                weights, whole = outside[polynomial], self._weight
                budget.spend(_cost(len(mined) * len(weights), whole, tally.layouts))
                mined = [sum(map(mul, unpack(packed, width, len(weights)), weights)) for packed in mined]
            else:
                whole = tally.layouts
            self.risks += zip(tally.boxes, [chance(part, whole) for part in mined], strict=True)

    def layout_count(self) -> str:
        """How many layouts fit, in decimal."""
        steady = [tally.layouts for tally in self.tallies if not tally.spread]
        excess = max(self.spare - self.interior, 0)  # the first that the interior has room for
        return scaled_binomial_text(
            self.interior, self.spare - excess, [self._weight, *steady], self._inside[excess]
        )

    def _outside(self, polynomial: Polynomial, budget: Budget) -> list[int]:
        """For each excess of one component, the weight of the ways to fill everything else."""
        others = divide(self.frontier, polynomial)
        return [sum(_weigh(others, self._inside[excess:], budget)) for excess in range(len(polynomial))]


def chance(part: int, whole: int) -> float:
    """The nearest double to a fraction, except that only 0 and 1 themselves give 0 and 1."""
    quotient = part / whole
    if 0.0 < quotient < 1.0 or part in (0, whole):
        return quotient
    return nextafter(quotient, 0.5)


def multiply(left: Polynomial, right: Polynomial) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for shift, factor in enumerate(right):
        for power, coefficient in enumerate(left, shift):
            product[power] += coefficient * factor
    return product


def divide(product: Polynomial, factor: Polynomial) -> list[int]:
    """The exact quotient. A factor's first coefficient is never 0, since some layout has no excess."""
    rest = list(product)
    for power in range(len(product) - len(factor) + 1):
        rest[power] = coefficient = rest[power] // factor[0]
        for shift in range(1, len(factor)):
            rest[power + shift] -= coefficient * factor[shift]
    return rest[: len(product) - len(factor) + 1]


def _weigh(polynomial: Polynomial, weights: Sequence[int], budget: Budget) -> list[int]:
    budget.spend(_cost(len(polynomial), max(polynomial), max(weights)))
    return list(map(mul, polynomial, weights))


def _cost(products: int, left: int, right: int) -> int:
    return products * (100 + (left.bit_length() // 30 + 1) * (right.bit_length() // 30 + 1))
