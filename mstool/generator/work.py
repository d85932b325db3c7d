"""What an attempt at a board gives, what it costs, and how much a search may spend.

Work is counted in *glances*: about what it takes to deal a board and look it over once.
"""

from collections.abc import Callable
from typing import NamedTuple

from mstool.core.choices import Grade
from mstool.core.shape import Shape

ProgressCallback = Callable[[str], None]
"""Called now and then with a few words on the board in hand."""

WORK_UNIT = 1

_CLIMB_COSTS: dict[Grade, int] = {"single": 2, "pair": 6, "chain": 12, "count": 12}
_OVERHEAD = 200  # a glance at the smallest board takes as long as one at this many more cells
_CELLS_A_SEARCH = 150_000_000
_LEAST_GLANCES = 500


class Found(NamedTuple):
    mines: int
    grade: Grade | None


class Outcome(NamedTuple):
    found: Found | None
    work: int


def climb_cost(top: Grade) -> int:
    return _CLIMB_COSTS[top]


def allowance(shape: Shape) -> int:
    """The budget of a search: some ten seconds' worth, but on the largest boards some dozens of deals."""
    return max(_CELLS_A_SEARCH // (shape.size + _OVERHEAD), _LEAST_GLANCES)
