"""The first half of a hint: where to look, without the answer."""

from collections.abc import Sequence

from mstool.core.english import joined
from mstool.core.results import Step
from mstool.view.captions import Message, listed
from mstool.view.proof import clues_of

_MOST_NAMED = 6  # clues


def nudge_message(steps: Sequence[Step], *, lettered: bool = True, has_sequel: bool = True) -> Message:
    """It names the clues of the last step by the letters that `clues_of` gives them, or else by their places.

    With `has_sequel` it says that a second request gives the answer.
    """
    last, again = steps[-1], "Ask again for the answer." if has_sequel else ""
    clues = clues_of(steps).letters.values()
    named = joined(sorted(clues)) if 0 < len(clues) == len(last.clues) <= _MOST_NAMED else "the lit numbers"
    if last.clues and not lettered:
        named = listed(last.clues)
    if last.rule == "count":
        with_clues = f", with {named}" if last.clues else ""
        return Message(f"Count the mines that are left{with_clues}.", "good", again)
    first = "Find the mines nearby first. " if len(steps) > 1 else ""
    pattern = f"It is a {last.pattern} pattern. " if last.pattern else ""
    return Message(f"Look at {named}.", "good", (first + pattern + again).strip())
