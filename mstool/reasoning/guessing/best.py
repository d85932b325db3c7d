"""Chooses the guess: by exact search where a part is small enough, and else by the look-ahead."""

from contextlib import suppress
from math import prod

from mstool.core.errors import OutOfWorkError
from mstool.core.results import Move
from mstool.reasoning import budgets
from mstool.reasoning.guessing.endgame import Endgame
from mstool.reasoning.guessing.parts import Part, split
from mstool.reasoning.guessing.ranking import Ranker, Rating, Weights
from mstool.reasoning.outlook import Outlook, percent, risk_text, safest

MOST_LAYOUTS = 1500
_MOST_PARTS = 64
_WEIGHTS = Weights()


def best(outlook: Outlook, wanted: int, weights: Weights = _WEIGHTS) -> list[Move]:
    """The guesses most likely to win the game."""
    sealed, rest = split(outlook)
    parts = [part for part in (*sealed[:_MOST_PARTS], rest) if part and part.layouts > 1]
    games: list[Endgame] = []
    for part in parts:
        if game := _solved(outlook, part):
            games.append(game)
            if wanted == 1 and len(parts) > 1:
                break  # the first one decides the move, and the others only its chance of winning
    everything = rest is not None and len(sealed) <= _MOST_PARTS and len(games) == len(parts)
    if everything:
        return _perfect_moves(outlook, games, wanted)
    moves = [_sealed_move(outlook, games[0])] if games else []
    if len(moves) < wanted:
        moves += _rated_moves(outlook, wanted, weights)
    return _distinct(moves)[:wanted]


def win_chance(outlook: Outlook) -> float | None:
    """The chance of winning with perfect play, if the whole game is small enough to search."""
    sealed, rest = split(outlook)
    if rest is None or len(sealed) > _MOST_PARTS or rest.layouts > MOST_LAYOUTS:
        return None
    games = [_solved(outlook, part) for part in (*sealed, rest) if part.layouts > 1]
    solved = [game for game in games if game]
    if len(solved) < len(games):
        return None
    return prod(game.wins for game in solved) / prod(game.layouts for game in solved)


def _solved(outlook: Outlook, part: Part) -> Endgame | None:
    if part.layouts <= MOST_LAYOUTS:
        with suppress(OutOfWorkError):
            return Endgame(outlook.known, part, budgets.for_endgame())
    return None


def _perfect_moves(outlook: Outlook, games: list[Endgame], wanted: int) -> list[Move]:
    """The parts are independent, so the chance of winning is the product of theirs, in any order."""
    wins, layouts = prod(game.wins for game in games), prod(game.layouts for game in games)
    ranked = [(game.first, wins) for game in games]
    if wanted > 1:
        for game in games[:wanted]:
            with suppress(OutOfWorkError):
                ranked += [(cell, wins // game.wins * own) for cell, own in game.best_cells(wanted)]
    ranked.sort(key=lambda entry: -entry[1])
    moves = []
    for cell, own in ranked:
        verdict = "No move wins more" if own == wins else f"The best move wins {percent(wins / layouts)}"
        risk = risk_text(outlook.risk(cell))
        why = f"{risk}; opening it and then playing perfectly wins {percent(own / layouts)}. {verdict}."
        moves.append(outlook.move(cell, why, own / layouts))
    return _distinct(moves)[:wanted]


def _sealed_move(outlook: Outlook, game: Endgame) -> Move:
    why = (
        f"{risk_text(outlook.risk(game.first))}, but nothing elsewhere can help with this sealed-off part. "
        f"Starting here gives the best chance of clearing it, {percent(game.wins / game.layouts)}."
    )
    return outlook.move(game.first, why)


def _rated_moves(outlook: Outlook, wanted: int, weights: Weights) -> list[Move]:
    ranker = Ranker(outlook, weights)
    first = ranker.best()
    if first is None:
        return safest(outlook, wanted)
    ratings = [first, *ranker.runners_up(wanted)] if wanted > 1 else [first]
    return [outlook.move(rating.cell, _reason(outlook, rating)) for rating in ratings]


def _reason(outlook: Outlook, rating: Rating) -> str:
    risk = risk_text(outlook.risk(rating.cell))
    if rating.free:
        return f"{risk}, but it is a mine only in a 50/50 that no other cell can settle, so take it now."
    if rating.dead:
        return f"{risk}, and its number would teach nothing."
    chance = "always" if rating.progress > 1 - 1e-9 else f"{percent(rating.progress)} of the time"
    gain = f"its number proves another cell safe {chance}" if rating.progress else "it sharpens the odds"
    if rating.implied and not rating.progress:
        gain = "another cell is safe too"
    twins = f" It also heads off a 50/50 that is {percent(2 * rating.stake)} likely." * (rating.stake > 0.02)
    return f"{risk}; if it is safe, {gain}.{twins}"


def _distinct(moves: list[Move]) -> list[Move]:
    firsts = {move.cell: move for move in reversed(moves)}
    return [move for move in moves if firsts[move.cell] is move]
