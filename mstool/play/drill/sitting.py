"""One run of `mstool drill`: its rounds, the verdict on each answer, and what is remembered of them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import NamedTuple

from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import FLAG, HIDDEN
from mstool.core.shape import Cell, label
from mstool.formats.files import cause_of
from mstool.formats.reading import Note
from mstool.play.drill.mistakes import own_questions
from mstool.play.drill.plan import Asked, Plan, Request
from mstool.play.drill.progress import Progress
from mstool.play.drill.question import Question
from mstool.play.drill.topics import TOPICS, Topic
from mstool.play.game.coach import Advice
from mstool.play.stopwatch import PlayStats
from mstool.play.store import drill_answers, history
from mstool.play.store.drill_answers import Answer
from mstool.play.store.home import data_folder, is_history_on
from mstool.play.waiting import Waiter, in_thread

_LATEST_GAMES, _LATEST_REVIEWED = 30, 10  # of the history; a review costs far more than a fatal move


class Verdict(NamedTuple):
    question: Question
    opened: Cell | None
    """None if the player said that no cell is safe."""
    answer: Answer
    advice: Advice | None
    """A safe cell with its proof, or None if there is none."""


class DrillSitting:
    """Opens on its first question. Call `answer` and `next_question` in turn; one round follows another."""

    asked: Asked

    def __init__(
        self,
        request: Request,
        games: Sequence[Game] | None = None,
        *,
        adapts: bool = True,
        is_remembered: bool = False,
        wait_for: Waiter | None = None,
        note: Note = lambda _: None,
    ) -> None:
        """`games` are where the player's mistakes are sought; for None, the latest of the history.

        If it `adapts`, the answers so far decide the questions. `note` hears of faults of the disk.
        """
        self.request, self.note, self.wait_for = request, note, wait_for or Waiter()
        self.is_remembered = is_remembered and is_history_on()
        self.progress = Progress(drill_answers.read_answers(note) if self.is_remembered else ())
        self.answers: list[Answer] = []
        """Those of the present round."""
        self.stats = PlayStats()
        """The clock of the present question, which whoever shows the question starts."""
        own = _from_history(note) if games is None else own_questions(games)
        self._plan = Plan(request, own, self.progress if adapts else None)
        self._round = self._plan.round()
        self._search: Future[Asked] | None = None
        self._taught: set[Topic] = set()
        self.next_question()

    @property
    def question(self) -> Question:
        return self.asked.question

    @property
    def is_round_over(self) -> bool:
        return len(self.answers) == self.request.round_length

    def next_question(self) -> None:
        """Raises `StoppedError` if the player will not wait. The next call then waits for the same search."""
        if self._search is None:
            if self.is_round_over:
                self._round = self._plan.round()
            self._search = in_thread(partial(next, self._round))
        search = self._search
        self.asked = self.wait_for("Finding a question", lambda _: search.result())
        self._search, self.stats = None, PlayStats()
        if self.is_round_over:
            self.answers = []

    def take_lessons(self) -> list[Topic]:
        """The topics to teach before the present question. Each is given only once."""
        if self.question.origin != "fresh":
            return []
        told, needed = self.asked.told, TOPICS[self.question.idea.topic]
        new = []
        for topic in told or needed, needed:
            if topic not in self._taught and not self.progress.has_had_lesson(topic.name):
                self._taught.add(topic)
                new.append(topic)
        return new

    def hint(self, near: Cell) -> Advice | None:
        """The easiest safe cell, or None if there is none. The question then counts as missed."""
        self.stats.helps.add("hints")
        return self.question.explanation(near)

    def check_hidden(self, cell: Cell) -> None:
        """Raises `InputError` for a cell that is off the board, open or flagged: a slip, and no answer."""
        row, col = self.question.checked(cell)
        if (symbol := self.question.position.grid[row][col]) != HIDDEN:
            state = "a known mine" if symbol == FLAG else "already open"
            raise InputError(f"{label(cell)} is {state}; choose a hidden cell")

    def answer(self, opened: Cell | None) -> Verdict:
        """Judge the opening of a cell or, for None, the claim that no cell is safe."""
        question, position = self.question, self.question.position
        self.stats.run(False)
        answer = Answer(
            tuple(position.grid),
            position.mines,
            datetime.now(UTC),
            question.idea.topic,
            question.origin,
            right=question.is_right(opened),
            hinted=bool(self.stats.helps),
            seconds=round(self.stats.seconds, 3),
        )
        self.answers.append(answer)
        self.progress.add(answer)
        self._keep(answer)
        return Verdict(question, opened, answer, question.proof_after(opened))

    def _keep(self, answer: Answer) -> None:
        try:
            if self.is_remembered:
                drill_answers.add_answer(answer)
        except OSError as error:
            self.note(f"answers are not being kept in {data_folder()}: {cause_of(error)}")
            self.is_remembered = False


def _from_history(note: Note) -> Iterator[Question]:
    games = [game for _, game in islice(history.past_games(note), _LATEST_GAMES)]
    return own_questions(games, _LATEST_REVIEWED)
