"""The games of one run of `mstool play`: where their boards come from, and where they are saved."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.options import flag
from mstool.core.position import Position
from mstool.formats.detect import is_inline
from mstool.formats.in_memory import dumps
from mstool.formats.reading import Note
from mstool.play.deal_again import deal_again, shell_word
from mstool.play.files import FileEntry, PlayedFile, save_play
from mstool.play.game import messages
from mstool.play.game.pending_deal import PendingDeal, make_pending_deal, pending_deal_of
from mstool.play.game.session import Session, Stored
from mstool.play.lines import Command
from mstool.play.store.keeper import Keeper
from mstool.play.store.unfinished import Unfinished
from mstool.play.waiting import Waiter

_CELLS_IN_AN_ID = range(10, 2501)  # Mines refuses fewer, and more would fill the screen
_LONGEST_ID = 60  # characters, for a command that fits one line


class GameSitting:
    """The games of one run of `play`: the `session`, any `file` that they come from, and their `keeper`."""

    def __init__(
        self,
        options: Mapping[str, Any],
        index: int = 0,
        file: PlayedFile | None = None,
        *,
        wait_for: Waiter | None = None,
        note: Note = lambda _: None,
        resumed: tuple[Path, Unfinished] | None = None,
    ) -> None:
        """Start on the file's boards or, without a file, deal boards by `options`, beginning at `index`.

        `options` are keywords of `make_spec`. A `resumed` game, from `unfinished_games`, overrides both.
        `note` gets the remarks made on saving. Bad options or a bad file raise `InputError`.
        """
        self.file, self.note, wait_for = file, note, wait_for or Waiter()
        self._name, self._has_own_start = file.name if file else "", "start" in options
        if resumed:
            self.session = Session(iter([Stored(0, resumed[1].game)]), wait_for)
            self.session.note_resumed(resumed[1].deal)
        else:
            # Unlike a generator, `map` goes on after one bad document has raised.
            boards = map(_playable, file.entries) if file else make_pending_deal(index, **options)
            self.session = Session(boards, wait_for)
        self.keeper = Keeper(self.session, resumed)

    @property
    def resumed_from(self) -> str | None:
        """The name of the file that holds just this game, so that it may be saved over, or None."""
        origin, is_alone = self.session.origin, self.file and self.file.has_one_document
        is_game = isinstance(origin, Stored) and isinstance(origin.document, Game)
        return self._name if is_alone and is_game and Path(self._name).is_file() else None

    @property
    def is_under_way(self) -> bool:
        return self.session.dealt and not self.session.over

    @property
    def kept_in(self) -> Path | None:
        """The file of the data folder from which the game can be resumed."""
        return self.keeper.file

    def remember(self, note: Note) -> None:
        """Keep games in the data folder from now on. `note` is told of the first failure to do so."""
        self.keeper.switch_on(note)

    def keep(self) -> None:
        self.keeper.keep()

    def document(self) -> Game | None:
        """The game as a file should hold it, or None before its mines are laid."""
        return self.session.saved() if self.session.dealt else None

    def save(self, name: str) -> None:
        save_play(self.session.saved(), "game", name, self.file, self.note)

    def execute(self, command: Command) -> None:
        """Carry out a command of line play that changes the game or saves it."""
        session = self.session
        if command.name == "save":
            self.save(command.file)
        elif command.cell:
            {"open": session.open, "flag": session.flag, "chord": session.chord}[command.name](command.cell)
        else:
            {"auto": session.auto, "undo": session.undo, "retry": session.retry, "new": session.new}[
                command.name
            ]()

    def parting_words(self) -> list[str]:
        """The lines to print when the screen closes: the result, and the command that deals
        the board again.
        """
        session, lines = self.session, []
        if session.over:
            lines.append(f"{messages.result_words(session)} {self.keeper.best_time_words}".strip())
        if self.keeper.is_kept:
            lines.append(messages.KEPT)
        if session.dealt and (command := self.short_command()):
            lines.append(messages.deal_again_words(command))
        return lines

    def short_command(self) -> str:
        """The same as `command`, but empty if the command would hold a long game ID."""
        command = self.command()
        is_long = any(len(word) > _LONGEST_ID and is_inline(word.strip("'\"")) for word in command.split())
        return "" if is_long else command

    def command(self) -> str:
        """The command line that deals this board again, once it is dealt. It is empty if there is none."""
        origin, board = self.session.origin, self.session.game.board
        if isinstance(origin, PendingDeal):
            return self._dealing(origin)
        # The file of a game would resume it, and a pipe is gone by now. A seed or a game ID needs neither.
        if isinstance(origin.document, Game) or not (is_inline(self._name) or Path(self._name).is_file()):
            if deal := pending_deal_of(board):
                return self._dealing(deal)
            if board.rows * board.cols in _CELLS_IN_AN_ID:
                return f"mstool play {dumps(board, format='tatham').strip()}"
            if not self._name:
                return ""
        name = f"./{self._name}" if self._name.startswith("-") else self._name
        words = ["mstool play", shell_word(name)]
        words += [flag("start"), "{},{}".format(*self.session.start)] if self._has_own_start else []
        words += [flag("index"), str(origin.place)] if origin.place else []
        words += ["# then retry"] if isinstance(origin.document, Game) else []
        return " ".join(words)

    def _dealing(self, deal: PendingDeal) -> str:
        return deal_again("play", {**deal.options, "start": self.session.start}, deal.index)


def _playable(entry: FileEntry) -> Stored:
    document = entry.document()
    if isinstance(document, Position):
        raise InputError(
            f"{entry.where}this is a position without a layout, so there are no mines to play against; "
            f"'mstool analyze' says what to open in it, and {flag('puzzle')} plays it as a puzzle"
        )
    return Stored(entry.place, document)
