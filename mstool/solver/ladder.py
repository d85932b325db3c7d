"""The one ladder of reasoning: one clue, two clues, a chain of clues, and then the mine total."""

from collections.abc import Sequence
from dataclasses import dataclass

from mstool.core.budget import Budget, check_clock, paced
from mstool.core.errors import OutOfWorkError
from mstool.core.options import GRADES, Grade
from mstool.core.position import Position
from mstool.core.shape import CellIndex, CellSet, Shape, lowest
from mstool.solver import budgets, rules
from mstool.solver.bands import Bands, is_large
from mstool.solver.constraints import Component, Constraint, components, interior
from mstool.solver.contradiction import blame_clues, blame_total, check_total_roughly, impossible_clues
from mstool.solver.diagram import Diagram, Forced, build_diagram
from mstool.solver.knowledge import Knowledge
from mstool.solver.sat import prover
from mstool.solver.total import apply_total

_SINGLE, _PAIR, _CHAIN, _COUNT = range(4)


class _NoLayoutError(Exception):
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


class Ladder:
    """Proves cells in `known`, going up a rung only when all below it are stuck.

    Between climbs a caller may change `known` in any way that keeps it true. Only what changed is
    reasoned about again.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self._highest = _SINGLE
        self._bands = {_SINGLE: Bands(known), _PAIR: Bands(known)} if is_large(known.shape) else None
        self._frontier: dict[Component, _Findings] = {}  # as `_chain` last saw it
        self._frontier_state: object = None
        self._interior: CellSet = 0
        self._mines_left: int | None = None

    @property
    def grade(self) -> Grade:
        """The highest rung tried so far. No weaker reasoning would have come as far."""
        return GRADES[self._highest]

    def climb(self, top: Grade = "count") -> bool:
        """Prove all that the rungs up to `top` can, and say whether that cleared the board.

        Raises `OutOfWorkError` if a rung is past its budget. What was proved until then stands.
        """
        known, limit = self.known, GRADES.index(top)
        while True:
            self._local_rules(limit)
            if limit < _CHAIN or known.cleared:
                return known.cleared
            # A chain finds all that follows from the clues, so only a new clue can take it further.
            opened = known.opened
            self._chain()
            if known.opened == opened and limit == _COUNT:
                self._count()
            if known.opened == opened:
                return False

    def reuse(self, other: "Ladder") -> None:
        """Before any work, take what another ladder knows of its components, in case some are ours too."""
        self._frontier = other._frontier.copy()

    def diagrams(self) -> list[Diagram]:
        """The diagram of each component of the frontier as it now stands."""
        self._update_frontier()
        return self._build_diagrams()

    def deduce(self) -> bool:
        """Prove all that a position allows, and say whether that was completed within the budget.

        Raises `ContradictionError` if no layout fits.
        """
        known, given = self.known, self.known.visible()
        self._apply_rules(_PAIR)
        after_rules = known.visible()
        try:
            if clues := impossible_clues(known):
                raise _NoLayoutError(lowest(clues))
            self._chain()
            self._count()
        except _NoLayoutError as error:
            culprit = error.clue
        except OutOfWorkError:
            check_total_roughly(given, after_rules, self._frontier)
            return False
        else:
            return True
        self._frontier.clear()  # on a large board, finding the blame needs the memory
        raise blame_total(given) if culprit is None else blame_clues(given, culprit)

    def _local_rules(self, limit: int) -> None:
        if self._highest == _SINGLE or limit == _SINGLE:
            self._apply_rules(_SINGLE)
            if limit == _SINGLE or (self.known.opens and self.known.cleared):
                return
            self._highest = _PAIR
        self._apply_rules(_PAIR)

    def _apply_rules(self, rung: int) -> None:
        check_clock()
        if self._bands is None:
            rules.apply(self.known, self.known.shape.full, rung == _PAIR)
        else:
            for band, within in self._bands[rung].changed():
                rules.apply(band, within, rung == _PAIR)

    def _update_frontier(self) -> None:
        """Bring the frontier up to date, keeping what is known of the components that did not change."""
        known, before = self.known, self._frontier
        state = (known.opened, known.safe, known.mines, known.numbers)
        if state == self._frontier_state:
            return
        self._frontier_state = state
        self._frontier = {each: before.get(each) or _Findings() for each in paced(components(known))}
        self._interior, self._mines_left = interior(known), known.mines_left

    def _chain(self) -> None:
        self._highest = max(self._highest, _CHAIN)
        self._update_frontier()
        safe: list[CellIndex] = []
        mines: list[CellIndex] = []
        diagram_budget, sat_budget = budgets.for_diagram(), budgets.for_proofs()
        try:
            # The small ones go first, so that one which spends the budget does not hide their proofs.
            for component, findings in sorted(self._frontier.items(), key=lambda item: len(item[0])):
                if not findings.forces_nothing:
                    forced, findings.diagram = forced_by(component, diagram_budget, sat_budget)
                    if forced is None:
                        raise _NoLayoutError(component[0][0])
                    more_safe, more_mines = forced
                    safe += more_safe
                    mines += more_mines
                    findings.forces_nothing = not (more_safe or more_mines)
        finally:
            self._prove(safe, mines)

    def _count(self) -> None:
        """Apply the total to the frontier that `_chain` saw, whose diagrams imply all that it proved."""
        mines, inside = self._mines_left, self._interior.bit_count()
        if mines is None:
            return
        self._highest = _COUNT
        if mines < inside and mines > sum(need for group in self._frontier for _, _, need in group):
            return  # whatever the frontier holds, the interior has room for the rest, and is not empty
        proof = apply_total(self._build_diagrams(), inside, mines, budgets.for_diagram())
        if proof is None:
            raise _NoLayoutError(None)
        self._prove(proof.safe, proof.mines)
        if proof.most_inside == 0:
            self.known.prove(safe=self._interior)
        elif proof.fewest_inside == inside:
            self.known.prove(mines=self._interior)

    def _build_diagrams(self) -> list[Diagram]:
        budget, diagrams = budgets.for_diagram(), []
        for component, findings in self._frontier.items():
            diagram = findings.diagram = findings.diagram or build_diagram(component, budget)
            assert diagram, "the chain has shown that a layout fits"
            diagrams.append(diagram)
        return diagrams

    def _prove(self, safe: list[CellIndex], mines: list[CellIndex]) -> None:
        if safe or mines:
            self.known.prove(self.known.shape.set_of(safe), self.known.shape.set_of(mines))


def forced_by(
    constraints: Sequence[Constraint], diagram_budget: Budget, sat_budget: Budget
) -> tuple[Forced | None, Diagram | None]:
    """The cells that linked clues force, or None if no layout fits; and their diagram, if one was built.

    SAT is asked where the diagram is wide, and once `diagram_budget` is too low to pay for a try.
    """
    shortcut = budgets.for_shortcut(len(constraints))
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


def grade_of(shape: Shape, mines: CellSet, start: CellIndex, top: Grade = "count") -> Grade | None:
    """The grade of a layout from `start`, or None if `top` does not clear it."""
    ladder = Ladder(Knowledge.of_layout(shape, mines, 1 << start))
    return ladder.grade if ladder.climb(top) else None


def check_fits(position: Position) -> None:
    """Raise `ContradictionError` if it is shown that no layout fits. Flags count as hidden cells."""
    Ladder(Knowledge.of_position(position)).deduce()
