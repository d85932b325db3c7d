"""The one-clue and the two-clue rule, each applied to all cells at once by bit slicing.

A clue's *need* is the number of mines among its unknown neighbours, and its *slack* the number of safe
cells among them. Each rule reads only the clues in `within`, and says whether it proved anything.
"""

from functools import lru_cache

from mstool.core.shape import BLOCK, CellSet, Planes
from mstool.solver import board_rules
from mstool.solver.knowledge import Knowledge

# From a clue to each later clue with which it can share two cells or more.
_PAIRS = ((0, 1), (1, 0), (0, 2), (2, 0), (1, 1), (1, -1), (1, 2), (1, -2), (2, 1), (2, -1))


def apply(known: Knowledge, within: CellSet, with_pairs: bool) -> None:
    """Apply the one-clue rule, and with `with_pairs` the two-clue rule, to the clues in
    `within` until stuck.
    """
    if known.layout:
        board_rules.apply(known, within, with_pairs)
        return
    single(known, within)
    while with_pairs and known.unknown and pair(known, within):
        single(known, within)


def single(known: Knowledge, within: CellSet) -> bool:
    """Apply the one-clue rule to the clues in `within` until stuck, and return whether it proved anything.

    The unknown neighbours of a clue with no need are safe, and those of a clue with no slack are mines.
    """
    # This is the hottest loop of all, so `where_equal` and `Shape.around` are written out in it.
    shape, opens = known.shape, known.opens
    counts, stride, full = shape.counts, shape.stride, shape.full
    number1, number2, number4, number8 = known.numbers
    opened, safe, mines = known.opened, known.safe, known.mines
    while True:
        ones, twos, fours, eights = counts(mines)
        satisfied = within ^ within & (ones ^ number1 | twos ^ number2 | fours ^ number4 | eights ^ number8)
        free = full ^ mines
        while True:  # a flood: it needs no recount, since it finds no mines
            near = opened & satisfied
            near |= near << 1 | near >> 1
            grown = (near | near << stride | near >> stride) & free | safe
            if grown == safe:
                break
            safe = grown
            if opens:
                opened = safe
        unsafe = full ^ safe
        ones, twos, fours, eights = counts(unsafe)
        near = opened & within
        near ^= near & (ones ^ number1 | twos ^ number2 | fours ^ number4 | eights ^ number8)
        near |= near << 1 | near >> 1
        grown = (near | near << stride | near >> stride) & unsafe | mines
        if grown == mines:
            break
        mines = grown
    progress = safe != known.safe or mines != known.mines
    known.opened, known.safe, known.mines = opened, safe, mines
    return progress


def pair(known: Knowledge, within: CellSet) -> bool:
    """Apply the two-clue rule once to all pairs, and return whether it proved anything.

    `single` must be stuck.

    Of the cells that clues A and B share, at most slack(A) are safe and at most need(B) are mines. If
    they share that many cells, both bounds are met: A's other cells are mines and B's are safe. Nothing
    else follows from two clues that does not follow from one.
    """
    shape, unknown = known.shape, known.unknown
    clues = known.opened & within & shape.around(unknown)
    need1, need2, need3 = _one_two_three(clues, known.needs())
    slack1, slack2, slack3 = _one_two_three(clues, known.slacks())
    safe = mines = 0
    for (gap, firsts, seconds), (two, three, four) in zip(
        _pair_shapes(shape.stride), _shared_counts(unknown, shape.stride), strict=True
    ):
        if not (two := two & clues & clues >> gap):
            continue
        # Each pair is marked at its first clue, which may play the part of A or of B.
        far_need1, far_slack1 = need1 >> gap, slack1 >> gap
        as_a, as_b = two & slack1 & far_need1, two & need1 & far_slack1
        if three := three & two:
            far_need2, far_slack2 = need2 >> gap, slack2 >> gap
            as_a |= three & (slack1 & far_need2 | slack2 & far_need1)
            as_b |= three & (need1 & far_slack2 | need2 & far_slack1)
            if four := four & three:
                as_a |= four & (slack1 & need3 >> gap | slack2 & far_need2 | slack3 & far_need1)
                as_b |= four & (need1 & slack3 >> gap | need2 & far_slack2 | need3 & far_slack1)
        if as_a:
            for step in firsts:
                mines |= as_a << step
            for step in seconds:
                safe |= as_a << step
        if as_b:
            for step in firsts:
                safe |= as_b << step
            for step in seconds:
                mines |= as_b << step
    safe = safe >> shape.stride + 1 & unknown
    mines = mines >> shape.stride + 1 & (unknown ^ safe)  # they overlap only if the clues contradict
    known.prove(safe, mines)
    return bool(safe or mines)


def _one_two_three(clues: CellSet, planes: Planes) -> tuple[CellSet, CellSet, CellSet]:
    """Return three sets: the `clues` whose number in `planes` is 1, those with 2, and those with 3.

    The bit for 8 is ignored, since no clue has a need or slack of 8 once `single` is stuck.
    """
    small = clues ^ clues & planes[2]
    ones, twos = small & planes[0], small & planes[1]
    threes = ones & twos
    return ones ^ threes, twos ^ threes, threes


def _shared_counts(unknown: CellSet, stride: int) -> tuple[tuple[CellSet, CellSet, CellSet], ...]:
    """For each offset in `_PAIRS`, find the cells that share unknown neighbours with the cell at that offset.

    Each item is three sets: the cells that share at least two, at least three, and four.
    """
    north, south, west, east = unknown << stride, unknown >> stride, unknown << 1, unknown >> 1
    south_west, south_east = south << 1, south >> 1
    upright_any, upright_both = north | south, north & south
    level_any, level_both = west | east, west & east
    return (
        _shared_side_by_side(upright_any, upright_both, 1),
        _shared_side_by_side(level_any, level_both, stride),
        ((upright_both | upright_any & unknown) >> 1, (upright_both & unknown) >> 1, 0),
        ((level_both | level_any & unknown) >> stride, (level_both & unknown) >> stride, 0),
        (east & south, 0, 0),
        (west & south, 0, 0),
        (east & south_east, 0, 0),
        (west & south_west, 0, 0),
        (south & south_east, 0, 0),
        (south & south_west, 0, 0),
    )


def _shared_side_by_side(some: CellSet, both: CellSet, gap: int) -> tuple[CellSet, CellSet, CellSet]:
    """Return the cells that share at least two, at least three, and four unknown cells with the cell `gap`
    further on.

    Two adjacent clues share the two cells that flank the first clue and the two that flank the second. `some`
    holds the cells with at least one unknown cell on their flanks, and `both` the cells with two.
    """
    far_some, far_both = some >> gap, both >> gap
    return both | far_both | some & far_some, both & far_some | some & far_both, both & far_both


@lru_cache(maxsize=64)
def _pair_shapes(stride: int) -> list[tuple[int, list[int], list[int]]]:
    """For each offset in `_PAIRS`, describe the two clues as index steps from the first clue.

    Each item is the step to the second clue, the steps to the cells that only the first clue touches, and the
    steps to the cells that only the second touches. The steps in both lists have `stride + 1` added, so that
    all are shifts to the left.
    """
    shapes = []
    for down, across in _PAIRS:
        first = set(BLOCK)
        second = {(row + down, col + across) for row, col in BLOCK}
        clues = {(0, 0), (down, across)}
        firsts, seconds = (
            [(row + 1) * stride + col + 1 for row, col in own - clues]
            for own in (first - second, second - first)
        )
        shapes.append((down * stride + across, firsts, seconds))
    return shapes
