"""What a player's answers add up to: how far the tutorial is, what is weak, and what must come back."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from statistics import fmean, median
from typing import NamedTuple

from mstool.core.position import Position
from mstool.play.drill.topics import TOPICS, Topic
from mstool.play.store.drill_answers import Answer

_WAITS = tuple(timedelta(days=days) for days in (0, 1, 3, 7, 21))
"""How long until a missed question is asked again: after the miss, and after each right answer since."""
_RIGHT_TO_PASS = 2  # how many fresh questions of a topic must be answered rightly before the tutorial goes on
_RECENT = 10  # answers by which a topic is judged
_MISS_WEIGHT, _MOST_SLOWNESS = 6, 3


class _Return(NamedTuple):
    due: datetime
    rights: int
    """The right answers since the miss."""
    miss: Answer


class Progress:
    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        """Start from the player's earlier `answers`, which must be oldest first."""
        self._by_topic: dict[str, list[Answer]] = {}
        self._asked: set[Sequence[str]] = set()
        self._returns: dict[Sequence[str], _Return] = {}
        for answer in answers:
            self.add(answer)

    def add(self, answer: Answer) -> None:
        self._by_topic.setdefault(answer.topic, []).append(answer)
        self._asked.add(grid := answer.grid)
        if not answer.is_known:
            self._returns[grid] = _Return(answer.time + _WAITS[0], 0, answer)
        elif (waiting := self._returns.get(grid)) and waiting.due <= answer.time:
            del self._returns[grid]
            if (rights := waiting.rights + 1) < len(_WAITS):
                self._returns[grid] = _Return(answer.time + _WAITS[rights], rights, waiting.miss)

    def was_asked(self, position: Position) -> bool:
        return position.grid in self._asked

    def due(self, now: datetime) -> list[Answer]:
        """The missed answers whose questions are due to be asked again, the longest overdue first."""
        waiting = sorted(self._returns.values(), key=lambda each: each.due)
        return [each.miss for each in waiting if each.due <= now]

    def has_had_lesson(self, topic: str) -> bool:
        """Whether the player has had the topic's lesson, which is so once they have answered a fresh question
        on it.
        """
        return bool(self._fresh_answers(topic))

    @property
    def tutorial_topic(self) -> Topic | None:
        """The first topic that is not yet passed, or None once the tutorial is done."""
        for topic in TOPICS.values():
            if sum(answer.is_known for answer in self._fresh_answers(topic.name)) < _RIGHT_TO_PASS:
                return topic
        return None

    def weight(self, topic: Topic) -> float:
        """The topic's weight in a random choice: from 1 if its recent answers were right and quick,
        up to 10.
        """
        if not (recent := self._by_topic.get(topic.name, [])[-_RECENT:]):
            return 1
        slowness = median(answer.seconds for answer in recent) / topic.good_seconds - 1
        misses = fmean(not answer.is_known for answer in recent)
        return 1 + _MISS_WEIGHT * misses + min(max(slowness, 0), _MOST_SLOWNESS)

    def _fresh_answers(self, topic: str) -> list[Answer]:
        return [answer for answer in self._by_topic.get(topic, ()) if answer.origin == "fresh"]
