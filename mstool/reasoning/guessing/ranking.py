"""Ranks guesses where the game is too large to search, by looking one reveal ahead."""

from contextlib import suppress
from dataclasses import dataclass
from heapq import nsmallest

from mstool.core.errors import OutOfWorkError
from mstool.core.shape import indexes, lowest
from mstool.reasoning import budgets
from mstool.reasoning.guessing.lookahead import Lookahead, Outcome
from mstool.reasoning.guessing.scene import Scenes
from mstool.reasoning.guessing.twins import Twins
from mstool.reasoning.outlook import Outlook


@dataclass(frozen=True)
class Weights:
    """How a reveal is valued, where a next move that is free but leads nowhere new counts 1."""

    progress: float = 0.052
    """The bonus if the number proves a cell safe."""
    more_progress: float = 0.0
    """The further bonus that many such cells approach."""
    second: float = 0.2
    """The part of the next move's risk that is taken from the second safest cell."""
    risk: float = 1.0
    """What a unit of that risk costs."""
    twins: float = 0.9
    """The worth of settling a likely 50/50, as a part of what theory gives it."""


_SAFE_ENOUGH = 0.88  # of the safest cell's safety; nothing riskier is looked at
_MOST_CANDIDATES = 40
_MOST_BORDER_CELLS = 12


@dataclass(slots=True)
class Rating:
    cell: int
    score: float
    progress: float = 0.0
    """The chance that, if it is safe, its number proves another cell safe."""
    stake: float = 0.0
    """The chance of a 50/50 that it settles."""
    free: bool = False
    dead: bool = False
    implied: tuple[int, ...] = ()
    """The cells that are safe whenever it is."""


class Ranker:
    def __init__(self, outlook: Outlook, weights: Weights) -> None:
        self._outlook, self._weights = outlook, weights
        self._scenes = Scenes(outlook, budgets.for_lookahead())
        self.lookahead = Lookahead(self._scenes)
        self._rated: dict[int, Rating] = {}
        self._stakes: dict[int, float] = {}
        self._free: list[int] = []
        self._waiting: list[int] = []

    def best(self) -> Rating | None:
        """None if the budget ran out before any cell was rated."""
        with suppress(OutOfWorkError):
            self._prepare()
            if self._free:
                return self._best_free()
            self._rate_contenders(1)
            return self._undominated(self._top(1)[0])
        return next(iter(self._top(1)), None)

    def runners_up(self, wanted: int) -> list[Rating]:
        """Call this after `best`, whose answer would otherwise depend on the budget spent here."""
        with suppress(OutOfWorkError):
            self._rate_contenders(wanted)
        return self._top(wanted)

    def _prepare(self) -> None:
        outlook, lookahead = self._outlook, self.lookahead
        by_risk = nsmallest(
            4 * _MOST_CANDIDATES, outlook.frontier_risks, key=lambda cell: (outlook.risk(cell), cell)
        )
        lowest_risk = outlook.odds.interior_risk if outlook.interior else 1.0
        for cell in by_risk:
            if outlook.risk(cell) > max(lowest_risk + 0.25, 0.4):
                break
            enclosed = all(near in outlook.owners for near in outlook.unknown_neighbours(cell))
            if enclosed and lookahead.is_dead(cell):
                lookahead.dead.add(cell)
            else:
                lowest_risk = min(lowest_risk, outlook.risk(cell))
        twins = Twins(self._scenes)
        self._stakes, self._free = twins.stakes, twins.free
        cells = {*by_risk, *twins.stakes}.difference(lookahead.dead)
        least = (1 - lowest_risk) * _SAFE_ENOUGH
        if outlook.interior and 1 - outlook.odds.interior_risk >= least:
            cells.update(self._interior_candidates())
        contenders = [cell for cell in cells if self._hope(cell) >= least] or by_risk
        self._waiting = sorted(contenders, key=lambda cell: (-self._hope(cell), cell))[:_MOST_CANDIDATES][
            ::-1
        ]

    def _interior_candidates(self) -> list[int]:
        """The interior cells most likely to tell something: those with few unknown neighbours."""
        outlook, shape = self._outlook, self._outlook.known.shape
        unknown = outlook.known.unknown
        border = outlook.interior & shape.around(unknown ^ outlook.interior)
        cells = nsmallest(_MOST_BORDER_CELLS, indexes(border), key=self._vagueness)
        # Away from the frontier, cells differ only in how many unknown neighbours they have.
        deep = outlook.interior ^ border
        planes = shape.counts(unknown)
        lonely = deep & planes[0] & ~(planes[1] | planes[2] | planes[3])
        deep = deep ^ lonely or deep
        for plane in reversed(planes):
            deep = deep & ~plane or deep
        return [*cells, lowest(deep)] if deep else cells

    def _vagueness(self, cell: int) -> tuple[float, int]:
        """Low if it is likely that the interior cells beside a cell are all safe."""
        outlook = self._outlook
        near = outlook.unknown_neighbours(cell)
        return sum(1 if each not in outlook.owners else 0.15 for each in near), cell

    def _hope(self, cell: int) -> float:
        """The cell's safety, raised by the 50/50s that it settles."""
        return 1 - self._outlook.risk(cell) + self._weights.twins * self._stakes.get(cell, 0.0)

    def _rate_contenders(self, wanted: int) -> None:
        ceiling = 1 + self._weights.progress + self._weights.more_progress
        while self._waiting:
            top = self._top(wanted)
            if len(top) == wanted and self._hope(self._waiting[-1]) * ceiling <= top[-1].score:
                break
            self._rate(self._waiting.pop())

    def _top(self, wanted: int) -> list[Rating]:
        return sorted(self._rated.values(), key=lambda rating: (not rating.free, rating.dead, -rating.score))[
            :wanted
        ]

    def _best_free(self) -> Rating:
        for cell in self._free[:4]:
            self._rate(cell).free = True
        return self._top(1)[0]

    def _undominated(self, rating: Rating) -> Rating:
        """A safer cell that is safe whenever this one is does at least as well: this one can follow it."""
        risk = self._outlook.risk
        safer = [cell for cell in rating.implied if cell >= 0 and risk(cell) < risk(rating.cell)]
        return max(map(self._rate, safer), key=lambda other: other.score, default=rating)

    def _rate(self, cell: int) -> Rating:
        if cell not in self._rated:
            outcomes = self.lookahead.outcomes(cell)
            implied = set(outcomes[0].clears).intersection(*(outcome.clears for outcome in outcomes))
            safety = sum(outcome.chance for outcome in outcomes)
            value = sum(outcome.chance * self._value(outcome, implied) for outcome in outcomes) / safety
            self._rated[cell] = Rating(
                cell,
                round(self._hope(cell) * value, 10),
                sum(each.chance for each in outcomes if not implied.issuperset(each.clears)) / safety,
                self._stakes.get(cell, 0.0),
                dead=len(outcomes) == 1,
                implied=tuple(sorted(implied)),
            )
        return self._rated[cell]

    def _value(self, outcome: Outcome, implied: set[int]) -> float:
        weights = self._weights
        if not implied.issuperset(outcome.clears):
            return 1 + weights.progress + weights.more_progress * (1 - 1 / len(outcome.clears))
        if outcome.clears:
            return 1.0
        return 1 - weights.risk * (outcome.risk + weights.second * (outcome.second_risk - outcome.risk))
