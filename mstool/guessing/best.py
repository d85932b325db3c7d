"""Chooses the guess: by exact search where a part is small enough, and else by the look-ahead."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod

from mstool.core.english import percent, risk_text
from mstool.core.errors import OutOfWorkError
from mstool.core.results import Move
from mstool.guessing.endgame import Endgame, Region, split
from mstool.guessing.ranking import Ranker, Rating
from mstool.solver import budgets
from mstool.solver.odds import PositionOdds, safest

MOST_LAYOUTS = 1000
"""Searching larger parts takes many times as long, and wins hardly any more games."""

_MOST_PARTS = 64
_WORTH_TELLING = 0.02  # the least chance of twins that a reason mentions


def best(odds: PositionOdds, wanted: int) -> list[Move]:
    """The guesses most likely to win the game."""
    games, whole = _search(odds, split(odds))
    if whole:
        return _perfect_moves(odds, games, wanted)
    moves = [_sealed_move(odds, games[0])] if games else []
    if len(moves) < wanted:
        moves += _rated_moves(odds, wanted)
    return _distinct(moves)[:wanted]


def win_chance(odds: PositionOdds) -> float | None:
    """The chance of winning with perfect play, if the whole game is small enough to search."""
    parts = split(odds)
    if _within_reach(parts):
        games, whole = _search(odds, parts)
        if whole:
            return prod(game.wins for game in games) / prod(game.layouts for game in games)
    return None


def solved_regions(odds: PositionOdds, parts: list[Region | None]) -> Iterator[Endgame]:
    """Those of the parts that can be searched within the budget."""
    for part in parts[:_MOST_PARTS]:
        if part and part.layouts <= MOST_LAYOUTS:
            with suppress(OutOfWorkError):
                yield Endgame(odds.known, part, budgets.for_endgame())


def _within_reach(parts: list[Region | None]) -> bool:
    return len(parts) <= _MOST_PARTS and all(part and part.layouts <= MOST_LAYOUTS for part in parts)


def _search(odds: PositionOdds, parts: list[Region | None]) -> tuple[list[Endgame], bool]:
    """The solved parts, and whether they are all of them. If they cannot be, one is enough."""
    games = []
    for game in solved_regions(odds, parts):
        games.append(game)
        if not _within_reach(parts):
            break
    return games, len(games) == len(parts)


def _perfect_moves(odds: PositionOdds, games: list[Endgame], wanted: int) -> list[Move]:
    """The parts are independent, so the chance of winning is the product of theirs, in any order."""
    wins, layouts = prod(game.wins for game in games), prod(game.layouts for game in games)
    ranked = [(game.first, wins) for game in games]
    if wanted > len(games):
        for game in games:
            with suppress(OutOfWorkError):
                ranked += [(cell, wins // game.wins * own) for cell, own in game.best_cells(wanted)]
    ranked.sort(key=lambda entry: -entry[1])
    moves = []
    for cell, own in ranked:
        risk, most = risk_text(odds.risk(cell)), ", and no move wins more" * (own == wins)
        why = f"{risk}; with perfect play it wins {percent(own / layouts)} of games{most}."
        moves.append(odds.move(cell, why, own / layouts))
    return _distinct(moves)[:wanted]


def _sealed_move(odds: PositionOdds, game: Endgame) -> Move:
    why = (
        f"{risk_text(odds.risk(game.first))}, but no other cell can ever help with this sealed-off part. "
        f"Starting here gives the best chance of clearing it, {percent(game.wins / game.layouts)}."
    )
    return odds.move(game.first, why)


def _rated_moves(odds: PositionOdds, wanted: int) -> list[Move]:
    ranker = Ranker(odds)
    first = ranker.best()
    if first is None:
        return safest(odds, wanted)
    ratings = [first, *ranker.runners_up(wanted)] if wanted > 1 else [first]
    return [odds.move(rating.cell, _reason(odds, rating)) for rating in ratings]


def _reason(odds: PositionOdds, rating: Rating) -> str:
    risk, prospects = risk_text(odds.risk(rating.cell)), rating.prospects
    if rating.free:
        return f"{risk}, but it is a mine only in a 50/50 that no other cell can settle, so take it now."
    if prospects.progress:
        often = round(prospects.progress / rating.safety, 9)
        gain = f"its number proves another cell safe {percent(often)} of the time"
    elif rating.implied:
        gain = "so is another cell"
    else:
        gain = "its number is already known" if rating.dead else "its number sharpens the odds"
    twins = f" It also heads off a 50/50 that is about {2 * prospects.twins:.0%} likely."
    return f"{risk}; if it is safe, {gain}.{twins * (_WORTH_TELLING < prospects.twins < 0.5)}"


def _distinct(moves: list[Move]) -> list[Move]:
    firsts = {move.cell: move for move in reversed(moves)}
    return [move for move in moves if firsts[move.cell] is move]
