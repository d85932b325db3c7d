"""The worth of one guess, from what its number could reveal."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from mstool.reasoning.guessing.lookahead import Outcome


class Prospects(NamedTuple):
    """What a guess promises besides its safety. Each is weighed by its chance, the cell's safety included."""

    progress: float
    """That its number proves a cell safe."""
    next_risk: float
    """The risk of the safest next move, where it proves none."""
    second_risk: float
    """How much riskier the second safest is."""
    twins: float
    """The chance of twins that it settles or rules out."""


WEIGHTS = Prospects(progress=0.02, next_risk=-1.0, second_risk=-0.45, twins=0.65)
"""What each is worth, where safety is worth 1. `python -m benchmarks.tuning` fits them."""


@dataclass(frozen=True, slots=True)
class Rating:
    cell: int
    safety: float
    prospects: Prospects
    score: float
    free: bool
    dead: bool
    implied: frozenset[int]
    """The cells that are safe whenever it is. They are no progress, since they could be opened first."""


def rate(cell: int, outcomes: Sequence[Outcome], twins: float, free: bool) -> Rating:
    implied = frozenset(outcomes[0].clears).intersection(*(outcome.clears for outcome in outcomes))
    safety = progress = next_risk = second_risk = 0.0
    for outcome in outcomes:
        safety += outcome.chance
        if not outcome.clears:
            next_risk += outcome.chance * outcome.risk
            second_risk += outcome.chance * (outcome.second_risk - outcome.risk)
        elif not implied.issuperset(outcome.clears):
            progress += outcome.chance
    prospects = Prospects(progress, next_risk, second_risk, twins)
    # Rounded so that cells which are alike tie, whatever the order of the sums.
    score = round(safety + sum(map(mul, prospects, WEIGHTS)), 10)
    return Rating(cell, safety, prospects, score, free, len(outcomes) == 1, implied)


def ceiling(safety: float, twins: float) -> float:
    """The highest score that a cell could have, before its outcomes are known."""
    return safety * (1 + WEIGHTS.progress) + twins * WEIGHTS.twins
