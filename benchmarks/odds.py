"""Exact odds for a stream of stuck expert positions."""

import json
from collections.abc import Iterator
from functools import partial
from statistics import fmean

import mstool
from benchmarks import peers
from benchmarks.agreement import odds_gap
from benchmarks.measure import MSTOOL, less_start_up, run_command, timed
from benchmarks.report import ABSENT, Table, check, figure

_TURNS = 4
_BOARDS_A_TURN = 1000


def run() -> Iterator[Table]:
    ours: list[float] = []
    calls: list[float] = []
    theirs: list[float] = []
    positions, excuse = 0, "" if peers.HAS_TOOLLIB else ABSENT
    for turn in range(_TURNS):
        stuck = _stuck(turn)
        answers, seconds = _analyze(stuck)
        ours.append(seconds)
        calls.append(timed(partial(_call, stuck))[1])
        positions += len(stuck)
        if not excuse:
            try:
                theirs += _time_toollib(stuck, answers)
            except peers.PeerFailedError as error:
                excuse = str(error)
    rows = [
        [
            "`mstool analyze --strategy safest`, reading and writing JSON",
            figure(sum(ours) / positions * 1000),
        ],
        ['`mstool.analyze(strategy="logic")`, the call alone', figure(sum(calls) / positions * 1000)],
        ["ms_toollib's `cal_probability_onboard`, the call alone", excuse or figure(fmean(theirs) * 1000)],
    ]
    note = f"The mean of {positions:,} positions where logic runs out on 16x30/99, without start-up."
    if not excuse:
        note += f" The command's lead is {sum(theirs) / sum(ours):.1f}x."
    yield Table("Exact odds", ["program", "ms a position"], rows, note)


def _stuck(turn: int) -> list[mstool.Position]:
    solutions = map(mstool.solve, mstool.generate("expert", seed=f"bench {turn}", count=_BOARDS_A_TURN))
    return [mstool.Position(each.grid, 99) for each in solutions if each.status == "stuck"]


def _analyze(positions: list[mstool.Position]) -> tuple[list[list[list[float | None]]], float]:
    """Each position's odds, and the command's seconds for them all, less its start-up."""
    command = (*MSTOOL, "analyze", "--strategy", "safest")
    lines = [mstool.dumps(position).encode() for position in positions]
    done = run_command(*command, stdin=b"".join(lines))
    check(done.status == 0, "`analyze` answers every position")
    odds = [json.loads(line)["probabilities"] for line in done.output.splitlines()]
    return odds, less_start_up(done, *command, stdin=lines[0])


def _call(positions: list[mstool.Position]) -> None:
    for position in positions:
        mstool.analyze(position, strategy="logic")


def _time_toollib(positions: list[mstool.Position], ours: list[list[list[float | None]]]) -> list[float]:
    calls = [(peers.matrix_of(position.grid), position.mines) for position in positions]
    answers = peers.toollib("cal_probability_onboard", calls)
    for odds, ((theirs, _), _) in zip(ours, answers, strict=True):
        odds_gap(odds, theirs)
    return [seconds for _, seconds in answers]
