"""Exact odds for a stream of stuck expert positions."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import mstool
from benchmarks import peers
from benchmarks.agreement import odds_gap
from benchmarks.measure import timed
from benchmarks.report import ABSENT, Table, check, figure
from mstool.cli.main import main

_TURNS = 4
_BOARDS_A_TURN = 300


def run() -> Iterator[Table]:
    ours: list[float] = []
    calls: list[float] = []
    theirs: list[float] = []
    positions, excuse = 0, "" if peers.HAS_TOOLLIB else ABSENT
    _analyze(_stuck(0)[:5])  # loads the command's modules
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
    yield Table("Exact odds", ["program", "ms a position"], rows, note)


def _stuck(turn: int) -> list[mstool.Position]:
    solutions = map(mstool.solve, mstool.generate("expert", seed=f"bench {turn}", count=_BOARDS_A_TURN))
    return [mstool.Position(each.grid, 99) for each in solutions if each.status == "stuck"]


def _analyze(positions: list[mstool.Position]) -> tuple[list[list[list[float | None]]], float]:
    """Each position's odds, and the seconds for them all, by way of the command's own entry point."""
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        source.write_text("".join(map(mstool.dumps, positions)), encoding="utf-8")
        status, seconds = timed(
            lambda: main(["analyze", str(source), "--strategy", "safest", "-o", str(target)])
        )
        check(status == 0, "`analyze` answers every position")
        return [json.loads(line)["probabilities"] for line in target.read_bytes().splitlines()], seconds


def _call(positions: list[mstool.Position]) -> None:
    for position in positions:
        mstool.analyze(position, strategy="logic")


def _time_toollib(positions: list[mstool.Position], ours: list[list[list[float | None]]]) -> list[float]:
    calls = [(peers.matrix_of(position.grid), position.mines) for position in positions]
    answers = peers.toollib("cal_probability_onboard", calls)
    for odds, ((theirs, _), _) in zip(ours, answers, strict=True):
        odds_gap(odds, theirs)
    return [seconds for _, seconds in answers]
