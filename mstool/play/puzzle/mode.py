"""A puzzle on a screen: what it shows, and what each key and click does."""

from collections.abc import Callable
from functools import partial

from mstool.core.shape import Cell
from mstool.play.bindings import MOVING, Binding
from mstool.play.files import free_name
from mstool.play.game.coach import Advice
from mstool.play.mode import Mode, Sound
from mstool.play.puzzle import messages
from mstool.play.puzzle.attempt import Attempt
from mstool.play.puzzle.sitting import PuzzleSitting
from mstool.play.screen import Help, Screen
from mstool.play.stopwatch import PlayStats
from mstool.view.captions import Message
from mstool.view.marks import Marks
from mstool.view.nudge import nudge_message
from mstool.view.proof import clues_of, proof_of

_HELP = Help(
    f"{messages.RULES} Marking a cell safe reveals nothing, and is only a note to yourself.",
    [
        {"flag": "a mine", "marked_safe": "marked safe", "clue": "a clue of a hint"},
        {"satisfied": "has its mines", "clash": "broken, or wrong"},
    ],
)


class PuzzleMode(Mode):
    def __init__(self, sitting: PuzzleSitting) -> None:
        super().__init__((0, 0))
        self.sitting = sitting
        self._advice: Advice | None = None
        self._is_nudge = False  # whether only the hint's clues are shown so far
        self._has_counted = False  # whether a check has said how many of these marks are wrong
        self._wrong: set[Cell] = set()  # the wrong marks that a second check has shown
        sitting.wait_for.hand_to(self._work_in_thread)

    def screen(self) -> Screen:
        attempt, steps = self.sitting.attempt, self._advice.steps if self._advice else ()
        clues, is_solved = attempt.clue_states(), attempt.status == "won"
        marks = Marks(
            attempt.grid,
            proof=clues_of(steps) if self._is_nudge else proof_of(steps),
            marked_safe=attempt.safe_cells,
            satisfied=clues.satisfied,
            clashes={*clues.broken, *self._wrong},
            spells_zeros=True,
        )
        return Screen(
            self.state,
            messages.title(attempt, self.sitting.place),
            marks,
            self.bindings,
            _HELP,
            attempt.scoreboard,
            outcome=Message("Solved", "good") if is_solved else None,
            score=messages.score_words(attempt) if is_solved else (),
            is_live=not is_solved,
        )

    def _table(self) -> list[Binding]:
        # fmt: off
        return [
            MOVING,
            Binding("flag", ["f", "right-click"], partial(self._mark, Attempt.flag, "flag"),
                    "mark a mine, or take the mark off", label="mine", rank=1, at_cursor=True),
            Binding("open", [" ", "enter", "left-click"], partial(self._mark, Attempt.mark_safe, "open"),
                    "mark a safe cell, or take the mark off",
                    label="safe", spelling="Space, Enter", rank=2, at_cursor=True),
            Binding("mouse", help="right marks a mine, and left a safe cell", spelling="mouse"),
            Binding("hint", ["t"], self._hint, "hint: lights the clues; again, gives the step and its reason",
                    rank=3),
            Binding("check", ["c"], self._check, "say how many marks are wrong; again, show them", rank=4),
            Binding("undo", ["u"], self._undo, "take back a mark", rank=5, rank_at_end=3),
            Binding("pause", ["p"], partial(self._open_page, "pause"), "pause", rank=8),
            Binding("retry", ["r"], self._clear, "take every mark off", label="clear", rank_at_end=2),
            Binding("new", ["n"], self._new, "go on to the file's next puzzle, or to a fresh one",
                    label="next", rank=6, rank_at_end=1),
            Binding("save", ["s"], self._save, "save the puzzle with your marks", rank=7),
            *self._shared_bindings("quit; your marks are kept"),
        ]
        # fmt: on

    @property
    def size(self) -> tuple[int, int]:
        return self.sitting.attempt.puzzle.rows, self.sitting.attempt.puzzle.cols

    @property
    def stats(self) -> PlayStats:
        return self.sitting.attempt.stats

    def hide(self) -> None:
        super().hide()
        self.sitting.keep()

    def _begin(self) -> None:
        self._show_new_board((0, 0))
        self._show_marks(messages.RULES)
        self._wrong, self._own_file = set(), None
        self.stats.run(self.sitting.attempt.status == "playing")  # reading the clues is part of solving

    def _mark(self, mark: Callable[[Attempt, Cell], None], sound: Sound) -> None:
        attempt = self.sitting.attempt
        if attempt.status == "playing":
            mark(attempt, self.state.cursor)
            self._wrong.discard(self.state.cursor)
            self._show_marks()
            self.front_end.play(sound if attempt.status == "playing" else "won")

    def _hint(self) -> None:
        state, advice = self.state, self._advice or self.sitting.attempt.hint(self.state.cursor)
        self._is_nudge, self._advice, state.by_mouse = self._advice is None, advice, False
        if self._is_nudge:
            self._look_at_clues(advice.steps)
            state.message = nudge_message(advice.steps)
        else:
            state.cursor, state.message = advice.move.cell, messages.hint_message(advice, lettered=True)

    def _check(self) -> None:
        wrong, self._advice = self.sitting.attempt.check(), None
        self.state.message = messages.check_message(wrong, names_cells=self._has_counted)
        if self._has_counted:
            self._wrong = set(wrong)
        self._has_counted = True

    def _undo(self) -> None:
        self.sitting.attempt.undo()
        self._wrong = set()
        self._show_marks("Taken back.")

    def _clear(self) -> None:
        self.sitting.attempt.clear()
        self._wrong = set()
        self._show_marks("Every mark is off; undo brings them back.")

    def _new(self) -> None:
        self.sitting.new()
        self._begin()

    def _save(self) -> None:
        name = self._own_file or free_name("puzzle")
        self._ask("Save as:", name, lambda name: self._save_as(name, self.sitting.save))

    def _show_marks(self, remark: str = "") -> None:
        """Store the marks after a change, clear any hint or check, and show `remark` or the win."""
        self.sitting.keep()
        self._advice, self._has_counted = None, False
        if self.sitting.attempt.status == "won":
            self._wrong, self.state.message = set(), Message("Every mine is flagged.", "good")
        else:
            self.state.message = Message(remark) if remark else None
