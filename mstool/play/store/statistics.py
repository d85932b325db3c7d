"""The words of the statistics, alike in `mstool stats` and in the window."""

from statistics import median

from mstool.core.english import counted, seconds_words
from mstool.play.game.pending_deal import preset_of
from mstool.play.store.history import Kind, Tally

HEADINGS = ("board", "games", "wins", "best", "streak")
TREND = "recent times"
NO_GAMES = "No games yet. Those that you finish on a terminal or in the window will be counted here."

_FEWEST_FOR_A_TREND = 4
_STEADY = 0.03  # a smaller change is no news


def size_words(rows: int, cols: int, mines: int) -> str:
    return f"{rows} x {cols}, {counted(mines, 'mine')}"


def kind_words(kind: Kind) -> str:
    size = kind.rows, kind.cols, kind.mines
    return (preset_of(*size) or size_words(*size)) + " no-guess" * kind.no_guess


def tally_words(kind: Kind, tally: Tally) -> tuple[str, ...]:
    """What goes under each of the `HEADINGS`."""
    best = "-" if tally.best_seconds is None else seconds_words(tally.best_seconds)
    wins = f"{tally.wins:,} ({100 * tally.wins // tally.games}%)"
    return kind_words(kind), f"{tally.games:,}", wins, best, f"{tally.streak:,}"


def trend_words(times: list[float]) -> str:
    """The median of the later half of the times against that of the earlier half."""
    half = len(times) // 2
    if len(times) < _FEWEST_FOR_A_TREND or not (before := median(times[:half])):
        return ""
    change = median(times[-half:]) / before - 1
    return "steady" if abs(change) < _STEADY else f"{abs(change):.0%} {'slower' if change > 0 else 'faster'}"


def trend_heights(times: list[float]) -> list[float]:
    """Each time's place from the shortest, 0, to the longest, 1."""
    least, most = min(times, default=0), max(times, default=0)
    return [(seconds - least) / (most - least) if most > least else 0.5 for seconds in times]
