"""What some reviewed games have in common, and what their player would gain most by practising."""

from collections import Counter
from math import prod

from mstool.api.breakdown import help_taken
from mstool.core.breakdown import CLICK_KINDS, Breakdown, Spent
from mstool.core.english import counted
from mstool.core.results import Review
from mstool.view.captions import Message
from mstool.view.story import caveat, kind_counts
from mstool.view.time_spent import Tip, best_tips

_AVOIDABLE = ("mine", "needless")


class Summary:
    """Totals over the reviews that are added. It keeps only sums, so any number of reviews fits in memory."""

    def __init__(self) -> None:
        self.games = 0
        self._counts: Counter[str] = Counter()
        self._guesses: Counter[str] = Counter()
        self._losses: Counter[str] = Counter()
        self._spent = {kind: Spent(clicks=0, seconds=0.0) for kind in CLICK_KINDS}
        self._solved_in_time, self._seconds = 0, 0.0
        self._seconds_risked = 0.0  # the playing time that avoidable guesses could be expected to throw away

    @property
    def breakdown(self) -> Breakdown:
        return {kind: part for kind, part in self._spent.items() if part["clicks"] or part["seconds"]}

    def add(self, review: Review) -> None:
        self.games += 1
        self._counts[review.status] += 1
        self._guesses.update(guess.kind for guess in review.guesses)
        if review.status == "lost" and review.guesses:
            self._losses[review.guesses[-1].kind] += 1
        for kind, part in (review.breakdown or {}).items():
            self._spent[kind]["clicks"] += part["clicks"]
            self._spent[kind]["seconds"] += part["seconds"]
        if not caveat(review):
            self._add_risks(review)
        if help_taken(review.source):
            self._counts["helped"] += 1
            return
        if review.clicks:
            self._counts.update(clicks=review.clicks, solved=review.bbbv_solved)
        if review.seconds:
            self._solved_in_time += review.bbbv_solved
            self._seconds += review.seconds

    def lines(self) -> list[Message]:
        counts = self._counts
        words = [f"{counts[status]:,} {status}" for status in ("won", "lost", "playing") if counts[status]]
        figures = [f"{self._solved_in_time / self._seconds:,.2f} 3BV/s"] if self._seconds else []
        figures += [f"IOE {counts['solved'] / counts['clicks']:.2f}"] if counts["clicks"] else []
        told = f"{', '.join(words + figures)}."
        if counts["helped"]:
            told += f" {counts['helped']:,} had help" + (", which the figures leave out." if figures else ".")
        return [
            Message(f"{counted(self.games, 'game')}:", "bold", told),
            Message("Guesses:", "bold", f"{kind_counts(self._guesses) or 'none'}."),
            *([Message("Losing moves:", "bold", f"{kind_counts(self._losses)}.")] if self._losses else []),
        ]

    def tips(self, own_drill: str = "mstool drill") -> list[Tip]:
        """The best tips for these games. `own_drill` is the command that drills their positions."""
        risks, losses = self._counts["avoidable"], self._counts["avoidable losses"]
        detail = f"{counted(risks, 'move')} took a needless risk"
        if losses:
            detail += f", which lost {'the game' if self.games == 1 else counted(losses, 'game')}"
        gain = float("inf") if losses else self._seconds_risked
        guessing = Tip(
            gain, Message("Look for a safe cell before you guess.", "bold", f"{detail}."), own_drill
        )
        return best_tips(self.breakdown, [guessing])

    def _add_risks(self, review: Review) -> None:
        risks = [guess.risk for guess in review.guesses if guess.kind in _AVOIDABLE]
        self._counts["avoidable"] += len(risks)
        self._seconds_risked += (1 - prod(1 - risk for risk in risks)) * (review.seconds or 0)
        if review.status == "lost" and review.guesses and review.guesses[-1].kind in _AVOIDABLE:
            self._counts["avoidable losses"] += 1
