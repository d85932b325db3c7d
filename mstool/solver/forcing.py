"""What some linked clues force, by whichever of the two methods is the cheaper."""

from collections.abc import Sequence

from mstool.core.budget import Budget
from mstool.core.errors import OutOfWorkError
from mstool.solver import budgets
from mstool.solver.constraints import Constraint
from mstool.solver.diagram import Diagram, build_diagram
from mstool.solver.sat import prover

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
            diagram = build_diagram(constraints, shortcut)
            return diagram.forced() if diagram else None, diagram
        except OutOfWorkError:
            pass
        finally:
            drawing.left -= allowed - shortcut.left
    with prover(constraints, proving) as solver:
        return solver.forced(), None
