"""A finished game's review in plain words: its luck, and its moments for line play."""

import re

from mstool.api.review import review
from mstool.core.game import Game
from mstool.core.shape import label
from mstool.view.story import MARKED_CELL, Moment, Story
from mstool.view.summary import Summary


def luck_words(game: Game) -> str:
    return Story(review(game)).luck().text


def spoken_review(game: Game) -> str:
    """A game's review as plain sentences for play by lines: its moments, its luck and the tips."""
    story = Story(review(game))
    summary = Summary()
    summary.add(story.review)
    tips = [tip.text for tip in summary.tips()]
    return "\n".join([*map(_spoken, story.moments()), story.luck().text, *tips])


def _spoken(moment: Moment) -> str:
    words = moment.message.text
    if moment.marks.move:
        words = re.sub(f"(?i){MARKED_CELL}", label(moment.marks.move), words)
    return f"{words} {moment.why}".strip()
