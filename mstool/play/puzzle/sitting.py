"""The puzzles of one run of `mstool play`: where they come from, and where their marks are kept."""

from pathlib import Path

from mstool.api.puzzle import puzzle as make_puzzle
from mstool.core.errors import InputError
from mstool.core.position import Position
from mstool.core.puzzle_keys import is_puzzle
from mstool.formats.files import cause_of
from mstool.formats.reading import Note
from mstool.play.files import FileEntry, PlayedFile, save_play
from mstool.play.lines import Command
from mstool.play.puzzle import messages
from mstool.play.puzzle.attempt import Attempt
from mstool.play.store import puzzle_marks
from mstool.play.store.home import data_folder, is_history_on
from mstool.play.waiting import Waiter


class PuzzleSitting:
    """The puzzles of one run of `play`, with the `attempt` at the present puzzle.

    See `remember` for keeping marks.
    """

    def __init__(
        self,
        source: PlayedFile | Position | None = None,
        *,
        wait_for: Waiter | None = None,
        note: Note = lambda _: None,
    ) -> None:
        """Begin with the file's first puzzle, with the given puzzle or, for None, with a fresh puzzle.

        `note` gets the remarks made on saving. A puzzle that cannot be played raises `InputError`.
        """
        self.file = source if isinstance(source, PlayedFile) else None
        self.wait_for, self.note = wait_for or Waiter(), note
        self.place: int | None = None
        """The puzzle's place in the file, from 0, or None if it is from no file."""
        self._store_note: Note | None = None
        self.kept_in: Path | None = None
        """The file of the data folder that has the marks."""
        if isinstance(source, PlayedFile):
            self._begin_entry(next(source.entries))
        else:
            self._begin(source or self.wait_for("Making a puzzle", lambda _: make_puzzle()), None)

    @property
    def is_under_way(self) -> bool:
        return self.attempt.status == "playing"

    def remember(self, note: Note) -> None:
        """Load any marks from the data folder, and keep them there from now on.

        `note` is told of failures.
        """
        if self._store_note is None and is_history_on():
            self._store_note = note
            self._take_kept_marks()

    def skip_solved(self) -> None:
        """Go on to the file's first puzzle that has not been solved here, or else to its last."""
        if self._store_note is None or self.file is None or self.attempt.status != "won":
            return
        last = None
        for last in self.file.entries:
            if not isinstance(last.found, Position) or not puzzle_marks.is_solved(last.found):
                break
        if last:
            self._begin_entry(last)

    def new(self) -> None:
        """Go on to the file's next puzzle. After its last, make a fresh puzzle of the same size."""
        self.keep()
        if entry := next(self.file.entries, None) if self.file else None:
            self._begin_entry(entry)
        else:
            rows, cols = self.attempt.puzzle.rows, self.attempt.puzzle.cols
            self._begin(self.wait_for("Making a puzzle", lambda _: make_puzzle(rows=rows, cols=cols)), None)

    def keep(self) -> None:
        """Write the marks to the data folder, once there have been any.

        A failure is noted, and never raised.
        """
        attempt = self.attempt
        if self._store_note and (any(attempt.marks) or self.kept_in):
            try:
                self.kept_in = puzzle_marks.keep(attempt.document(), is_solved=attempt.status == "won")
            except (OSError, InputError) as error:
                self._store_note(f"marks are not being kept in {data_folder()}: {cause_of(error)}")
                self._store_note, self.kept_in = None, None

    def document(self) -> Position:
        return self.attempt.document()

    def save(self, name: str) -> None:
        save_play(self.document(), "puzzle", name, self.file, self.note)

    def execute(self, command: Command) -> None:
        """Carry out a command of line play that changes the marks or saves them."""
        attempt = self.attempt
        if command.name == "save":
            self.save(command.file)
        elif command.cell:
            {"open": attempt.mark_safe, "flag": attempt.flag}[command.name](command.cell)
        else:
            {"undo": attempt.undo, "retry": attempt.clear, "new": self.new}[command.name]()

    def parting_words(self) -> list[str]:
        if self.attempt.status == "won":
            return [messages.result_words(self.attempt)]
        return [messages.KEPT] if self.kept_in else []

    def _begin_entry(self, entry: FileEntry) -> None:
        document = entry.document()
        if not isinstance(document, Position) or not is_puzzle(document):
            raise InputError(f"{entry.where}this is not a puzzle, as the ones before it were")
        try:
            self._begin(document, entry.place)
        except InputError as error:
            raise InputError(f"{entry.where}{error}") from None

    def _begin(self, puzzle: Position, place: int | None) -> None:
        self.attempt, self.place, self.kept_in = Attempt(puzzle, self.wait_for), place, None
        self._take_kept_marks()

    def _take_kept_marks(self) -> None:
        """Load this puzzle's marks from the data folder, unless the file that it came from has marks of its
        own.
        """
        if self._store_note and not any(self.attempt.marks):
            kept = puzzle_marks.kept_marks(self.attempt.puzzle, self._store_note)
            if kept and (kept.puzzle.rows, kept.puzzle.cols) == (
                self.attempt.puzzle.rows,
                self.attempt.puzzle.cols,
            ):
                self.attempt.take_marks_from(kept.puzzle)
                self.kept_in = kept.path
