"""Finding the shortest chain of clues that proves something."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import islice

from mstool.explain.budgets import for_chains
from mstool.explain.state import Clue, Finding, StepState
from mstool.solver.budgets import for_diagram
from mstool.solver.forcing import Forced, forced_by
from mstool.solver.sat import prover

_FIRST_REACH = 6  # clues around a cell in which its proof is first sought


class Chains:
    """Keeps a proof on offer for each cell that the clues force, and renews those whose clues changed."""

    def __init__(self, sheet: StepState) -> None:
        self._sheet = sheet
        self._budget = for_chains(sheet.shape.size)
        self._changed: set[int] = set()
        self._exhausted = True  # whether all that the last survey found is proved
        self._is_mine: dict[int, bool] = {}
        self._offers: list[tuple[int, bool, int, tuple[Clue, ...]]] = []

    def changed(self, places: Iterable[int]) -> None:
        self._changed.update(places)

    def step(self, wanted: str) -> Finding | None:
        """The step with the fewest clues. `wanted` has a 1 for each cell that can be proved at all."""
        sheet, changed, self._changed = self._sheet, self._changed, set()
        renewed = {cell for at in changed for cell in sheet.clue(at).cells if cell in self._is_mine}
        # Marking what the clues force does not make them force more. Only news from elsewhere does.
        if sheet.opens or self._exhausted:
            renewed |= self._survey(changed, wanted)
        self._exhausted = False
        for cell in sorted(renewed):
            self._offer(cell)
        while self._offers:
            *_, cell, clues = heappop(self._offers)
            if not sheet.is_unknown(cell):
                continue
            if all(sheet.clue(clue.at) == clue for clue in clues):
                safe, mines = self._forced(clues)
                return Finding("chain", clues, tuple(sorted(safe)), tuple(sorted(mines)))
            self._offer(cell)
        self._exhausted = True
        return None

    def _survey(self, changed: set[int], wanted: str) -> set[int]:
        """The forced cells of each component that has a changed clue."""
        found: dict[int, bool] = {}
        for group in self._sheet.components(changed):
            if any(wanted[cell] == "1" for clue in group for cell in clue.cells):
                safe, mines = self._forced(group)
                found |= dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
        self._is_mine |= found
        return set(found)

    def _forced(self, clues: Sequence[Clue]) -> Forced:
        forced, _ = forced_by([clue.constraint for clue in clues], for_diagram(), self._budget)
        assert forced, "the ladder has shown that a layout fits"
        return forced

    def _offer(self, cell: int) -> None:
        """Look for a proof among ever more of the nearest clues, which favours a short one."""
        sheet, is_mine = self._sheet, self._is_mine[cell]
        linked = sheet.linked(sheet.clues_around([cell]))
        near: list[Clue] = []
        core = None
        while core is None:
            near += islice(linked, len(near) or _FIRST_REACH)
            self._budget.spend(len(near))
            with prover([clue.constraint for clue in near], self._budget, switches=True) as solver:
                core = solver.conflict(safe=[cell]) if is_mine else solver.conflict(mines=[cell])
        clues = tuple(sheet.clue(at) for at, _, _ in sorted(core))
        heappush(self._offers, (len(clues), is_mine, cell, clues))
