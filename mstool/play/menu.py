"""The menu that a window opens on: its choices and their words, and the games that it begins."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from mstool.core.checks import MAX_SIDE
from mstool.core.deal import PRESETS
from mstool.core.english import seconds_words
from mstool.core.errors import InputError
from mstool.core.printable import sentence
from mstool.formats.reading import Note
from mstool.play.editor.draft import Draft
from mstool.play.editor.editor import Editor
from mstool.play.game import messages
from mstool.play.game.pending_deal import NAMED_SIZES
from mstool.play.game.sitting import GameFiles
from mstool.play.store import history, statistics
from mstool.play.store.history import Kind, Tally
from mstool.play.store.home import load_settings, save_settings
from mstool.play.store.unfinished import unfinished_games
from mstool.view.captions import Message

NAME, SUBTITLE = "mstool", "Minesweeper, with a coach"
CUSTOM, BEST_TIMES, ANALYZE = "Custom", "Best times", "Analyze"
RESUME, PLAY, BACK = "Resume", "Play", "Back"
NO_GUESS, SOUND = "No guessing", "Sound"
FIELDS = ("Rows", "Columns", "Mines")
"""The labels of a `Size`."""
INVITATION = "Drop or paste a screenshot or a position here, to see its analysis."

_MOST_TO_RESUME = 2


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int


class Choice(NamedTuple):
    """A game that can be begun or resumed, and up to two lines about it."""

    name: str
    about: str
    remark: str
    open: Callable[[], GameFiles]


class Menu:
    """`files` is the game that was last begun, if any. Every game here is kept, as on a terminal."""

    def __init__(
        self, files: GameFiles | None, note: Note, *, no_guess: bool = False, timeout: float | None = None
    ) -> None:
        """`note` hears once of each fault of the data folder."""
        self.files: GameFiles | None = None
        self.editor = Editor(Draft.blank(*PRESETS["easy"][:2], None))
        """What `ANALYZE` opens, and where a dropped position goes."""
        self.message: Message | None = None
        self.tallies: dict[Kind, Tally] = {}
        self.resumable: list[Choice] = []
        self._note, self._timeout = note, timeout
        self._noted: set[str] = set()
        self._unkept: list[GameFiles] = []  # games under way that the data folder does not hold
        settings = load_settings()
        self.no_guess = no_guess or settings.get("no_guess") is True
        match settings.get("custom"):
            case [int(rows), int(cols), int(mines)]:
                self.custom = _within_limits(Size(rows, cols, mines))
            case _:
                self.custom = Size(24, 40, 180)
        if files:
            self._switch_to(files)

    @property
    def presets(self) -> list[Choice]:
        return [self._choice(name.title(), Size(*PRESETS[name]), {"preset": name}) for name in NAMED_SIZES]

    @property
    def custom_choice(self) -> Choice:
        return self._choice(CUSTOM, self.custom, self.custom._asdict())

    @property
    def custom_words(self) -> str:
        rows, cols, mines = self.custom
        return f"Type a number, or use the buttons. {mines / (rows * cols):.0%} of the cells are mines."

    def refresh(self) -> None:
        """Keep the game, and read the data folder again. Call it whenever the menu comes into view."""
        self.keep()
        self.message = None
        self.tallies = history.tallies(history.read_entries(self._note_once))
        self.resumable = list(islice(self._resumable(), _MOST_TO_RESUME))

    def keep(self) -> None:
        if self.files:
            self.files.keeper.keep()

    def toggle_no_guess(self) -> None:
        self.no_guess = not self.no_guess
        save_settings(no_guess=self.no_guess)

    def set_custom(self, field: str, number: int) -> None:
        """`field` is one of `Size`'s. The number is brought within the limits."""
        self.custom = _within_limits(self.custom._replace(**{field: number}))

    def begin(self, choice: Choice) -> GameFiles | None:
        """The chosen game, which becomes `files`; or None, and then `message` says why."""
        try:
            files = choice.open()
        except InputError as error:
            self.message = Message(sentence(str(error)), "warning")
            return None
        if choice.name == CUSTOM:
            save_settings(custom=list(self.custom))
        self._switch_to(files)
        return files

    def _choice(self, name: str, size: Size, options: dict[str, object]) -> Choice:
        tally = self.tallies.get(Kind(*size, self.no_guess))
        best = tally.best_seconds if tally else None
        options = options | ({"no_guess": True} if self.no_guess else {})
        return Choice(
            name,
            statistics.size_words(*size),
            "" if best is None else f"best {seconds_words(best)}",
            partial(GameFiles, options, timeout=self._timeout),
        )

    def _resumable(self) -> Iterator[Choice]:
        at_hand = [files for files in [self.files, *self._unkept] if files and _is_under_way(files)]
        yield from map(_to_resume, at_hand)
        for path, game in unfinished_games(self._note_once):
            if not self.files or path != self.files.keeper.file:
                with suppress(InputError):
                    yield _to_resume(GameFiles({}, resumed=(path, game), timeout=self._timeout))

    def _switch_to(self, files: GameFiles) -> None:
        self.keep()
        if self.files and _is_under_way(self.files) and not self.files.keeper.is_kept:
            self._unkept.insert(0, self.files)
        self._unkept = [other for other in self._unkept if other is not files]
        self.files = files
        files.keeper.switch_on(self._note_once)

    def _note_once(self, remark: str) -> None:
        if remark not in self._noted:
            self._noted.add(remark)
            self.message = Message(sentence(remark), "warning")
            self._note(remark)


def _is_under_way(files: GameFiles) -> bool:
    return files.session.dealt and not files.session.over


def _to_resume(files: GameFiles) -> Choice:
    session = files.session
    kind = Kind(session.game.rows, session.game.cols, session.mines, bool(session.game.board.no_guess))
    return Choice(
        RESUME, f"{statistics.kind_words(kind)}, {messages.clock_words(session)}", "", lambda: files
    )


def _within_limits(size: Size) -> Size:
    rows, cols = (min(max(side, 1), MAX_SIDE) for side in size[:2])
    return Size(rows, cols, min(max(size.mines, 0), MAX_SIDE**2))
