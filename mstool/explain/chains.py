"""Finding a short chain of clues that proves a cell: the clues that would clash if the cell had the other
value.
"""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import islice

from mstool.core.budget import Budget
from mstool.core.shape import CellIndex
from mstool.explain.state import Clue, Finding, StepState, explaining_budget
from mstool.solver.budgets import for_diagram
from mstool.solver.diagram import Forced
from mstool.solver.frontier import forced_by
from mstool.solver.sat import prover

_FEWEST_CLUES = 3  # in a chain; with fewer, the two-clue rule would have found the step
_FIRST_REACH = 6  # the search for a cell's proof begins with this many of the nearest clues


def for_chains(cells: int) -> Budget:
    """Return the budget, in SAT conflicts, that all the chain steps on a board of `cells` cells share."""
    return explaining_budget(300_000 + 20 * cells)


class ChainFinder:
    """Finds chain steps, shortest first.

    It keeps a heap with a proof for each cell that the clues force, and finds a proof again when its clues
    change.
    """

    def __init__(self, state: StepState) -> None:
        self._state = state
        self._budget = for_chains(state.shape.size)
        self._changed: set[CellIndex] = set()
        self._exhausted = True  # whether every cell that was last found to be forced is now proved
        self._is_mine: dict[CellIndex, bool] = {}
        self._proofs: list[tuple[int, bool, int, CellIndex, tuple[Clue, ...]]] = []

    def changed(self, clue_cells: Iterable[CellIndex]) -> None:
        self._changed.update(clue_cells)

    def step(self, wanted: str) -> Finding | None:
        """Return the chain step with the fewest clues, or None if there is no chain step.

        `wanted` has a character for each cell index, which is "1" if the ladder proved that cell.
        """
        state, changed, self._changed = self._state, self._changed, set()
        renewed = {cell for at in changed for cell in state.clue(at).cells if cell in self._is_mine}
        # Marking the cells that the clues force does not make them force more. Only a new clue or the total
        # can.
        if state.opens or self._exhausted:
            renewed |= self._find_forced(changed, wanted)
        self._exhausted = False
        # Queued with the least possible length, so the real proof is sought only when it could be next.
        for cell in renewed:
            heappush(self._proofs, (_FEWEST_CLUES, self._is_mine[cell], state.distance(cell), cell, ()))
        while self._proofs:
            *_, cell, clues = heappop(self._proofs)
            if not state.is_unknown(cell):
                continue
            if clues and all(state.clue(clue.at) == clue for clue in clues):
                safe, mines = self._forced(clues)
                return state.inside(Finding("chain", clues, tuple(sorted(safe)), tuple(sorted(mines))))
            self._queue_proof(cell)
        self._exhausted = True
        return None

    def _find_forced(self, changed: set[CellIndex], wanted: str) -> set[CellIndex]:
        """Find, remember and return the forced cells of each component that has a `changed` clue and a
        `wanted` cell.
        """
        found: dict[CellIndex, bool] = {}
        for group in self._state.components(changed):
            if any(wanted[cell] == "1" for clue in group for cell in clue.cells):
                safe, mines = self._forced(group)
                found |= dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
        found = {cell: found[cell] for cell in found if self._state.shape.nearest_inside(cell) == cell}
        self._is_mine |= found
        return set(found)

    def _forced(self, clues: Sequence[Clue]) -> Forced:
        forced, _ = forced_by([clue.constraint for clue in clues], for_diagram(), self._budget)
        assert forced, "the ladder has shown that a layout fits"
        return forced

    def _queue_proof(self, cell: CellIndex) -> None:
        """Find a small set of clues that proves `cell`, and put that proof on the heap.

        The search begins with the nearest clues and doubles their number each time, which favours a short
        proof.
        """
        state, is_mine = self._state, self._is_mine[cell]
        linked = state.linked(state.clues_around([cell]))
        near: list[Clue] = []
        core = None
        while core is None:
            near += islice(linked, len(near) or _FIRST_REACH)
            self._budget.spend(len(near))
            with prover([clue.constraint for clue in near], self._budget, switches=True) as solver:
                core = solver.conflict(safe=[cell]) if is_mine else solver.conflict(mines=[cell])
        clues = tuple(state.clue(at) for at, _, _ in sorted(core))
        heappush(self._proofs, (len(clues), is_mine, state.distance(cell), cell, clues))
