"""The menu that a window opens on: its choices and their words, and the games that it begins."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from mstool.core.checks import MAX_SIDE
from mstool.core.deal import PRESETS
from mstool.core.english import seconds_words
from mstool.core.errors import InputError, MstoolError
from mstool.core.printable import sentence
from mstool.formats.reading import Note
from mstool.play.drill.mode import DrillMode
from mstool.play.drill.plan import make_request
from mstool.play.drill.sitting import DrillSitting
from mstool.play.editor.draft import Draft
from mstool.play.editor.mode import Editor
from mstool.play.game.mode import GameMode
from mstool.play.game.pending_deal import NAMED_SIZES
from mstool.play.game.sitting import GameSitting
from mstool.play.mode import Mode
from mstool.play.playback.mode import PlaybackMode
from mstool.play.puzzle.mode import PuzzleMode
from mstool.play.puzzle.sitting import PuzzleSitting
from mstool.play.screen import clock_words
from mstool.play.sittings import kept_sittings, mode_of
from mstool.play.store import history, statistics
from mstool.play.store.history import Kind, PastGame, Tally
from mstool.play.store.home import load_settings, save_settings
from mstool.play.waiting import Waiter
from mstool.view.captions import Message

NAME, SUBTITLE = "mstool", "Minesweeper, with a coach"
CUSTOM, PUZZLE, BEST_TIMES, ANALYZE = "Custom", "Puzzle", "Best times", "Analyze"
PAST_GAMES, PICK_A_GAME = "Past games", "Pick a game to watch it again."
NO_PAST_GAMES = "The games that you finish will be listed here."
RESUME, PLAY, BACK, DRILL = "Resume", "Play", "Back", "Drills"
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
    """Something that can be begun or resumed, and up to two lines about it."""

    name: str
    about: str
    remark: str
    open: Callable[[], Mode]


class Menu:
    """The state of the window's menu: its choices, the best times, and the games that can be resumed."""

    def __init__(
        self, mode: Mode | None, note: Note, *, no_guess: bool = False, timeout: float | None = None
    ) -> None:
        """Set up the window's menu.

        `mode` is the mode that the window opens on, if any.

        `note` is told once of each fault of the disk.
        """
        self.mode: Mode | None = None
        """The mode that was begun last."""
        self.played: GameMode | PuzzleMode | None = None
        """The game or the puzzle that was last begun."""
        self.editor = Editor(Draft.blank(*PRESETS["easy"][:2], None), in_window=True)
        """The editor that the Analyze button opens, and that gets a dropped position."""
        self.message: Message | None = None
        self.tallies: dict[Kind, Tally] = {}
        self.past_games: list[PastGame] = []
        """The finished games in the history, the latest first."""
        self.resumable: list[Choice] = []
        self._note, self._timeout = note, timeout
        self._noted: set[str] = set()
        self._unkept: list[GameMode | PuzzleMode] = []  # what is under way, but not in the data folder
        settings = load_settings()
        self.no_guess = no_guess or settings.get("no_guess") is True
        match settings.get("custom"):
            case [int(rows), int(cols), int(mines)]:
                self.custom = _within_limits(Size(rows, cols, mines))
            case _:
                self.custom = Size(24, 40, 180)
        if mode:
            self._switch_to(mode)

    @property
    def presets(self) -> list[Choice]:
        return [self._choice(name.title(), Size(*PRESETS[name]), {"preset": name}) for name in NAMED_SIZES]

    @property
    def custom_choice(self) -> Choice:
        return self._choice(CUSTOM, self.custom, self.custom._asdict())

    @property
    def puzzle(self) -> Choice:
        """The choice that begins a fresh puzzle."""
        return Choice(
            PUZZLE, "", "", lambda: PuzzleMode(PuzzleSitting(wait_for=Waiter(timeout=self._timeout)))
        )

    @property
    def drill(self) -> Choice:
        """The choice that begins a drill, as `mstool drill` does with no options."""
        sitting = partial(DrillSitting, is_remembered=True, note=self._note_once)
        return Choice(DRILL, "", "", lambda: DrillMode(sitting(make_request())))

    @property
    def way_back(self) -> Choice | None:
        """The choice that returns to the game or puzzle that the player left, or None if that is over."""
        return _to_resume(self.played) if self.played and self.played.sitting.is_under_way else None

    @property
    def custom_words(self) -> str:
        rows, cols, mines = self.custom
        return f"Type a number, or use the buttons. {mines / (rows * cols):.0%} of the cells are mines."

    def playback_choice(self, place: int) -> Choice:
        """The choice that plays back the game at this index of `past_games`."""
        entry, load, _ = self.past_games[place]

        def open_playback() -> Mode:
            if (game := load()) is None:
                raise InputError("this game is damaged, and cannot be played back")
            return PlaybackMode(game, self._note_once, timeout=self._timeout)

        result, kind = statistics.result_words(entry), statistics.kind_words(entry.kind)
        return Choice(result, kind, statistics.date_words(entry, "%Y-%m-%d %H:%M"), open_playback)

    def refresh(self) -> None:
        """Keep the game, and read the data folder again. Call it whenever the menu comes into view."""
        self.keep()
        self.message = None
        played = history.read_history(self._note_once)
        self.tallies, self.past_games = history.tallies(past.entry for past in played), played[::-1]
        self.resumable = list(islice(self._resumable(), _MOST_TO_RESUME))

    def keep(self) -> None:
        if self.played:
            self.played.sitting.keep()

    def toggle_no_guess(self) -> None:
        self.no_guess = not self.no_guess
        save_settings(no_guess=self.no_guess)

    def set_custom(self, field: str, number: int) -> None:
        """Set the custom size's "rows", "cols" or "mines" to this number, brought within the limits."""
        self.custom = _within_limits(self.custom._replace(**{field: number}))

    def begin(self, choice: Choice) -> Mode | None:
        """Open the choice and return its mode.

        If that fails, return None, and put the reason in `message`.
        """
        try:
            mode = choice.open()
        except MstoolError as error:
            self.message = Message(sentence(str(error)), "warning")
            return None
        if choice.name == CUSTOM:
            save_settings(custom=list(self.custom))
        self._switch_to(mode)
        return mode

    def _choice(self, name: str, size: Size, options: dict[str, object]) -> Choice:
        tally = self.tallies.get(Kind(*size, self.no_guess))
        best = tally.best_seconds if tally else None
        options = options | ({"no_guess": True} if self.no_guess else {})
        return Choice(
            name,
            statistics.size_words(*size),
            "" if best is None else f"best {seconds_words(best)}",
            lambda: GameMode(GameSitting(options, wait_for=Waiter(timeout=self._timeout))),
        )

    def _resumable(self) -> Iterator[Choice]:
        at_hand = [mode for mode in [self.played, *self._unkept] if mode and mode.sitting.is_under_way]
        yield from map(_to_resume, at_hand)
        own_file = self.played.sitting.kept_in if self.played else None
        for path, resume in kept_sittings(self._note_once, lambda: Waiter(timeout=self._timeout)):
            if path != own_file:
                with suppress(MstoolError):
                    yield _to_resume(mode_of(resume()))

    def _switch_to(self, mode: Mode) -> None:
        self.keep()
        self.mode, earlier = mode, self.played
        if isinstance(mode, GameMode | PuzzleMode):
            if earlier and earlier.sitting.is_under_way and not earlier.sitting.kept_in:
                self._unkept.insert(0, earlier)
            self._unkept = [other for other in self._unkept if other is not mode]
            self.played = mode
            mode.sitting.remember(self._note_once)

    def _note_once(self, remark: str) -> None:
        if remark not in self._noted:
            self._noted.add(remark)
            self.message = Message(sentence(remark), "warning")
            self._note(remark)


def _to_resume(mode: GameMode | PuzzleMode) -> Choice:
    if isinstance(mode, GameMode):
        game = mode.session.game
        name = statistics.kind_words(Kind(game.rows, game.cols, game.mines, bool(game.board.no_guess)))
    else:
        name = "{} x {} puzzle".format(*mode.size)
    return Choice(RESUME, f"{name}, {clock_words(mode.stats.seconds)}", "", lambda: mode)


def _within_limits(size: Size) -> Size:
    rows, cols = (min(max(side, 1), MAX_SIDE) for side in size[:2])
    return Size(rows, cols, min(max(size.mines, 0), MAX_SIDE**2))
