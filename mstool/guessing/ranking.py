"""Rates guesses by what they could reveal, where the game is too large to search.

Cells are rated in the order of a ceiling on their score, until none left can come close (branch and bound).
That rough score picks the *finalists*, and the network values them. If the best are still close together,
it is a *close call*, and a look at the second reveal decides.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from itertools import groupby

from mstool.core.budget import paced
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import CellIndex, indexes
from mstool.guessing.features import Describer
from mstool.guessing.fifty_fifty import FiftyFifties, find_fifty_fifties
from mstool.guessing.lookahead import FAR_INTERIOR, LocalModels, Lookahead
from mstool.guessing.network import ONE_REVEAL, TWO_REVEALS, fitted_network
from mstool.guessing.rating import WEIGHTS, Rating, rate
from mstool.guessing.second_reveal import SecondReveal
from mstool.solver import budgets
from mstool.solver.odds import PositionOdds

_SAFE_ENOUGH = 0.88
"""A cell is rated only if its ceiling reaches this share of the safest living cell's safety."""
_DEAD_WITHIN = 0.25
"""A cell whose risk is this far above the lowest is hardly ever the next move, so is assumed living."""
_CLOSE = 0.95
"""A finalist has at least this share of the best rough score."""
_CLOSE_CALL = 0.008
"""The second reveal seldom makes up for a value that is further than this below the best."""
_SPARSEST, _DENSEST = 0.1, 0.25
"""The networks were fitted to no board whose share of mines is far outside these."""
_FRONTIER_VAGUENESS = 0.15
"""A neighbour on the frontier blurs a cell's number by this much, where one in the interior counts 1."""

# Each cell tried costs a pass over its diagrams, so these keep a guess quick on a board of any size.
_MOST_FRONTIER_CELLS = 160
_MOST_BORDER_CELLS = 12
_MOST_UNAVOIDABLE = 4
_MOST_RATED = 40
_MOST_FINALISTS = 12
_MOST_IN_CLOSE_CALL = 3
_MOST_DEEP_CELLS = 3


class Ranker:
    def __init__(self, odds: PositionOdds) -> None:
        self._odds = odds
        self._usual_density = _SPARSEST <= (odds.known.total or 0) / odds.known.shape.size <= _DENSEST
        self._models = LocalModels(odds, budgets.for_lookahead())
        self._lookahead = Lookahead(self._models)
        self._fifty_fifties = FiftyFifties([], {}, {})
        self._rated: dict[CellIndex, Rating] = {}
        self._values: dict[CellIndex, float] = {}
        self._features: dict[CellIndex, list[float]] = {}
        self._waiting: list[CellIndex] = []  # the most promising last

    def best(self) -> Rating | None:
        """The guess to make, or None if the budget ran out before any cell was rated."""
        with suppress(OutOfWorkError):
            self.prepare()
            for cell in self._fifty_fifties.unavoidable[:_MOST_UNAVOIDABLE]:
                self._rate(cell)
            if not self._fifty_fifties.unavoidable:
                self._rate_contenders(1)
                return self._undominated(self._winner(self._finalists()))
        return next(iter(self._top(1)), None)

    def prepare(self) -> None:
        """Find the 50/50s, the dead cells and the contenders. `best` begins with this."""
        self._fifty_fifties = find_fifty_fifties(self._models)
        self._waiting = self._contenders()[::-1]

    def runners_up(self, wanted: int) -> list[Rating]:
        """The best few. Call this after `best`, whose answer must not depend on the budget spent here."""
        with suppress(OutOfWorkError):
            self._rate_contenders(wanted)
        shortlist = self._top(max(wanted, _MOST_FINALISTS))
        return sorted(shortlist, key=lambda each: (*_precedence(each), -self._value(each)))[:wanted]

    def features(self, cell: CellIndex) -> list[float]:
        """What the network is told of a cell. Call this after `prepare`."""
        if cell not in self._features:
            self._features[cell] = self._describer.features(self._rate(cell))
        return self._features[cell]

    def second_features(self, cell: CellIndex, ranked: Sequence[CellIndex]) -> list[float]:
        """`features`, and then what the second reveal promises. `ranked` has the rivals, the best first."""
        rival = next(other for other in ranked if other != cell)
        return [*self.features(cell), *self._second_reveal.features(self._rate(cell), rival)]

    @cached_property
    def _describer(self) -> Describer:
        return Describer(self._odds, self._lookahead, self._fifty_fifties)

    @cached_property
    def _second_reveal(self) -> SecondReveal:
        return SecondReveal(self._odds, self._lookahead.dead, self._fifty_fifties.influence)

    def _finalists(self) -> list[Rating]:
        """The living cells whose rough scores are close to the best, in order of falling value."""
        first, *others = self._top(_MOST_FINALISTS)
        rivals = [each for each in others if not each.dead and each.score > _CLOSE * first.score]
        return sorted([first, *rivals], key=self._value, reverse=True) if rivals else [first]

    def _winner(self, finalists: list[Rating]) -> Rating:
        """The first finalist, unless it is a close call and the second reveal favours another."""
        ranked = [each.cell for each in finalists]

        def second_value(rating: Rating) -> float:
            correction = fitted_network(TWO_REVEALS)(self.second_features(rating.cell, ranked))
            return round(self._value(rating) + rating.safety * correction, 10)

        if self._usual_density and len(finalists) > 1 and len(close := self._close_call(finalists)) > 1:
            with suppress(OutOfWorkError):
                return max(close, key=second_value)
        return finalists[0]

    def _close_call(self, finalists: list[Rating]) -> list[Rating]:
        """Finalists of equal value are nearly always mirror images, so the first stands for the others."""
        least = self._value(finalists[0]) - _CLOSE_CALL
        distinct = [next(alike) for value, alike in groupby(finalists, self._value) if value > least]
        return distinct[:_MOST_IN_CLOSE_CALL]

    def _value(self, rating: Rating) -> float:
        """The rough score plus the network's correction, rounded so that cells which are alike tie."""
        if not self._usual_density:
            return rating.score
        if rating.cell not in self._values:
            correction = fitted_network(ONE_REVEAL)(self.features(rating.cell))
            self._values[rating.cell] = round(rating.score + rating.safety * correction, 10)
        return self._values[rating.cell]

    def rating(self, cell: CellIndex) -> Rating:
        """The rating of any unknown cell, whether or not it is a contender."""
        self._fifty_fifties = find_fifty_fifties(self._models)
        return self._rate(cell)

    def _contenders(self) -> list[CellIndex]:
        """The cells that are worth rating, the highest ceiling first."""
        odds = self._odds
        frontier = self._lookahead.safest[:_MOST_FRONTIER_CELLS]
        least = (1 - self._mark_dead(frontier)) * _SAFE_ENOUGH
        cells = {*frontier, *self._fifty_fifties.influence} - self._lookahead.dead
        if odds.interior and 1 - odds.counts.interior_risk >= least:
            cells.update(_promising_interior(odds))
        cells = {cell for cell in cells if self._ceiling(cell) >= least} or set(frontier)
        return nsmallest(_MOST_RATED, cells, key=lambda cell: (-self._ceiling(cell), cell))

    def _mark_dead(self, safest_first: list[CellIndex]) -> float:
        """Note which of the safest cells are dead, and return the lowest risk of any living cell."""
        odds = self._odds
        lowest_risk = odds.counts.interior_risk if odds.interior else 1.0
        for cell in safest_first:
            if odds.risk(cell) > lowest_risk + _DEAD_WITHIN:
                break
            enclosed = all(near in odds.owners for near in odds.unknown_neighbours(cell))
            if enclosed and self._lookahead.is_dead(cell):
                self._lookahead.dead.add(cell)
            else:
                lowest_risk = min(lowest_risk, odds.risk(cell))
        return lowest_risk

    def _ceiling(self, cell: CellIndex) -> float:
        """The highest score that a cell could have, whatever it shows."""
        safety, influence = 1 - self._odds.risk(cell), self._fifty_fifties.influence.get(cell, 0.0)
        return safety * (1 + WEIGHTS.progress) + influence * WEIGHTS.influence

    def _rate_contenders(self, wanted: int) -> None:
        while self._waiting:
            top = self._top(wanted)
            needed = min(top[-1].score, _CLOSE * top[0].score) if len(top) == wanted else 0
            if needed and not top[-1].dead and self._ceiling(self._waiting[-1]) <= needed:
                break
            self._rate(self._waiting.pop())

    def _top(self, wanted: int) -> list[Rating]:
        return sorted(self._rated.values(), key=lambda each: (*_precedence(each), -each.score))[:wanted]

    def _undominated(self, rating: Rating) -> Rating:
        """The rated cell, or else a safer cell that is safe whenever the rated cell is.

        Opening the safer cell first loses nothing, since the rated cell can still be opened after it.
        """
        risk = self._odds.risk
        safer = [cell for cell in sorted(rating.implied - {FAR_INTERIOR}) if risk(cell) < risk(rating.cell)]
        living = [other for other in map(self._rate, safer) if not other.dead]
        return max(living, key=self._value, default=rating)

    def _rate(self, cell: CellIndex) -> Rating:
        if cell not in self._rated:
            shown, (unavoidable, influence, _) = self._lookahead.shown_numbers(cell), self._fifty_fifties
            self._rated[cell] = rate(cell, shown, influence.get(cell, 0.0), cell in unavoidable)
        return self._rated[cell]


def _precedence(rating: Rating) -> tuple[bool, bool]:
    """Whatever their scores, unavoidable guesses come first and dead cells last."""
    return not rating.unavoidable, rating.dead


def _promising_interior(odds: PositionOdds) -> list[CellIndex]:
    """The interior cells likeliest to prove something: those with the fewest interior neighbours."""
    shape, unknown = odds.known.shape, odds.known.unknown

    def vagueness(cell: CellIndex) -> float:
        near = odds.unknown_neighbours(cell)
        inside = sum(each not in odds.owners for each in near)
        return inside + _FRONTIER_VAGUENESS * (len(near) - inside)

    border = odds.interior & shape.around(unknown ^ odds.interior)
    # Away from the frontier, cells differ only in their number of neighbours, so a few stand for all.
    deep = odds.interior ^ border
    ones, twos, fours, eights = shape.counts(unknown)
    deep = deep & (twos | fours | eights) or deep  # a cell with no unknown neighbour is dead
    for plane in (eights, fours, twos, ones):  # the lowest count, found from its highest bit down
        deep = deep & ~plane or deep
    found = nsmallest(_MOST_BORDER_CELLS, paced(indexes(border)), key=vagueness)
    return found + indexes(deep)[:_MOST_DEEP_CELLS]
