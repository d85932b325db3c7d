"""What a screen says of a finished game. Most of it is slow to work out, so it follows the last move."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from mstool.core.errors import MstoolError
from mstool.play.game import messages
from mstool.play.game.coach import LossVerdict
from mstool.play.game.score import Score
from mstool.play.game.sitting import GameSitting
from mstool.play.screen import Status
from mstool.view.captions import Message

_MOST_CELLS_FOR_LUCK = 1000  # on a larger board a review is slow, so it waits to be asked for


class Ending(NamedTuple):
    message: Message
    command: str
    """The command line that deals the board again."""
    verdict: LossVerdict | None = None


def first_words(score: Score, status: Status) -> Message:
    """The message to show as soon as a game ends, until its full ending has been worked out."""
    if status == "won":
        return Message("Cleared!", "good", messages.help_words(score))
    return Message("Looking back...", "faint")


def ending_work(sitting: GameSitting, score: Score, *, defines_bbbv: bool) -> Callable[[], Ending]:
    """A function that works out a finished game's `Ending`, for another thread to call.

    If the session changes in the meantime, the result must be dropped.
    """
    session, definition = sitting.session, [messages.BBBV] if defines_bbbv else []
    bounded = session.wait_for.bounded

    def of_win() -> Ending:
        from mstool.play.game.moments import luck_words

        game, lines = session.finished(), [sitting.keeper.best_time_words or messages.help_words(score)]
        if game.rows * game.cols <= _MOST_CELLS_FOR_LUCK:
            with suppress(MstoolError):  # the win is the news, whatever becomes of this
                lines.append(bounded(partial(luck_words, game)))
        detail = "\n".join(filter(None, [*lines, *definition]))
        return Ending(Message("Cleared!", "good", detail), sitting.short_command())

    def of_loss(look_back: Callable[[], LossVerdict]) -> Ending:
        verdict = bounded(look_back)
        headline, particulars = messages.verdict_words(verdict, lettered=True)
        message = Message(headline, "warning", "\n".join([particulars, *definition]))
        return Ending(message, sitting.short_command(), verdict)

    return of_win if session.status == "won" else partial(of_loss, session.verdict_work())
