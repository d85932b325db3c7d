"""Questions for the SAT solver. This is the only module that knows pysat."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from mstool.core.budget import Budget, check_clock
from mstool.core.shape import CellIndex
from mstool.solver.constraints import Constraint
from mstool.solver.diagram import Forced

# Python sees neither the clock nor Ctrl-C while the solver runs, so it runs in slices.
_CONFLICTS_A_SLICE = 1000
_PROPAGATIONS_A_SLICE = 500_000
_CELLS_A_STEP = 50  # reading a model of this many cells costs about as much as one conflict
_MOST_READ_ON_A_GRID = 64  # eight clues of eight cells


class Prover:
    """A SAT solver loaded with constraints. Get a prover from `prover`.

    With `switches`, each constraint gets a selector variable that can turn it off, so that `conflict` and
    `suspects` can tell which constraints clash.
    """

    def __init__(
        self, solver: Any, constraints: Sequence[Constraint], budget: Budget, switches: bool
    ) -> None:
        self._solver = solver
        self._budget = budget
        self._constraints = constraints
        self.cells = sorted({cell for _, cells, _ in constraints for cell in cells})
        self._variables = {cell: variable for variable, cell in enumerate(self.cells, 1)}
        self._first_switch = len(self.cells) + 1
        # To set a cell, the solver may read all the clues on it. Long clues thus make each conflict dearer.
        reading = sum(len(cells) ** 2 for _, cells, _ in constraints) // max(len(self.cells), 1)
        self._conflict_cost = max(1, reading // _MOST_READ_ON_A_GRID)
        for switch, (_, cells, need) in enumerate(constraints, self._first_switch):
            check_clock()
            mines = [self._variables[cell] for cell in cells]
            self._at_most(mines, need, switch if switches else None)
            self._at_most([-mine for mine in mines], len(cells) - need, switch if switches else None)

    def forced(self) -> Forced | None:
        """Return the cells that are safe in every layout and those that are mines in every layout (the
        backbone).

        Returns None if no layout fits.
        """
        if not self._solve([]):
            return None
        backbone = self._solver.get_model()[: len(self.cells)]
        # Each new model must differ on a cell that has not varied yet, and most differ on many.
        guard = self._first_switch + len(self._constraints)
        while backbone:
            opposites = [-literal for literal in backbone]
            self._solver.add_clause([-guard, *opposites])
            self._solver.set_phases(opposites)
            if not self._solve([guard]):
                break
            model = self._solver.get_model()
            backbone = [literal for literal in backbone if model[abs(literal) - 1] == literal]
            self._solver.add_clause([-guard])
            guard += 1
        safe = [self.cells[~literal] for literal in backbone if literal < 0]
        return safe, [self.cells[literal - 1] for literal in backbone if literal > 0]

    def conflict(
        self, safe: Sequence[CellIndex] = (), mines: Sequence[CellIndex] = ()
    ) -> list[Constraint] | None:
        """Return constraints that make it impossible for `safe` to be safe and `mines` to be mines, or None
        if it is possible.

        Every returned constraint is needed: this is a minimal unsatisfiable subset, made by shrinking the
        solver's core. The prover must have `switches`.
        """
        supposed = [-self._variables[cell] for cell in safe] + [self._variables[cell] for cell in mines]
        if (doubtful := self._clashing(supposed)) is None:
            return None
        needed: list[int] = []
        while doubtful:
            switch = doubtful.pop()
            if self._solve([*supposed, *needed, *doubtful]):
                needed.append(switch)
            else:
                core = self._core()
                doubtful = [other for other in doubtful if other in core]
        return [self._constraints[switch - self._first_switch] for switch in sorted(needed)]

    def suspects(self) -> list[Constraint]:
        """Return some constraints that contradict each other, or [] if a layout fits. The prover must have
        `switches`.

        This is quicker than `conflict`, but may include constraints that the contradiction does not need.
        """
        return [self._constraints[switch - self._first_switch] for switch in self._clashing([]) or ()]

    def _clashing(self, supposed: list[int]) -> list[int] | None:
        first = self._first_switch
        if self._solve([*supposed, *range(first, first + len(self._constraints))]):
            return None
        return sorted(literal for literal in self._core() if literal >= first)

    def _core(self) -> set[int]:
        return set(self._solver.get_core() or ())

    def _at_most(self, literals: list[int], bound: int, switch: int | None) -> None:
        if bound < 0:
            self._solver.add_clause([] if switch is None else [-switch])
        elif bound < len(literals):
            if switch is not None:
                # Minicard has no guarded constraints, but copies of the switch use up the spare room.
                literals, bound = literals + [switch] * (len(literals) - bound), len(literals)
            self._solver.add_atmost(literals, bound)

    def _solve(self, assumptions: list[int]) -> bool:
        # Each slice starts afresh, so it must have time to set every variable, and must pay for that.
        variables = len(self.cells) + len(assumptions)
        allowance, overhead = _PROPAGATIONS_A_SLICE + variables, variables // _CELLS_A_STEP
        conflicts = max(1, _CONFLICTS_A_SLICE // self._conflict_cost)
        self._budget.spend(1 + overhead)
        while True:
            self._solver.conf_budget(conflicts)
            self._solver.prop_budget(allowance)
            # Without `expect_interrupt`, Ctrl-C raises the solver's own error and leaves SIGINT blocked.
            answer: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if answer is not None:
                return answer
            self._budget.spend(conflicts * self._conflict_cost + overhead)


@contextmanager
def prover(constraints: Sequence[Constraint], budget: Budget, switches: bool = False) -> Iterator[Prover]:
    from pysat.solvers import Minicard  # slow to load, and most commands never need it

    with Minicard() as solver:
        yield Prover(solver, constraints, budget, switches)
