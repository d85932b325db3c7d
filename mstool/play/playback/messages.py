"""What a playback says, alike in every front end."""

from mstool.core.breakdown import ClickKind
from mstool.core.english import capital, counted, seconds_words
from mstool.core.results import Review
from mstool.core.shape import label
from mstool.play.playback.route import Route
from mstool.view.captions import Message
from mstool.view.story import MEASURES, Moment, Story, score_words
from mstool.view.summary import Summary
from mstool.view.time_spent import KIND_WORDS


def taken_over_message(back_key: str) -> Message:
    detail = f"This game counts as helped. {back_key} goes back to the playback."
    return Message("You have taken over.", "bold", detail)


def start_message(route: Route, name: str, play_key: str, step_key: str) -> Message:
    """The message at the start of a playback. `name` leads it, and says which of several games this is."""
    detail = f"Press {play_key} to play them, or {step_key} to step."
    return Message(f"{name}{counted(len(route), 'move')}.", "bold", detail)


def move_message(route: Route, place: int, kind: ClickKind | None) -> Message:
    """The message about move number `place` of the route: what it was, how long it took, and its kind."""
    wait = route.seconds_at(place) - route.seconds_at(place - 1)
    detail = f"{_move_words(route, place)} after {seconds_words(wait, 2)}"
    return Message(
        _count_words(route, place), "bold", f"{detail}: {KIND_WORDS[kind]}." if kind else f"{detail}."
    )


def moment_message(moment: Moment, number: int, count: int) -> Message:
    headline, tone, detail = moment.message
    return Message(f"{number}/{count} {headline}", tone, "\n".join([detail, *moment.lines]))


def end_message(story: Story, own_drill: str) -> Message:
    """The message at the end of a playback: the score, the luck and the tips, which may name `own_drill`."""
    review, summary = story.review, Summary()
    summary.add(review)
    tips = [tip.text for tip in summary.tips(own_drill)]
    lines = [f"{', '.join(score_words(review))}.", story.luck().text, *tips]
    headline = "Unfinished:" if review.status == "playing" else f"{capital(review.status)}:"
    return Message(headline, "good" if review.status == "won" else "bold", "\n".join([*lines, MEASURES]))


def zini_message(route: Route, place: int, review: Review | None) -> Message:
    if 0 < place < len(route):
        return Message(
            f"ZiNi's {_count_words(route, place).lower()}", "bold", f"{_move_words(route, place)}."
        )
    yours = (
        f" This game took {review.clicks:,}." if review and review.clicks and review.status == "won" else ""
    )
    return Message(
        f"ZiNi's route takes {counted(len(route), 'click')}.{yours}",
        "bold",
        "It knows where the mines are, and flags only where a chord then saves clicks.",
    )


def _count_words(route: Route, place: int) -> str:
    return f"Move {place:,} of {len(route):,}:"


def _move_words(route: Route, place: int) -> str:
    move = route.record.moves[place - 1]
    return f"{move.action} {label(move.cell)}"
