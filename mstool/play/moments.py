"""Stepping through the moments of a finished game, on its board."""

from mstool.api.review import review
from mstool.core.game import Game
from mstool.play.state import Message
from mstool.view.story import Moment, Story

Stop = tuple[Moment | None, Message]


def review_stops(game: Game) -> list[Stop]:
    """What each press of the key shows: the moments, and last, with none, how lucky the game was."""
    story = Story(review(game))
    moments, luck = story.moments(), story.luck()
    stops: list[Stop] = []
    for number, moment in enumerate(moments, 1):
        lead, tone, rest = moment.caption
        detail = "\n".join([rest.strip(), *moment.marks.proof.lines])
        stops.append((moment, Message(f"{number}/{len(moments)} {lead}", tone, detail)))
    return [*stops, (None, Message(luck.lead, luck.tone, luck.rest.strip()))]
