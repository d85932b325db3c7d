"""The full-screen game: what each key and click does."""

import gc
import os
import sys
from collections.abc import Callable
from itertools import count

from rich.text import Text

from mstool.cli.game_files import GameFiles, path_of
from mstool.cli.render.palette import FAINT, GOOD, WARNING
from mstool.cli.render.parts import sentence
from mstool.cli.tui.display import Display
from mstool.cli.tui.events import Click, Event
from mstool.cli.tui.keys import STEPS
from mstool.cli.tui.state import ScreenState
from mstool.cli.tui.terminal import Terminal
from mstool.core.errors import MstoolError
from mstool.core.position import CLUES
from mstool.core.printable import one_line, printable
from mstool.core.shape import Cell
from mstool.play import messages

_WHEEL = 3  # cells a notch


def play_on_screen(game_files: GameFiles) -> None:
    gc.freeze()  # the modules are here to stay, and a collection that swept them would stall a move
    with Terminal() as window:
        _Table(game_files, window).play()
    # On the screen the mouse was the game's, so this is where the command can be copied.
    session = game_files.session
    lines = [messages.result_words(session)] if session.over else []
    for line in [*lines, f"Deal it again: {game_files.command()}"] if session.dealt else []:
        sys.stdout.buffer.write(f"{printable(line)}\n".encode(sys.stdout.encoding, "backslashreplace"))


class _Table:
    def __init__(self, game_files: GameFiles, window: Terminal) -> None:
        self._sitting, self._session = game_files, game_files.session
        self._scene = ScreenState(self._session, self._session.start)
        self._display = Display(window, self._scene)
        self._session.wait, game_files.note = self._display.wait, lambda remark: None
        self._file = game_files.resumed_from  # holds this game, so saving over it needs no question
        self._wants_odds = False
        self._actions: dict[Event, Callable[[], None]] = {
            " ": self._open,
            "enter": self._open,
            "f": self._flag,
            "c": self._chord,
            "t": self._hint,
            "o": self._toggle_odds,
            "a": self._auto,
            "u": self._undo,
            "r": self._retry,
            "n": self._new,
            "s": self._save,
            "m": lambda: self._turn_to("message"),
            "?": lambda: self._turn_to("help"),
            "f1": lambda: self._turn_to("help"),
        }

    def play(self) -> None:
        self._attempt(self._greet)
        while (event := self._display.next_event()) != "q" or self._scene.page:
            name = event.button if isinstance(event, Click) else event
            is_button = isinstance(event, Click) and not event.button.startswith("wheel")
            step = STEPS.get(name) if isinstance(name, str) and not is_button else None
            if self._scene.page:
                self._scene.page_top += step[0] if step else 0
                self._scene.page = self._scene.page if step else None
            elif step:
                self._step(*step, by_wheel=isinstance(event, Click))
            elif isinstance(event, Click):
                self._click(event)
            elif action := self._actions.get(event):
                self._attempt(action)

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except MstoolError as error:
            self._scene.message = Text(sentence(str(error)), WARNING)

    def _step(self, rows: int, cols: int, by_wheel: bool) -> None:
        scene, game = self._scene, self._session.game
        if by_wheel and scene.corner:
            rows, cols = rows * _WHEEL, cols * _WHEEL
            scene.corner = scene.corner[0] + rows, scene.corner[1] + cols
        row, col = scene.cursor
        scene.cursor = min(max(row + rows, 0), game.rows - 1), min(max(col + cols, 0), game.cols - 1)
        scene.by_mouse = by_wheel

    def _click(self, click: Click) -> None:
        if cell := self._display.frame.cell_at(click.line, click.column):
            self._scene.cursor, self._scene.by_mouse = cell, True
            self._attempt({"left": self._open, "right": self._flag, "middle": self._chord}[click.button])

    def _open(self) -> None:
        row, col = self._scene.cursor
        self._move(self._session.chord if self._session.game.grid[row][col] in CLUES else self._session.open)

    def _chord(self) -> None:
        self._move(self._session.chord)

    def _move(self, move: Callable[[Cell], None]) -> None:
        if not self._session.over:  # one click too many must not wipe out the verdict
            move(self._scene.cursor)
            self._changed()

    def _flag(self) -> None:
        # Reasoning ignores flags, so the hint and the odds still hold.
        if not self._session.over:
            self._session.flag(self._scene.cursor)
            advice = self._scene.advice
            if advice and advice.move.cell == self._scene.cursor:
                self._hint()
            elif not advice:
                self._scene.message = Text()

    def _hint(self) -> None:
        scene = self._scene
        if self._session.over:
            self._changed()
            return
        scene.advice = advice = self._session.hint()
        scene.cursor, scene.by_mouse = advice.move.cell, False
        headline, reason = messages.hint_words(advice)
        scene.message = Text.assemble((headline, WARNING if advice.move.risk else GOOD), " ", reason)

    def _toggle_odds(self) -> None:
        self._wants_odds = not self._wants_odds
        if not self._scene.advice and not self._session.over:
            waiting = self._wants_odds and not self._session.dealt
            self._scene.message = Text("The odds will show once the mines are laid." * waiting, FAINT)
        self._weigh()

    def _weigh(self) -> None:
        self._scene.odds = None
        if self._wants_odds and self._session.dealt and self._session.status != "won":
            self._wants_odds = False  # and so it stays, if they cannot be had
            self._scene.odds = self._session.odds()
            self._wants_odds = True

    def _auto(self) -> None:
        if not self._session.over:
            self._session.auto()
            self._changed("No more is proved. Press t for the best guess.")

    def _undo(self) -> None:
        self._session.undo()
        self._changed(messages.undo_words(self._session))

    def _retry(self) -> None:
        if self._may_leave("Begin this board again?"):
            self._session.retry()
            self._greet()

    def _new(self) -> None:
        if self._may_leave("Give this game up for a new one?"):
            self._session.new()
            self._file = None
            self._greet()

    def _may_leave(self, question: str) -> bool:
        session = self._session
        return (
            session.over or not (session.dealt and session.record.seconds) or self._display.confirm(question)
        )

    def _save(self) -> None:
        self._session.saved()  # refused, if at all, before a name is asked for
        name = self._display.ask("Save as:", self._file or _free_name())
        if not name:
            return
        is_taken = name != self._file and os.path.isfile(path_of(name))  # noqa: PTH113 (it never raises)
        if not is_taken or self._display.confirm(f"{one_line(name)} already exists. Replace it?"):
            self._sitting.save(name)
            self._file = name
            self._scene.message = Text(f"Saved to {one_line(name)}.")

    def _turn_to(self, page: str) -> None:
        if page == "help" or self._scene.message:
            self._scene.page, self._scene.page_top = page, 0

    def _greet(self) -> None:
        scene = self._scene
        scene.cursor, scene.corner, scene.by_mouse = self._session.start, None, False
        self._changed("" if self._session.dealt else "Open any cell: the first is never a mine.")

    def _changed(self, remark: str = "") -> None:
        """Bring the scene up to date with a new position."""
        scene, session = self._scene, self._session
        scene.message, scene.advice, scene.odds = Text(remark), None, None
        scene.score, scene.command = (
            (session.score(), self._sitting.command()) if session.over else (None, "")
        )
        if scene.score is None:
            self._weigh()
            return
        self._wants_odds = False  # they would hide the mines
        if session.status == "won":
            scene.message = Text.assemble(("Cleared!", GOOD), f" {messages.help_words(scene.score)}".rstrip())
        else:
            verdict = session.verdict()
            headline, particulars = messages.verdict_words(verdict)
            scene.cursor, scene.advice = verdict.hit, verdict.advice
            scene.message = Text.assemble((headline, WARNING), " ", particulars)


def _free_name() -> str:
    names = (f"game-{number}.json" if number > 1 else "game.json" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
