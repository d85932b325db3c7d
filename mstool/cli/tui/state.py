"""All that the full-screen game shows, beyond the session itself."""

from dataclasses import dataclass, field

from rich.text import Text

from mstool.core.results import Analysis
from mstool.core.shape import Cell
from mstool.play.coach import Advice
from mstool.play.score import Score
from mstool.play.session import Session


@dataclass
class ScreenState:
    session: Session
    cursor: Cell
    corner: Cell | None = None
    """The first cell in view. None centres the view on the cursor."""
    by_mouse: bool = False
    """Whether a click put the cursor where it is. The board must not then move from under the pointer."""
    message: Text = field(default_factory=Text)
    advice: Advice | None = None
    """The hint, or the move that a lost game had, whose cells are picked out."""
    odds: Analysis | None = None
    score: Score | None = None
    """Set once the game is over, as is `command`, which deals the board again."""
    command: str = ""
    keys: str | None = None
    """The line of keys, while it is not the usual one."""
    page: str | None = None
    """`help`, or `message` for all of a long one, while that covers the board."""
    page_top: int = 0
