"""The first half of a hint: where to look, without the answer."""

from collections.abc import Sequence

from mstool.core.english import joined
from mstool.core.results import Step
from mstool.view.captions import Message, listed
from mstool.view.proof import clues_of

_MOST_NAMED = 6  # clues


def nudge_message(steps: Sequence[Step], *, lettered: bool = True, has_sequel: bool = True) -> Message:
    """The message of a nudge, which names the clues of the last step but not the cell that they prove.

    With `lettered`, the clues are named by their letters from `clues_of`, and otherwise by row and column.
    With `has_sequel`, the message adds that asking again gives the answer.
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
