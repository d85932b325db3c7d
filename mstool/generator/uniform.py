"""The method `uniform`: deal until a layout passes the filters, so every layout that passes is equally
likely.

A *prefilter* runs before the ladder. It looks in the layout for sure signs that a guess is needed, which
costs a few shifts and rules out half of all expert deals. Where the two-clue rule then gets stuck, `swaps`
rules out nearly every other deal that would fail. So the slow rungs see few deals besides those that pass.
"""

from functools import lru_cache

from mstool.core import metrics
from mstool.core.budget import check_clock
from mstool.core.options import Grade
from mstool.core.shape import CellIndex, CellSet, Shape
from mstool.generator.spec import BoardSpec
from mstool.generator.swaps import needs_guess
from mstool.generator.work import CLIMB_COSTS, AttemptResult, FoundLayout
from mstool.solver.bands import is_large
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.patterns import PATTERNS


def try_deal(spec: BoardSpec, index: int, attempt: int) -> AttemptResult:
    return check_layout(spec, spec.dealer.deal(index, attempt))


def check_layout(spec: BoardSpec, mines: CellSet) -> AttemptResult:
    """Test a layout against the spec's filters. The result holds the layout if it passed, and the work spent.

    The cheapest tests come first, but only the ladder can accept a layout as no-guess. If the ladder runs
    past its budget, `OutOfWorkError` is raised, since skipping that deal would bias the boards.
    """
    check_clock()
    dealer, grades, work = spec.dealer, spec.grades, 1
    shape = dealer.shape
    start = shape.index(dealer.start)
    if grades and prefilter_rejects(shape, mines, start):
        return AttemptResult(None, work)
    if spec.bbbv is not None:
        work += 1
        if metrics.bbbv(shape, mines) not in spec.bbbv:
            return AttemptResult(None, work)
    if not grades:
        return AttemptResult(FoundLayout(mines, None), work)
    grade = _grade(shape, mines, start, grades[-1])
    work += CLIMB_COSTS[grade or grades[-1]]
    return AttemptResult(FoundLayout(mines, grade) if grade in grades else None, work)


def _grade(shape: Shape, mines: CellSet, start: CellIndex, top: Grade) -> Grade | None:
    """Return the layout's grade when played from `start`, or None if the rungs up to `top` do
    not clear it.
    """
    ladder = Ladder(Knowledge.of_layout(shape, mines, 1 << start))
    # Each step of the search for swaps takes time in proportion to the whole board.
    if top in ("chain", "count") and not is_large(shape):
        if ladder.climb("pair"):
            return ladder.grade
        if needs_guess(ladder.known):
            return None
    return ladder.grade if ladder.climb(top) else None


def prefilter_rejects(shape: Shape, mines: CellSet, start: CellIndex) -> bool:
    """Return True if a quick look shows that the layout needs a guess from `start`.

    False leaves the question open.
    """
    if shape.around(1 << start) & mines and needs_opening(shape, mines.bit_count(), start):
        return True
    return _has_fifty_fifty(shape, mines, start)


def needs_opening(shape: Shape, total: int, start: CellIndex) -> bool:
    """Whether every board with `total` mines needs a guess straight away, unless its start cell is a 0.

    A lone number proves none of its neighbours safe. The total could prove the other cells safe, but only if
    all the mines are neighbours of the start.
    """
    return shape.around(1 << start).bit_count() <= total < shape.size - 1


def _has_fifty_fifty(shape: Shape, mines: CellSet, start: CellIndex) -> bool:
    """Whether the layout has a sure 50/50: mines that can trade places with safe cells, and change no other
    number.

    Both layouts then fit every clue and the total until one of those safe cells is open, so none of them
    can be the first to be proved: a sure 50/50.
    """
    margin = shape.stride + 1  # room above and to the left, so that every step is a shift to the right
    safe = (shape.full ^ mines) << margin
    hidden = safe ^ 1 << start + margin
    mines <<= margin
    for firsts, seconds, witnesses in _pattern_shifts(shape.stride):
        one_way = other_way = -1
        for step in firsts:
            one_way &= mines >> step
            other_way &= hidden >> step
        for step in seconds:
            one_way &= hidden >> step
            other_way &= mines >> step
        places = one_way | other_way
        for step in witnesses:
            if not (places := places ^ places & safe >> step):
                break
        else:
            return True
    return False


@lru_cache(maxsize=64)
def _pattern_shifts(stride: int) -> list[list[list[int]]]:
    """Return each 50/50 pattern with its cells as index offsets, measured from the cell above and left of its
    corner.
    """
    return [[[(row + 1) * stride + col + 1 for row, col in cells] for cells in each] for each in PATTERNS]
