"""Changing a puzzle's clues until solving it needs chains.

Chains are rare in a puzzle that the one-clue and two-clue rules can finish with no clue to spare, because a
chain takes several clues that do nothing alone. So one small window at a time is given all its clues, and
then loses every clue that those rules and chains can do without. This uses a quick test for one kind of
chain, which looks at the layout. The puzzle's grade and level are worked out afterwards, from its clues
alone.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from mstool.core.shape import CellSet, indexes
from mstool.generator.clues import ClueChooser, Group
from mstool.solver.knowledge import Knowledge

_WINDOW_REACH = 2  # from a window's middle cell to its edge
# The most cells that the one-clue and two-clue rules may leave undecided; more would be slow.
_MOST_STUCK = 80
_MOST_AROUND = 4  # the most clues that a chain may have around its middle clue


def rechosen(
    chooser: ClueChooser, clues: CellSet, middle: Group, groups: Sequence[Group]
) -> tuple[CellSet, int]:
    """Choose the clues in a window around `middle` again, from `groups`, so that the puzzle tends to need
    chains.

    Returns the new set of all the clues, and how many chain steps they need. If no new choice solves the
    puzzle, it returns `clues` and 0.
    """
    window = chooser.within(_WINDOW_REACH, middle)
    # A 0 decides all its cells alone, so it is never part of a chain.
    added = [
        group for group in groups if group & window & ~clues and chooser.within(1, group) & chooser.mines
    ]
    doubtful = [group for group in groups if group & window & clues] + added
    # Each trial goes on from what the clues outside prove, since more clues never prove less.
    outside = chooser.settled(clues & ~sum(doubtful))
    trial, chains = clues | sum(added), None
    for group in doubtful:
        if (needed := _chains_needed(chooser, outside, trial ^ group)) is not None:
            trial, chains = trial ^ group, needed
    return (clues, 0) if chains is None else (trial, chains)


def _chains_needed(chooser: ClueChooser, start: Knowledge, clues: CellSet) -> int | None:
    """Return how many chain steps it takes to solve the puzzle with these `clues`, or None if chains do not
    solve it.

    `start` holds what is already proved. Only the kind of chain that `_proved_by_chain` finds is tried.
    """
    shape, chains = start.shape, 0
    if shape.around(clues) | chooser.exempt != shape.full:  # some cell touches no clue
        return None
    known = replace(start, opened=clues, safe=start.safe | clues)
    while unknown := chooser.settle(known):
        if unknown.bit_count() > _MOST_STUCK or not (proved := _proved_by_chain(chooser, known)):
            return None
        known.prove(proved & ~chooser.mines, proved & chooser.mines)
        chains += 1
    return chains


def _proved_by_chain(chooser: ClueChooser, known: Knowledge) -> CellSet:
    """Return the cells that one chain of the commonest kind decides, or 0 if there is no such chain.

    That kind has a middle clue, and several clues around it that together account for all its mines.

    Take a clue whose cells outside the middle clue are all mines: it puts as few mines as it can among the
    cells that the two share. If such clues, sharing different cells, hold all the middle clue's mines, then
    none can put more, so every cell that is not shared is decided. The same holds of safe cells.
    """
    unknown = known.unknown
    unfinished = indexes(known.opened & known.shape.around(unknown))
    clues = [chooser.within(1, 1 << clue) & unknown for clue in unfinished]
    for middle in clues:
        if middle.bit_count() < 4:  # it must share two cells or more with each of two clues
            continue
        overlapping = [cells for cells in clues if cells & middle and middle & ~cells]
        for kind in chooser.mines, ~chooser.mines:
            tight = [cells for cells in overlapping if cells & middle & kind and not cells & ~middle & ~kind]
            for count in range(2, min(len(tight), _MOST_AROUND) + 1):
                for around in combinations(tight, count):
                    shared = touched = 0
                    for cells in around:
                        shared, touched = shared + (cells & middle), touched | cells
                    # A sum of sets equals their union only if they do not overlap.
                    if shared == touched & middle and not middle & kind & ~shared and touched != middle:
                        return touched ^ middle
    return 0
