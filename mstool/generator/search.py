"""The search for one board.

It gives the first attempt that passes the filters, or an error that says what to relax.
"""

from collections.abc import Generator
from contextlib import closing
from functools import lru_cache, partial
from itertools import combinations, count
from math import comb

from mstool.core.english import joined
from mstool.core.errors import OutOfWorkError
from mstool.core.options import GRADES, option
from mstool.core.shape import indexes, label
from mstool.generator.spec import BoardSpec
from mstool.generator.uniform import check_layout, needs_opening, try_deal
from mstool.generator.work import AttemptResult, FoundLayout, ProgressCallback, search_budget
from mstool.parallel.workers import Workers

# Attempts go in blocks, which are handed to workers whole. The budget is consulted only between blocks,
# so it runs out at the same attempt however many workers there are.
_BLOCKS = 500  # about how many make up a budget
_USUAL_WORK = {"uniform": 4, "repair": 400}  # the typical cost of one attempt, in work units

# A small request is proved impossible by trying every layout.
_WORK_PER_LAYOUT = 40  # an overestimate, so that trying every layout takes only a small part of the budget
_MAX_CHOSEN = 20  # with more mines than this, and more safe cells too, there are far too many layouts to try


def search(
    spec: BoardSpec, index: int, progress: ProgressCallback | None, pool: Workers | None
) -> FoundLayout:
    """Return the layout of the board number `index`.

    Raises `OutOfWorkError` if no attempt passes within the budget.
    """
    budget = left = search_budget(spec.dealer.shape)
    length = max(1, budget // (_BLOCKS * _USUAL_WORK[spec.method]))
    # Most searches end within the first block, sooner than a worker could be asked.
    found, work = _try_block(spec, index, length, 0, progress)
    if found is not None:
        return found
    if _none_exists(spec):
        raise OutOfWorkError(f"there is no {_describe(spec)}; {_advice(spec, other_method=False)}")
    with closing(_later_blocks(spec, index, length, progress, pool)) as results:
        for tried in count(length, length):
            if (left := left - work) <= 0:
                break
            if progress is not None:
                progress(f"{tried:,} deals tried, {1 - left / budget:.0%} of the budget")
            found, work = next(results)
            if found is not None:
                return found
    advice = _advice(spec, other_method=spec.method == "uniform")
    raise OutOfWorkError(f"{tried:,} attempts gave no {_describe(spec)}; {advice}")


def _later_blocks(
    spec: BoardSpec, index: int, length: int, progress: ProgressCallback | None, pool: Workers | None
) -> Generator[AttemptResult, None, None]:
    block, firsts = partial(_try_block, spec, index, length), count(length, length)
    if pool is not None:
        return pool.map(block, firsts)
    # A block of a single attempt is slow, so that attempt reports its own progress.
    return (block(first, progress if length == 1 else None) for first in firsts)


def _try_block(
    spec: BoardSpec, index: int, length: int, first: int, progress: ProgressCallback | None = None
) -> AttemptResult:
    attempt = try_deal
    if spec.method == "repair":
        from mstool.generator.repair import try_repair  # no preset needs it

        attempt = partial(try_repair, progress=progress)
    spent = 0
    for number in range(first, first + length):
        found, work = attempt(spec, index, number)
        spent += work
        if found is not None:
            break
    return AttemptResult(found, spent)


@lru_cache(maxsize=16)
def _none_exists(spec: BoardSpec) -> bool:
    """Return True if a quick check proves that no board can pass the filters.

    False means only that it is not proved.
    """
    dealer = spec.dealer
    shape, mines, room = dealer.shape, dealer.mines, dealer.allowed.bit_count()
    start = shape.index(dealer.start)
    no_room_to_open = shape.size - mines < shape.around(1 << start).bit_count()
    if spec.grades and no_room_to_open and needs_opening(shape, mines, start):
        return True
    if min(mines, room - mines) > _MAX_CHOSEN or comb(room, mines) * _WORK_PER_LAYOUT > search_budget(shape):
        return False
    layouts = combinations(indexes(dealer.allowed), mines)
    return not any(check_layout(spec, shape.set_of(layout)).found for layout in layouts)


def _describe(spec: BoardSpec) -> str:
    dealer, grades, bbbv = spec.dealer, spec.grades, spec.bbbv
    kind = "no-guess board" if grades else "board"
    parts = [f"{dealer.mines} mine{'' if dealer.mines == 1 else 's'}", f"start {label(dealer.start)}"]
    if grades and grades != GRADES:
        parts.append(f"grade {' or '.join(grades)}")
    if bbbv is not None:
        parts.append(f"3BV {bbbv[0]} to {bbbv[-1]}" if len(bbbv) > 1 else f"3BV {bbbv[0]}")
    return f"{dealer.rows} x {dealer.cols} {kind} with {joined(parts)}"


def _advice(spec: BoardSpec, other_method: bool) -> str:
    ways = [f"try {option('method', 'repair')}"] if other_method else []
    if spec.bbbv is not None:
        ways.append(f"widen {option('bbbv')}")
    if spec.grades and spec.grades != GRADES:
        ways.append(f"widen {option('grade')}")
    # Too few mines may be why no deal is hard enough.
    fewer = spec.bbbv is None and "single" in spec.grades
    ways.append("use fewer mines or a larger board" if fewer else "change the size or the number of mines")
    return ", or ".join(ways)
