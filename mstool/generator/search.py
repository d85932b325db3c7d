"""The search for one board: the first attempt that passes the filters, within a budget."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import count

from mstool.generator.refusals import not_found, refuse_impossible
from mstool.generator.repair import try_repair
from mstool.generator.spec import BoardSpec
from mstool.generator.uniform import try_deal
from mstool.generator.work import Found, Outcome, ProgressCallback, allowance
from mstool.parallel.workers import Workers

# Attempts go in blocks, which are handed to workers whole. The budget is consulted only between blocks,
# so it runs out at the same attempt however many workers there are.
_BLOCKS = 500
_USUAL_WORK = {"uniform": 4, "repair": 400}  # of one attempt


def search(spec: BoardSpec, index: int, progress: ProgressCallback | None, pool: Workers | None) -> Found:
    """Raises `OutOfWorkError`, saying what to relax, if no attempt passes."""
    budget = left = allowance(spec.dealer.shape)
    length = max(1, budget // (_BLOCKS * _USUAL_WORK[spec.method]))
    # Most searches end within the first block, sooner than a worker could be asked.
    found, work = _try_block(spec, index, length, 0, progress)
    if found is not None:
        return found
    refuse_impossible(spec)
    with closing(_later_blocks(spec, index, length, progress, pool)) as outcomes:
        for tried in count(length, length):
            if (left := left - work) <= 0:
                break
            if progress is not None:
                progress(f"{tried:,} deals tried, {1 - left / budget:.0%} of the budget")
            found, work = next(outcomes)
            if found is not None:
                return found
    raise not_found(spec, tried)


def _later_blocks(
    spec: BoardSpec, index: int, length: int, progress: ProgressCallback | None, pool: Workers | None
) -> Generator[Outcome, None, None]:
    block, firsts = partial(_try_block, spec, index, length), count(length, length)
    if pool is not None:
        return pool.map(block, firsts)
    # Where a block is one attempt, that is long enough to want progress of its own.
    return (block(first, progress if length == 1 else None) for first in firsts)


def _try_block(
    spec: BoardSpec, index: int, length: int, first: int, progress: ProgressCallback | None = None
) -> Outcome:
    attempt = try_deal if spec.method == "uniform" else partial(try_repair, progress=progress)
    spent = 0
    for number in range(first, first + length):
        found, work = attempt(spec, index, number)
        spent += work
        if found is not None:
            break
    return Outcome(found, spent)
