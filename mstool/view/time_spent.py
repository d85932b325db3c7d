"""Where the time went, in any medium: the words for each kind of click, the pace, and what to practise."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mstool.core import metrics
from mstool.core.board import mine_set
from mstool.core.breakdown import Breakdown, ClickKind, Spent
from mstool.core.english import counted, seconds_words
from mstool.core.game import Game
from mstool.core.position import CLUES
from mstool.core.record import MutableGame, Record
from mstool.core.shape import select
from mstool.view.captions import Message

KIND_WORDS: dict[ClickKind, str] = {
    "first": "the first click",
    "single": "one clue was enough",
    "pair": "it took two clues",
    "chain": "it took a chain of clues",
    "count": "it took the mine total",
    "guess": "a guess",
    "flag": "a flag that a chord used",
    "unused_flag": "a flag that no chord used",
    "short_chord": "a chord for one cell, or its flag",
    "opening_edge": "a number that an opening also shows",
    "wasted": "a click that did nothing",
    "auto": "made for you by auto",
    "idle": "after the last move",
}

MOST_TIPS = 2
_LEAST_GAIN = 0.03  # a tip must be able to save this share of the time played
_FLUENT_SECONDS = 0.5  # for a one-clue move; fast players need about 0.3
_NOTHING = Spent(clicks=0, seconds=0.0)

_HARDER_RULES: dict[ClickKind, tuple[str, str]] = {
    "pair": ("Learn the two-clue patterns.", "two clues"),
    "chain": ("Practise chains of clues.", "a chain of clues"),
    "count": ("Practise counting the mines left.", "the mine total"),
}
# For each kind of click: its tip, its name, and the share of its time that a better habit might save. The
# share is used only to put the tips in order.
_SPARE_CLICKS: dict[ClickKind, tuple[str, str, float]] = {
    "unused_flag": ("Flag only where you will chord.", "flags that no chord used", 1.0),
    "short_chord": ("Open a lone cell with one click.", "chords that opened one cell, and their flags", 0.5),
    "opening_edge": (
        "Open first the cell that may be an opening.",
        "numbers that an opening would have shown",
        0.25,
    ),
}


class Tip(NamedTuple):
    """A thing to practise. `gain` is a rough estimate of the seconds at stake, by which tips are ranked."""

    gain: float
    message: Message
    command: str = ""
    """The command line of a drill that helps, or "" if there is no such drill."""

    @property
    def text(self) -> str:
        return f"{self.message.text} Practise with '{self.command}'." if self.command else self.message.text


def best_tips(spent: Breakdown, others: Sequence[Tip] = ()) -> list[Tip]:
    """The tips that would save the most time, chosen from those that `spent` suggests and from `others`."""
    least = _LEAST_GAIN * sum(part["seconds"] for part in spent.values())
    tips = [tip for tip in (*others, *_thinking_tips(spent), *_clicking_tips(spent)) if tip.gain > least]
    return sorted(tips, key=lambda tip: tip.gain, reverse=True)[:MOST_TIPS]


def seconds_each(part: Spent) -> float:
    return part["seconds"] / part["clicks"] if part["clicks"] else 0.0


def _thinking_tips(spent: Breakdown) -> Iterator[Tip]:
    single = spent.get("single", _NOTHING)
    usual = seconds_each(single)
    slow = f"Such moves took you {seconds_words(usual, 2)} each, where fast players need about 0.3 s."
    yield Tip(
        single["seconds"] - single["clicks"] * _FLUENT_SECONDS,
        Message("See one-clue moves sooner.", "bold", slow),
        "mstool drill --rule single",
    )
    for rule, (headline, needed) in _HARDER_RULES.items():
        part = spent.get(rule, _NOTHING)
        detail = (
            f"{counted(part['clicks'], 'move')} needed {needed}, and took {seconds_words(part['seconds'])}"
        )
        detail += f"; a one-clue move took {seconds_words(usual, 2)}." if usual else "."
        gain = part["seconds"] - part["clicks"] * (usual or _FLUENT_SECONDS)
        yield Tip(gain, Message(headline, "bold", detail), f"mstool drill --rule {rule}")


def _clicking_tips(spent: Breakdown) -> Iterator[Tip]:
    for kind, (headline, what, share) in _SPARE_CLICKS.items():
        part = spent.get(kind, _NOTHING)
        detail = f"{counted(part['clicks'], 'click')} and {seconds_words(part['seconds'])} went on {what}."
        yield Tip(share * part["seconds"], Message(headline, "bold", detail))
    # A wasted click has no time of its own. It is quick, so it is ranked as half a one-clue move.
    wasted, clicks = spent.get("wasted", _NOTHING)["clicks"], sum(part["clicks"] for part in spent.values())
    cost = min(seconds_each(spent.get("single", _NOTHING)), _FLUENT_SECONDS) / 2
    detail = f"{wasted:,} of your {counted(clicks, 'click')} did nothing."
    yield Tip(wasted * cost, Message("Click only when it will open something.", "bold", detail))


def pace_over_time(game: Game, record: Record, seconds: float, parts: int) -> list[float]:
    """The game's pace, in 3BV solved per second, in each of `parts` equal slices of its `seconds`."""
    current, mines = MutableGame(Game(game.board, record.before)), mine_set(game.board)

    def solved() -> int:
        return metrics.bbbv_solved(current.shape, mines, select(current.grid, CLUES))

    paces, before, waiting = [], solved(), list(reversed(record.moves))
    for part in range(1, parts + 1):
        while waiting and (part == parts or waiting[-1].seconds <= seconds * part / parts):
            move = waiting.pop()
            current.play(move.action, move.cell)
        paces.append(((now := solved()) - before) * parts / seconds)
        before = now
    return paces
