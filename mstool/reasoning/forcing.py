"""What some linked clues force, by whichever of the two methods is the cheaper."""

from collections.abc import Sequence

from mstool.core.budget import Budget
from mstool.core.errors import OutOfWorkError
from mstool.reasoning import budgets
from mstool.reasoning.constraints import Constraint
from mstool.reasoning.diagram import Diagram, draw
from mstool.reasoning.sat import prover

Forced = tuple[list[int], list[int]]
"""The cells that are safe in every layout, and those that are mines."""


def forced_by(
    constraints: Sequence[Constraint], drawing: Budget, proving: Budget
) -> tuple[Forced | None, Diagram | None]:
    """The forced cells, or None if no layout fits; and the diagram, if it was narrow enough to be used.

    SAT is asked where the diagram is wide, and once `drawing` is too low to pay for a try.
    """
    shortcut = budgets.for_shortcut(len(constraints))
    if (allowed := shortcut.left) <= drawing.left:
        try:
            diagram = draw(constraints, shortcut)
            return diagram.forced() if diagram else None, diagram
        except OutOfWorkError:
            pass
        finally:
            drawing.left -= allowed - shortcut.left
    with prover(constraints, proving) as solver:
        return solver.forced(), None
