"""Finding a short chain of clues that proves a cell: an unsatisfiable core, were the cell otherwise."""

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

_FEWEST_CLUES = 3  # or the two-clue rule would have found the step
_FIRST_REACH = 6  # clues around a cell in which its proof is first sought


def for_chains(cells: int) -> Budget:
    """In conflicts of the SAT solver. All of a board's chain steps share it, so it grows with the cells."""
    return explaining_budget(300_000 + 20 * cells)


class ChainFinder:
    """Keeps a heap with a proof of each cell that the clues force, and renews those whose clues changed."""

    def __init__(self, state: StepState) -> None:
        self._state = state
        self._budget = for_chains(state.shape.size)
        self._changed: set[CellIndex] = set()
        self._exhausted = True  # whether all that was last found forced is proved
        self._is_mine: dict[CellIndex, bool] = {}
        self._proofs: list[tuple[int, bool, int, CellIndex, tuple[Clue, ...]]] = []

    def changed(self, clue_cells: Iterable[CellIndex]) -> None:
        self._changed.update(clue_cells)

    def step(self, wanted: str) -> Finding | None:
        """The step with the fewest clues. `wanted` has a 1 for each cell that can be proved at all."""
        state, changed, self._changed = self._state, self._changed, set()
        renewed = {cell for at in changed for cell in state.clue(at).cells if cell in self._is_mine}
        # Marking what the clues force does not make them force more. Only news from elsewhere does.
        if state.opens or self._exhausted:
            renewed |= self._find_forced(changed, wanted)
        self._exhausted = False
        for cell in renewed:  # a proof is sought only when the shortest that there could be would come next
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
        """The forced cells of each component that has a changed clue."""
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
        """Look for a core among the nearest clues, twice as many each time, which favours a small one."""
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
