"""The rungs `chain` and `count`, which work on constraints alone and need no grid."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from mstool.core.budget import Budget, paced
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import CellIndex
from mstool.solver import budgets
from mstool.solver.constraints import Component, Constraint
from mstool.solver.diagram import Diagram, Forced, build_diagram
from mstool.solver.sat import prover
from mstool.solver.total import TotalProof, apply_total

SizeOf = Callable[[Sequence[Constraint]], int]
"""A function that measures constraints in ordinary grid clues. A larger size allows their diagram more work.
"""


class NoLayoutError(Exception):
    """No layout fits the component of `clue` or, if `clue` is None, no layout fits the mine total.

    This error is internal. Its catcher finds the clues to blame from the original position, since deductions
    hide the cause.
    """

    def __init__(self, clue: CellIndex | None) -> None:
        self.clue = clue


@dataclass(slots=True)
class _Work:
    """The work that is kept for a component: its diagram, and whether it is known to force no cell."""

    diagram: Diagram | None = None
    forces_nothing: bool = False


class Frontier:
    """The components of a frontier, each with its diagram once that is built.

    Work on a component that is unchanged from the `earlier` frontier is reused.
    """

    __slots__ = ("_work",)

    def __init__(self, components: Collection[Component] = (), earlier: "Frontier | None" = None) -> None:
        before = earlier._work if earlier else {}
        self._work: dict[Component, _Work] = {each: before.get(each) or _Work() for each in paced(components)}

    @property
    def components(self) -> Collection[Component]:
        return self._work.keys()

    @property
    def has_diagrams(self) -> bool:
        return all(work.diagram for work in self._work.values())

    def chain(self, safe: list[CellIndex], mines: list[CellIndex], size_of: SizeOf = len) -> None:
        """Append to `safe` and `mines` every cell that the clues force, without using the mine total.

        Raises `NoLayoutError` if the clues contradict each other, or `OutOfWorkError` past the budget. The
        cells appended before an `OutOfWorkError` are still proved.
        """
        diagram_budget, sat_budget = budgets.for_diagram(), budgets.for_proofs()
        # Small components go first, so that a large component which spends the budget does not hide their
        # proofs.
        for component, work in sorted(self._work.items(), key=lambda item: len(item[0])):
            if not work.forces_nothing:
                forced, work.diagram = forced_by(component, diagram_budget, sat_budget, size_of)
                if forced is None:
                    raise NoLayoutError(component[0][0])
                more_safe, more_mines = forced
                safe += more_safe
                mines += more_mines
                work.forces_nothing = not (more_safe or more_mines)

    def count(self, interior: int, mines: int) -> TotalProof | None:
        """Return what follows from there being `mines` mines in the frontier and `interior` further cells
        together.

        Returns None if a quick check shows that the total proves nothing. Call `chain` first. Raises
        `NoLayoutError` if the total does not fit.
        """
        if mines < interior and mines > sum(need for group in self._work for _, _, need in group):
            return None  # whatever the frontier holds, the interior has room for the rest, and is not empty
        proof = apply_total(self.diagrams(), interior, mines, budgets.for_diagram())
        if proof is None:
            raise NoLayoutError(None)
        return proof

    def diagrams(self) -> list[Diagram]:
        """Return each component's diagram, building any that is missing.

        The caller must know that a layout fits.
        """
        budget, diagrams = budgets.for_diagram(), []
        for component, work in self._work.items():
            diagram = work.diagram = work.diagram or build_diagram(component, budget)
            assert diagram, "the chain has shown that a layout fits"
            diagrams.append(diagram)
        return diagrams


def forced_by(
    constraints: Sequence[Constraint], diagram_budget: Budget, sat_budget: Budget, size_of: SizeOf = len
) -> tuple[Forced | None, Diagram | None]:
    """Return the cells that one component's constraints force, and the component's diagram.

    The first part is None if no layout fits. The diagram is None if none was built: SAT is used instead when
    the diagram proves too large, or when too little of `diagram_budget` is left to try.
    """
    shortcut = budgets.for_shortcut(size_of(constraints))
    if (allowed := shortcut.left) <= diagram_budget.left:
        try:
            diagram = build_diagram(constraints, shortcut)
            return diagram.forced() if diagram else None, diagram
        except OutOfWorkError:
            pass
        finally:
            diagram_budget.left -= allowed - shortcut.left
    with prover(constraints, sat_budget) as solver:
        return solver.forced(), None
