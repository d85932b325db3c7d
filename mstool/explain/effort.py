"""How hard a position with one layout is on paper, where nothing is ever revealed."""

from typing import NamedTuple

from mstool.core.budget import Budget
from mstool.core.errors import OutOfWorkError
from mstool.core.options import GRADES, Grade
from mstool.core.shape import indexes
from mstool.explain.finder import StepFinder
from mstool.solver import rules
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

_EFFORT_A_CLUE = 3  # of a step that is past the two-clue rule; the total counts as one more clue
_CELLS_PASSED = 100_000_000  # by all the rounds of the two-clue rule: about a second's worth
_MOST_LEFT = 10_000  # cells that the two-clue rule may leave to be proved a step at a time


class Difficulty(NamedTuple):
    grade: Grade
    effort: int | None
    """None if it is past the budget, or if a step has too many clues."""


def difficulty(given: Knowledge, most_clues: int | None = None) -> Difficulty | None:
    """The grade and effort, or None if some cell stays undecided. Some layout must fit.

    The one-clue rule costs nothing. Each cell that the two-clue rule proves costs 1, and each longer
    step costs by its clues, of which it may have `most_clues`.
    """
    known = given.visible()
    ladder = Ladder(known)
    ladder.climb("single")
    if not known.unknown:
        return Difficulty("single", 0)
    effort = _pair_effort(ladder)
    if not known.unknown:
        return Difficulty("pair", effort)
    stuck = known.visible()
    for grade in GRADES[2:]:
        ladder.climb(grade)
        if not known.unknown:
            rest = None if effort is None else _step_effort(given, stuck, most_clues)
            return Difficulty(grade, None if effort is None or rest is None else effort + rest)
    return None


def _pair_effort(ladder: Ladder) -> int | None:
    """Use the two-clue rule until it is stuck, and count the cells that it proves."""
    known, budget, proved = ladder.known, Budget(_CELLS_PASSED), 0
    try:
        while (before := known.unknown) and rules.pair(known, known.shape.full):
            budget.spend(known.shape.span)
            proved += (before ^ known.unknown).bit_count()
            ladder.climb("single")
    except OutOfWorkError:
        ladder.climb("pair")
        return None
    return proved


def _step_effort(given: Knowledge, stuck: Knowledge, most_clues: int | None) -> int | None:
    """The cost of the steps that `solve` tells from where the two-clue rule is `stuck`."""
    if stuck.unknown.bit_count() > _MOST_LEFT:
        return None
    finder, effort = StepFinder(given), 0
    finder.mark(indexes(stuck.safe ^ given.safe), indexes(stuck.mines ^ given.mines))
    try:
        for step in finder.towards(given.shape.full):
            if most_clues is not None and len(step.clues) > most_clues:
                return None
            if step.rule == "pair":
                effort += len(step.safe) + len(step.mines)
            elif step.rule != "single":
                effort += _EFFORT_A_CLUE * (len(step.clues) + (step.rule == "count"))
    except OutOfWorkError:
        return None
    return effort
