"""The result of an attempt at a board, what the attempt costs, and how much a search may spend.

Cost is counted in *work units*: one is about what it takes to deal a board and pass over it once.
Changing a figure here changes the attempt at which a search gives up.
"""

from collections.abc import Callable
from typing import NamedTuple

from mstool.core.options import Grade
from mstool.core.shape import CellSet, Shape

ProgressCallback = Callable[[str], None]
"""Called now and then with a few words on how the search for a board is going."""

CLIMB_COSTS: dict[Grade, int] = {"single": 2, "pair": 6, "chain": 12, "count": 12}
"""The work units of one climb of the ladder, by the highest rung that it may use."""

# A work unit takes time in proportion to the board's cells, plus a fixed part worth this many more.
_OVERHEAD_CELLS = 200
_CELLS_PER_SEARCH = 150_000_000  # some ten seconds' worth
_MIN_WORK_UNITS = 500  # so that even the largest boards get some dozens of deals


class FoundLayout(NamedTuple):
    """A layout that passes the filters. `grade` is None unless the layout was checked to be no-guess."""

    mines: CellSet
    grade: Grade | None


class AttemptResult(NamedTuple):
    """The outcome of trying for a board: the layout `found`, or None, and the work units that were spent."""

    found: FoundLayout | None
    work: int


def search_budget(shape: Shape) -> int:
    """The work units that the search for one board may spend."""
    return max(_CELLS_PER_SEARCH // (shape.size + _OVERHEAD_CELLS), _MIN_WORK_UNITS)
