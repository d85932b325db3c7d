"""A puzzle's level: how hard a person will find it, by a simple model of someone who solves it.

That person uses one clue at a time for as long as they can, which costs nothing. Each time that they are
stuck is a *hard moment*. It costs more the more clues its step takes, and the fewer of the unfinished clues
lead anywhere. Pelánek found that these two things predict people's times at sudoku (Difficulty Rating of
Sudoku Puzzles, 2014). There are no such times for Minesweeper, so the numbers here are a judgement.
"""

from bisect import bisect_right
from collections.abc import Iterable

from mstool.core.budget import check_clock
from mstool.core.shape import CellSet
from mstool.explain.state import Finding
from mstool.solver import rules
from mstool.solver.knowledge import Knowledge

_LEAST_COSTS = (1, 12, 45, 80)  # the least total cost for levels 2, 3, 4 and 5
_WEIGHT_A_CLUE = 2  # for each clue of a chain or count step; a two-clue step weighs 1 in all
# The cost of one hard moment is capped, so that no single moment makes level 4, and no two make level 5.
_MOST_A_MOMENT = 30


def level_of(given: Knowledge, long_steps: Iterable[Finding]) -> int:
    """Return the level, from 1 to 5, of the puzzle `given`.

    `long_steps` are its chain and count steps, in order.
    """
    return 1 + bisect_right(_LEAST_COSTS, sum(moment_costs(given, long_steps)))


def moment_costs(given: Knowledge, long_steps: Iterable[Finding]) -> list[float]:
    """Return the cost of each hard moment of the puzzle `given`. `long_steps` are its chain and count steps,
    in order.

    All the two-clue steps that are available at the same time count as one moment.
    """
    known, shape, steps, costs = given.visible(), given.shape, iter(long_steps), []
    rules.single(known, shape.full)
    while unknown := known.unknown:
        check_clock()
        if rules.pair(known, shape.full):
            weight = 1
        else:
            step = next(steps)
            known.prove(shape.set_of(step.safe), shape.set_of(step.mines))
            weight = _WEIGHT_A_CLUE * len(step.clues)
        search = _clues_touching(known, unknown) / _clues_touching(known, unknown ^ known.unknown)
        costs.append(min(weight * (1 + search), _MOST_A_MOMENT))
        rules.single(known, shape.full)
    return costs


def _clues_touching(known: Knowledge, cells: CellSet) -> int:
    """Return how many clues touch `cells`, but at least 1: the total serves as the clue for cells that touch
    no number.
    """
    return max((known.opened & known.shape.around(cells)).bit_count(), 1)
