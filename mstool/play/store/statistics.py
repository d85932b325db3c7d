"""The words of the statistics, alike in `mstool stats` and in the window."""

from collections.abc import Mapping
from datetime import datetime
from statistics import median

from mstool.core.english import counted, joined, seconds_words
from mstool.play.game.pending_deal import preset_of
from mstool.play.store.history import Entry, Kind, Tally
from mstool.play.store.progress import LOSSES, Performance

TREND = "recent times"
NO_GAMES = "No games yet. Those that you finish on a terminal or in the window will be counted here."

_HEADINGS = ("board", "games", "wins", "with help", "best", "streak")
_CAUSES = {
    "chord": "by a chord on a wrong flag",
    "mine": "by opening a proved mine",
    "needless": "by a needless guess",
    "forced": "by a forced guess",
    "unavoidable": "by an unavoidable guess",
    None: "with no verdict",
}
_FEWEST_FOR_A_TREND = 4
_STEADY = 0.03  # a smaller change is no news


def size_words(rows: int, cols: int, mines: int) -> str:
    return f"{rows} x {cols}, {counted(mines, 'mine')}"


def kind_words(kind: Kind) -> str:
    size = kind.rows, kind.cols, kind.mines
    return (preset_of(*size) or size_words(*size)) + " no-guess" * kind.no_guess


def table_words(tallies: Mapping[Kind, Tally]) -> list[tuple[str, ...]]:
    """The headings, and then a row for each kind. Wins with help have a column only if there are some."""
    rows = [_HEADINGS, *(_tally_words(*each) for each in tallies.items())]
    if any(tally.helped_wins for tally in tallies.values()):
        return rows
    unused = _HEADINGS.index("with help")
    return [(*row[:unused], *row[unused + 1 :]) for row in rows]


def _tally_words(kind: Kind, tally: Tally) -> tuple[str, ...]:
    best = "-" if tally.best_seconds is None else seconds_words(tally.best_seconds)
    wins = tally.wins - tally.helped_wins
    share = f"{wins:,} ({100 * wins // tally.games}%)"
    return (
        kind_words(kind),
        f"{tally.games:,}",
        share,
        f"{tally.helped_wins:,}",
        best,
        f"{tally.unaided_streak:,}",
    )


def progress_words(progress: Performance) -> dict[str, str]:
    """The player's pace, efficiency and losses in words, keyed by those names.

    A missing figure is left out.
    """
    words, recent = {}, f"over the last {progress.recent_wins} wins"
    if progress.best_pace is not None and progress.recent_pace is not None:
        best = f" {recent}, and {progress.best_pace:,.2f} at best" if progress.recent_wins > 1 else ""
        words["pace"] = f"{progress.recent_pace:,.2f} 3BV/s{best}"
    if progress.recent_ioe is not None:
        words["efficiency"] = f"IOE {progress.recent_ioe:.2f}, which is the 3BV solved for each click"
    if progress.causes:
        causes = [f"{count:,} {_CAUSES[cause]}" for cause, count in progress.causes.most_common()]
        words["losses"] = (
            f"of the last {LOSSES}, {joined(causes)}" if progress.causes.total() == LOSSES else joined(causes)
        )
    return words


def result_words(entry: Entry) -> str:
    words = f"{'Won in' if entry.won else 'Lost after'} {seconds_words(entry.seconds)}"
    return words if entry.unaided else f"{words}, with help"


def date_words(entry: Entry, pattern: str = "%Y-%m-%d") -> str:
    """When a game ended, by the player's own clock. It is empty if that is not known."""
    try:
        return datetime.fromisoformat(entry.finished).astimezone().strftime(pattern)
    except (ValueError, OverflowError, OSError):
        return ""


def plotted_times(times: list[float], most: int) -> list[float]:
    """At most `most` values to plot: the times, or the medians of runs of them.

    Empty if there are too few times.
    """
    if len(times) < _FEWEST_FOR_A_TREND:
        return []
    count = min(len(times), most)
    return [
        median(times[len(times) * run // count : len(times) * (run + 1) // count]) for run in range(count)
    ]


def plot_words(times: list[float], plotted: list[float]) -> str:
    runs = ", a few to a bar" if len(plotted) < len(times) else ""
    return f"the times of {counted(len(times), 'win')}{runs}; lower is faster"


def trend_words(times: list[float]) -> str:
    """The trend, such as "12% faster": the median of the later half of the times against
    the earlier half's.
    """
    half = len(times) // 2
    if len(times) < _FEWEST_FOR_A_TREND or not (before := median(times[:half])):
        return ""
    change = median(times[-half:]) / before - 1
    return "steady" if abs(change) < _STEADY else f"{abs(change):.0%} {'slower' if change > 0 else 'faster'}"


def trend_heights(times: list[float]) -> list[float]:
    """Each time scaled from 0 for the shortest to 1 for the longest."""
    least, most = min(times, default=0), max(times, default=0)
    return [(seconds - least) / (most - least) if most > least else 0.5 for seconds in times]
