"""Constraints that come from no grid. The one-clue rule is applied here, and the rest is the ladder's own."""

from collections.abc import Sequence

from mstool.core.budget import check_clock, paced
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import CellIndex
from mstool.solver.constraints import Component, Constraint, linked
from mstool.solver.contradiction import rough_bounds
from mstool.solver.diagram import SMALL_BOX
from mstool.solver.frontier import Frontier, NoLayoutError
from mstool.solver.odds import LayoutCounts, count_layouts


class ConstraintSystem:
    """Constraints on the cells 0 to `size` - 1. Each one's clue is its place in the list."""

    def __init__(self, constraints: Sequence[Constraint], size: int) -> None:
        self.is_mine: list[bool | None] = [None] * size
        """For each cell, what is proved of it so far."""
        self._constraints = constraints
        self._needs = [need for _, _, need in constraints]
        self._slacks = [len(cells) - need for _, cells, need in constraints]
        self._touching: list[list[CellIndex]] = [[] for _ in range(size)]
        for clue, cells, _ in paced(constraints):
            for cell in cells:
                self._touching[cell].append(clue)

    def components(self) -> list[Component]:
        """The constraints on the unknown cells."""
        is_mine, needs, slacks = self.is_mine, self._needs, self._slacks
        constraints = {
            clue: (clue, tuple([cell for cell in cells if is_mine[cell] is None]), needs[clue])
            for clue, cells, _ in paced(self._constraints)
            if needs[clue] or slacks[clue]
        }
        return linked(constraints, dict(enumerate(self._touching)))

    def solve(self, others: int, total: int | None) -> LayoutCounts | None:
        """Prove all that can be proved, and count the layouts if there is a total over `others` more cells.

        Raises `NoLayoutError`, or `OutOfWorkError` past the budget. What was proved until then stands.
        """
        self._apply_one_clue_rule()
        frontier = Frontier(self.components())
        # A frontier keeps the cells that it goes on to prove, so their mines stay in its share of the total.
        mines_elsewhere = self.is_mine.count(True)
        try:
            self._chain(frontier)
            if total is None:
                return None
            if not frontier.has_diagrams:  # a wide component may fall apart without its proved cells
                frontier, mines_elsewhere = Frontier(self.components(), frontier), self.is_mine.count(True)
            if proof := frontier.count(others, total - mines_elsewhere):
                self._prove(proof.safe, proof.mines)
            return count_layouts(frontier.diagrams(), others, total - mines_elsewhere)
        except OutOfWorkError:
            fewest, most = rough_bounds(self.components(), self.is_mine.count(None) + others)
            if total is not None and not fewest <= total - self.is_mine.count(True) <= most:
                raise NoLayoutError(None) from None
            raise

    def _chain(self, frontier: Frontier) -> None:
        safe: list[CellIndex] = []
        mines: list[CellIndex] = []
        try:
            frontier.chain(safe, mines, _size_in_clues)
        finally:
            self._prove(safe, mines)

    def _prove(self, safe: Sequence[CellIndex], mines: Sequence[CellIndex]) -> None:
        self._mark(safe, False, [])
        self._mark(mines, True, [])

    def _apply_one_clue_rule(self) -> None:
        """A clue with no need has only safe cells left, and a clue with no slack has only mines."""
        needs, slacks = self._needs, self._slacks
        settled = [clue for clue, need in enumerate(needs) if not need or not slacks[clue]]
        for done, clue in enumerate(settled, 1):  # grows as it is read
            if needs[clue] or slacks[clue]:
                self._mark(self._constraints[clue][1], needs[clue] > 0, settled)
            if not done % 4096:
                check_clock()

    def _mark(self, cells: Sequence[CellIndex], as_mines: bool, settled: list[CellIndex]) -> None:
        """Decide those of `cells` that are unknown. A clue left with no need or no slack joins `settled`."""
        is_mine, room = self.is_mine, self._needs if as_mines else self._slacks
        for cell in cells:
            if is_mine[cell] is None:
                is_mine[cell] = as_mines
                for clue in self._touching[cell]:
                    room[clue] = left = room[clue] - 1
                    if left <= 0:
                        if left:
                            raise NoLayoutError(clue)
                        settled.append(clue)


def _size_in_clues(constraints: Sequence[Constraint]) -> int:
    """A long constraint counts as several, since SAT may need a model for each of its cells."""
    return max(len(constraints), sum(len(cells) for _, cells, _ in constraints) // SMALL_BOX)
