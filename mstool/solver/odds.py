"""Exact odds.

`count_layouts` works them out in stages, and a strategy sees a position only as `PositionOdds`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter, mul

from mstool.core.budget import paced
from mstool.core.doubtful import doubtful_cells
from mstool.core.english import risk_text
from mstool.core.errors import OutOfWorkError
from mstool.core.position import Position
from mstool.core.results import Move
from mstool.core.shape import CellIndex, CellSet, lowest
from mstool.solver import budgets
from mstool.solver.arithmetic import (
    Polynomial,
    binomial_ratios,
    chance,
    divide,
    multiply,
    scaled_binomial_text,
)
from mstool.solver.constraints import interior
from mstool.solver.diagram import Diagram
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.path_counts import PathCounts, count_paths, weigh_packed

CANDIDATES = 5
"""How many guesses an analysis lists."""


@dataclass(slots=True)
class LayoutCounts:
    """The counts of the layouts that fit a position, and the risks that follow from them.

    `polynomials` has each component's count of layouts by excess, and `frontier` has those counts for all the
    components together.
    """

    components: list[PathCounts]
    polynomials: list[tuple[int, ...]]
    frontier: Polynomial
    interior: int
    spare: int
    """How many mines the interior holds when every component holds its fewest."""
    interior_ways: list[int]
    """For each excess of the frontier, the ways to fill the interior, up to a common factor."""
    total_weight: int
    interior_risk: float
    frontier_risks: dict[CellIndex, float]

    def layout_count(self) -> str:
        """Return the number of layouts that fit, as a string of decimal digits."""
        factors = [self.total_weight, *(each.layouts for each in self.components if not each.max_excess)]
        # The least excess at which the other mines fit in the interior.
        excess = max(self.spare - self.interior, 0)
        return scaled_binomial_text(self.interior, self.spare - excess, factors, self.interior_ways[excess])


def count_layouts(diagrams: Sequence[Diagram], interior: int, mines: int) -> LayoutCounts:
    """Count the ways to place `mines` mines in the components' `diagrams` and in `interior` further cells.

    The result also has each cell's risk. Some layout must fit. All arithmetic is in integers until the final
    division for each risk. Raises `OutOfWorkError` past the budget.
    """
    budget = budgets.for_arithmetic()

    # 1. Count each component's layouts by their excess: all of them, and those with a mine in each box.
    components, counted = [], []
    for diagram in diagrams:
        if diagram.counts is None:
            paths = count_paths(diagram, budget)
            diagram.counts = paths, paths.by_excess(budget)
        components.append(diagram.counts[0])
        counted.append(diagram.counts[1])
    polynomials = [polynomial for polynomial, _, _ in counted]

    # 2. Multiply the components' counts. A component with a fixed number of mines is independent of the rest,
    # so it is left out.
    varying = [polynomial for polynomial in polynomials if len(polynomial) > 1]
    frontier: Polynomial = varying[0] if varying else [1]
    for polynomial in varying[1:]:
        budget.spend(_cost(len(frontier) * len(polynomial), max(frontier), max(polynomial)))
        frontier = multiply(frontier, polynomial)

    # 3. Weigh each excess by the ways to put the other mines in the interior.
    spare = mines - sum(component.fewest for component in components)
    ways = binomial_ratios(interior, spare, len(frontier))
    budget.spend(_cost(len(frontier), max(frontier), max(ways)))
    weights = list(map(mul, frontier, ways))
    total = sum(weights)
    interior_risk = (
        chance(sum(map(mul, weights, range(spare, -1, -1))), total * interior) if interior else 0.0
    )

    # 4. For each excess of one component, weigh the ways to fill everything else.
    elsewhere = {}
    for polynomial in set(varying):
        if len(varying) == 1:
            elsewhere[polynomial] = ways
            continue
        others = divide(frontier, polynomial)
        budget.spend(_cost(len(others) * len(polynomial), max(others), max(ways)))
        elsewhere[polynomial] = [sum(map(mul, others, ways[excess:])) for excess in range(len(polynomial))]

    # 5. A cell's risk is the weight of the layouts with a mine in it, over the weight of all.
    risks = {}
    for component, (polynomial, mined, width) in zip(paced(components), counted, strict=True):
        weights, whole = [1], component.layouts
        if component.max_excess:
            weights, whole = elsewhere[polynomial], total
            budget.spend(_cost(len(mined) * len(weights), whole, component.layouts))
        risk_of: dict[int, float] = {}  # many boxes are mined in the same layouts
        for box, packed in zip(component.boxes, mined, strict=True):
            if packed not in risk_of:
                risk_of[packed] = chance(weigh_packed(packed, width, weights), whole)
            for cell in box:
                risks[cell] = risk_of[packed]
    return LayoutCounts(components, polynomials, frontier, interior, spare, ways, total, interior_risk, risks)


def _cost(products: int, left: int, right: int) -> int:
    """Estimate the budget needed for `products` multiplications of numbers as large as `left` and `right`.

    It counts long multiplication in CPython's 30-bit digits, plus 100 for the interpreter's work on each
    product.
    """
    return products * (100 + (left.bit_length() // 30 + 1) * (right.bit_length() // 30 + 1))


class PositionOdds:
    """A position with all its proofs made, and its odds. It holds only what a player sees."""

    def __init__(self, ladder: Ladder) -> None:
        self.known = known = ladder.known.visible()
        assert known.mines_left is not None
        self.interior = interior(known)
        self.counts = count_layouts(ladder.diagrams(), self.interior.bit_count(), known.mines_left)
        self.frontier_risks = self.counts.frontier_risks

    def risk(self, cell: CellIndex) -> float:
        """The chance of a mine in an unopened cell."""
        if cell in self.frontier_risks:
            return self.frontier_risks[cell]
        return self.counts.interior_risk if self.interior >> cell & 1 else float(self.known.mines >> cell & 1)

    @cached_property
    def owners(self) -> dict[CellIndex, tuple[PathCounts, int]]:
        """For each frontier cell, the `PathCounts` of its component and the index of its box in that
        component.
        """
        return {
            cell: (component, depth)
            for component in paced(self.counts.components)
            for depth, box in enumerate(component.boxes)
            for cell in box
        }

    @cached_property
    def _unknown_marks(self) -> str:
        # The padding at the end also serves the negative indexes of steps off the top.
        shape = self.known.shape
        return f"{self.known.unknown:0{shape.span + 4 * shape.stride}b}"[::-1]

    def is_unknown(self, cell: CellIndex) -> bool:
        """Whether the cell is proved neither safe nor a mine.

        An index up to two rows off the board gives False.
        """
        return self._unknown_marks[cell] == "1"

    def unknown_neighbours(self, cell: CellIndex) -> list[CellIndex]:
        marks = self._unknown_marks
        return [cell + step for step in self.known.shape.offsets if marks[cell + step] == "1"]

    def probabilities(self) -> tuple[tuple[float | None, ...], ...]:
        known, shape = self.known, self.known.shape
        # Opened cells are safe too, so they get the digit 3.
        kinds = shape.digits((known.safe, known.opened | known.mines))
        of_kind = {"0": self.counts.interior_risk, "1": 0.0, "2": 1.0, "3": None}
        chances = list(itemgetter(*kinds)(of_kind))  # even one cell has two indexes, so this is a tuple
        for cell, risk in self.frontier_risks.items():
            chances[cell] = risk
        cols, by_index = shape.cols, tuple(chances)
        return tuple([by_index[first : first + cols] for first in range(0, shape.span, shape.stride)])

    def move(self, cell: CellIndex, why: str, win: float | None = None) -> Move:
        return Move(self.known.shape.cell(cell), self.risk(cell), win, why)


class SolvedPosition:
    """A position after the ladder has run on it.

    `given` is what the position shows, and `proved` adds the deductions. `safe` and `mines` are the hidden
    cells that were proved. If `complete` is false, the budget ran out and some proofs may be missing.
    """

    def __init__(
        self, position: Position, trust_flags: bool = False, like: "SolvedPosition | None" = None
    ) -> None:
        """Solve `position`.

        Pass a similar solved position as `like` to reuse the work on shared components.
        """
        self.given = Knowledge.of_position(position, trust_flags)
        self.proved = self.given.visible()
        self._ladder = Ladder(self.proved)
        if like is not None:
            self._ladder.reuse(like._ladder)
        self.complete = self._ladder.deduce()
        shape, unread = self.given.shape, doubtful_cells(position)
        self.doubtful: CellSet = shape.set_of(map(shape.index, unread)) if unread else 0
        # A doubtful cell may be open already, so no answer lists it.
        self.safe: CellSet = (self.proved.safe ^ self.proved.opened) & (shape.inside ^ self.doubtful)
        self.mines: CellSet = self.proved.mines & (shape.inside ^ self.doubtful)
        self.is_countable = position.mines is not None and not self.doubtful
        """Whether the position can have odds: it has a mine total and no doubtful cells."""

    @cached_property
    def odds(self) -> PositionOdds | None:
        """The position's odds.

        None if it has no total or has doubtful cells, or if the work ran past the budget.
        """
        try:
            return PositionOdds(self._ladder) if self.complete and self.is_countable else None
        except OutOfWorkError:
            return None


def safest(odds: PositionOdds, wanted: int) -> list[Move]:
    """Return moves for the `wanted` unknown cells of lowest risk, safest first, with ties in row order."""
    ranked = [(risk, cell) for cell, risk in odds.frontier_risks.items()]
    inside = odds.interior
    for _ in range(min(wanted, inside.bit_count())):
        ranked.append((odds.counts.interior_risk, lowest(inside)))
        inside &= inside - 1
    ranked.sort()
    return [
        odds.move(
            cell, f"{'No cell is safer' if risk == ranked[0][0] else 'Next safest'}: {risk_text(risk)}."
        )
        for risk, cell in ranked[:wanted]
    ]
