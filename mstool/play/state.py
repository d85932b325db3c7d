"""All that a front end shows of a game: `Controller` keeps it up to date, and the front end draws it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from mstool.core.results import Analysis
from mstool.core.shape import Cell
from mstool.play.game.coach import Advice
from mstool.play.game.score import Score
from mstool.play.game.session import Session
from mstool.view.captions import Message
from mstool.view.marks import Marks, game_marks
from mstool.view.proof import clues_of, proof_of

if TYPE_CHECKING:
    from mstool.view.story import Moment

Page = Literal["help", "pause", "message"]


class Prompt(NamedTuple):
    """A question, or the progress of slow work. `keys` are those that answer it, each with its meaning."""

    message: Message
    keys: dict[str, str]
    answer: str | None = None
    """What is typed so far, if the question wants a line of text."""
    is_suggestion: bool = False
    """Whether `answer` is still ours, so that typing replaces it."""


@dataclass(kw_only=True)
class ViewState:
    """What the game and the editor have in common."""

    cursor: Cell
    corner: Cell | None = None
    """The first cell in view, which the front end notes as it draws. None asks it to centre the cursor."""
    by_mouse: bool = False
    """Whether a click put the cursor where it is. The board must not then move from under the pointer."""
    message: Message | None = None
    prompt: Prompt | None = None
    """While there is one, it is shown in place of the message and the command."""
    page: Page | None = None
    """The help or a pause, which cover the board and stop a game's clock; or more of a long message."""
    page_top: int = 0
    """The first line of the page in view. The front end keeps it within the page."""

    @property
    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""
        raise NotImplementedError


@dataclass
class ScreenState(ViewState):
    session: Session
    advice: Advice | None = None
    """The hint, or the move that a lost game had, whose cells are picked out."""
    is_nudge: bool = False
    """Whether only the hint's clues are shown so far, and not its answer."""
    odds: Analysis | None = None
    score: Score | None = None
    """Set once the game is over, as is `command`, which deals the board again."""
    command: str = ""
    moment: "Moment | None" = None
    """The moment of the review that is on the board, in place of the game's end."""

    @property
    def size(self) -> tuple[int, int]:
        return self.session.game.rows, self.session.game.cols

    @property
    def marks(self) -> Marks:
        """The board as every front end is to draw it."""
        if self.moment:
            return self.moment.marks
        move, steps = (self.advice.move, self.advice.steps) if self.advice else (None, ())
        if self.is_nudge and steps:
            return game_marks(self.session.game, self.odds, proof=clues_of(steps))
        show_layout = bool(self.score and not self.odds)
        return game_marks(self.session.game, self.odds, move, proof_of(steps), show_layout=show_layout)
