"""A drill on a screen: a lesson, a question, its verdict, and the end of the round."""

from typing import NamedTuple

from mstool.core.english import counted, seconds_words
from mstool.core.errors import InputError
from mstool.core.position import FLAG
from mstool.core.shape import Cell
from mstool.play.bindings import MOVING, Binding
from mstool.play.drill import messages
from mstool.play.drill.sitting import DrillSitting, Verdict
from mstool.play.drill.topics import TOPICS, Example, Topic
from mstool.play.game.coach import Advice
from mstool.play.mode import Mode
from mstool.play.screen import Help, Scoreboard, Screen, Title
from mstool.play.stopwatch import PlayStats
from mstool.view.captions import Message
from mstool.view.marks import Marks
from mstool.view.proof import clues_of, proof_of

_HELP = Help(
    messages.AIM,
    [{"flag": "a flag", "clue": "a clue of a proof", "proved_safe": "proved safe", "proved_mine": "a mine"}],
)


class _LessonPage(NamedTuple):
    topic: Topic
    example: Example


class DrillMode(Mode):
    """The mode of a drill.

    It shows a lesson, a question, the verdict on an answer, or the round's summary.
    """

    def __init__(self, sitting: DrillSitting) -> None:
        super().__init__((0, 0))
        self.sitting = sitting
        self._lesson: list[_LessonPage] = []  # the page in view, and those to come
        self._shows_summary = False
        self._verdict: Verdict | None = None
        self._nudge: Advice | None = None
        self._flags: set[Cell] = set()  # the player's own, which are only notes
        sitting.wait_for.hand_to(self._work_in_thread)

    def screen(self) -> Screen:
        if self._lesson:
            return self._lesson_screen(*self._lesson[0])
        sitting, verdict, position = self.sitting, self._verdict, self.sitting.question.position
        place = messages.place_words(sitting, is_answered=verdict is not None)
        flags = len(self._flags) + "".join(position.grid).count(FLAG)
        scoreboard = Scoreboard(flags, position.mines, sitting.stats.seconds, "playing")
        title = Title("Drill", "", place)
        if verdict is None:
            marks = Marks(self._flagged_grid(), proof=clues_of(self._nudge.steps if self._nudge else ()))
            return Screen(self.state, title, marks, self.bindings, _HELP, scoreboard, is_live=True)
        answer = verdict.answer
        if self._shows_summary:
            outcome, score = Message("End of the round", "bold"), messages.score_words(sitting.answers)
        else:
            outcome = messages.outcome_message(answer)
            score = [seconds_words(answer.seconds), TOPICS[answer.topic].title, place]
        scoreboard = scoreboard._replace(status="won" if answer.right else "lost")
        return Screen(
            self.state, title, _verdict_marks(verdict), self.bindings, _HELP, scoreboard, outcome, score
        )

    def _table(self) -> list[Binding]:
        # fmt: off
        return [
            MOVING,
            Binding("open", [" ", "enter", "left-click"], self._open,
                    "answer that this cell is safe; then go on", spelling="Space, Enter",
                    rank=1, at_cursor=True),
            Binding("guess", ["x"], self._say_none, "answer that no cell is safe",
                    label="no safe cell", rank=2),
            Binding("flag", ["f", "right-click"], self._flag, "flag a cell, as a note to yourself",
                    rank=3, at_cursor=True),
            Binding("mouse", help="left answers, and right flags", spelling="mouse"),
            Binding("hint", ["t"], self._hint, "hint: lights the clues; the question will come back",
                    rank=4),
            Binding("new", ["n"], self._go_on, "go on, after a lesson or an answer",
                    label="next", rank_at_end=1),
            Binding("lesson", ["i"], self._teach, "after an answer, show the lesson on its topic",
                    rank_at_end=2),
            Binding("pause", ["p"], lambda: self._open_page("pause"), "pause", rank=5),
            *self._shared_bindings(),
        ]
        # fmt: on

    @property
    def size(self) -> tuple[int, int]:
        grid = self._lesson[0].example.grid if self._lesson else self.sitting.question.position.grid
        return len(grid), len(grid[0])

    @property
    def stats(self) -> PlayStats:
        return self.sitting.stats

    @property
    def _is_asking(self) -> bool:
        return not self._lesson and self._verdict is None

    def _begin(self) -> None:
        self._verdict, self._nudge, self._flags, self._shows_summary = None, None, set(), False
        self._lesson = [page for topic in self.sitting.take_lessons() for page in _pages(topic)]
        self._show_board()

    def _show_board(self) -> None:
        """Reset the cursor and the message, after the board in view has changed."""
        rows, cols = self.size
        self._show_new_board((0, 0) if self._lesson else (rows // 2, cols // 2))
        if self._verdict and self._verdict.advice and not self._lesson:
            self.state.cursor = self._verdict.advice.move.cell
        self._show_message()

    def _show_message(self) -> None:
        self.stats.run(self._is_asking)
        if self._lesson:
            self.state.message = Message(self._lesson[0].example.text)
        elif self._shows_summary:
            self.state.message = Message("\n".join(messages.round_lines(self.sitting)))
        elif self._verdict:
            self.state.message = messages.verdict_message(self._verdict, lettered=True)
        else:
            message = messages.question_message(self.sitting, f"press {self._key_name('guess')}")
            if not self.sitting.answers:
                how = f"Click the cell, or move to it with the arrows and press {self._key_name('open')}."
                message = message._replace(detail=f"{message.detail} {how}".strip())
            self.state.message = message

    def _click_cell(self, button: str, cell: Cell) -> None:
        if self._is_asking:  # the second click of a double click must not skip the proof
            super()._click_cell(button, cell)

    def _open(self) -> None:
        if not self._is_asking:
            self._go_on()
        elif self.state.cursor not in self._flags:
            self.sitting.check_hidden(self.state.cursor)
            self._answer_with(self.state.cursor)

    def _say_none(self) -> None:
        if self._is_asking:
            self._answer_with(None)

    def _answer_with(self, opened: Cell | None) -> None:
        self._verdict, self._flags = self.sitting.answer(opened), set()
        if advice := self._verdict.advice:  # brings the proof into view on a board that scrolls
            self.state.cursor, self.state.by_mouse = advice.move.cell, False
        self.front_end.play("open" if self._verdict.answer.right else "lost")
        self._show_message()

    def _flag(self) -> None:
        if self._is_asking:
            self.sitting.check_hidden(self.state.cursor)
            self._flags ^= {self.state.cursor}
            self.front_end.play("flag")

    def _hint(self) -> None:
        if self._is_asking:
            self._nudge = self._nudge or self.sitting.hint(self.state.cursor)
            if self._nudge and self._nudge.steps:
                self._look_at_clues(self._nudge.steps)
            self.state.message = messages.hint_message(self._nudge, lettered=True)

    def _teach(self) -> None:
        if self._verdict and not self._lesson:
            self._lesson = _pages(TOPICS[self._verdict.answer.topic])
            self._show_board()

    def _go_on(self) -> None:
        if self._lesson:
            del self._lesson[0]
            self._show_board()
        elif self._verdict is None:
            key = self._key_name("guess")
            raise InputError(f"answer first: open a safe cell, or press {key} if there is none")
        elif self.sitting.is_round_over and not self._shows_summary:
            self._shows_summary = True
            self._show_message()
        else:
            self.sitting.next_question()
            self._begin()

    def _lesson_screen(self, topic: Topic, example: Example) -> Screen:
        """The screen of a lesson's page.

        Its title is given as an outcome, so the keys on offer are those that go on.
        """
        total = "" if example.total is None else f"{counted(example.total, 'mine')} left"
        return Screen(
            self.state,
            Title("Drill", total),
            Marks(example.grid, proof=example.proof),
            [binding for binding in self.bindings if binding.name != "lesson"],
            _HELP,
            outcome=Message(messages.lesson_title(topic), "bold"),
            score=[total] if total else [],
        )

    def _flagged_grid(self) -> list[str]:
        return [
            "".join(FLAG if (row, col) in self._flags else symbol for col, symbol in enumerate(symbols))
            for row, symbols in enumerate(self.sitting.question.position.grid)
        ]


def _pages(topic: Topic) -> list[_LessonPage]:
    return [_LessonPage(topic, example) for example in topic.lesson]


def _verdict_marks(verdict: Verdict) -> Marks:
    """The marks after an answer: the proof of a safe cell, or else the odds, and any wrongly opened cell."""
    question, opened, answer, advice = verdict
    grid, odds = question.position.grid, question.solved.odds
    wrong = [opened] if opened and not answer.right else []
    if advice is None:
        return Marks(grid, odds=odds.probabilities() if odds else None, clashes=wrong)
    cell = advice.move.cell
    safe = [cell, opened] if opened and answer.right else [cell]
    return Marks(grid, safe, move=cell, proof=proof_of(advice.steps), clashes=wrong)
