"""What opening a cell could reveal: for each number that it may show, how safe the next move would be.

One pass over the diagrams serves all the numbers. The packed polynomials get a second variable, which
counts the mines beside the cell: each *row* of coefficients belongs to one number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod
from operator import mul

from mstool.guessing.local_model import LocalModel, LocalModels
from mstool.solver.path_counts import WAYS, WAYS_WITH_FIRST, PathCounts

FAR_INSIDE = -1
"""Stands for the interior cells that do not touch the one opened."""

_COUPLED_INTERIOR = 24  # with no more interior cells than this, one reveal shifts the odds everywhere


@dataclass(slots=True)
class Outcome:
    """One number that a cell may show: its chance, the cells it proves safe, and the lowest two risks."""

    chance: float
    clears: list[int]
    risk: float
    second_risk: float


Share = tuple[Sequence[int], int]
"""Cells that are alike after the reveal, and the packed layouts in which a given one of them is a mine."""


class Lookahead:
    def __init__(self, scenes: LocalModels) -> None:
        self._scenes = scenes
        self._odds = odds = scenes.odds
        few = odds.counts.interior <= _COUPLED_INTERIOR
        self._coupled = [tally for tally in odds.counts.tallies if tally.spread and few]
        self.safest = sorted(sorted(odds.frontier_risks), key=odds.frontier_risks.__getitem__)
        """The cells of the frontier, by risk and then in row order."""
        self.dead: set[int] = set()
        """Cells known to teach nothing. They count neither as progress nor as a next move."""

    def is_dead(self, cell: int) -> bool:
        reveal = self._reveal(cell, ())
        return sum(chance > 0 for chance in reveal.by_number(reveal.whole)) < 2

    def outcomes(self, cell: int) -> list[Outcome]:
        reveal = self._reveal(cell, self._coupled)
        dead, chances = self.dead, reveal.by_number(reveal.whole)
        possible = [number for number, chance in enumerate(chances) if chance > 0]
        reveal.keep(possible)
        groups = [
            (living, reveal.by_number(packed))
            for cells, packed in reveal.shares()
            if (living := [each for each in cells if each not in dead] if dead else list(cells))
        ]
        if far_inside := self._odds.counts.interior - reveal.named:
            groups.append(([FAR_INSIDE] * min(far_inside, 2), reveal.far_inside()))
        elsewhere = self._two_safest_outside(reveal.scene)
        found = []
        for place, number in enumerate(possible):
            chance, clears, risks = chances[number], [], elsewhere.copy()
            for cells, mined in groups:
                if risk := mined[place] / chance:
                    risks += [risk, risk] if len(cells) > 1 else [risk]
                else:
                    clears += cells
            risks.sort()
            found.append(Outcome(chance, clears, risks[0], risks[1]))
        return found

    def _reveal(self, cell: int, also: Sequence[PathCounts]) -> "_Reveal":
        near = self._odds.unknown_neighbours(cell)
        return _Reveal(self._scenes.around([cell, *near], also), self._odds.owners, cell, near)

    def _two_safest_outside(self, scene: LocalModel) -> list[float]:
        owners, found = self._odds.owners, []
        for cell in self.safest:
            if cell not in self.dead and owners[cell][0] not in scene.tallies:
                found.append(self._odds.risk(cell))
                if len(found) == 2:
                    break
        return [*found, 0.5, 0.5][:2]  # with no living cell left, only coin flips are


class _Reveal:
    """The layouts of a scene in which `cell` is safe, by the mines in `near` and by excess."""

    def __init__(
        self, scene: LocalModel, owners: dict[int, tuple[PathCounts, int]], cell: int, near: list[int]
    ) -> None:
        self.scene = scene
        self._inside = [each for each in near if each not in owners]
        self.named = len(self._inside) + (cell not in owners)
        self._length = scene.spread + len(self._inside) + 1
        self._width = width = scene.layouts.bit_length() + len(self._inside)
        self._row = row = width * self._length
        self._numbers: Sequence[int] = range(len(near) + 1)
        self._weights = scene.weights(self.named)
        self._ways = {tally: [WAYS[len(box)] for box in tally.boxes] for tally in scene.tallies}
        self._halves: dict[tuple[PathCounts, int], tuple[list[int], list[int]]] = {}
        for tally, depth in {owners[each] for each in (cell, *near) if each in owners}:
            box = tally.boxes[depth]
            beside = [each for each in box if each in near]
            apart = [each for each in box if each != cell and each not in near]
            self._halves[tally, depth] = beside, apart
            self._ways[tally][depth] = _ways(len(box), len(beside), len(apart), row)
        self._before = {tally: tally.forward(ways, width) for tally, ways in self._ways.items()}
        self._frontier = prod(before[-1] for before in self._before.values())
        self._one_inside = 1 << row + width  # a mine there raises both the number and the excess
        self._all_inside = (1 + self._one_inside) ** len(self._inside)
        self.whole = self._frontier * self._all_inside

    def keep(self, numbers: list[int]) -> None:
        """Leave every other number out of what follows."""
        self._numbers = numbers

    def by_number(self, packed: int, weights: Sequence[float] = ()) -> list[float]:
        """The chance of some packed layouts, for each number."""
        width, row, weights = self._width, self._row, weights or self._weights
        mask, row_mask = (1 << width) - 1, (1 << row) - 1
        chances = []
        for number in self._numbers:
            counts, chance = packed >> number * row & row_mask, 0.0
            for weight in weights:
                if not counts:
                    break
                chance += (counts & mask) * weight
                counts >>= width
            chances.append(chance)
        return chances

    def far_inside(self) -> list[float]:
        """For each number, the chance of it and of a mine in a given interior cell that is not named."""
        return self.by_number(self.whole, self.scene.weights(self.named + 1)[1:])

    def shares(self) -> list[Share]:
        shares: list[Share] = []
        row = self._row
        if self._inside:
            others_inside = (1 + self._one_inside) ** (len(self._inside) - 1)
            shares.append((self._inside, self._frontier * self._one_inside * others_inside))
        for tally, ways in self._ways.items():
            rest = self._all_inside * prod(
                each[-1] for other, each in self._before.items() if other is not tally
            )
            for depth, others in enumerate(tally.backward(ways, self._width, self._before[tally])):
                box = tally.boxes[depth]
                if (tally, depth) not in self._halves:
                    shares.append((box, sum(map(mul, others, WAYS_WITH_FIRST[len(box)])) * rest))
                    continue
                beside, apart = self._halves[tally, depth]
                if beside:
                    weights = _ways(len(box), len(beside) - 1, len(apart), row)
                    shares.append((beside, sum(map(mul, others[1:], weights)) * rest << row))
                if apart:
                    weights = _ways(len(box), len(beside), len(apart) - 1, row)
                    shares.append((apart, sum(map(mul, others[1:], weights)) * rest))
        return shares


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
