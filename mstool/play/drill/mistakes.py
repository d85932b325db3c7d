"""Questions from the player's own games: fatal moves, needless guesses and long pauses."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from mstool.api.review import before_each_move, moves_to_review, review
from mstool.core.board import mine_set
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.game import Game
from mstool.core.position import CLUES, HIT, Position
from mstool.core.shape import CellSet, select, shape_of
from mstool.play.drill.question import Origin, Question, question_of
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

MOST_CELLS = 2500
"""The most cells in a game that gives questions. On a larger board, one safe cell is too hard to find."""

_PAUSES_A_GAME = 2
_SHORTEST_PAUSE = 1.0  # seconds
_PAUSE_IN_MOVES = 3  # a long pause lasts as long as so many of the game's average moves


def own_questions(games: Sequence[Game], most_reviewed: int | None = None) -> Iterator[Question]:
    """Questions from the player's games: first each losing move, and then needless guesses and long pauses.

    Only the first `most_reviewed` games are searched for guesses and pauses. A game whose moves cannot be
    followed gives no question.
    """
    games = [game for game in games if game.rows * game.cols <= MOST_CELLS]
    for game in games:
        with suppress(InputError):
            if game.status == "lost":
                yield from _questions_at(game, {len(moves_to_review(game).moves) - 1: "fatal"})
    for game in games[:most_reviewed]:
        with suppress(InputError, OutOfWorkError):
            yield from _questions_at(game, _guesses_and_pauses(game))


def _guesses_and_pauses(game: Game) -> dict[int, Origin]:
    """The game's needless guesses and long pauses, keyed by the index of the guess or of the move after the
    pause.
    """
    reviewed, moves = review(game), moves_to_review(game).moves
    average = (reviewed.seconds or 0) / max(len(moves), 1)
    shortest = max(_SHORTEST_PAUSE, _PAUSE_IN_MOVES * average)
    origins: dict[int, Origin] = {
        pause.move: "pause" for pause in reviewed.pauses[:_PAUSES_A_GAME] if pause.seconds >= shortest
    }
    for guess in reviewed.guesses:
        if guess.kind == "needless" and guess.move is not None:
            origins[guess.move] = "needless"
    if game.status == "lost":
        origins.pop(len(moves) - 1, None)
    return origins


def _questions_at(game: Game, origins: Mapping[int, Origin]) -> Iterator[Question]:
    shape, hit = shape_of(game.rows, game.cols), select(game.grid, HIT)
    for place, move, playback in before_each_move(game, moves_to_review(game)):
        if place in origins and select(playback.grid, CLUES):
            cells = (
                hit if origins[place] == "fatal" else shape.set_of(playback.targets(move.action, move.cell))
            )
            if question := question_of(_position_to_ask(game, playback.grid, cells), origins[place]):
                yield question


def _position_to_ask(game: Game, grid: Sequence[str], cells: CellSet) -> Position:
    """The position to ask about for a move on `cells`: the grid with every one-clue move already made.

    If those moves would settle the cells, then the one-clue rule is the thing to practise, and the position
    stays as the player saw it.
    """
    shape = shape_of(game.rows, game.cols)
    played = Knowledge.of_layout(shape, mine_set(game.board), select(grid, CLUES))
    if not Ladder(played).climb("single") and cells & played.unknown:
        return played.position()
    return Position(grid, game.mines)
