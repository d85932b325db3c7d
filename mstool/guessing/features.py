"""Describes a guess by the numbers from which the network values it.

They are rough on purpose, since every finalist needs them. The counts level off, so that a huge board
looks like a large one that the network was fitted to.
"""

from collections.abc import Sequence
from functools import cache
from math import exp, log, log1p
from operator import mul, sub
from typing import NamedTuple

from mstool.core.shape import CellIndex, CellSet
from mstool.guessing.fifty_fifty import FiftyFifties
from mstool.guessing.lookahead import FAR_INTERIOR, Lookahead, ShownNumber
from mstool.guessing.rating import Rating
from mstool.solver.odds import PositionOdds

_LOW_RISK = 0.15
_TOLERANCE = 1e-6  # the look-ahead's chances are floats
_PROMISE_WORTH = 0.08  # the risk that is worth taking for a cell with no interior neighbour
USUAL_SAFETY = 0.8  # of an interior cell
_MOST_CLEARS = 6  # cleared cells that are looked at one by one; so many will surely prove another
_MOST_NEXT_MOVES = 100
_NEARLY_CLEAR = 0.06  # a cell whose risk is below this counts in part as cleared
_LARGE_AREA = 200  # cells; a larger one is not followed to its end


class Stage(NamedTuple):
    """How far the game has come. The counts are scaled by `_level`."""

    interior: float
    unknown: float
    opened: float
    density: float
    lowest_risk: float


class Place(NamedTuple):
    """The cell before it is opened."""

    own_risk: float
    influence: float
    forced_share: float
    """The share of its risk that a 50/50 would force anyway."""
    neighbours: float
    interior_neighbours: float
    enclosed: float
    """Whether no neighbour is in the interior."""
    on_edge: float
    in_interior: float
    mines_beside: float
    area: float
    """How many unknown cells are joined to it."""
    progress: float
    rough_gain: float
    """What the rough score adds to its safety. This and `progress` take the cell to be safe."""


class Aftermath(NamedTuple):
    """The position after the guess has shown one number. A cell's *doubt* is its risk times its safety."""

    surprise: float
    any_clear: float
    two_clears: float
    clears: float
    mines_found: float
    onward: float
    """Roughly the chance that a cleared cell proves another."""
    clears_promise: float
    """A cell's *promise* is roughly the chance that its neighbours in the interior are all safe."""
    reach: float
    """The interior cells that the cleared ones touch."""
    doubt_change: float
    enclosed_doubt_change: float
    low_risk_change: float
    halves_change: float
    """The change in the number of cells whose risk is exactly a half."""
    fifty_fifty_change: float
    mines_change: float
    next_cost: float
    """The best next move's risk, less its promise's worth. This and the rest are 0 if a cell is cleared."""
    second_cost: float
    next_promise: float
    nearly_clear: float
    nearby_risk: float
    second_nearby_risk: float


NAMES = (*Stage._fields, *Place._fields, *Aftermath._fields)


class Describer:
    """The features of one position's guesses."""

    def __init__(self, odds: PositionOdds, lookahead: Lookahead, fifty_fifties: FiftyFifties) -> None:
        self.odds, self.dead, self.fifty_fifties = odds, lookahead.dead, fifty_fifties
        self.living = [cell for cell in lookahead.safest[:_MOST_NEXT_MOVES] if cell not in self.dead]
        self.neighbours = neighbours = cache(odds.unknown_neighbours)
        self.inside = cache(lambda cell: {near for near in neighbours(cell) if near not in odds.owners})
        """A cell's neighbours in the interior."""
        counts, known = odds.counts, odds.known
        self._stage = Stage(
            interior=_level(counts.interior, 12),
            unknown=_level(known.unknown.bit_count(), 120),
            opened=_level(known.opened.bit_count(), 10),
            density=min(counts.interior_risk, 0.4),
            lowest_risk=min([0.4, *map(odds.risk, self.living[:1])]),
        )
        self._areas: list[CellSet] = []

    def features(self, rating: Rating) -> list[float]:
        """In the order of `NAMES`. The aftermath is the mean over the numbers that the cell may show."""
        numbers = rating.numbers
        chances = [number.chance / rating.safety for number in numbers]
        aftermaths = map(_Surroundings(self, rating.cell, numbers[0].groups).aftermath, numbers, chances)
        means = [sum(map(mul, column, chances)) for column in zip(*aftermaths, strict=True)]
        return [*self._stage, *self._place(rating), *means]

    def _place(self, rating: Rating) -> Place:
        odds, cell, influence = self.odds, rating.cell, rating.features.influence
        risk, near = odds.risk(cell), self.neighbours(cell)
        return Place(
            own_risk=risk,
            influence=influence,
            forced_share=min(influence / risk, 1),
            neighbours=len(near),
            interior_neighbours=len(self.inside(cell)),
            enclosed=not self.inside(cell),
            on_edge=len(odds.known.shape.neighbours(cell)) < 8,
            in_interior=cell not in odds.owners,
            mines_beside=sum(map(odds.risk, near)),
            area=_level(min(self._area(cell).bit_count(), _LARGE_AREA), 20),
            progress=rating.features.progress / rating.safety,
            rough_gain=rating.score / rating.safety - 1,
        )

    def _area(self, cell: CellIndex) -> CellSet:
        for area in self._areas:
            if area >> cell & 1:
                return area
        shape, unknown, area = self.odds.known.shape, self.odds.known.unknown, 1 << cell
        while area.bit_count() < _LARGE_AREA and (wider := shape.around(area) & unknown) != area:
            area = wider
        self._areas.append(area)
        return area


class _Surroundings:
    """The cells that one guess bears on, and the best moves that it leaves as they are."""

    def __init__(self, describer: Describer, cell: CellIndex, groups: list[Sequence[CellIndex]]) -> None:
        self._describer = describer
        odds, inside, witnessed = describer.odds, describer.inside, describer.fifty_fifties.witnessed
        self._cell, self._block = cell, {cell, *describer.neighbours(cell)}
        self._far = bool(groups) and FAR_INTERIOR in groups[-1]
        groups = groups[:-1] if self._far else groups
        self._group_of = {each: place for place, group in enumerate(groups) for each in group}
        self._sizes = list(map(len, groups))
        self._witnessed = [sum([witnessed.get(each, 0.0) for each in group]) for group in groups]
        promises = {each: self._promise(each) for each in self._group_of}
        self._enclosed = [sum([promises[each] == 1 for each in group]) for group in groups]
        self._moves = [
            (place, promises[each]) for each, place in self._group_of.items() if each not in describer.dead
        ]
        elsewhere = [each for each in describer.living if each not in promises and each != cell][:4]
        self._elsewhere = [next_move(odds.risk(each), self._promise(each)) for each in elsewhere]
        self._elsewhere += [next_move(0.5, 0.0)] * 2
        were_enclosed = [sum([not inside(each) for each in group]) for group in groups]
        self._before = self._totals([odds.risk(group[0]) for group in groups], were_enclosed)

    def aftermath(self, number: ShownNumber, chance: float) -> Aftermath:
        risks, clears = number.risks, number.clears
        nearby = [(risks[place], promise) for place, promise in self._moves if risks[place]]
        moves = self._elsewhere + [next_move(*each) for each in nearby if each[0] < 0.5]
        if self._far and risks[-1]:
            moves += [next_move(risks[-1], USUAL_SAFETY**4)] * 2  # between a corner and an edge
        (cost, promise), (second_cost, _) = sorted(moves)[:2]
        nearby_risks = sorted([0.5, 0.5, *[each[0] for each in nearby]])
        stuck = not clears
        mines = sum([size for size, own in zip(self._sizes, risks, strict=False) if own > 1 - _TOLERANCE])
        followed = [each for each in clears[:_MOST_CLEARS] if each != FAR_INTERIOR]
        onward, clears_promise, reach = self._follow(followed, risks)
        after = self._totals(risks, self._enclosed)
        doubt, enclosed_doubt, low, halves, fifty_fifty, mean_mines = map(sub, after, self._before)
        return Aftermath(
            surprise=-log(chance),
            any_clear=not stuck,
            two_clears=len(clears) > 1,
            clears=log1p(len(clears)),
            mines_found=log1p(mines),
            onward=onward,
            clears_promise=clears_promise,
            reach=reach,
            doubt_change=doubt,
            enclosed_doubt_change=enclosed_doubt,
            low_risk_change=low,
            halves_change=halves,
            fifty_fifty_change=fifty_fifty,
            mines_change=mean_mines,
            next_cost=stuck * cost,
            second_cost=stuck * second_cost,
            next_promise=stuck * promise,
            nearly_clear=stuck * max(1 - number.risk / _NEARLY_CLEAR, 0),
            nearby_risk=stuck * nearby_risks[0],
            second_nearby_risk=stuck * nearby_risks[1],
        )

    def _promise(self, cell: CellIndex) -> float:
        """A cell's promise after the guess, which takes the guess's neighbours out of the interior."""
        return USUAL_SAFETY ** len(self._describer.inside(cell) - self._block)

    def _totals(self, risks: list[float], enclosed: list[int]) -> tuple[float, ...]:
        """The sums whose changes are features, in their order."""
        doubt = enclosed_doubt = low = halves = fifty_fifty = mines = 0.0
        for risk, size, enclosed_cells, witnessed in zip(
            risks, self._sizes, enclosed, self._witnessed, strict=False
        ):
            if risk:
                doubt += size * risk * (1 - risk)
                enclosed_doubt += enclosed_cells * risk * (1 - risk)
                fifty_fifty += witnessed * risk
                mines += size * risk
                if risk < _LOW_RISK:
                    low += size * (1 - risk / _LOW_RISK)
                elif abs(risk - 0.5) < _TOLERANCE:
                    halves += size
        return doubt, enclosed_doubt, low, halves, fifty_fifty, mines

    def _follow(self, clears: list[CellIndex], risks: list[float]) -> tuple[float, float, float]:
        """`onward`, `clears_promise` and `reach`. A number proves more where there is less doubt."""
        describer, group_of = self._describer, self._group_of
        no_proof, promise = 1.0, 0.0
        reached: set[CellIndex] = set()
        for cell in clears:
            doubt = 0.0
            for near in describer.neighbours(cell):
                if near != self._cell:
                    risk = risks[group_of[near]] if near in group_of else describer.odds.risk(near)
                    doubt += risk * (1 - risk)
            if doubt > _TOLERANCE:
                no_proof *= 1 - 0.6 * exp(-1.2 * doubt)
                promise = max(promise, self._promise(cell))
                reached |= describer.inside(cell)
        return 1 - no_proof, promise, log1p(len(reached - self._block))


def next_move(risk: float, promise: float) -> tuple[float, float]:
    """A next move's cost and promise."""
    return risk - _PROMISE_WORTH * promise, promise


def _level(count: int, half: int) -> float:
    """A count on a scale from 0 to 1, on which `half` is 0.5."""
    return count / (count + half)
