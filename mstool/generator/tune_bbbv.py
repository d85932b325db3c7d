"""Moves mines until a layout's 3BV is in range."""

from mstool.core import metrics
from mstool.core.budget import check_clock
from mstool.generator.mutable_layout import MutableLayout

_PATIENCE = 60  # moves in a row that bring it no nearer
_CLICKS_A_MOVE = 4  # about the most that moving one mine gains


def tune_bbbv(draft: MutableLayout, wanted: range) -> tuple[bool, int]:
    """Whether the range was reached, and in how many steps. A step that leads away from it is taken back."""
    miss, steps, fruitless = _miss(draft, wanted), 1, 0
    while miss and fruitless < _PATIENCE:
        check_clock()
        before = draft.mines
        # Many mines at once while that works, or a large board would take a step for each.
        _move(draft, raising=miss < 0, count=1 + (abs(miss) // _CLICKS_A_MOVE >> fruitless))
        now, steps = _miss(draft, wanted), steps + 1
        fruitless = 0 if abs(now) < abs(miss) else fruitless + 1
        if abs(now) <= abs(miss):
            miss = now
        else:
            draft.mines = before
    return not miss, steps


def _miss(draft: MutableLayout, wanted: range) -> int:
    clicks = metrics.bbbv(draft.shape, draft.mines)
    return clicks - min(max(clicks, wanted[0]), wanted[-1])


def _move(draft: MutableLayout, raising: bool, count: int) -> None:
    """3BV is mostly the numbers that no opening reveals, so it rises as the openings shrink."""
    shape, mines, room = draft.shape, draft.mines, draft.room
    ones, twos, fours, eights = shape.counts(mines)
    shields = (
        shape.around(ones & ~(twos | fours | eights) & shape.full) & mines
    )  # each alone denies a cell a 0
    revealed = shape.around(metrics.zeros(shape, mines)) & room
    sources, targets = (mines ^ shields, revealed) if raising else (shields, room ^ revealed)
    sources, targets = sources or mines, targets or room
    count = min(count, sources.bit_count(), targets.bit_count())
    draft.mines ^= draft.pick(sources, count) | draft.pick(targets, count)
