"""Whether the oracle agrees with a drill's verdicts, and how long the next question takes."""

import random
from collections.abc import Iterator
from statistics import fmean, median

import mstool
from benchmarks.measure import timed
from benchmarks.report import Table, WrongAnswerError, figure
from mstool.play.drill.plan import make_request
from mstool.play.drill.sitting import DrillSitting

_QUESTIONS = 125  # of each kind
_GAMES = 30


def run() -> Iterator[Table]:
    from benchmarks.review import played
    from tests import oracle
    from tests.play import drill_oracle

    kinds = {f"--rule {rule}": (rule, None) for rule in oracle.GRADES}
    kinds |= {f"--pattern {name}": ("pair", name) for name in drill_oracle.PATTERNS}
    rows = []
    for name, (rule, pattern) in (kinds | {"every topic": (None, None)}).items():
        request = make_request(rule, pattern, _QUESTIONS, "benchmark")
        try:
            sitting = DrillSitting(request, [], adapts=False)
            shares = drill_oracle.checked_round(sitting, random.Random(1), rule, pattern)
        except AssertionError as error:
            raise WrongAnswerError(f"the oracle disagrees with a question of {name}: {error}") from None
        seconds = _waits(DrillSitting(request, [], adapts=False), _QUESTIONS)
        rows.append([name, f"{fmean(shares):.0%}", *_milliseconds(seconds)])
    games = [played(board, 0.02) for board in mstool.generate("expert", seed="drill", count=_GAMES)]
    sitting = DrillSitting(make_request(count=3 * _GAMES), games, adapts=False)
    rows.append([f"from {_GAMES} expert games", "-", *_milliseconds(_waits(sitting, 2 * _GAMES))])
    note = (
        f"{_QUESTIONS} questions of each kind, on which the oracle agrees with every verdict, and finds the "
        "rule or the pattern to be needed. The targets are 100 ms at the median and 1,000 ms at worst."
    )
    yield Table("Drills", ["questions", "a random click is right", "median ms", "worst ms"], rows, note)


def _waits(sitting: DrillSitting, questions: int) -> list[float]:
    return [timed(sitting.next_question)[1] for _ in range(questions)]


def _milliseconds(seconds: list[float]) -> list[str]:
    return [figure(1000 * median(seconds)), figure(1000 * max(seconds))]
