"""The kinds of click by which a review accounts for a game. `docs/review.md` defines each."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict, get_args

ClickKind = Literal[
    "first",
    "single",
    "pair",
    "chain",
    "count",
    "guess",
    "flag",
    "unused_flag",
    "short_chord",
    "opening_edge",
    "wasted",
    "auto",
    "idle",
]
CLICK_KINDS: tuple[ClickKind, ...] = get_args(ClickKind)


class Spent(TypedDict):
    """The clicks of one kind, and the seconds of waiting before them."""

    clicks: int
    seconds: float


Breakdown = Mapping[ClickKind, Spent]


def is_breakdown(value: Any) -> bool:
    """Whether a document's value has the shape of ours. Any other is the user's own."""
    return isinstance(value, dict) and all(
        isinstance(part, dict) and part.keys() == {"clicks", "seconds"} for part in value.values()
    )
