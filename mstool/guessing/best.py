"""The strategy `best`.

It chooses a guess by exact search where a region is small enough, and else by look-ahead.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import prod

from mstool.core.english import percent, risk_text
from mstool.core.errors import OutOfWorkError
from mstool.core.results import Move
from mstool.core.shape import CellIndex
from mstool.guessing.endgame import Endgame, Region, independent_regions
from mstool.guessing.ranking import Ranker
from mstool.guessing.rating import Rating
from mstool.solver import budgets
from mstool.solver.odds import PositionOdds, safest

MOST_LAYOUTS = 1000
"""The most layouts that a region may have to be searched exactly.

A higher limit is far slower, and wins few more games.
"""

_MOST_REGIONS = 64  # each region has its own budget, so this bounds the whole search
_OPENING_CELLS = 4  # positions with so few open cells recur from game to game, so their moves are remembered
_MOST_OPENINGS = 2000
_LARGEST_OPENING = 2500  # moves are remembered only on boards of up to this many cells, to bound the memory
_WORTH_TELLING = 0.02  # the least chance of a 50/50 that a reason mentions

_openings: dict[tuple[object, ...], list[Move]] = {}


def best(odds: PositionOdds, wanted: int) -> list[Move]:
    """Return up to `wanted` guesses, in order from the most likely to win the game."""
    known = odds.known
    if known.opened.bit_count() > _OPENING_CELLS or known.shape.size > _LARGEST_OPENING:
        return _choose(odds, wanted)
    key = known.shape, known.total, known.numbers, known.opened, known.safe, known.mines, wanted
    if (moves := _openings.get(key)) is None:
        if len(_openings) >= _MOST_OPENINGS:
            _openings.clear()
        moves = _openings[key] = _choose(odds, wanted)
    return moves.copy()


def _choose(odds: PositionOdds, wanted: int) -> list[Move]:
    regions = independent_regions(odds)
    # Unless every region can be searched, the first solved region is enough to give a move.
    endgames = list(islice(solved_regions(odds, regions), None if _within_reach(regions) else 1))
    if len(endgames) == len(regions):
        return _perfect_moves(odds, endgames, wanted)
    moves = [_sealed_move(odds, endgames[0])] if endgames else []
    if len(moves) < wanted:
        moves += _rated_moves(odds, wanted)
    return _distinct(moves)[:wanted]


def win_chance(odds: PositionOdds) -> float | None:
    """Return the chance of winning with perfect play, or None if the game is too large to search exactly."""
    regions = independent_regions(odds)
    if _within_reach(regions) and len(endgames := list(solved_regions(odds, regions))) == len(regions):
        return prod(endgame.wins for endgame in endgames) / prod(endgame.layouts for endgame in endgames)
    return None


def rated_move(odds: PositionOdds, cell: CellIndex) -> Move:
    """Return the move that guesses `cell`, with a reason in words like those that `best` gives.

    If rating the cell runs past the budget, the reason gives only its risk.
    """
    regions = independent_regions(odds)
    with suppress(OutOfWorkError):
        if _within_reach(regions) and len(endgames := list(solved_regions(odds, regions))) == len(regions):
            wins = prod(each.wins_after(cell) if cell in each.cells else each.wins for each in endgames)
            return _perfect_move(odds, endgames, cell, wins)
        return odds.move(cell, _reason(odds, Ranker(odds).rating(cell)))
    return odds.move(cell, f"{risk_text(odds.risk(cell))}.")


def solved_regions(odds: PositionOdds, regions: list[Region | None]) -> Iterator[Endgame]:
    """Yield a solved `Endgame` for each region that can be searched within the budget, and skip the other
    regions.
    """
    for region in regions[:_MOST_REGIONS]:
        if region and region.layouts <= MOST_LAYOUTS:
            with suppress(OutOfWorkError):
                yield Endgame(odds.known, region, budgets.for_endgame())


def _within_reach(regions: list[Region | None]) -> bool:
    return len(regions) <= _MOST_REGIONS and all(each and each.layouts <= MOST_LAYOUTS for each in regions)


def _perfect_moves(odds: PositionOdds, endgames: list[Endgame], wanted: int) -> list[Move]:
    """Return the `wanted` guesses that win most often, given a solved endgame for every region.

    The regions are independent, so the chance of winning the game is the product of their chances, in any
    order of play.
    """
    wins = prod(endgame.wins for endgame in endgames)
    ranked = [(endgame.first, wins) for endgame in endgames]
    if wanted > len(endgames):
        for endgame in endgames:
            with suppress(OutOfWorkError):
                ranked += [(cell, wins // endgame.wins * own) for cell, own in endgame.best_cells(wanted)]
    ranked.sort(key=lambda entry: -entry[1])
    return _distinct([_perfect_move(odds, endgames, cell, own) for cell, own in ranked])[:wanted]


def _perfect_move(odds: PositionOdds, endgames: list[Endgame], cell: CellIndex, wins: int) -> Move:
    chance = wins / prod(endgame.layouts for endgame in endgames)
    most = ", and no move wins more" if wins == prod(endgame.wins for endgame in endgames) else ""
    why = f"{risk_text(odds.risk(cell))}; with perfect play it wins {percent(chance)} of games{most}."
    return odds.move(cell, why, chance)


def _sealed_move(odds: PositionOdds, endgame: Endgame) -> Move:
    why = (
        f"{risk_text(odds.risk(endgame.first))}, but no other cell can ever help with this sealed-off part. "
        f"Starting here gives the best chance of clearing it, {percent(endgame.wins / endgame.layouts)}."
    )
    return odds.move(endgame.first, why)


def _rated_moves(odds: PositionOdds, wanted: int) -> list[Move]:
    ranker = Ranker(odds)
    first = ranker.best()
    if first is None:
        return safest(odds, wanted)
    ratings = [first, *ranker.runners_up(wanted)] if wanted > 1 else [first]
    return [odds.move(rating.cell, _reason(odds, rating)) for rating in ratings]


def _reason(odds: PositionOdds, rating: Rating) -> str:
    risk, features = risk_text(odds.risk(rating.cell)), rating.features
    if rating.unavoidable:
        return (
            f"{risk}, but waiting cannot help. "
            "If this cell is a mine, it is part of a 50/50 that no other cell can settle."
        )
    if features.progress:
        often = round(features.progress / rating.safety, 9)
        gain = f"its number proves another cell safe {percent(often)} of the time"
    elif rating.implied:
        gain = "so is another cell"
    else:
        gain = "its number is already known" if rating.dead else "its number sharpens the odds"
    why = f"{risk}; if it is safe, {gain}."
    if _WORTH_TELLING < features.influence < 0.5:
        why += f" It also heads off a 50/50 that is about {2 * features.influence:.0%} likely."
    return why


def _distinct(moves: list[Move]) -> list[Move]:
    firsts = {move.cell: move for move in reversed(moves)}
    return [move for move in moves if firsts[move.cell] is move]
