"""Putting a balance (an argument by sums, see `balances`) into words.

A balance compares two groups of clues. It is *plain* if no two clues of one group share a cell. The *inner*
clues limit how many mines the shared cells can hold, and the *outer* clues need all of those mines.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mstool.core.shape import CellIndex
from mstool.explain.balances import Balance, Origins, total_need
from mstool.explain.phrases import (
    MOST_NAMED,
    Lines,
    Names,
    by_count,
    concluded,
    mines,
    needs_where,
    set_apart,
    stated,
    where,
)
from mstool.explain.state import Clue


class _Sides(NamedTuple):
    """A balance's clues, by the part that they play in its explanation."""

    inner: list[Clue]
    """The clues that limit how many mines the shared cells can hold."""
    outer: list[Clue]
    """The clues that need all the mines that the shared cells can hold."""
    shared: list[CellIndex]
    """The cells that both an inner and an outer clue touch."""


def is_short(balance: Balance, origins: Origins) -> bool:
    """Whether a balance is quick to explain: its two groups of clues share few cells, or need not list
    them.
    """
    return len(_sides(balance).shared) <= MOST_NAMED or not (origins or (balance.safe and balance.mines))


def balance_lines(balance: Balance, names: Names) -> Lines:
    """Return the sentences that explain a balance in which no clue was subtracted from another.

    No two clues of the same group may share a cell.
    """
    inner, outer, shared = _sides(balance)
    safe, mined, cap = balance.safe, balance.mines, total_need(inner)
    inners, outers = names.clues(inner), names.clues(outer)
    lines, outer_lines = ([needs_where(clue, names) for clue in side] for side in (inner, outer))
    if len(outer) > 1:
        outer_lines.append(f"Together {outers} need {mines(total_need(outer))}.")
    if safe and mined:
        lines += [_at_most(shared, cap, names), *outer_lines]
    elif len(outer) > 1:
        lines += [*outer_lines, f"The cells of {inners} lie among those, and hold {mines(cap)}."]
    else:
        if len(inner) > 1:
            lines.append(f"So those cells hold {mines(cap)} in all.")
        those = {1: "that cell", 2: "both of those cells"}.get(len(shared), "all of those cells")
        lines.append(f"{names.needs(outer[0])}, and touches {those}.")
    if not mined:
        return lines + concluded(
            f"The shared {by_count(shared, 'cell satisfies', 'cells satisfy')} {outers}", safe, (), names
        )
    lines.append(_only_left(mined, names))
    if safe:
        held = f"The shared {by_count(shared, 'cell then holds', 'cells then hold')} {cap}"
        lines += concluded(f"{held}, which satisfies {inners}", safe, (), names)
    return lines


def reduced_lines(balance: Balance, origins: Origins, names: Names) -> Lines:
    """Return the sentences that explain a balance in which some clues were subtracted from others.

    `origins` records the subtractions. What remains of a clue is described by its cells, never as the clue
    itself.
    """
    inner, outer, shared = _sides(balance)
    safe, mined, cap = balance.safe, balance.mines, total_need(inner)
    is_capped = bool(safe and mined)
    lines = _side_lines(inner, origins, names)
    lines += [_at_most(shared, cap, names)] if is_capped else []
    lines += [
        *_side_lines(outer, origins, names),
        _of_those(cap, shared, names, "at most " if is_capped else ""),
    ]
    if not mined:
        return lines + concluded("That leaves none", safe, (), names)
    lines.append(_only_left(mined, names))
    if safe:
        lines.append(f"Then {names.cells(shared)} must hold exactly {mines(cap)}.")
        inners = names.clues([_whole(clue, origins) for clue in inner])
        lines += concluded(f"That satisfies {inners}", safe, (), names)
    return lines


def overlap_lines(balance: Balance, names: Names) -> Lines:
    """Return the sentences that explain a balance in which one group's clues overlap each other, and find all
    their mines in the other group's cells.
    """
    inside = {cell for clue in balance.greater for cell in clue.cells}
    twice = [cell for cell in balance.safe if cell in inside]
    outside = [cell for cell in balance.safe if cell not in inside]
    lines = balance_lines(balance._replace(safe=outside), names)
    if twice:
        again = f"A mine at {names.cells(twice, 'or')} would count more than once, and make too many"
        lines += concluded(again, twice, (), names)
    return lines


def _whole(clue: Clue, origins: Origins) -> Clue:
    return _whole(origins[clue][0], origins) if clue in origins else clue


def _sides(balance: Balance) -> _Sides:
    """Return a balance's inner clues, its outer clues, and the cells that the two groups share."""
    greater, lesser, safe, mined = balance
    inner, outer = (lesser, greater) if mined else (greater, lesser)
    return _Sides(inner, outer, sorted(cell for clue in inner for cell in clue.cells if cell not in safe))


def _side_lines(side: Sequence[Clue], origins: Origins, names: Names) -> Lines:
    """Return sentences that say how many mines each clue in `side` needs, and then the sum of those needs.

    `side` is one of the two groups of clues that a balance compares.

    Clues that come from a subtraction go first, so that the sum's terms stand close to the sum.
    """
    side = sorted(side, key=lambda clue: clue not in origins)
    lines = [line for clue in side for line in _need_lines(clue, origins, names)]
    if len(side) > 1:
        cells, total = sorted(cell for clue in side for cell in clue.cells), total_need(side)
        makes = f"That makes {' + '.join([str(clue.need) for clue in side])} = {mines(total)}"
        is_listed = len(cells) <= MOST_NAMED and names.fits(whole := f"{makes} among {names.cells(cells)}.")
        lines.append(whole if is_listed else f"{makes} in those cells.")
    return lines


def _need_lines(clue: Clue, origins: Origins, names: Names) -> Lines:
    """Return sentences that say how many mines a clue needs and where, after any subtractions that made the
    clue.
    """
    if clue not in origins:
        return [needs_where(clue, names)]
    outer, inner = origins[clue]
    leaves = f"That leaves {clue.need} {where(clue.cells, clue.need, names)}."
    lines = [*_need_lines(inner, origins, names), *_need_lines(outer, origins, names)]
    return [*lines, f"{_of_those(inner.need, inner.cells, names)} {leaves}"]


def _of_those(count: int, cells: Sequence[CellIndex], names: Names, limit: str = "") -> str:
    return f"Of that number, {limit}{count} {'is' if count == 1 else 'are'} {where(cells, count, names)}."


def _at_most(cells: Sequence[CellIndex], cap: int, names: Names) -> str:
    return f"So {names.cells(cells)} {by_count(cells, 'holds', 'hold')} at most {mines(cap)}."


def _only_left(mined: Sequence[CellIndex], names: Names) -> str:
    rest = f"Only {names.cells(mined)} {by_count(mined, 'is', 'are')} left for the rest"
    return f"{rest}, so {by_count(mined, 'it is a mine', 'they are mines')}."


def two_sums_lines(balance: Balance, names: Names) -> Lines:
    """Return the sentences that explain a balance in which one group of clues counts some cell twice, by
    comparing two sums.
    """
    greater, lesser, safe, mined = balance
    lines = []
    for ordinal, side in (("first", greater), ("second", lesser)):
        lines.append(f"The {ordinal} sum is {mines(total_need(side))}.")
        lines += set_apart([needs_where(clue, names) for clue in side])
    for ordinal, cells in (("first", mined), ("second", safe)):
        lines += [f"The {ordinal} sum counts {names.cells(cells)} more often."] if cells else []
    difference = total_need(greater) - total_need(lesser)
    gap = f"A difference of {difference} is" if difference else "Equal sums are"
    lines.append("Both count every other cell equally often.")
    return lines + stated(f"{gap} possible only if", safe, mined, names)
