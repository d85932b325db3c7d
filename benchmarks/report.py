"""What a section hands back: tables, or the news that an answer was wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

ABSENT = "-"


class WrongAnswerError(Exception):
    """A check failed, so no timing is worth printing."""


def check(holds: object, claim: str) -> None:
    if not holds:
        raise WrongAnswerError(f"it is not so that {claim}")


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    def __str__(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        table = "\n".join(f"| {' | '.join(line)} |" for line in lines) if self.rows else ""
        return "\n\n".join(filter(None, [f"## {self.title}", table, self.note]))


def figure(number: float) -> str:
    """Three significant digits, and no exponent."""
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def milliseconds(seconds: Sequence[float]) -> str:
    """The mean, and in brackets the worst."""
    return f"{figure(fmean(seconds) * 1000)} ({figure(max(seconds) * 1000)})"
