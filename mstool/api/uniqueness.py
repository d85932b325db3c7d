"""Whether a position is a puzzle, whether it has one solution, and how hard that is to find."""

from typing import NamedTuple

from mstool.core.board import layout_rows
from mstool.core.doubtful import doubtful_cells
from mstool.core.options import Grade
from mstool.core.position import Position
from mstool.core.puzzle_keys import is_puzzle
from mstool.solver.odds import SolvedPosition

__all__ = ["Uniqueness", "is_puzzle", "uniqueness"]


class Uniqueness(NamedTuple):
    unique: bool | None
    """Whether exactly one layout fits.

    None if the work was cut short, or the position is cut or has doubtful cells.
    """
    grade: Grade | None = None
    effort: int | None = None
    level: int | None = None
    solution: tuple[str, ...] | None = None


def uniqueness(position: Position, solved: SolvedPosition | None = None, graded: bool = True) -> Uniqueness:
    """Find whether exactly one layout fits the position and, if so, that solution and its difficulty.

    Pass `solved` to avoid solving the position again. With `graded` false, the difficulty is left out.
    """
    if position.cut or doubtful_cells(position):
        return Uniqueness(None)
    solved = solved or SolvedPosition(position)
    if not solved.complete or solved.proved.unknown:
        return Uniqueness(False if solved.complete else None)
    solution = tuple(layout_rows(solved.proved.shape, solved.proved.mines))
    if not graded:
        return Uniqueness(True, solution=solution)
    from mstool.explain.effort import difficulty  # few positions come this far

    grade, effort, level = difficulty(solved.given) or (None, None, None)
    return Uniqueness(True, grade, effort, level, solution)
