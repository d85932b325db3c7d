"""What a mode shows. The mode describes a `Screen`, and the terminal or the window draws it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from mstool.core.english import counted, percent
from mstool.core.position import CLUES
from mstool.core.printable import printable
from mstool.core.results import Analysis
from mstool.core.shape import Cell, label
from mstool.play.bindings import Binding, Offer, offer_of
from mstool.play.settings import Settings
from mstool.play.store.home import settings_file
from mstool.view.captions import Message, Tone
from mstool.view.marks import Marks
from mstool.vision.reading import PixelBox

Page = Literal["help", "pause", "settings", "message"]
Status = Literal["playing", "won", "lost"]

PAUSED, SETTINGS = "Paused", "Settings"


class Prompt(NamedTuple):
    """A question, or the progress of slow work, and the keys that answer it."""

    message: Message
    offers: Sequence[Offer]
    answer: str | None = None
    """What is typed so far, if the question wants a line of text."""
    is_suggestion: bool = False
    """Whether `answer` is still mstool's suggestion, which typing replaces."""


@dataclass(kw_only=True)
class ViewState:
    """What every mode keeps between key presses: the cursor, the scrolling, the message and any open page."""

    cursor: Cell
    corner: Cell | None = None
    """The top left cell in view, which the front end sets as it draws. It is None on a new board."""
    by_mouse: bool = False
    """Whether the mouse put the cursor where it is. The board must not then move from under the pointer."""
    message: Message | None = None
    prompt: Prompt | None = None
    """While there is a prompt, it is shown in place of the message and the command."""
    page: Page | None = None
    """The open page, if any. Every page but `message` covers the board and stops the clock."""
    page_top: int = 0
    """The first line of the page in view. The front end keeps it within the page."""
    settings: Settings = field(default_factory=Settings)

    @property
    def is_covered(self) -> bool:
        """Whether a page hides the board."""
        return self.page not in (None, "message")


class Title(NamedTuple):
    """The parts of a screen's title, such as "16 x 30", "99 mines" and "no-guess"."""

    subject: str
    total: str
    remark: str = ""

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self))


class Scoreboard(NamedTuple):
    """The counter, the clock and the face of the classic game."""

    flags: int
    mines: int | None
    """The mine total, or None for a puzzle that withholds it. The counter then counts the flags."""
    seconds: float
    status: Status

    @property
    def counter(self) -> int:
        return self.flags if self.mines is None else self.mines - self.flags

    @property
    def counter_words(self) -> str:
        return counted(self.flags, "flag") if self.mines is None else f"{counted(self.counter, 'mine')} left"

    @property
    def clock_words(self) -> str:
        return clock_words(self.seconds)


class Help(NamedTuple):
    """What the help page says besides the keys."""

    aim: str
    legend: Sequence[Mapping[str, str]]
    """The rows of the legend. Each maps the name of a mark to the words that explain it."""


class Timeline(NamedTuple):
    """How far a playback has got, and where its moments are, each as a share of its length from 0 to 1."""

    share: float
    moments: Sequence[tuple[float, Tone]]
    """The place and the tone of each moment. Where two fall together, the later in the list shows."""
    seek: Callable[[float], None]
    """The function that moves the playback to a clicked place."""


class SourcePicture(NamedTuple):
    """The picture that the board was read from. Only the window can show it."""

    data: bytes
    box: PixelBox | None
    """Where the board's cells are in the picture.

    If it is None, the picture is shown in place of the board.
    """
    read_box: Callable[[PixelBox], None]
    """The function that reads a part of the picture, when the player has dragged a box round it."""


class Screen(NamedTuple):
    state: ViewState
    title: Title
    marks: Marks
    bindings: Sequence[Binding]
    help: Help
    scoreboard: Scoreboard | None = None
    outcome: Message | None = None
    """How the game or question ended, such as "You won". The `score` is shown after it."""
    score: Sequence[str] = ()
    odds: Analysis | None = None
    """The odds, if they are on.

    The title then gives the cursor's risk, and a legend replaces an empty message.
    """
    command: str = ""
    """The command line that deals this board again."""
    cut: Sequence[str] = ()
    is_live: bool = False
    """Whether a click plays a cell, so that cells sink under the pointer."""
    is_about_cursor: bool = False
    """Whether the message speaks of the cursor's cell. A player with a mouse then sees the cursor too."""
    timeline: Timeline | None = None
    needs_words: bool = True
    """Whether the mode is of no use without its message, so that the settings cannot hide the panel."""
    picture: SourcePicture | None = None

    @property
    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""
        return len(self.marks.grid), len(self.marks.grid[0])

    @property
    def offers(self) -> list[Offer]:
        """The keys to offer, the most useful first."""
        return self.offers_when(is_over=bool(self.outcome))

    def offers_when(self, *, is_over: bool) -> list[Offer]:
        rank_of = attrgetter("rank_at_end" if is_over else "rank")
        return [offer_of(each) for each in sorted(filter(rank_of, self.bindings), key=rank_of)]

    @property
    def has_panel(self) -> bool:
        """Whether the panel for the message is shown, by the player's setting or because the
        mode needs it.
        """
        return self.state.settings["panel"] or self.needs_words

    @property
    def shows_message(self) -> bool:
        """Whether the message is shown: always with a panel, and otherwise only for a prompt
        or on request.
        """
        return self.has_panel or bool(self.state.prompt) or self.state.page == "message"

    @property
    def message_part(self) -> int:
        """The index, from 0, of the part of a long message that is in view."""
        return self.state.page_top + self.has_panel if self.state.page == "message" else 0

    @property
    def is_in_flag_mode(self) -> bool:
        return self.state.settings["flag_mode"] and bool(self.key_of("swap"))

    @property
    def key_help(self) -> dict[str, str]:
        """The lines of the help page: the names of some keys, and what they do."""
        return {
            each.key_names: each.help for each in self.bindings if each.help and (each.keys or each.spelling)
        }

    def offer_named(self, name: str) -> Offer:
        """The offer for the binding with this name, which must exist, as `more`, `help` and
        `quit` always do.
        """
        return next(offer_of(binding) for binding in self.bindings if binding.name == name)

    def key_of(self, name: str) -> str:
        """The first key of the binding with this name. It is empty if the mode has no such binding."""
        return next((key for each in self.bindings if each.name == name for key in each.keys), "")

    def cell_words(self, cell: Cell) -> str:
        """A cell's label, such as "[3, 4]", followed by its risk if the odds are shown."""
        if self.odds and self.marks.grid[cell[0]][cell[1]] not in CLUES:
            return f"{label(cell)} {risk_words(self.odds, cell)}"
        return label(cell)


def clock_words(seconds: float) -> str:
    return "{:02}:{:02}".format(*divmod(int(seconds), 60))


def risk_words(odds: Analysis, cell: Cell) -> str:
    """The risk of a cell that is not open, such as "safe" or "25% risk"."""
    if odds.probabilities:
        risk = odds.probabilities[cell[0]][cell[1]]
    else:
        risk = 0 if cell in odds.safe_cells else 1 if cell in odds.mine_cells else None
    return "risk unknown" if risk is None else {0.0: "safe", 1.0: "a mine"}.get(risk, f"{percent(risk)} risk")


AGAIN = "Again: "
"""The words before the command that deals a finished game again."""


def odds_legend(odds: Analysis, safe: str, mine: str, in_percent: bool) -> str:
    """The sentence that explains the odds on a terminal. `safe` and `mine` are the glyphs of proved cells."""
    if not odds.probabilities:
        rest = "the rest is too tangled to count"
    elif in_percent:
        rest = "numbers are % risk; the cursor's is above"
    else:
        rest = "fuller is riskier; the cursor's risk is above"
    return f"Odds: {safe} is safe, {mine} a mine, {rest}."


def pictured_odds_legend(odds: Analysis) -> str:
    """The sentence that explains the odds in the window."""
    rest = "small numbers are % risk" if odds.probabilities else "the rest is too tangled to count"
    return f"Odds: ticks and mines are proved, and {rest}."


def own_keys_words() -> str:
    """The sentence on the settings page that says where and how players can set their own keys."""
    return f'Your own keys go in {printable(str(settings_file()))}, as in "keys": {{"flag": "d"}}.'


SETTINGS_FOOTER = "A number turns a setting on or off; any other key goes back"


def page_footer(*, scrolls: bool) -> str:
    return f"{'Up and Down scroll; any other key' if scrolls else 'Any key'} goes back"
