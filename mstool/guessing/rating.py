"""A guess's rough score: its chance of being safe, adjusted for what its number could reveal."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from mstool.core.shape import CellIndex
from mstool.guessing.lookahead import ShownNumber


class Features(NamedTuple):
    """The terms of a guess's rough score, besides its chance of being safe.

    Each term is weighted by the chance that it comes about, which includes the chance that the cell is safe.
    """

    progress: float
    """The chance that the cell is safe and its number proves another cell safe."""
    next_risk: float
    """The risk of the safest next guess, summed over the numbers that prove no cell safe, each times its
    chance.
    """
    second_risk: float
    """How much riskier the second safest next guess is than the safest, summed in the same way as
    `next_risk`.
    """
    influence: float
    """The chance of the 50/50s that opening the cell would decide or prevent."""


WEIGHTS = Features(progress=0.02, next_risk=-1.0, second_risk=-0.45, influence=0.65)
"""The weight of each term in the rough score, where the chance of being safe has weight 1."""


@dataclass(frozen=True, slots=True)
class Rating:
    """The look-ahead's verdict on guessing `cell`.

    `safety` is the chance that it is safe, and `score` its rough score.
    """

    cell: CellIndex
    safety: float
    features: Features
    score: float
    unavoidable: bool
    dead: bool
    implied: frozenset[CellIndex]
    """The cells that are safe whenever `cell` is safe.

    They do not count as progress, since they could be opened first.
    """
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
