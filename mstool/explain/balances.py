"""The two-clue argument, with a group of clues in the place of each."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from mstool.explain.phrases import Names, by_count, mines
from mstool.explain.state import Clue

_MOST_SPLIT = 8  # clues that are tried in every two groups


class Balance(NamedTuple):
    """`greater` needs so many more mines than `lesser` that the cells which do not cancel are forced."""

    greater: list[Clue]
    lesser: list[Clue]
    safe: list[int]
    mines: list[int]

    @property
    def is_plain(self) -> bool:
        """Whether no cell is counted twice on one side."""
        return all(apart(side) for side in (self.greater, self.lesser))


def apart(clues: Sequence[Clue]) -> bool:
    """Whether no two of these clues share an unknown cell."""
    cells = [cell for clue in clues for cell in clue.cells]
    return len(set(cells)) == len(cells)


def find_balance(clues: Sequence[Clue]) -> Balance | None:
    """A plain balance if there is one, or else any."""
    found = []
    for size in range(1, len(clues) if len(clues) <= _MOST_SPLIT else 0):
        for greater in combinations(clues, size):
            lesser = [clue for clue in clues if clue not in greater]
            weights = Counter(cell for clue in greater for cell in clue.cells)
            weights.subtract(cell for clue in lesser for cell in clue.cells)
            safe, mined = sorted(-weights), sorted(+weights)
            if (safe or mined) and _need(greater) - _need(lesser) == (+weights).total():
                found.append(Balance(list(greater), lesser, safe, mined))
    return max(found, key=lambda balance: balance.is_plain, default=None)


def balance_text(balance: Balance, names: Names) -> str:
    greater, lesser, safe, mined = balance
    if not balance.is_plain:
        return _subtraction(balance, names)
    inner, outer = (lesser, greater) if mined else (greater, lesser)
    start = f"{names.clues(inner)} {names.needing(inner)}"
    if mined and safe:
        return (
            f"{start}, so the cells that {by_count(inner, 'it shares', 'they share')} with "
            f"{names.clues(outer)} hold at most {_need(inner)}. The latter {names.needing(outer)}, and "
            f"{names.only_left(mined)}. The shared cells then hold exactly {_need(inner)}, which satisfies "
            f"the former, so {names.are(safe, ())}."
        )
    start += f", and every cell that could hold one also touches {names.clues(outer, 'or')}."
    start += f" {by_count(outer, 'That clue', 'Those clues')} {names.needing(outer)}"
    if safe:
        return f"{start} and {by_count(outer, 'has', 'have')} none to spare, so {names.are(safe, ())}."
    return f"{start}, and {names.only_left(mined)}."


def _subtraction(balance: Balance, names: Names) -> str:
    greater, lesser, safe, mined = balance
    sides = [
        f"{names.clues(side)} still {by_count(side, 'needs', 'need')} {_sum_text(side)}"
        for side in (greater, lesser)
    ]
    surplus = [
        f"the {side} group touches {names.cells(cells)} more often"
        for side, cells in (("first", mined), ("second", safe))
        if cells
    ]
    difference = _need(greater) - _need(lesser)
    gap = f"A difference of {difference} is" if difference else "Equal sums are"
    return (
        f"{sides[0]}, and {sides[1]}. The two groups touch the same unproved cells equally often, "
        f"except that {' and '.join(surplus)}. {gap} possible only if {names.are(safe, mined)}."
    )


def _sum_text(clues: Sequence[Clue]) -> str:
    parts = " + ".join(str(clue.need) for clue in clues)
    return f"{parts} = {mines(_need(clues))}" if len(clues) > 1 else mines(_need(clues))


def _need(clues: Sequence[Clue]) -> int:
    return sum(clue.need for clue in clues)
