"""All that a strategy is told: a position in which everything provable is proved, and its exact odds."""

from functools import cached_property

from mstool.core.budget import paced
from mstool.core.english import risk_text
from mstool.core.results import Move
from mstool.solver.constraints import interior
from mstool.solver.counting import LayoutCounts
from mstool.solver.ladder import Ladder
from mstool.solver.path_counts import PathCounts

CANDIDATES = 5
"""How many guesses an analysis lists."""


class PositionOdds:
    """It holds a view of what the ladder knows, so nothing that is given one can see the hidden mines."""

    def __init__(self, ladder: Ladder) -> None:
        self.known = known = ladder.known.view()
        assert known.mines_left is not None
        self.interior = interior(known)
        self.diagrams = ladder.diagrams()
        self.counts = LayoutCounts(self.diagrams, self.interior.bit_count(), known.mines_left)
        self.frontier_risks = {cell: risk for box, risk in paced(self.counts.risks) for cell in box}

    def risk(self, cell: int) -> float:
        """The chance of a mine in an unopened cell."""
        if cell in self.frontier_risks:
            return self.frontier_risks[cell]
        return self.counts.interior_risk if self.interior >> cell & 1 else float(self.known.mines >> cell & 1)

    @cached_property
    def owners(self) -> dict[int, tuple[PathCounts, int]]:
        """For each cell of the frontier, its component and the place of its box there."""
        return {
            cell: (tally, depth)
            for tally in paced(self.counts.tallies)
            for depth, box in enumerate(tally.boxes)
            for cell in box
        }

    @cached_property
    def _unknown_marks(self) -> str:
        # The padding at the end also serves the negative indexes of steps off the top.
        shape = self.known.shape
        return f"{self.known.unknown:0{shape.span + 4 * shape.stride}b}"[::-1]

    def is_unknown(self, cell: int) -> bool:
        """False for an index up to two rows off the board."""
        return self._unknown_marks[cell] == "1"

    def unknown_neighbours(self, cell: int) -> list[int]:
        marks = self._unknown_marks
        return [cell + step for step in self.known.shape.offsets if marks[cell + step] == "1"]

    def probabilities(self) -> tuple[tuple[float | None, ...], ...]:
        known, shape = self.known, self.known.shape
        # Opened cells are safe too, so they get the digit 3.
        kinds = shape.digits((known.safe, known.opened | known.mines))
        of_kind = {"0": self.counts.interior_risk, "1": 0.0, "2": 1.0, "3": None}
        chances = list(map(of_kind.__getitem__, kinds))
        for cell, risk in self.frontier_risks.items():
            chances[cell] = risk
        return tuple(
            [tuple(chances[first : first + shape.cols]) for first in range(0, shape.span, shape.stride)]
        )

    def move(self, cell: int, why: str, win: float | None = None) -> Move:
        return Move(self.known.shape.cell(cell), self.risk(cell), win, why)


def safest(odds: PositionOdds, wanted: int) -> list[Move]:
    """The cells of lowest risk, ties in row order."""
    ranked = [(risk, cell) for cell, risk in odds.frontier_risks.items()]
    inside = odds.interior
    for _ in range(min(wanted, inside.bit_count())):
        first = inside & -inside
        inside ^= first
        ranked.append((odds.counts.interior_risk, first.bit_length() - 1))
    ranked.sort()
    return [
        odds.move(
            cell, f"{'No cell is safer' if risk == ranked[0][0] else 'Next safest'}: {risk_text(risk)}."
        )
        for risk, cell in ranked[:wanted]
    ]
