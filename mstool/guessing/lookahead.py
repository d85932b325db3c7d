"""What opening a cell could reveal: for each number that it may show, how safe the next move would be.

One pass over the diagrams serves all the numbers. The packed polynomials get a second variable, which
counts the mines beside the cell: each *row* of coefficients belongs to one number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod
from operator import mul

from mstool.core.shape import CellIndex
from mstool.guessing.local_model import LocalModel, LocalModels
from mstool.solver.path_counts import WAYS, WAYS_WITH_FIRST, PathCounts

FAR_INTERIOR = -1
"""Stands for the interior cells that do not touch the one opened."""

_COUPLED_INTERIOR = 24  # with no more interior cells than this, one reveal shifts the odds everywhere


@dataclass(slots=True)
class ShownNumber:
    """One number that a cell may show: its chance, the cells it proves safe, and the lowest two risks."""

    chance: float
    clears: list[CellIndex]
    risk: float
    second_risk: float


CellGroup = tuple[Sequence[CellIndex], int]
"""Cells that are alike after the reveal, and the packed layouts in which a given one of them is a mine."""


class Lookahead:
    def __init__(self, models: LocalModels) -> None:
        self._models = models
        self._odds = odds = models.odds
        few = odds.counts.interior <= _COUPLED_INTERIOR
        self._coupled = [component for component in odds.counts.components if component.max_excess and few]
        self.safest = sorted(sorted(odds.frontier_risks), key=odds.frontier_risks.__getitem__)
        """The cells of the frontier, by risk and then in row order."""
        self.dead: set[CellIndex] = set()
        """Cells known to teach nothing. They count neither as progress nor as a next move."""

    def is_dead(self, cell: CellIndex) -> bool:
        reveal = self._reveal(cell, ())
        return sum(chance > 0 for chance in reveal.by_number(reveal.layouts)) < 2

    def shown_numbers(self, cell: CellIndex) -> list[ShownNumber]:
        reveal = self._reveal(cell, self._coupled)
        dead, chances = self.dead, reveal.by_number(reveal.layouts)
        possible = [number for number, chance in enumerate(chances) if chance > 0]
        reveal.numbers = possible
        groups = [
            (living, reveal.by_number(packed))
            for cells, packed in reveal.groups()
            if (living := [each for each in cells if each not in dead] if dead else list(cells))
        ]
        if far_interior := self._odds.counts.interior - reveal.named:
            groups.append(([FAR_INTERIOR] * min(far_interior, 2), reveal.far_interior()))
        elsewhere = self._two_safest_outside(reveal.model)
        found = []
        for place, number in enumerate(possible):
            chance, clears, risks = chances[number], [], elsewhere.copy()
            for cells, mined in groups:
                if risk := mined[place] / chance:
                    risks += [risk, risk] if len(cells) > 1 else [risk]
                else:
                    clears += cells
            risks.sort()
            found.append(ShownNumber(chance, clears, risks[0], risks[1]))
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
    """The layouts of a model in which `cell` is safe, by the mines in `near` and by excess."""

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
        self._ways = {
            component: [WAYS[len(box)] for box in component.boxes] for component in model.components
        }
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
        """The chance of some packed layouts, for each of `numbers`."""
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
        """For each number, the chance of it and of a mine in a given interior cell that is not named."""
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
    """For each number of mines in a box, the ways to place them, in rows by how many lie beside the cell."""
    return [
        sum(
            comb(beside, seen) * comb(apart, held - seen) << seen * row
            for seen in range(min(held, beside) + 1)
        )
        for held in range(size + 1)
    ]
