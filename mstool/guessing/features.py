"""The features of a guess: the numbers that the network takes as its input.

They are rough on purpose, since they must be worked out for every finalist. Large counts level off, so that a
huge board looks like the large boards that the network was fitted to.
"""

from collections.abc import Sequence
from functools import cache
from math import exp, log, log1p, prod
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
USUAL_SAFETY = 0.8  # the typical chance that an interior cell is safe
_MOST_CLEARS = 6  # the most newly safe cells that are examined; so many will surely prove another
_MOST_NEXT_MOVES = 100
_NEARLY_CLEAR = 0.06  # a cell whose risk is below this counts in part as cleared
_LARGE_AREA = 200  # in cells; a connected area is measured only up to this size


class Stage(NamedTuple):
    """The network's features for how far the game has come.

    Counts of cells are scaled to 0..1 by `_level`.
    """

    interior: float
    unknown: float
    opened: float
    density: float
    lowest_risk: float
    corners: float
    """How many corners of the board are in the interior and touch no frontier cell, counted up to 3."""
    all_influence: float
    """The sum of `FiftyFifties.influence` over all cells, up to 3. It grows with the likely 50/50s."""


class Place(NamedTuple):
    """The network's features for the guessed cell and its surroundings, before the cell is opened."""

    own_risk: float
    influence: float
    forced_share: float
    """The share of the cell's risk that comes from 50/50s, and so would have to be taken anyway."""
    neighbours: float
    interior_neighbours: float
    enclosed: float
    """1 if none of the cell's neighbours is in the interior, and otherwise 0."""
    on_edge: float
    nearer_edge: float
    """The cell's distance to the nearest edge of the board, up to 3."""
    further_edge: float
    """The cell's distance to the nearest edge on the other axis, up to 4. It is small only near a corner."""
    in_interior: float
    mines_beside: float
    area: float
    """The size of the connected area of unknown cells around the cell, scaled to 0..1."""
    progress: float
    """The chance, if the cell is safe, that its number proves another cell safe."""
    rough_gain: float
    """How far the cell's rough score exceeds its chance of being safe, as a share of that chance."""
    second_risk: float
    """How much riskier the second safest next guess is than the safest, if the cell is safe."""
    highest_number: float
    """The chance, if the cell is safe, that it shows the highest number that it can."""


class Links(NamedTuple):
    """The network's features for the clues and 50/50s that the guessed cell shares with other cells."""

    components: float
    """How many components hold the cell or one of its neighbours."""
    component_layouts: float
    """The logarithm of those components' number of layouts, scaled to 0..1."""
    component_excess: float
    """The greatest excess that those components can have together, scaled to 0..1."""
    dead_neighbours: float
    narrow_neighbours: float
    """The sum of the neighbours' *narrowness*: 0.5 to the power of a cell's number of unknown neighbours."""
    witnessed: float
    lookalikes: float
    """Roughly how many other cells of its box could form a 50/50 with the cell."""


class Aftermath(NamedTuple):
    """The network's features for the position after the guessed cell has shown one particular number.

    A cell is *cleared* if that number proves it safe. A cell's *variance* is its risk times its chance of
    being safe.
    """

    surprise: float
    any_clear: float
    two_clears: float
    clears: float
    mines_found: float
    onward: float
    """Roughly the chance that opening a newly safe cell proves a further cell safe."""
    clears_promise: float
    """The highest promise of a newly safe cell.

    A cell's *promise* is roughly the chance that its neighbours in the interior are all safe.
    """
    reach: float
    """How many interior cells the newly safe cells touch, on a logarithmic scale."""
    variance_change: float
    enclosed_variance_change: float
    low_risk_change: float
    halves_change: float
    """The change in the number of cells whose risk is exactly a half."""
    fifty_fifty_change: float
    mines_change: float
    influential_mines_change: float
    """The change in the mines to be expected, where each cell is weighted by its influence."""
    narrow_mines_change: float
    """The change in the mines to be expected, where each cell is weighted by its narrowness."""
    next_cost: float
    """The cost of the best next guess: its risk, minus a bonus for its promise.

    This field and those after it are 0 if the number proves a cell safe, since no guess is then needed.
    """
    second_cost: float
    next_promise: float
    nearly_clear: float
    nearby_risk: float
    second_nearby_risk: float


NAMES = (*Stage._fields, *Place._fields, *Links._fields, *Aftermath._fields)


class Describer:
    """Works out the network's features for the possible guesses in one position."""

    def __init__(self, odds: PositionOdds, lookahead: Lookahead, fifty_fifties: FiftyFifties) -> None:
        self.odds, self.dead, self.fifty_fifties = odds, lookahead.dead, fifty_fifties
        self.living = [cell for cell in lookahead.safest[:_MOST_NEXT_MOVES] if cell not in self.dead]
        self.neighbours = neighbours = cache(odds.unknown_neighbours)
        self.inside = cache(lambda cell: {near for near in neighbours(cell) if near not in odds.owners})
        """A function that returns a cell's neighbours in the interior."""
        self.narrowness = cache(lambda cell: 0.5 ** len(neighbours(cell)))
        """A function that returns a cell's narrowness, as `Links` defines it."""
        counts, known = odds.counts, odds.known
        self._stage = Stage(
            interior=_level(counts.interior, 12),
            unknown=_level(known.unknown.bit_count(), 120),
            opened=_level(known.opened.bit_count(), 10),
            density=min(counts.interior_risk, 0.4),
            lowest_risk=min([0.4, *map(odds.risk, self.living[:1])]),
            corners=min(_deep_corners(odds), 3),
            all_influence=min(sum(fifty_fifties.influence.values()), 3),
        )
        self._areas: list[CellSet] = []

    def features(self, rating: Rating) -> list[float]:
        """Return the features of the rated guess, in the order of `NAMES`.

        The features of the position after the guess (`Aftermath`) are averaged over the numbers that the cell
        may show, weighted by their chances.
        """
        numbers = rating.numbers
        chances = [number.chance / rating.safety for number in numbers]
        aftermaths = map(_Surroundings(self, rating.cell, numbers[0].groups).aftermath, numbers, chances)
        means = [sum(map(mul, column, chances)) for column in zip(*aftermaths, strict=True)]
        return [*self._stage, *self._place(rating), *self._links(rating.cell), *means]

    def _place(self, rating: Rating) -> Place:
        odds, cell, influence = self.odds, rating.cell, rating.features.influence
        risk, near = odds.risk(cell), self.neighbours(cell)
        shape = odds.known.shape
        row, col = shape.cell(cell)
        nearer_edge, further_edge = sorted([min(row, shape.rows - 1 - row), min(col, shape.cols - 1 - col)])
        return Place(
            own_risk=risk,
            influence=influence,
            forced_share=min(influence / risk, 1),
            neighbours=len(near),
            interior_neighbours=len(self.inside(cell)),
            enclosed=not self.inside(cell),
            on_edge=nearer_edge == 0,
            nearer_edge=min(nearer_edge, 3),
            further_edge=min(further_edge, 4),
            in_interior=cell not in odds.owners,
            mines_beside=sum(map(odds.risk, near)),
            area=_level(min(self._area(cell).bit_count(), _LARGE_AREA), 20),
            progress=rating.features.progress / rating.safety,
            rough_gain=rating.score / rating.safety - 1,
            second_risk=rating.features.second_risk / rating.safety,
            highest_number=rating.numbers[-1].chance / rating.safety,
        )

    def _links(self, cell: CellIndex) -> Links:
        owners, near = self.odds.owners, self.neighbours(cell)
        # A dict keeps the order fixed, and so also the rounding of the sums.
        components = dict.fromkeys(owners[each][0] for each in (cell, *near) if each in owners)
        return Links(
            components=len(components),
            component_layouts=_level(sum(log(each.layouts) for each in components), 5),
            component_excess=_level(sum(each.max_excess for each in components), 2),
            dead_neighbours=len(self.dead.intersection(near)),
            narrow_neighbours=sum(map(self.narrowness, near)),
            witnessed=self.fifty_fifties.witnessed.get(cell, 0.0),
            lookalikes=self._lookalikes(cell) if cell in owners else 0.0,
        )

    def _lookalikes(self, cell: CellIndex) -> float:
        """Sum, over the other cells of the box, roughly the chance that all the witnesses are mines."""
        component, depth = self.odds.owners[cell]
        near, total = set(self.neighbours(cell)), 0.0
        for other in component.boxes[depth]:
            if other != cell:
                witnesses = near.symmetric_difference(self.neighbours(other)) - {cell, other}
                total += prod(map(self.odds.risk, witnesses))
        return total

    def _area(self, cell: CellIndex) -> CellSet:
        for area in self._areas:
            if area >> cell & 1:
                return area
        shape, unknown, area = self.odds.known.shape, self.odds.known.unknown, 1 << cell
        while area.bit_count() < _LARGE_AREA and (wider := shape.around(area) & unknown) != area:
            area = wider
        self._areas.append(area)
        return area


class _Totals(NamedTuple):
    """Sums over the cells whose risks a guess can change.

    The changes in these sums are the features whose names end in `_change`.
    """

    variance: float
    enclosed_variance: float
    low_risk: float
    halves: float
    fifty_fifty: float
    mines: float
    influential_mines: float
    narrow_mines: float


class _Surroundings:
    """Works out the network's inputs that describe the position after a guessed cell shows a number.

    They are returned as an `Aftermath`, and come from the cells whose risks the guess changes and from the
    best moves elsewhere.
    """

    def __init__(self, describer: Describer, cell: CellIndex, groups: list[Sequence[CellIndex]]) -> None:
        self._describer = describer
        odds, inside, (_, influence, witnessed) = describer.odds, describer.inside, describer.fifty_fifties
        self._cell, self._block = cell, {cell, *describer.neighbours(cell)}
        self._far = bool(groups) and FAR_INTERIOR in groups[-1]
        groups = groups[:-1] if self._far else groups
        self._group_of = {each: place for place, group in enumerate(groups) for each in group}
        self._sizes = list(map(len, groups))
        self._witnessed = [sum([witnessed.get(each, 0.0) for each in group]) for group in groups]
        self._influence = [sum([influence.get(each, 0.0) for each in group]) for group in groups]
        self._narrowness = [sum(map(describer.narrowness, group)) for group in groups]
        promises = {each: self._promise(each) for each in self._group_of}
        self._enclosed = [sum([promises[each] == 1 for each in group]) for group in groups]
        self._moves = [
            (place, promises[each]) for each, place in self._group_of.items() if each not in describer.dead
        ]
        elsewhere = [each for each in describer.living if each not in promises and each != cell][:4]
        self._elsewhere = [rate_next_guess(odds.risk(each), self._promise(each)) for each in elsewhere]
        self._elsewhere += [rate_next_guess(0.5, 0.0)] * 2
        were_enclosed = [sum([not inside(each) for each in group]) for group in groups]
        self._before = self._totals([odds.risk(group[0]) for group in groups], were_enclosed)

    def aftermath(self, number: ShownNumber, chance: float) -> Aftermath:
        risks, clears = number.risks, number.clears
        nearby = [(risks[place], promise) for place, promise in self._moves if risks[place]]
        moves = self._elsewhere + [rate_next_guess(*each) for each in nearby if each[0] < 0.5]
        if self._far and risks[-1]:
            moves += [rate_next_guess(risks[-1], USUAL_SAFETY**4)] * 2  # between a corner and an edge
        (cost, promise), (second_cost, _) = sorted(moves)[:2]
        nearby_risks = sorted([0.5, 0.5, *[each[0] for each in nearby]])
        stuck = not clears
        mines = sum([size for size, own in zip(self._sizes, risks, strict=False) if own > 1 - _TOLERANCE])
        followed = [each for each in clears[:_MOST_CLEARS] if each != FAR_INTERIOR]
        onward, clears_promise, reach = self._follow(followed, risks)
        after = self._totals(risks, self._enclosed)
        change = _Totals(*map(sub, after, self._before))
        return Aftermath(
            surprise=-log(chance),
            any_clear=not stuck,
            two_clears=len(clears) > 1,
            clears=log1p(len(clears)),
            mines_found=log1p(mines),
            onward=onward,
            clears_promise=clears_promise,
            reach=reach,
            variance_change=change.variance,
            enclosed_variance_change=change.enclosed_variance,
            low_risk_change=change.low_risk,
            halves_change=change.halves,
            fifty_fifty_change=change.fifty_fifty,
            mines_change=change.mines,
            influential_mines_change=change.influential_mines,
            narrow_mines_change=change.narrow_mines,
            next_cost=stuck * cost,
            second_cost=stuck * second_cost,
            next_promise=stuck * promise,
            nearly_clear=stuck * max(1 - number.risk / _NEARLY_CLEAR, 0),
            nearby_risk=stuck * nearby_risks[0],
            second_nearby_risk=stuck * nearby_risks[1],
        )

    def _promise(self, cell: CellIndex) -> float:
        """Return roughly the chance that the neighbours of `cell` which are still in the interior after the
        guess are all safe.
        """
        return USUAL_SAFETY ** len(self._describer.inside(cell) - self._block)

    def _totals(self, risks: list[float], enclosed: list[int]) -> _Totals:
        """Return the `_Totals`, given each group's risk and its number of enclosed cells.

        An *enclosed* cell has no neighbour in the interior.
        """
        variance = enclosed_variance = low = halves = 0.0
        for risk, size, enclosed_cells in zip(risks, self._sizes, enclosed, strict=False):
            if risk:
                variance += size * risk * (1 - risk)
                enclosed_variance += enclosed_cells * risk * (1 - risk)
                if risk < _LOW_RISK:
                    low += size * (1 - risk / _LOW_RISK)
                elif abs(risk - 0.5) < _TOLERANCE:
                    halves += size
        return _Totals(
            variance,
            enclosed_variance,
            low,
            halves,
            fifty_fifty=sum(map(mul, risks, self._witnessed)),
            mines=sum(map(mul, risks, self._sizes)),
            influential_mines=sum(map(mul, risks, self._influence)),
            narrow_mines=sum(map(mul, risks, self._narrowness)),
        )

    def _follow(self, clears: list[CellIndex], risks: list[float]) -> tuple[float, float, float]:
        """Return the features `onward`, `clears_promise` and `reach` for the newly safe cells `clears`.

        A cell's number is taken to prove more where its neighbours' risks are nearer to 0 or 1.
        """
        describer, group_of = self._describer, self._group_of
        no_proof, promise = 1.0, 0.0
        reached: set[CellIndex] = set()
        for cell in clears:
            variance = 0.0
            for near in describer.neighbours(cell):
                if near != self._cell:
                    risk = risks[group_of[near]] if near in group_of else describer.odds.risk(near)
                    variance += risk * (1 - risk)
            if variance > _TOLERANCE:
                no_proof *= 1 - 0.6 * exp(-1.2 * variance)
                promise = max(promise, self._promise(cell))
                reached |= describer.inside(cell)
        return 1 - no_proof, promise, log1p(len(reached - self._block))


def rate_next_guess(risk: float, promise: float) -> tuple[float, float]:
    """Rate a cell as the guess to make after the guess that is being judged.

    Returns two numbers. The first is the cell's `risk` minus a bonus for its `promise`, so that lower is
    better. The second is `promise` itself: roughly the chance that the cell's neighbours in the interior are
    all safe.
    """
    return risk - _PROMISE_WORTH * promise, promise


def _deep_corners(odds: PositionOdds) -> int:
    """Count the corners of the board that are in the interior, and touch no cell of the frontier."""
    shape = odds.known.shape
    corners = {shape.index((row, col)) for row in (0, shape.rows - 1) for col in (0, shape.cols - 1)}
    return sum(
        odds.is_unknown(corner) and odds.owners.keys().isdisjoint([corner, *odds.unknown_neighbours(corner)])
        for corner in corners
    )


def _level(count: float, half: int) -> float:
    """Scale a count to the range from 0 to 1, so that 0 gives 0, `half` gives 0.5, and huge counts approach
    1.
    """
    return count / (count + half)
