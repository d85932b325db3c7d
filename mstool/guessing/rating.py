"""A guess's rough score: its safety, and a few things that its number could bring."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from mstool.core.shape import CellIndex
from mstool.guessing.lookahead import ShownNumber


class Features(NamedTuple):
    """What a guess promises besides its safety. Each is weighed by its chance, the cell's safety included."""

    progress: float
    """The chance that its number proves another cell safe."""
    next_risk: float
    """The risk of the safest next move, after the numbers that prove no cell safe."""
    second_risk: float
    """How much riskier the second safest move is than the safest, after those numbers."""
    influence: float
    """The chance of the 50/50s that it decides or prevents."""


WEIGHTS = Features(progress=0.02, next_risk=-1.0, second_risk=-0.45, influence=0.65)
"""What each feature is worth, where safety is worth 1. The network corrects what they miss."""


@dataclass(frozen=True, slots=True)
class Rating:
    cell: CellIndex
    safety: float
    features: Features
    score: float
    unavoidable: bool
    dead: bool
    implied: frozenset[CellIndex]
    """The cells that are safe whenever `cell` is. They are no progress: they could be opened first."""
    numbers: Sequence[ShownNumber]


def rate(cell: CellIndex, numbers: Sequence[ShownNumber], influence: float, unavoidable: bool) -> Rating:
    implied = frozenset(numbers[0].clears).intersection(*(number.clears for number in numbers))
    safety = progress = next_risk = second_risk = 0.0
    for number in numbers:
        safety += number.chance
        if not number.clears:
            next_risk += number.chance * number.risk
            second_risk += number.chance * (number.second_risk - number.risk)
        elif not implied.issuperset(number.clears):
            progress += number.chance
    features = Features(progress, next_risk, second_risk, influence)
    # Rounded so that cells which are alike tie, whatever the order of the sums.
    score = round(safety + sum(map(mul, features, WEIGHTS)), 10)
    return Rating(cell, safety, features, score, unavoidable, len(numbers) == 1, implied, numbers)
