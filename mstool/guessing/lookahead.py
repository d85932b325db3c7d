"""What opening a cell could reveal: for each number that it may show, how safe the next move would be.

A question about a few cells changes only the weights on their components' edges, so the diagrams are reused.
One pass serves all the numbers: the packed polynomials get a second variable for the mines beside the cell,
and so a *row* of coefficients for each number. These chances are floats, and never shown as exact.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from math import comb, perm, prod
from operator import mul

from mstool.core.budget import Budget
from mstool.core.shape import CellIndex
from mstool.solver.arithmetic import binomial_ratios, divide, multiply
from mstool.solver.odds import PositionOdds
from mstool.solver.path_counts import WAYS_WITH_FIRST, PathCounts, unpack

FAR_INTERIOR = -1
"""A stand-in cell index for any interior cell that does not touch the opened cell."""

_MOST_NAMED = 10  # interior cells in one question: a block of nine, and one more
_REACH = 12  # the far components hardly ever stray further than this from their likeliest excess
_WIDEST = 400  # in bits; more layouts than that could overflow a float
_QUESTION_COST = 20_000  # the interpreter's own work on one question, in products of machine words
_COUPLED_INTERIOR = 24  # with no more interior cells than this, one reveal shifts the odds everywhere


@dataclass(slots=True)
class ShownNumber:
    """What follows if the opened cell shows one particular number.

    `chance` is the chance that the cell is safe and shows that number. `clears` are the cells that are then
    proved safe. `risk` and `second_risk` are the two lowest risks among the other cells.
    """

    mines: int
    """The mines among the cell's unknown neighbours: the number shown, minus the proved mines beside the
    cell.
    """
    chance: float
    clears: list[CellIndex]
    risk: float
    second_risk: float
    groups: list[Sequence[CellIndex]]
    """The cells whose risks the number affects, in groups of equal risk.

    Every number of a cell has the same groups.
    """
    risks: list[float]
    """For each of `groups`, the risk of its cells once this number is shown."""


CellGroup = tuple[Sequence[CellIndex], int]
"""Cells that have the same risk after a cell is opened, and the packed counts of the layouts with a mine in
one of them.
"""


class LocalModel:
    """A few components of a position, for answering questions about their cells quickly.

    The rest of the board is summed up as one weight for each excess that these components can have.
    """

    def __init__(self, models: "LocalModels", components: Sequence[PathCounts]) -> None:
        counts = models.odds.counts
        self.components = components
        self.max_excess = sum(component.max_excess for component in components)
        self.layouts = prod(component.layouts for component in components)
        # The look-ahead packs a row for each of about 8 numbers, and 8 interior neighbours can lengthen each.
        bits = 8 * (self.max_excess + 8) * self.layouts.bit_length()
        self.work = sum(component.work(bits) for component in components)
        models.budget.spend(self.work if self.layouts.bit_length() < _WIDEST else models.budget.left + 1)
        self._interior, self._spare = counts.interior, counts.spare
        own = reduce(multiply, [models.polynomials[each] for each in components if each.max_excess], [1])
        fixed = prod(component.layouts for component in components if not component.max_excess)
        self._first = max(models.likeliest - self.max_excess - _REACH, 0)
        far = divide(counts.frontier, own)[self._first : models.likeliest + _REACH + 1]
        inside = models.ways[self._first :]
        terms = [list(map(mul, far, inside[excess:])) for excess in range(self.max_excess + _MOST_NAMED + 1)]
        whole = fixed * sum(map(mul, own, map(sum, terms)))
        self._terms = [[term / whole for term in row] for row in terms]
        self._weights: dict[int, list[float]] = {}

    def weights(self, named: int) -> list[float]:
        """Return, for each excess, the chance of one particular way to fill the model's cells and `named`
        interior cells.

        Mines in the named interior cells count towards the excess.
        """
        if named not in self._weights:
            cells, first = self._interior, self._spare - self._first
            # C(cells - named, mines) is C(cells, mines) times the chance that `named` cells are all safe.
            all_safe = [
                perm(cells - mines, named) / perm(cells, named) if 0 <= mines <= cells else 0.0
                for mines in range(first, first - len(self._terms) - len(self._terms[0]), -1)
            ]
            self._weights[named] = [
                sum(map(mul, row, all_safe[excess:])) for excess, row in enumerate(self._terms)
            ]
        return self._weights[named]


class LocalModels:
    """Builds the `LocalModel` for any cells of one position, and caches it.

    All the models share one budget.
    """

    def __init__(self, odds: PositionOdds, budget: Budget) -> None:
        counts = odds.counts
        self.odds, self.budget = odds, budget
        self.polynomials = dict(zip(counts.components, counts.polynomials, strict=True))
        self.ways = binomial_ratios(counts.interior, counts.spare, len(counts.frontier) + _MOST_NAMED)
        weighed = list(map(mul, counts.frontier, self.ways))
        self.likeliest = weighed.index(max(weighed))
        self._made: dict[frozenset[PathCounts], LocalModel] = {}

    def around(self, cells: Iterable[CellIndex], also: Iterable[PathCounts] = ()) -> LocalModel:
        owners = self.odds.owners
        components = frozenset([*(owners[cell][0] for cell in cells if cell in owners), *also])
        if components not in self._made:
            self._made[components] = LocalModel(self, sorted(components, key=lambda each: each.boxes[0]))
        self.budget.spend(self._made[components].work + _QUESTION_COST)
        return self._made[components]

    def chance(self, mines: Sequence[CellIndex], safe: Sequence[CellIndex]) -> float:
        """Return the chance that the unknown cells `mines` are all mines and the unknown cells `safe` are all
        safe.
        """
        owners, model = self.odds.owners, self.around([*mines, *safe])
        named_boxes = {owners[cell] for cell in (*mines, *safe) if cell in owners}
        width, packed = model.layouts.bit_length(), 1
        for component in model.components:
            ways = component.ways()
            for depth in [depth for owner, depth in named_boxes if owner is component]:
                box = set(component.boxes[depth])
                ways[depth] = _ways_given(len(box), len(box.intersection(mines)), len(box.intersection(safe)))
            packed *= component.forward(ways, width)[-1]
        mines_inside, safe_inside = (sum(cell not in owners for cell in cells) for cells in (mines, safe))
        weights = model.weights(mines_inside + safe_inside)[mines_inside:]
        return float(sum(map(mul, unpack(packed, width, model.max_excess + 1), weights)))


@cache
def _ways_given(size: int, mines: int, safe: int) -> list[int]:
    return [comb(size - mines - safe, held - mines) if held >= mines else 0 for held in range(size + 1)]


class Lookahead:
    """Works out, for any unknown cell of one position, what each number that it could show would reveal."""

    def __init__(self, models: LocalModels) -> None:
        self._models = models
        self._odds = odds = models.odds
        few = odds.counts.interior <= _COUPLED_INTERIOR
        self._coupled = [component for component in odds.counts.components if component.max_excess and few]
        self.safest = sorted(sorted(odds.frontier_risks), key=odds.frontier_risks.__getitem__)
        """The cells of the frontier, from the lowest risk to the highest, with ties in row order."""
        self.dead: set[CellIndex] = set()
        """The cells known to be dead.

        Proving such a cell safe is not counted as progress, nor is it a next move.
        """

    def is_dead(self, cell: CellIndex) -> bool:
        reveal = self._reveal(cell, ())
        return sum(chance > 0 for chance in reveal.by_number(reveal.layouts)) < 2

    def shown_numbers(self, cell: CellIndex) -> list[ShownNumber]:
        reveal = self._reveal(cell, self._coupled)
        dead, chances = self.dead, reveal.by_number(reveal.layouts)
        possible = [number for number, chance in enumerate(chances) if chance > 0]
        reveal.numbers = possible
        counted = reveal.groups()
        # Many groups are mined in the same layouts, so each count is converted only once.
        chances_of = {packed: reveal.by_number(packed) for packed in {packed for _, packed in counted}}
        groups = [(cells, chances_of[packed]) for cells, packed in counted]
        if far_interior := self._odds.counts.interior - reveal.named:
            groups.append(([FAR_INTERIOR] * min(far_interior, 2), reveal.far_interior()))
        alike = [cells for cells, _ in groups]
        living = [[each for each in cells if each not in dead] for cells in alike] if dead else alike
        elsewhere = self._two_safest_outside(reveal.model)
        found = []
        for place, number in enumerate(possible):
            chance, lowest = chances[number], elsewhere.copy()
            clears: list[CellIndex] = []
            risks = [mined[place] / chance for _, mined in groups]
            for risk, cells in zip(risks, living, strict=True):
                if risk:
                    lowest += [risk] * len(cells)
                else:
                    clears += cells
            lowest.sort()
            found.append(ShownNumber(number, chance, clears, lowest[0], lowest[1], alike, risks))
        return found

    def _reveal(self, cell: CellIndex, also: Sequence[PathCounts]) -> "_Reveal":
        near = self._odds.unknown_neighbours(cell)
        return _Reveal(self._models.around([cell, *near], also), self._odds.owners, cell, near)

    def _two_safest_outside(self, model: LocalModel) -> list[float]:
        owners, found = self._odds.owners, []
        for cell in self.safest:
            if cell not in self.dead and owners[cell][0] not in model.components:
                found.append(self._odds.risk(cell))
                if len(found) == 2:
                    break
        return [*found, 0.5, 0.5][:2]  # with no living cell left, the next move is a 50/50


class _Reveal:
    """Counts a model's layouts in which `cell` is safe, split by the mines among its neighbours `near`, and
    by excess.
    """

    def __init__(
        self,
        model: LocalModel,
        owners: dict[CellIndex, tuple[PathCounts, int]],
        cell: CellIndex,
        near: list[CellIndex],
    ) -> None:
        self.model = model
        self._inside = [each for each in near if each not in owners]
        self.named = len(self._inside) + (cell not in owners)
        self._length = model.max_excess + len(self._inside) + 1
        self._width = width = model.layouts.bit_length() + len(self._inside)
        self._row = row = width * self._length
        self.numbers: Sequence[int] = range(len(near) + 1)
        self._weights = model.weights(self.named)
        self._ways = {component: component.ways() for component in model.components}
        self._halves: dict[tuple[PathCounts, int], tuple[list[CellIndex], list[CellIndex]]] = {}
        for component, depth in {owners[each] for each in (cell, *near) if each in owners}:
            box = component.boxes[depth]
            beside = [each for each in box if each in near]
            apart = [each for each in box if each != cell and each not in near]
            self._halves[component, depth] = beside, apart
            self._ways[component][depth] = _ways(len(box), len(beside), len(apart), row)
        self._before = {component: component.forward(ways, width) for component, ways in self._ways.items()}
        self._frontier = prod(before[-1] for before in self._before.values())
        self._one_inside = 1 << row + width  # a mine there raises both the number and the excess
        self._all_inside = (1 + self._one_inside) ** len(self._inside)
        self.layouts = self._frontier * self._all_inside

    def by_number(self, packed: int, weights: Sequence[float] = ()) -> list[float]:
        """Convert packed counts of layouts to chances: one chance for each number in `numbers` that the cell
        may show.
        """
        width, row, weights = self._width, self._row, weights or self._weights
        mask, row_mask = (1 << width) - 1, (1 << row) - 1
        chances = []
        for number in self.numbers:
            counts, chance = packed >> number * row & row_mask, 0.0
            for weight in weights:
                if not counts:
                    break
                chance += (counts & mask) * weight
                counts >>= width
            chances.append(chance)
        return chances

    def far_interior(self) -> list[float]:
        """For each number, return the chance that the cell shows it and that a given far-off interior cell is
        a mine.
        """
        return self.by_number(self.layouts, self.model.weights(self.named + 1)[1:])

    def groups(self) -> list[CellGroup]:
        groups: list[CellGroup] = []
        row = self._row
        if self._inside:
            others_inside = (1 + self._one_inside) ** (len(self._inside) - 1)
            groups.append((self._inside, self._frontier * self._one_inside * others_inside))
        for component, ways in self._ways.items():
            rest = self._all_inside * prod(
                each[-1] for other, each in self._before.items() if other is not component
            )
            for depth, others in enumerate(component.backward(ways, self._width, self._before[component])):
                box = component.boxes[depth]
                if (component, depth) not in self._halves:
                    groups.append((box, sum(map(mul, others, WAYS_WITH_FIRST[len(box)])) * rest))
                    continue
                beside, apart = self._halves[component, depth]
                if beside:
                    weights = _ways(len(box), len(beside) - 1, len(apart), row)
                    groups.append((beside, sum(map(mul, others[1:], weights)) * rest << row))
                if apart:
                    weights = _ways(len(box), len(beside), len(apart) - 1, row)
                    groups.append((apart, sum(map(mul, others[1:], weights)) * rest))
        return groups


@lru_cache(maxsize=4096)
def _ways(size: int, beside: int, apart: int, row: int) -> list[int]:
    """Return, for each number of mines in a box of `size` cells, the packed counts of the ways to place them.

    `beside` of the box's cells touch the opened cell, and `apart` of them do not. The count with n mines
    beside the opened cell is shifted left by `n * row` bits.
    """
    return [
        sum(
            comb(beside, seen) * comb(apart, held - seen) << seen * row
            for seen in range(min(held, beside) + 1)
        )
        for held in range(size + 1)
    ]
