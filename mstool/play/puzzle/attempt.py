"""A player's attempt at one puzzle: their marks, taking them back, the check and the hint."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from mstool.api.uniqueness import uniqueness
from mstool.core.board import MINE
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.position import CLUES, FLAG, HIDDEN, Position, grid_rows
from mstool.core.puzzle_keys import as_puzzle
from mstool.core.record import PLAY_KEY, play_keys
from mstool.core.results import Move
from mstool.core.shape import Cell, CellSet, indexes, label, select
from mstool.explain.finder import StepFinder
from mstool.explain.wording import worded
from mstool.formats.limits import check_screen_puzzle
from mstool.play.game.coach import Advice
from mstool.play.screen import Scoreboard, Status
from mstool.play.stopwatch import PlayStats
from mstool.play.waiting import Waiter
from mstool.solver.knowledge import Knowledge

_SAFE_KEY = "safe"  # under `PLAY_KEY`: the cells that are marked safe
_GIVE_THE_ANSWER_AWAY = ("solution", "seed", "index")


class PlayerMarks(NamedTuple):
    flags: CellSet = 0
    safe: CellSet = 0


class ClueStates(NamedTuple):
    satisfied: list[Cell]
    """The clues that have just their number of flags. A 0 must also have every neighbour marked."""
    broken: list[Cell]
    """The clues that have too many flags, or too few cells left for the mines that they need."""


class Attempt:
    """A player's marks on one puzzle. An action that is refused raises `MstoolError`, and changes nothing."""

    def __init__(self, puzzle: Position, wait_for: Waiter) -> None:
        """Start from any marks that `puzzle` holds.

        Raises `InputError` unless it has exactly one solution.
        """
        check_screen_puzzle(puzzle.rows, puzzle.cols)
        self.puzzle, self._wait_for = puzzle, wait_for
        self._given = Knowledge.of_position(puzzle)
        self._shape = self._given.shape
        # Worked out from the clues, since a file's own `solution` may be false.
        found = wait_for("Solving", lambda _: uniqueness(puzzle))
        if found.solution is None:
            fault = (
                "has more than one solution" if found.unique is False else "is not known to have one solution"
            )
            raise InputError(
                f"this puzzle {fault}, so it cannot be played; 'mstool analyze' shows what is undecided"
            )
        self._solution, self._mines = found.solution, select(found.solution, MINE)
        self.level = found.level
        self._earlier: list[PlayerMarks] = []
        self.take_marks_from(puzzle)

    def take_marks_from(self, saved: Position) -> None:
        """Take the marks, the clock and the help from a saved copy of this puzzle, as `document` makes."""
        shape, clues, safe = self._shape, self._given.opened, 0
        cells = play_keys(saved.extra).get(_SAFE_KEY)
        for cell in cells if isinstance(cells, list) else ():
            with suppress(InputError):  # the key may be the user's own
                safe |= 1 << shape.index(shape.checked(cell, "cell"))
        flags = select(saved.grid, FLAG) & ~clues
        self.marks, self.stats = PlayerMarks(flags, safe & ~flags & ~clues), PlayStats(saved.extra)

    @property
    def status(self) -> Status:
        return "won" if self.marks.flags == self._mines else "playing"

    @property
    def grid(self) -> tuple[str, ...]:
        """The clues and the player's flags."""
        return grid_rows(self._shape, self._given.numbers, self._given.opened, self.marks.flags)

    @property
    def safe_cells(self) -> tuple[Cell, ...]:
        """The cells that the player has marked safe."""
        return self._shape.cells(self.marks.safe)

    @property
    def scoreboard(self) -> Scoreboard:
        return Scoreboard(self.marks.flags.bit_count(), self.puzzle.mines, self.stats.seconds, self.status)

    def flag(self, cell: Cell) -> None:
        """Mark a mine, or take that mark off."""
        marked = self._markable(cell)
        self._change(PlayerMarks(self.marks.flags ^ marked, self.marks.safe & ~marked))

    def mark_safe(self, cell: Cell) -> None:
        """Mark a safe cell, or take that mark off."""
        marked = self._markable(cell)
        self._change(PlayerMarks(self.marks.flags & ~marked, self.marks.safe ^ marked))

    def clear(self) -> None:
        """Take every mark off. `undo` brings them back."""
        if self.status == "won":
            self.stats.helps.add("retry")
        self._change(PlayerMarks())

    def undo(self) -> None:
        if not self._earlier:
            raise InputError("there is no mark to take back")
        self.marks = self._earlier.pop()
        self.stats.run(self.status == "playing")

    def check(self) -> tuple[Cell, ...]:
        """The cells whose marks are wrong. Asking counts as help."""
        if self.status == "playing":
            self.stats.helps.add("check")
        return self._shape.cells(self.marks.flags & ~self._mines | self.marks.safe & self._mines)

    def hint(self, near: Cell = (0, 0)) -> Advice:
        """The easiest next step, given the player's correct marks.

        The move's risk is 1 if its cell is a mine.
        """
        self._check_in_play()
        shape, (flags, safe) = self._shape, self.marks
        finder = StepFinder(replace(self._given, mines=flags & self._mines), near=shape.index(near))
        finder.mark(indexes(safe & ~self._mines))
        finding = self._wait_for("Thinking", lambda _: next(finder.towards(shape.full), None))
        if finding is None:
            raise OutOfWorkError("no next step was found")
        index, step = min((*finding.safe, *finding.mines), key=finder.state.distance), worded(finding, shape)
        self.stats.helps.add("hints")
        move = Move(shape.cell(index), float(index in finding.mines), None, step.text)
        return Advice(move, (step,), is_flagged=bool(flags >> index & 1))

    def clue_states(self) -> ClueStates:
        """Which clues are satisfied and which are broken, judged by the player's marks and not by the
        solution.
        """
        shape, grid, states = self._shape, self.grid, ClueStates([], [])
        safe = set(self.safe_cells)
        for clue in shape.cells(self._given.opened):
            around = map(shape.cell, shape.neighbours(shape.index(clue)))
            shown = [grid[row][col] for row, col in around if (row, col) not in safe]
            number, flags, unmarked = int(grid[clue[0]][clue[1]]), shown.count(FLAG), shown.count(HIDDEN)
            if not flags <= number <= flags + unmarked:
                states.broken.append(clue)
            elif flags == number and (number or not unmarked):
                states.satisfied.append(clue)
        return states

    def document(self) -> Position:
        """The puzzle with the marks, the clock and the help, as a file should hold it."""
        return self._with_marks(self.puzzle.extra, self.stats.saved())

    def visible(self, **keys: Any) -> Position:
        """The puzzle as a program that plays may see it, with `keys` added.

        The solution is left out until it is won.
        """
        if self.status == "won":
            return self._with_marks({**self.puzzle.extra, "solution": list(self._solution), **keys}, {})
        shown = {key: value for key, value in self.puzzle.extra.items() if key not in _GIVE_THE_ANSWER_AWAY}
        return self._with_marks(shown | keys, {})

    def _with_marks(self, extra: Mapping[str, Any], play: Mapping[str, Any]) -> Position:
        if isinstance(earlier := extra.get(PLAY_KEY, {}), dict):  # any other shape is the user's own
            safe = [list(cell) for cell in self.safe_cells]
            extra = {**extra, PLAY_KEY: {**earlier, **play, _SAFE_KEY: safe}}
        return as_puzzle(Position(self.grid, self.puzzle.mines, extra=extra))

    def _markable(self, cell: Cell) -> CellSet:
        row, col = self._shape.checked(cell, "cell")
        self._check_in_play()
        if self.puzzle.grid[row][col] in CLUES:
            raise InputError(f"{label(cell)} is a clue, and a clue is never a mine")
        return 1 << self._shape.index(cell)

    def _check_in_play(self) -> None:
        if self.status == "won":
            raise InputError("the puzzle is already solved")

    def _change(self, marks: PlayerMarks) -> None:
        if marks != self.marks:
            self._earlier.append(self.marks)
            self.marks = marks
            self.stats.run(self.status == "playing")
