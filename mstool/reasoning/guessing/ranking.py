"""Ranks guesses where the game is too large to search, rating as few cells as it can."""

from contextlib import suppress
from heapq import nsmallest

from mstool.core.budget import paced
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import indexes, lowest
from mstool.reasoning import budgets
from mstool.reasoning.guessing.lookahead import FAR_INSIDE, Lookahead
from mstool.reasoning.guessing.rating import Rating, ceiling, rate
from mstool.reasoning.guessing.scene import Scenes
from mstool.reasoning.guessing.twins import Twins, find_twins
from mstool.reasoning.outlook import Outlook

_SAFE_ENOUGH = 0.88  # of the safest living cell's safety; nothing riskier is rated
_DEAD_WITHIN = 0.25  # of its risk; a riskier cell is hardly ever the next move, so is taken to be living
_MOST_FRONTIER_CELLS = 160
_MOST_BORDER_CELLS = 12
_MOST_FREE_CELLS = 4
_MOST_RATED = 40
_FRONTIER_VAGUENESS = 0.15  # a neighbour that clues already bear on, against 1 for one that none does


class Ranker:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._scenes = Scenes(outlook, budgets.for_lookahead())
        self._lookahead = Lookahead(self._scenes)
        self._twins = Twins([], {})
        self._rated: dict[int, Rating] = {}
        self._waiting: list[int] = []  # the most promising last

    def best(self) -> Rating | None:
        """None if the budget ran out before any cell was rated."""
        with suppress(OutOfWorkError):
            self._twins = find_twins(self._scenes)
            self._waiting = self._contenders()[::-1]
            for cell in self._twins.free[:_MOST_FREE_CELLS]:
                self._rate(cell)
            if not self._twins.free:
                self._rate_contenders(1)
                return self._undominated(self._top(1)[0])
        return next(iter(self._top(1)), None)

    def runners_up(self, wanted: int) -> list[Rating]:
        """The best few. Call this after `best`, whose answer must not depend on the budget spent here."""
        with suppress(OutOfWorkError):
            self._rate_contenders(wanted)
        return self._top(wanted)

    def _contenders(self) -> list[int]:
        outlook = self._outlook
        frontier = self._lookahead.safest[:_MOST_FRONTIER_CELLS]
        least = (1 - self._mark_dead(frontier)) * _SAFE_ENOUGH
        cells = {*frontier, *self._twins.stakes} - self._lookahead.dead
        if outlook.interior and 1 - outlook.odds.interior_risk >= least:
            cells.update(_telling_interior(outlook))
        cells = {cell for cell in cells if self._ceiling(cell) >= least} or set(frontier)
        return nsmallest(_MOST_RATED, cells, key=lambda cell: (-self._ceiling(cell), cell))

    def _mark_dead(self, safest_first: list[int]) -> float:
        """Find the dead among the safest cells, and return the lowest risk of the living."""
        outlook = self._outlook
        lowest_risk = outlook.odds.interior_risk if outlook.interior else 1.0
        for cell in safest_first:
            if outlook.risk(cell) > lowest_risk + _DEAD_WITHIN:
                break
            enclosed = all(near in outlook.owners for near in outlook.unknown_neighbours(cell))
            if enclosed and self._lookahead.is_dead(cell):
                self._lookahead.dead.add(cell)
            else:
                lowest_risk = min(lowest_risk, outlook.risk(cell))
        return lowest_risk

    def _ceiling(self, cell: int) -> float:
        return ceiling(1 - self._outlook.risk(cell), self._twins.stakes.get(cell, 0.0))

    def _rate_contenders(self, wanted: int) -> None:
        while self._waiting:
            top = self._top(wanted)
            if len(top) == wanted and not top[-1].dead and self._ceiling(self._waiting[-1]) <= top[-1].score:
                break
            self._rate(self._waiting.pop())

    def _top(self, wanted: int) -> list[Rating]:
        return sorted(self._rated.values(), key=lambda each: (not each.free, each.dead, -each.score))[:wanted]

    def _undominated(self, rating: Rating) -> Rating:
        """A safer cell that is safe whenever this one is does at least as well: this one can follow it."""
        risk = self._outlook.risk
        safer = [cell for cell in sorted(rating.implied - {FAR_INSIDE}) if risk(cell) < risk(rating.cell)]
        living = [other for other in map(self._rate, safer) if not other.dead]
        return max(living, key=lambda other: other.score, default=rating)

    def _rate(self, cell: int) -> Rating:
        if cell not in self._rated:
            outcomes, twins = self._lookahead.outcomes(cell), self._twins
            self._rated[cell] = rate(cell, outcomes, twins.stakes.get(cell, 0.0), cell in twins.free)
        return self._rated[cell]


def _telling_interior(outlook: Outlook) -> list[int]:
    """The interior cells likeliest to prove something: those with the fewest neighbours of their kind."""
    shape, unknown = outlook.known.shape, outlook.known.unknown

    def vagueness(cell: int) -> float:
        near = outlook.unknown_neighbours(cell)
        inside = sum(each not in outlook.owners for each in near)
        return inside + _FRONTIER_VAGUENESS * (len(near) - inside)

    border = outlook.interior & shape.around(unknown ^ outlook.interior)
    # Away from the frontier, cells differ only in their number of neighbours, so one stands for all.
    deep = outlook.interior ^ border
    ones, twos, fours, eights = shape.counts(unknown)
    deep = deep & (twos | fours | eights) or deep  # a cell with no unknown neighbour is dead
    for plane in (eights, fours, twos, ones):  # the lowest count, found from its highest bit down
        deep = deep & ~plane or deep
    return nsmallest(_MOST_BORDER_CELLS, paced(indexes(border)), key=vagueness) + (
        [lowest(deep)] if deep else []
    )
