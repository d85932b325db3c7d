"""The kinds of click into which a review sorts a game's moves. `docs/review.md` defines each kind."""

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
    """How many clicks of one kind a game had, and the total seconds that the player waited before them."""

    clicks: int
    seconds: float


Breakdown = Mapping[ClickKind, Spent]


def is_breakdown(value: Any) -> bool:
    """Whether a JSON value looks like a review's `breakdown`. If not, the key belongs to the user."""
    return isinstance(value, dict) and all(
        isinstance(part, dict) and part.keys() == {"clicks", "seconds"} for part in value.values()
    )
