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
        detail = "\n".join([rest.strip(), *moment.lines])
        stops.append((moment, Message(f"{number}/{len(moments)} {lead}", tone, detail)))
    return [*stops, (None, Message(luck.lead, luck.tone, luck.rest.strip()))]


def luck_words(game: Game) -> str:
    luck = Story(review(game)).luck()
    return luck.lead + luck.rest


def spoken_review(game: Game) -> str:
    """For line play: a moment a line, with no board to look at."""
    story = Story(review(game))
    lines = [f"{each.caption.lead}{each.caption.rest} {each.why}".strip() for each in story.moments()]
    luck = story.luck()
    return "\n".join([*lines, luck.lead + luck.rest])
