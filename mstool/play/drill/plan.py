"""Which question comes next: the player's own mistakes, then earlier misses, and then fresh positions."""

import random
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, count, islice
from typing import NamedTuple

from mstool.core.checks import one_of, whole_number, word_range
from mstool.core.deal import seed_text
from mstool.core.errors import InputError, MstoolError
from mstool.core.options import GRADES, option
from mstool.core.position import Position, SeenPositions
from mstool.explain.patterns import PATTERN_NAMES
from mstool.play.drill.fresh import Wanted, fresh_question
from mstool.play.drill.progress import Progress
from mstool.play.drill.question import Idea, Question, question_of
from mstool.play.drill.topics import TOPICS, Topic

ROUND = 10
"""How many questions a round has by default."""

# The most questions in a round that are not fresh; a long round allows two thirds of its length.
_MOST_OLD = 7
# How many of those are kept for missed questions, so that mistakes from games never crowd them out.
_KEPT_FOR_MISSES = 3


class Request(NamedTuple):
    """The player's options for a drill, which `make_request` checks and builds."""

    rules: tuple[str, ...]
    """The rules that questions may need. If it is empty, any rule will do."""
    pattern: str | None
    round_length: int
    seed: str

    def allows(self, idea: Idea) -> bool:
        return (not self.rules or idea.rule in self.rules) and self.pattern in (None, idea.pattern)


class Asked(NamedTuple):
    question: Question
    told: Topic | None = None
    """The topic, if the player is told it beforehand."""


def make_request(
    rule: str | None = None, pattern: str | None = None, count: int = ROUND, seed: str | None = None
) -> Request:
    """Check a user's options, and take a fresh seed if there is none."""
    rules: tuple[str, ...] = () if rule is None else word_range(rule, "rule", GRADES)
    if pattern is not None:
        one_of(pattern, "the pattern", PATTERN_NAMES)
        if rules and "pair" not in rules:
            raise InputError(f"every pattern is of the rule pair; leave out {option('rule')}")
        rules = ("pair",)
    return Request(rules, pattern, whole_number(count, "count", 1), seed_text(seed))


class Plan:
    """Chooses the questions of one round after another."""

    def __init__(self, request: Request, own: Iterator[Question], progress: Progress | None) -> None:
        """Set up the plan that chooses a drill's questions.

        `own` are the questions from the player's games.

        Without `progress` the answers have no effect on the questions, which the seed alone decides.
        """
        self._request, self._progress = request, progress
        self._own = self._not_yet_asked(own)
        self._numbers, self._random = count(), random.Random(request.seed)
        self._shuffled: list[Topic] = []

    def round(self) -> Iterator[Asked]:
        """Yield a round's questions for as long as they are asked for.

        Each depends on the answers before it.
        """
        to_follow_up: list[Topic] = []
        for question in self._old_questions():
            to_follow_up.append(TOPICS[question.idea.topic])
            yield Asked(question)
        while True:
            yield self._requested() if self._request.rules else self._on_a_topic(to_follow_up)

    def _not_yet_asked(self, own: Iterator[Question]) -> Iterator[Question]:
        seen = SeenPositions()
        for question in own:
            was_asked = self._progress and self._progress.was_asked(question.position)
            if self._request.allows(question.idea) and not was_asked and seen.is_new(question.position):
                yield question

    def _old_questions(self) -> Iterator[Question]:
        most = max(_MOST_OLD, 2 * self._request.round_length // 3)
        missed = list(islice(self._missed(), most))
        most_own = most - min(len(missed), _KEPT_FOR_MISSES)
        yield from islice(chain(islice(self._own, most_own), missed), most)

    def _missed(self) -> Iterator[Question]:
        for miss in self._progress.due(datetime.now(UTC)) if self._progress else ():
            with suppress(MstoolError):  # its line was edited, and is no position now
                question = question_of(Position(miss.grid, miss.mines), "missed")
                if question and question.position.grid == miss.grid and self._request.allows(question.idea):
                    yield question

    def _requested(self) -> Asked:
        """The next fresh question for the requested rules or pattern. Several rules take turns."""
        request, number = self._request, next(self._numbers)
        rule = request.rules[number % len(request.rules)]
        question = fresh_question(Wanted(rule, request.pattern), request.seed, number)
        return Asked(question, TOPICS[request.pattern] if request.pattern else None)

    def _on_a_topic(self, to_follow_up: list[Topic]) -> Asked:
        """The next fresh question, on a topic that is chosen for the player.

        The topics in `to_follow_up` come first, then the tutorial's, and then any topic, the weak ones more
        often.
        """
        progress, topics, told = self._progress, list(TOPICS.values()), None
        if to_follow_up:
            topic = to_follow_up.pop(0)
        elif progress is None:
            self._shuffled = self._shuffled or self._random.sample(topics, len(topics))
            topic = self._shuffled.pop()
        elif progress.tutorial_topic:
            topic = told = progress.tutorial_topic
        else:
            (topic,) = self._random.choices(topics, [progress.weight(each) for each in topics])
        wanted = Wanted(topic.rule, topic.name if topic.name in PATTERN_NAMES else None, topic.name)
        question = fresh_question(wanted, self._request.seed, next(self._numbers))
        return Asked(question, None if topic.rule == "guess" else told)
