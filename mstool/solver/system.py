"""Solving constraints that come from no grid, with a one-clue rule of its own and the ladder's last two
rungs.
"""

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
    """Solves constraints on cells that are numbered from 0 to `size` - 1.

    The first part of each constraint, its clue, must be the constraint's index in the list.
    """

    def __init__(self, constraints: Sequence[Constraint], size: int) -> None:
        self.is_mine: list[bool | None] = [None] * size
        """For each cell: True if it is proved a mine, False if it is proved safe, and otherwise None."""
        self._constraints = constraints
        self._needs = [need for _, _, need in constraints]
        self._slacks = [len(cells) - need for _, cells, need in constraints]
        self._touching: list[list[CellIndex]] = [[] for _ in range(size)]
        for clue, cells, _ in paced(constraints):
            for cell in cells:
                self._touching[cell].append(clue)

    def components(self) -> list[Component]:
        """Return the unfinished constraints, reduced to their unknown cells and grouped into components."""
        is_mine, needs, slacks = self.is_mine, self._needs, self._slacks
        constraints = {
            clue: (clue, tuple([cell for cell in cells if is_mine[cell] is None]), needs[clue])
            for clue, cells, _ in paced(self._constraints)
            if needs[clue] or slacks[clue]
        }
        return linked(constraints, dict(enumerate(self._touching)))

    def solve(self, others: int, total: int | None) -> LayoutCounts | None:
        """Record every provable cell in `is_mine`, and return the counts of layouts, or None if `total` is
        None.

        `total` counts the mines in these cells and in `others` further cells, which no constraint names.
        Raises `NoLayoutError`, or `OutOfWorkError` past the budget, which leaves the proofs so far in
        `is_mine`.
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
        """Until stuck, mark the unknown cells of each clue with no need as safe, and with no
        slack as mines.
        """
        needs, slacks = self._needs, self._slacks
        settled = [clue for clue, need in enumerate(needs) if not need or not slacks[clue]]
        for done, clue in enumerate(settled, 1):  # grows as it is read
            if needs[clue] or slacks[clue]:
                self._mark(self._constraints[clue][1], needs[clue] > 0, settled)
            if not done % 4096:
                check_clock()

    def _mark(self, cells: Sequence[CellIndex], as_mines: bool, settled: list[CellIndex]) -> None:
        """Mark the unknown cells among `cells` as mines or as safe, as `as_mines` says.

        Each clue that is left with no need or no slack is appended to `settled`.
        """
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
    """Return how many grid clues the constraints are worth, as a measure of work.

    A long constraint counts as several clues, since SAT may need a model for each of its cells.
    """
    return max(len(constraints), sum(len(cells) for _, cells, _ in constraints) // SMALL_BOX)
