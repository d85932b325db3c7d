"""Choosing a puzzle's clues: enough for the one-clue and two-clue rules to decide every cell, and none to
spare.

The method rests on one fact: with more clues, or more cells known, the rules never prove less. So a clue that
is needed now will still be needed after other clues are dropped.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import xor

from mstool.core.budget import check_clock
from mstool.core.shape import CellSet, Shape
from mstool.solver import rules
from mstool.solver.knowledge import Knowledge

Group = CellSet
"""A set of clues that are shown or hidden together: a single clue, or a clue and its symmetric partner."""

_FIRST_SHARE = 5  # one cell in so many gets a clue before any reasoning
# On a board of up to this many cells, testing each clue exactly is as quick as the shortcuts.
_SMALL_CELLS = 160
_THINNINGS = 12
_STACK_CELLS = 40_000  # the most cells in a stack of boards; a larger stack is no faster for each board


class ClueChooser:
    """Chooses which numbers of one layout to show, so that the rules can decide every cell.

    The rules are the one-clue rule and, if `with_pairs` is true, the two-clue rule.
    """

    def __init__(self, shape: Shape, mines: CellSet, with_pairs: bool, exempt: CellSet = 0) -> None:
        """Prepare to choose clues for the layout `mines`. The rules need not decide the `exempt` cells."""
        self.exempt = exempt
        self._shape, self.mines, self._with_pairs = shape, mines, with_pairs
        self._numbers = shape.counts(mines)

    def settled(self, clues: CellSet) -> Knowledge:
        """Return what is known once the rules have proved all they can from `clues`."""
        self.settle(known := self._showing(clues))
        return known

    def minimal(self, groups: Sequence[Group]) -> list[Group] | None:
        """Choose clues from `groups` that let the rules decide every cell, such that no chosen group can be
        dropped.

        Earlier groups are preferred. Returns None if even all the groups together are not enough.
        """
        if (chosen := self._enough(groups)) is None:
            return None
        doubtful = chosen
        if self._shape.size > _SMALL_CELLS:
            chosen = self._thinned(chosen)
            doubtful = self._not_needed_nearby(chosen)
        clues = sum(chosen)
        while doubtful := self._spare(clues, doubtful):
            # Each of these groups could be dropped alone, and groups that lie apart can usually be dropped
            # together.
            batch, others = self._spread(doubtful, 2)
            fewer = list(accumulate(batch, xor, initial=clues))
            dropped = 1 + self._undecided_each(fewer[2:]).count(0)
            clues, doubtful = fewer[dropped], batch[dropped + 1 :] + others
        return [group for group in chosen if group & clues]

    def _enough(self, groups: Sequence[Group]) -> list[Group] | None:
        """Return enough of `groups` for the rules to decide every cell, or None if all of them are not
        enough.

        It begins with a few clues, and adds more wherever the rules are stuck.
        """
        first = self._shape.size // (_FIRST_SHARE * max(map(int.bit_count, groups[:8]), default=1))
        known = self._showing(sum(groups[:first]))
        while unknown := self.settle(known):
            near, before = self._shape.around(unknown) & ~known.opened, known.opened
            for group in groups[first:]:
                if group & near:
                    known.opened |= group
                    if not (near := near & ~self.within(3, group)):
                        break
            if known.opened == before:
                return None
            known.prove(known.opened)
        return [group for group in groups if group & known.opened]

    def _thinned(self, chosen: list[Group]) -> list[Group]:
        """Return `chosen` without most of its unneeded clues.

        For speed, many clues are dropped at once, and some are put back wherever the rules then get stuck.
        """
        clues, untried = sum(chosen), chosen
        for _ in range(_THINNINGS):
            batch, untried = self._spread(untried, 3)
            known = self._showing(clues ^ sum(batch))
            while unknown := self.settle(known):
                near = self._shape.around(unknown) & ~known.opened
                suspects = [group for group in batch if group & near]
                # The rules came closest to the clue that stopped them.
                suspects.sort(key=lambda group: (self._shape.around(group) & unknown).bit_count())
                known.opened |= sum(self._spread(suspects, 5)[0])
                known.prove(known.opened)
            clues = known.opened
        return [group for group in chosen if group & clues]

    def _not_needed_nearby(self, chosen: list[Group]) -> list[Group]:
        """Return the groups of `chosen` that might be unneeded, after a quick local test.

        A group is surely needed if, without it, the cells near it stay undecided even when all other cells
        are known. Groups that lie far apart are tested together, on one copy of the board.
        """
        everything = sum(chosen)
        clues: list[CellSet] = []
        hidden: list[CellSet] = []
        trials = []
        for group in chosen:
            window = self.within(2, group)
            reach = self.within(2, window)
            copy = next((at for at, cells in enumerate(hidden) if not cells & reach), len(hidden))
            if copy == len(hidden):
                clues.append(everything)
                hidden.append(0)
            clues[copy] ^= group
            hidden[copy] |= window
            trials.append((group, window, copy))
        left = self._undecided_each(clues, hidden)
        return [group for group, window, copy in trials if not left[copy] & window]

    def _spare(self, clues: CellSet, groups: list[Group]) -> list[Group]:
        left = self._undecided_each([clues ^ group for group in groups])
        return [group for group, unknown in zip(groups, left, strict=True) if not unknown]

    def _undecided_each(self, clues: list[CellSet], hidden: Sequence[CellSet] = ()) -> list[CellSet]:
        """Return, for each set of clues in `clues`, the cells that the rules leave undecided.

        If `hidden` is given, it has a set of cells for each set of clues, and all other cells start as known.
        Copies of the board are stacked into one bitboard, so the rules run on them all at once. A row of safe
        cells without clues separates the copies.
        """
        shape, left = self._shape, []
        height, most = shape.span + shape.stride, max(_STACK_CELLS // shape.span, 1)
        for first in range(0, len(clues), most):
            part = clues[first : first + most]
            stack, each = _stack_of(shape, len(part))
            opened, mines = _stacked(part, height), self.mines * each
            given = stack.full ^ (_stacked(hidden[first : first + most], height) or shape.full * each)
            known = Knowledge(
                stack, stack.counts(mines), None, opened, given & ~mines | opened, given & mines
            )
            unknown = self.settle(known)
            for _ in part:
                left.append(unknown & shape.full & ~self.exempt)
                unknown >>= height
        return left

    def _showing(self, clues: CellSet) -> Knowledge:
        return Knowledge(self._shape, self._numbers, None, clues, clues)

    def settle(self, known: Knowledge) -> CellSet:
        """Run the rules until they are stuck, and return the cells that they have yet to decide."""
        check_clock()
        full = known.shape.full
        rules.single(known, full)
        while (unknown := known.unknown) and self._with_pairs and rules.pair(known, full):
            rules.single(known, full)
        return unknown & ~self.exempt

    def _spread(self, groups: list[Group], gap: int) -> tuple[list[Group], list[Group]]:
        """Split `groups` into two lists: some groups that all lie more than `gap` cells apart,
        and the rest.
        """
        apart, others, taken = [], [], 0
        for group in groups:
            if group & taken:
                others.append(group)
            else:
                apart.append(group)
                taken |= self.within(gap, group)
        return apart, others

    def within(self, distance: int, cells: CellSet) -> CellSet:
        """All the cells that lie no further than `distance` from one of `cells`."""
        return _dilated(self._shape, distance, cells)


@lru_cache(maxsize=8192)
def _dilated(shape: Shape, distance: int, cells: CellSet) -> CellSet:
    for _ in range(distance):
        cells = shape.around(cells)
    return cells


@lru_cache(maxsize=256)
def _stack_of(shape: Shape, copies: int) -> tuple[Shape, int]:
    """Return the shape of `copies` boards stacked one above another, and a multiplier for sets of cells.

    Multiplying a set of cells by the multiplier repeats the set in every copy.
    """
    return Shape((shape.rows + 1) * copies, shape.cols), _stacked([1] * copies, shape.span + shape.stride)


def _stacked(sets: Sequence[CellSet], height: int) -> CellSet:
    stack = 0
    for cells in reversed(sets):
        stack = stack << height | cells
    return stack
