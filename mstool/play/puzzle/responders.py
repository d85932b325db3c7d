"""A puzzle by lines: answered in sentences for a screen reader, or in JSON for a program."""

from collections.abc import Iterator
from typing import Any

from mstool.core.english import counted
from mstool.core.position import FLAG, HIDDEN
from mstool.core.printable import one_line
from mstool.core.shape import Cell, label
from mstool.formats.registry import encode
from mstool.play.lines import Command, JsonResponder, Narrator, board_lines
from mstool.play.puzzle import messages
from mstool.play.puzzle.sitting import PuzzleSitting
from mstool.view.captions import listed

_HELP = """\
Rows and columns count from 0. The commands:
flag R C: mark a mine, or take the mark off.
open R C: mark a safe cell, or take the mark off. It reveals nothing.
look R C: say what a cell and its neighbours show.
board: give the board again.
hint: name a cell that your right marks prove, and the reason.
check: say how many marks are wrong. A second check says which.
undo: take back a mark.
retry: take every mark off.
new: go on to the next puzzle.
save FILE: save the puzzle with your marks.
quit: leave."""

_NAMES = {"H": "unmarked", FLAG: "flagged", "S": "marked safe"}


class PuzzleNarrator(Narrator):
    def __init__(self, sitting: PuzzleSitting) -> None:
        super().__init__(_HELP)
        self._sitting = sitting
        self._has_counted = False

    def opening(self) -> str:
        return f"{self._fresh_board()}\nType a command, such as flag 3 4, or help."

    def _board(self) -> list[str]:
        return [self._status(), *self._rows()]

    def _carry_out(self, command: Command) -> str:
        attempt = self._sitting.attempt
        match command.name:
            case "hint":
                return f"Hint: {messages.hint_message(attempt.hint(self._focus)).text}"
            case "check":
                names_cells, self._has_counted = self._has_counted, True
                return messages.check_message(attempt.check(), names_cells=names_cells).text
        self._sitting.execute(command)
        self._has_counted = False
        match command.name:
            case "save":
                return f"Saved to {one_line(command.file, 200)}."
            case "new" | "retry":
                return self._fresh_board()
            case "undo":
                return f"Taken back. {self._status()}"
        return f"{label(self._focus)} is {self._name(self._focus)}. {self._status()}"

    @property
    def _size(self) -> tuple[int, int]:
        return self._sitting.attempt.puzzle.rows, self._sitting.attempt.puzzle.cols

    def _fresh_board(self) -> str:
        self._focus, (rows, cols) = (0, 0), self._size
        title = messages.title(self._sitting.attempt, self._sitting.place)
        title = title._replace(subject=f"{counted(rows, 'row')}, {counted(cols, 'column')}")
        key = "H is unmarked, F is a flag, S is marked safe."
        return "\n".join([f"{title.text}. {messages.RULES} {key}", self._status(), *self._rows()])

    def _status(self) -> str:
        attempt = self._sitting.attempt
        if attempt.status == "won":
            return messages.result_words(attempt)
        flags, broken = attempt.scoreboard.counter_words, attempt.clue_states().broken
        return f"{flags}. Broken clues: {listed(broken)}." if broken else f"{flags}."

    def _rows(self) -> Iterator[str]:
        letters = self._letters()
        return board_lines(self._size, lambda row, col: letters[row][col], self._focus)

    def _letters(self) -> list[list[str]]:
        letters = [list(row.replace(HIDDEN, "H")) for row in self._sitting.attempt.grid]
        for row, col in self._sitting.attempt.safe_cells:
            letters[row][col] = "S"
        return letters

    def _name(self, cell: Cell) -> str:
        letter = self._letters()[cell[0]][cell[1]]
        return _NAMES.get(letter, letter)


class PuzzleJsonResponder(JsonResponder):
    commands = ("open", "flag", "hint", "undo", "retry", "new", "save", "quit")

    def __init__(self, sitting: PuzzleSitting) -> None:
        self._sitting = sitting

    def answer(self, command: Command) -> bytes:
        if command.name == "hint":
            advice = self._sitting.attempt.hint()
            return self._document(hint=advice.move, steps=advice.steps)
        self._sitting.execute(command)
        return self._document()

    def _document(self, **keys: Any) -> bytes:
        attempt = self._sitting.attempt
        return encode(attempt.visible(status=attempt.status, **keys), "json", self._sitting.note)
