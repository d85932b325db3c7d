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
from pathlib import Path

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
"""A cell is rated only if its highest possible score is at least this share of the safest live cell's safety.

A live cell is a cell that is not dead, and its safety is its chance of being safe.
"""
_DEAD_WITHIN = 0.25
"""A cell whose risk exceeds the lowest risk by more than this is hardly ever chosen, so is not tested for
being dead.
"""
_CLOSE = 0.94
"""A guess goes on to be valued by the network only if its rough score is at least this share of the best."""
_CLOSE_CALL = 0.008
"""Guesses whose values are within this much of the best are compared again, by looking two reveals ahead."""
_SPARSEST, _DENSEST = 0.1, 0.25
"""The networks are used only if the board's share of mines is in this range, near those that they were fitted
to.
"""
_FRONTIER_VAGUENESS = 0.15
"""How much a frontier neighbour makes a cell's number less informative, where an interior neighbour counts as
1.
"""

# Each cell tried costs a pass over its diagrams, so these keep a guess quick on a board of any size.
_MOST_FRONTIER_CELLS = 160
_MOST_BORDER_CELLS = 12
_MOST_UNAVOIDABLE = 4
_MOST_RATED = 40
_MOST_FINALISTS = 12
_MOST_IN_CLOSE_CALL = 3
_MOST_DEEP_CELLS = 3


class Ranker:
    """Rates the possible guesses of one position, and chooses the best."""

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
        """Find the 50/50s, the dead cells and the cells that are worth rating. `best` calls this first."""
        self._fifty_fifties = find_fifty_fifties(self._models)
        self._waiting = self._contenders()[::-1]

    def runners_up(self, wanted: int) -> list[Rating]:
        """Return the ratings of the `wanted` best guesses, best first.

        Call this only after `best`, so that the budget spent here cannot change the answer of `best`.
        """
        with suppress(OutOfWorkError):
            self._rate_contenders(wanted)
        shortlist = self._top(max(wanted, _MOST_FINALISTS))
        return sorted(shortlist, key=lambda each: (*_precedence(each), -self._value(each)))[:wanted]

    def features(self, cell: CellIndex) -> list[float]:
        """Return the network's input features for guessing `cell`. Call `prepare` first."""
        if cell not in self._features:
            self._features[cell] = self._describer.features(self._rate(cell))
        return self._features[cell]

    def second_features(self, cell: CellIndex, ranked: Sequence[CellIndex]) -> list[float]:
        """Return the features for guessing `cell`, followed by the features from looking two reveals ahead.

        `ranked` lists the best guesses, best first. The first of them other than `cell` is tried as the next
        guess.
        """
        rival = next(other for other in ranked if other != cell)
        return [*self.features(cell), *self._second_reveal.features(self._rate(cell), rival)]

    @cached_property
    def _describer(self) -> Describer:
        return Describer(self._odds, self._lookahead, self._fifty_fifties)

    @cached_property
    def _second_reveal(self) -> SecondReveal:
        return SecondReveal(self._odds, self._lookahead.dead, self._fifty_fifties.influence)

    def _finalists(self) -> list[Rating]:
        """Return the best-scoring guess and the guesses, not dead, that score nearly as well, sorted by the
        network's value.
        """
        first, *others = self._top(_MOST_FINALISTS)
        rivals = [each for each in others if not each.dead and each.score > _CLOSE * first.score]
        return sorted([first, *rivals], key=self._value, reverse=True) if rivals else [first]

    def _winner(self, finalists: list[Rating]) -> Rating:
        """Return the first finalist, unless others are close to it and looking two reveals ahead favours one
        of them.
        """
        ranked = [each.cell for each in finalists]

        def second_value(rating: Rating) -> float:
            return _corrected_score(rating, TWO_REVEALS, self.second_features(rating.cell, ranked))

        if self._usual_density and len(finalists) > 1 and len(close := self._close_call(finalists)) > 1:
            with suppress(OutOfWorkError):
                return max(close, key=second_value)
        return finalists[0]

    def _close_call(self, finalists: list[Rating]) -> list[Rating]:
        """Return the few finalists whose values are close to the best.

        Of finalists with equal values only the first is kept, since they are nearly always mirror images.
        """
        least = self._value(finalists[0]) - _CLOSE_CALL
        distinct = [next(alike) for value, alike in groupby(finalists, self._value) if value > least]
        return distinct[:_MOST_IN_CLOSE_CALL]

    def _value(self, rating: Rating) -> float:
        """Return the rough score, corrected by the first network if the board has a usual share of mines."""
        if not self._usual_density:
            return rating.score
        if rating.cell not in self._values:
            self._values[rating.cell] = _corrected_score(rating, ONE_REVEAL, self.features(rating.cell))
        return self._values[rating.cell]

    def rating(self, cell: CellIndex) -> Rating:
        """Return the rating of any unknown cell, even a cell that `best` would not consider."""
        self._fifty_fifties = find_fifty_fifties(self._models)
        return self._rate(cell)

    def _contenders(self) -> list[CellIndex]:
        """Return the cells that are worth rating, in order from the highest possible score to the lowest."""
        odds = self._odds
        frontier = self._lookahead.safest[:_MOST_FRONTIER_CELLS]
        least = (1 - self._mark_dead(frontier)) * _SAFE_ENOUGH
        cells = {*frontier, *self._fifty_fifties.influence} - self._lookahead.dead
        if odds.interior and 1 - odds.counts.interior_risk >= least:
            cells.update(_promising_interior(odds))
        cells = {cell for cell in cells if self._ceiling(cell) >= least} or set(frontier)
        return nsmallest(_MOST_RATED, cells, key=lambda cell: (-self._ceiling(cell), cell))

    def _mark_dead(self, safest_first: list[CellIndex]) -> float:
        """Record which of the safest cells are dead, and return the lowest risk among the cells that are not
        dead.
        """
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
        """Return the highest rough score that a cell could have, whatever number it shows."""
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
        """Return `rating`, or the rating of a safer cell that is safe whenever the rated cell is.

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


def _corrected_score(rating: Rating, network_file: Path, features: Sequence[float]) -> float:
    """Return the guess's rough score plus a network's correction, rounded so that equivalent cells tie."""
    return round(rating.score + rating.safety * fitted_network(network_file)(features), 10)


def _precedence(rating: Rating) -> tuple[bool, bool]:
    """Return a sort key that puts unavoidable guesses first and dead cells last, whatever their scores."""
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
