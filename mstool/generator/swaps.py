"""Showing that a board needs a guess, in a fraction of the time that the ladder takes to give up on it.

A *swap* takes some mines away and puts mines on some safe cells, and leaves every clue and the total as they
were. No rung can prove a cell safe that some swap puts a mine on. The ladder must consider every layout to
find that out, but the generator knows the true one, and a swap is usually a few cells away from it.
"""

from dataclasses import replace

from mstool.core.budget import check_clock
from mstool.core.shape import CellSet
from mstool.solver import board_rules
from mstool.solver.constraints import interior
from mstool.solver.knowledge import Knowledge

_MOST_CHANGES = 100  # tried in the search for one swap


def needs_guess(stuck: Knowledge) -> bool:
    """Return True if a quick search proves that the board needs a guess. False means only that it is not
    proved.

    `stuck` is the board where the two-clue rule stopped. A safe cell for which no swap is found is simply
    opened, though it may have no proof. That is sound, since a board that is stuck with more cells open is
    also stuck with fewer.
    """
    known = replace(stuck)
    while not known.cleared:
        check_clock()
        if not (cell := _SwapSearch(known).cell_without_swap()):
            return True
        known.prove(safe=cell)
        board_rules.apply(known, known.shape.full, with_pairs=True)
    return False


class _SwapSearch:
    """A depth-first search for swaps.

    It changes one cell, and then a cell beside each clue that the change made wrong.
    """

    def __init__(self, known: Knowledge) -> None:
        shape, inside = known.shape, interior(known)
        frontier = known.unknown ^ inside
        self._clues = known.opened
        self._mines, self._safe = frontier & known.layout, frontier & ~known.layout
        self._mines_inside, self._safe_inside = inside & known.layout, inside & ~known.layout
        # The interior must lose as many mines as the frontier gains.
        self._possible_gains = range(-self._safe_inside.bit_count(), self._mines_inside.bit_count() + 1)
        self._margin = shape.stride + 1
        self._block = 7 | 7 << shape.stride | 7 << 2 * shape.stride  # the 3 x 3 cells around index `_margin`
        self._changes_left = 0
        # For the step right and the step down: the cells that are in the same box as the cell one step
        # further.
        self._same_box = [
            (along, _same_box_as_next(frontier, known.opened, along, aside))
            for along, aside in ((1, shape.stride), (shape.stride, 1))
        ]

    def cell_without_swap(self) -> CellSet:
        """Return an unknown safe cell on which no swap was found to put a mine, as a one-member set.

        Return 0 if there is none.
        """
        waiting = self._safe & ~self._with_same_box(self._mines)
        # Any safe cell of the interior can take a mine from the interior, or one that the frontier gives up.
        interior_has_swap = bool(self._mines_inside)
        while waiting:
            cell = 1 << (index := waiting.bit_length() - 1)
            self._changes_left = _MOST_CHANGES
            swap = self._complete(cell, self._block << index >> self._margin & self._clues, 0, cell)
            if not swap:
                return cell
            waiting &= ~self._with_same_box(swap)
            interior_has_swap = interior_has_swap or self._mines_gained(swap) < 0
        return 0 if interior_has_swap else self._safe_inside & -self._safe_inside  # the first, if any

    def _complete(self, changed: CellSet, over: CellSet, under: CellSet, tried: CellSet) -> CellSet:
        """Try to extend the cells `changed` to a whole swap, and return the swap's frontier cells, or 0 on
        failure.

        No further cell of `tried` may change. The clues in `over` now see one mine too many, and the clues in
        `under` one too few. No clue may be off by two, which misses a few swaps but saves all counting.
        """
        block, margin = self._block, self._margin
        if over:
            choices = block << over.bit_length() - 1 >> margin & self._mines
        elif under:
            choices = block << under.bit_length() - 1 >> margin & self._safe
        else:
            return changed if self._mines_gained(changed) in self._possible_gains else 0
        choices ^= choices & tried
        while choices and self._changes_left:
            self._changes_left -= 1
            # The first cell beside the last wrong clue lies toward the others, and so often mends several.
            cell = choices & -choices
            choices ^= cell
            clues = block << cell.bit_length() - 1 >> margin & self._clues
            if over:
                if clues & under:
                    continue
                mended = clues & over
                swap = self._complete(changed | cell, over ^ mended, under | clues ^ mended, tried | cell)
            else:
                mended = clues & under
                swap = self._complete(changed | cell, clues ^ mended, under ^ mended, tried | cell)
            if swap:
                return swap
            tried |= cell
        return 0

    def _with_same_box(self, cells: CellSet) -> CellSet:
        """Return `cells` plus their neighbours that touch the same clues, which could take their place in a
        swap.
        """
        for along, firsts in self._same_box:
            cells |= (cells & firsts) << along | cells >> along & firsts
        return cells

    def _mines_gained(self, changed: CellSet) -> int:
        return (changed & self._safe).bit_count() - (changed & self._mines).bit_count()


def _same_box_as_next(frontier: CellSet, clues: CellSet, along: int, aside: int) -> CellSet:
    """The cells of the frontier that touch the same clues as the cell one step `along`."""
    lines = clues | clues << aside | clues >> aside
    return frontier & frontier >> along & ~(lines << along | lines >> 2 * along)
