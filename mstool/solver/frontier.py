"""The rungs that need no grid: what the chains of clues in a frontier prove, and what the total adds."""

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
"""How many of a grid's clues some constraints are worth, which sets how long their diagram is tried."""


class NoLayoutError(Exception):
    """Nothing fits the clues that are linked to `clue` or, if that is None, the total.

    What is to blame is worked out afresh, since deductions have blurred it.
    """

    def __init__(self, clue: CellIndex | None) -> None:
        self.clue = clue


@dataclass(slots=True)
class _Findings:
    """What has been worked out about one component."""

    diagram: Diagram | None = None
    forces_nothing: bool = False


class Frontier:
    """Components, with what is known of each. It takes over the work of an `earlier` frontier on them."""

    __slots__ = ("_findings",)

    def __init__(self, components: Collection[Component] = (), earlier: "Frontier | None" = None) -> None:
        before = earlier._findings if earlier else {}
        self._findings: dict[Component, _Findings] = {
            each: before.get(each) or _Findings() for each in paced(components)
        }

    @property
    def components(self) -> Collection[Component]:
        return self._findings.keys()

    @property
    def has_diagrams(self) -> bool:
        return all(findings.diagram for findings in self._findings.values())

    def chain(self, safe: list[CellIndex], mines: list[CellIndex], size_of: SizeOf = len) -> None:
        """Add to the two lists the cells that the clues force.

        Raises `NoLayoutError`, or `OutOfWorkError` past the budget. What was added until then stands.
        """
        diagram_budget, sat_budget = budgets.for_diagram(), budgets.for_proofs()
        # The small ones go first, so that one which spends the budget does not hide their proofs.
        for component, findings in sorted(self._findings.items(), key=lambda item: len(item[0])):
            if not findings.forces_nothing:
                forced, findings.diagram = forced_by(component, diagram_budget, sat_budget, size_of)
                if forced is None:
                    raise NoLayoutError(component[0][0])
                more_safe, more_mines = forced
                safe += more_safe
                mines += more_mines
                findings.forces_nothing = not (more_safe or more_mines)

    def count(self, interior: int, mines: int) -> TotalProof | None:
        """What a total of `mines` here and in `interior` more cells proves; None if it plainly adds nothing.

        Call `chain` first. Raises `NoLayoutError` if the total does not fit.
        """
        if mines < interior and mines > sum(need for group in self._findings for _, _, need in group):
            return None  # whatever the frontier holds, the interior has room for the rest, and is not empty
        proof = apply_total(self.diagrams(), interior, mines, budgets.for_diagram())
        if proof is None:
            raise NoLayoutError(None)
        return proof

    def diagrams(self) -> list[Diagram]:
        """The diagram of each component. Some layout must fit."""
        budget, diagrams = budgets.for_diagram(), []
        for component, findings in self._findings.items():
            diagram = findings.diagram = findings.diagram or build_diagram(component, budget)
            assert diagram, "the chain has shown that a layout fits"
            diagrams.append(diagram)
        return diagrams


def forced_by(
    constraints: Sequence[Constraint], diagram_budget: Budget, sat_budget: Budget, size_of: SizeOf = len
) -> tuple[Forced | None, Diagram | None]:
    """The cells that linked clues force, or None if no layout fits; and their diagram, if one was built.

    SAT is asked where the diagram is wide, and once `diagram_budget` is too low to pay for a try.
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
