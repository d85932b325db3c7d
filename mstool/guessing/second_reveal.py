"""Two reveals ahead: for each number that a guess may show, what the move after it could reveal.

Each number makes a new position, whose odds are worked out afresh. That costs about as much as rating a dozen
cells, so it is done only when the best guesses are rated almost equally.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import log1p, prod
from operator import mul
from typing import NamedTuple

from mstool.core.shape import CellIndex
from mstool.guessing.features import USUAL_SAFETY, rate_next_guess
from mstool.guessing.lookahead import FAR_INTERIOR, LocalModels, Lookahead, ShownNumber
from mstool.guessing.rating import Rating, rate
from mstool.solver import budgets
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds

_RARE = 0.05  # a number that is less likely than this is not followed
_MOST_CLEARS = 6
_SAFEST_CELLS = 12  # the next guesses are chosen among so many
_NEXT_GUESSES = 2
_CLEARS_WORTH = 0.03  # what proving more cells adds to a next guess's rough score
_LASTING_INFLUENCE = 0.5  # 50/50s are not looked for again, so those found before count only in part
# What making a position costs, in the budget's products of machine words.
_FRONTIER_CELL_COST = 20_000
_BOARD_CELL_COST = 500


class Outlook(NamedTuple):
    """The features from looking a second move ahead, once the guess has shown one particular number.

    Fields that do not apply to that number are 0.
    """

    stall: float = 0.0
    """If the number proves cells safe: roughly the chance that opening them proves no further cell safe."""
    stall_risk: float = 0.0
    """`stall` times the risk of the guess that would then be needed."""
    further_clears: float = 0.0
    """How many further cells are proved safe by opening the newly safe cells, on a logarithmic scale."""
    most_further_clears: float = 0.0
    """How many further cells are proved safe by opening the best of the newly safe cells, on a logarithmic
    scale.
    """
    next_loss: float = 0.0
    """If the number proves no cell safe: how far the best next guess's rough score falls short of 1."""
    next_clears: float = 0.0
    """If the number proves no cell safe: how many cells the best next guess proves safe, on a logarithmic
    scale.
    """
    rare_clear: float = 0.0
    """1 if the number is too unlikely to look further into and it proves a cell safe, and otherwise 0."""
    rare_risk: float = 0.0
    """If the number is too unlikely to look further into and it proves no cell safe: the lowest risk that it
    leaves.
    """


class SecondReveal:
    """Looks two moves ahead for the guesses of one position.

    All calls share a budget, and raise `OutOfWorkError` past it.
    """

    def __init__(
        self, odds: PositionOdds, dead: set[CellIndex], influence: Mapping[CellIndex, float]
    ) -> None:
        self._odds, self._dead, self._influence = odds, dead, influence
        self._budget = budgets.for_lookahead()
        self._last_ladder = Ladder(odds.known)

    def features(self, rating: Rating, rival: CellIndex) -> list[float]:
        """Return the fields of `Outlook` for a guess, averaged over the numbers that its cell may show.

        The cell `rival` is always among the next guesses that are tried.
        """
        chances = [shown.chance / rating.safety for shown in rating.numbers]
        outlooks = [self._outlook(rating, shown, rival) for shown in rating.numbers]
        return [sum(map(mul, column, chances)) for column in zip(*outlooks, strict=True)]

    def _outlook(self, rating: Rating, shown: ShownNumber, rival: CellIndex) -> Outlook:
        if shown.chance < _RARE * rating.safety or FAR_INTERIOR in shown.clears:
            return Outlook(rare_clear=1.0) if shown.clears else Outlook(rare_risk=shown.risk)
        odds = self._odds_after(rating.cell, shown.mines)
        lookahead = Lookahead(LocalModels(odds, self._budget))
        lookahead.dead = self._dead.union(shown.clears)  # so that only further cells count as progress
        if shown.clears:
            return _after_clears(odds, lookahead, shown)
        return self._after_no_clear(odds, lookahead, rival)

    def _odds_after(self, cell: CellIndex, mines: int) -> PositionOdds:
        """Return the odds after `cell` is opened and shows that `mines` of its unknown neighbours are mines.

        No other cell is opened, even if it is then proved safe.
        """
        known, opened = self._odds.known, 1 << cell
        frontier = len(self._odds.frontier_risks)
        self._budget.spend(frontier * _FRONTIER_CELL_COST + known.shape.size * _BOARD_CELL_COST)
        number = mines + (known.shape.around(opened) & known.mines).bit_count()
        ones, twos, fours, eights = (
            plane | opened if number >> bit & 1 else plane for bit, plane in enumerate(known.numbers)
        )
        numbers = ones, twos, fours, eights
        ladder = Ladder(
            replace(known, numbers=numbers, opened=known.opened | opened, safe=known.safe | opened)
        )
        ladder.reuse(self._last_ladder)
        self._last_ladder = ladder
        return PositionOdds(ladder)

    def _after_no_clear(self, odds: PositionOdds, lookahead: Lookahead, rival: CellIndex) -> Outlook:
        def cost(cell: CellIndex) -> float:
            inside = sum(near not in odds.owners for near in odds.unknown_neighbours(cell))
            return rate_next_guess(odds.risk(cell), USUAL_SAFETY**inside)[0]

        safest = [cell for cell in lookahead.safest if cell not in lookahead.dead][:_SAFEST_CELLS]
        cells = sorted({*sorted(safest, key=cost)[:_NEXT_GUESSES], rival})
        outlooks = [Outlook(next_loss=0.5)]  # with no living cell, the next guess is a 50/50
        for cell in cells:
            if odds.risk(cell) < 0.5 and len(numbers := lookahead.shown_numbers(cell)) > 1:
                clears = _mean_clears(numbers)
                influence = _LASTING_INFLUENCE * self._influence.get(cell, 0.0)
                score = rate(cell, numbers, influence, unavoidable=False).score + _CLEARS_WORTH * clears
                outlooks.append(Outlook(next_loss=1 - score, next_clears=clears))
        return min(outlooks)


def _after_clears(odds: PositionOdds, lookahead: Lookahead, shown: ShownNumber) -> Outlook:
    """Return the features of the next move (an `Outlook`) after a number that proves some cells safe.

    Those cells are examined one at a time, as if their numbers were independent.
    """
    cells = [cell for cell in shown.clears if odds.unknown_neighbours(cell)][:_MOST_CLEARS]
    stalls, risks, clears = [], [], []
    for numbers in map(lookahead.shown_numbers, cells):
        idle = [each for each in numbers if not each.clears]
        stalls.append(stall := sum(each.chance for each in idle))
        clears.append(_mean_clears(numbers))
        if idle:
            risks.append(sum(each.chance * _next_risk(each) for each in idle) / stall)
    return Outlook(
        stall=prod(stalls),
        stall_risk=prod(stalls) * min(risks, default=_next_risk(shown)),
        further_clears=log1p(sum(clears)),
        most_further_clears=max(clears, default=0.0),
    )


def _mean_clears(numbers: list[ShownNumber]) -> float:
    return sum(shown.chance * log1p(len(shown.clears)) for shown in numbers)


def _next_risk(shown: ShownNumber) -> float:
    """Return a blend of the two lowest risks after a number is shown, since one more guess may
    not be enough.
    """
    return 0.6 * shown.risk + 0.4 * shown.second_risk
