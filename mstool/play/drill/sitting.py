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

# Games of the history that are searched for losing moves, and the fewer that get a full review, which is
# slow.
_LATEST_GAMES, _LATEST_REVIEWED = 30, 10


class Verdict(NamedTuple):
    question: Question
    opened: Cell | None
    """The cell that the player opened, or None if they said that no cell is safe."""
    answer: Answer
    advice: Advice | None
    """A safe cell with its proof, or None if there is none."""


class DrillSitting:
    """The questions and answers of one drill.

    It starts on a question; call `answer` and `next_question` in turn.
    """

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
        """Start a drill.

        The player's mistakes are sought in `games` or, for None, in the latest of the history. With `adapts`,
        the answers so far decide the questions. `note` is told if the data folder cannot be used.
        """
        self.request, self.note, self.wait_for = request, note, wait_for or Waiter()
        self.is_remembered = is_remembered and is_history_on()
        self.progress = Progress(drill_answers.read_answers(note) if self.is_remembered else ())
        self.answers: list[Answer] = []
        """The answers that have been given in the present round."""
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
        """Move on to the next question, starting a new round if need be.

        Raises `StoppedError` if the player stops the search. The next call then waits for the same search.
        """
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
        """The safe cell with the easiest proof, or None if there is none.

        The question then counts as missed.
        """
        self.stats.helps.add("hints")
        return self.question.explanation(near)

    def check_hidden(self, cell: Cell) -> None:
        """Raise `InputError` if the cell is off the board, open or flagged, so that a slip is not taken as an
        answer.
        """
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
