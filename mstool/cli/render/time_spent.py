"""Drawing where the time went: the pace over a game, its breakdown, and what to practise."""

from collections.abc import Iterator

from rich.text import Text

from mstool.api.review import moves_to_review
from mstool.cli.render.bars import across, draw_bars, most_bars
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import FAINT, styled
from mstool.core.breakdown import Breakdown
from mstool.core.english import seconds_words
from mstool.core.results import Review
from mstool.view.summary import Summary
from mstool.view.time_spent import KIND_WORDS, pace_over_time

_PARTS, _FEWEST_PARTS, _MOVES_A_PART = 20, 5, 3  # for the slices into which the chart of pace divides a game
_PACE_LINES = 3
_LONGEST_BAR = 18


def draw_pace(review: Review, canvas: Canvas) -> list[Text]:
    """Draw a chart of the pace through a game. It is empty if the game is too short, or `auto` made moves."""
    record = moves_to_review(review.source)
    parts = min(_PARTS, len(record.moves) // _MOVES_A_PART, most_bars(canvas))
    if parts < _FEWEST_PARTS or not review.seconds or not review.breakdown or "auto" in review.breakdown:
        return []
    paces = pace_over_time(review.source, record, review.seconds, parts)
    if not (fastest := max(paces)):
        return []
    shares, ends = [pace / fastest for pace in paces], ("0 s", seconds_words(review.seconds))
    chart = draw_bars(shares, _PACE_LINES, ("0", f"{fastest:,.1f}"), ends, canvas)
    return [Text(), Text.assemble(("Pace", "bold"), ", in 3BV a second"), *chart]


def draw_breakdown(spent: Breakdown, canvas: Canvas) -> Iterator[Text]:
    if not spent:
        return
    clicks, seconds = (
        (sum(part["clicks"] for part in spent.values())),
        sum(part["seconds"] for part in spent.values()),
    )
    longest = max(part["seconds"] for part in spent.values())
    width = max(len(KIND_WORDS[kind]) for kind in spent)
    yield from (Text(), Text("Where the time went", "bold"), Text(f"{'time':>9}{'clicks':>8}", FAINT))
    for kind, part in sorted(spent.items(), key=lambda item: item[1]["seconds"], reverse=True):
        # The time of a wasted click is not recorded, so it counts towards the next move.
        time = "-" if kind == "wasted" and not part["seconds"] else seconds_words(part["seconds"])
        lead, words = f"{time:>9}{part['clicks']:>8,}  ", Text(KIND_WORDS[kind])
        if longest and (room := min(canvas.width - len(lead) - width - 2, _LONGEST_BAR)) > 0:
            words.pad_right(width + 2 - len(words))
            words += across(part["seconds"] / longest, room, canvas)
            words.rstrip()
        yield from canvas.hanging(lead, words)
    yield Text(f"{seconds_words(seconds):>9}{clicks:>8,}  in all", "bold")


def draw_summary(summary: Summary, own_drill: str, canvas: Canvas) -> Iterator[Text]:
    """Draw the end of a review's output: the totals, if there were several games, and the tips."""
    if summary.games > 1:
        yield from (Text(), *map(styled, summary.lines()), *draw_breakdown(summary.breakdown, canvas))
    if tips := summary.tips(own_drill):
        yield from (Text(), Text("What would gain you most", "bold"))
    for tip in tips:
        yield from canvas.hanging(" - ", styled(tip.message))
        if tip.command:
            yield from canvas.hanging(Text("   Practise: ", FAINT), tip.command)
