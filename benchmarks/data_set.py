"""What it costs to make a labelled data set in one pipe."""

import io
import shlex
from collections.abc import Iterator

import numpy as np

import mstool
from benchmarks.measure import MSTOOL, run_command
from benchmarks.report import Table, check, figure

_POSITIONS = 50_000
_PIPE = (
    "{0} generate expert --count 4200 --seed data"
    " | {0} solve --guess --strategy safest --positions --rule pair:"
    f" | head -n {_POSITIONS} | {{0}} analyze --format npz"
)


def run() -> Iterator[Table]:
    done = run_command("/bin/sh", "-c", _PIPE.format(shlex.join(MSTOOL)))
    data = np.load(io.BytesIO(done.output))
    grids, labels = data["grid"], data["probabilities"]
    check(len({np.where(grid == 11, 10, grid).tobytes() for grid in grids}) == _POSITIONS, "none repeats")
    for at in range(0, _POSITIONS, 100):
        odds = mstool.analyze(mstool.Position(grids[at], 99), strategy="logic").probabilities
        check(np.array_equal(labels[at], np.array(odds, np.float32), equal_nan=True), "the odds are exact")
    row = [f"{_POSITIONS:,}", figure(done.seconds), "53", figure(done.megabytes), "500"]
    note = f"`{_PIPE.format('mstool')}`. The seconds are those of all stages, the memory that of the largest."
    yield Table("A data set", ["positions", "s", "target s", "MB", "target MB"], [row], note)
