"""How hard a no-guess board is to play, or a position with one layout is on paper."""

from typing import NamedTuple

from mstool.core.budget import Budget
from mstool.core.errors import OutOfWorkError
from mstool.core.options import GRADES, Grade
from mstool.core.shape import indexes
from mstool.explain.finder import StepFinder
from mstool.explain.level import level_of
from mstool.explain.state import Finding
from mstool.solver import rules
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

_EFFORT_A_CLUE = 3  # for each clue of a chain or count step; the total counts as one more clue
_CELLS_PASSED = 100_000_000  # the budget for all rounds of the two-clue rule: about a second's worth
_MOST_LEFT = 10_000  # effort is not measured if the two-clue rule leaves more cells than this
_MOST_BOARD_CELLS = 40_000  # effort is not measured on a larger board; this size takes well under a second


class Difficulty(NamedTuple):
    grade: Grade
    effort: int | None = None
    level: int | None = None
    """From 1 to 5.

    Both `level` and `effort` are None if the work ran past the budget, or a step had too many clues.
    """


def difficulty(given: Knowledge, most_clues: int | None = None) -> Difficulty | None:
    """Return the grade, effort and level of a position on paper, or None if some cell cannot be decided.

    Some layout must fit. If a step needs more than `most_clues` clues, only the grade is filled in.
    """
    known = given.visible()
    ladder = Ladder(known)
    ladder.climb("single")
    if not known.unknown:
        return Difficulty("single", 0, 1)
    effort = _pair_effort(ladder)
    stuck = known.visible()
    if (grade := deciding_grade(ladder) if stuck.unknown else "pair") is None:
        return None
    if effort is None or (steps := _later_steps(given, stuck, most_clues)) is None:
        return Difficulty(grade)
    long_steps = [step for step in steps if step.rule != "pair"]
    return Difficulty(grade, effort + sum(map(_effort_of, steps)), level_of(given, long_steps))


def board_effort(start: Knowledge) -> int | None:
    """The effort of the steps that clear a no-guess board from `start`. None if it is past the budget."""
    if start.shape.size > _MOST_BOARD_CELLS:
        return None
    try:
        turns = StepFinder(start).turns(start.shape.full)
        return sum(_effort_of(turn) for turn in turns if isinstance(turn, Finding))
    except OutOfWorkError:
        return None


def deciding_grade(ladder: Ladder) -> Grade | None:
    """Climb the ladder, and return the weakest rung that decides every cell of its position, or None if no
    rung does.
    """
    known = ladder.known
    for grade in GRADES[:-1]:
        ladder.climb(grade)
        if not known.unknown:
            return grade
    # If only mines are hidden, the ladder takes the board for cleared and stops. The total proves them.
    return "count" if ladder.climb("count") or not known.unknown else None


def _pair_effort(ladder: Ladder) -> int | None:
    """Apply the one-clue and two-clue rules until stuck, and return how many cells the two-clue rule proved.

    To count those cells, each round must pass over the whole board. If the rounds run past their budget, the
    rules are finished the quick way, and this returns None.
    """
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


def _later_steps(given: Knowledge, stuck: Knowledge, most_clues: int | None) -> list[Finding] | None:
    """Return the steps, other than one-clue steps, that finish a puzzle from the state `stuck`.

    `stuck` is where the two-clue rule stopped on `given`. Returns None if the work is past the budget, or if
    a step needs more than `most_clues` clues.
    """
    if not stuck.unknown:
        return []
    if stuck.unknown.bit_count() > _MOST_LEFT:
        return None
    finder, steps = StepFinder(given), []
    finder.mark(indexes(stuck.safe ^ given.safe), indexes(stuck.mines ^ given.mines))
    try:
        for step in finder.turns(given.shape.full):
            if isinstance(step, Finding):
                if most_clues is not None and len(step.clues) > most_clues:
                    return None
                steps.append(step)
    except OutOfWorkError:
        return None
    return steps


def _effort_of(step: Finding) -> int:
    """Return a step's effort: 1 for each cell that a two-clue step proves, or 3 for each clue of a harder
    step.

    In a count step, the mine total counts as a clue.
    """
    if step.rule == "pair":
        return len(step.safe) + len(step.mines)
    return _EFFORT_A_CLUE * (len(step.clues) + (step.rule == "count"))
