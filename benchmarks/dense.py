"""No-guess boards too dense or too large for redealing, and how much their repair clumps the mines."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean, stdev

import mstool
from benchmarks.race import (
    NOTE,
    OUR_COLUMNS,
    Size,
    adjusting,
    lead,
    race,
    run_our_call,
    run_our_command,
    run_sgt_mines,
)
from benchmarks.report import ABSENT, Table

# Each size, and how many boards our command, sgt-mines and ms_toollib make of it.
_RACES = (
    (Size(16, 30, 130), 1600, 200, 100),
    (Size(16, 30, 170), 800, 100, 100),
    (Size(16, 30, 200), 400, 0, 100),
    (Size(100, 100, 2000), 240, 60, 4),
)
_CALLS = 100


def run() -> Iterator[Table]:
    speeds, clumps = [], []
    for size, ours, sgt, toollib in _RACES:
        others = (run_sgt_mines, sgt), (adjusting, toollib)
        command, call, *peers = race(size, (run_our_command, ours), (run_our_call, _CALLS), *others)
        speeds.append([str(size), *(lane.speed() for lane in (command, call, *peers)), lead(command, *peers)])
        lanes = command, *peers
        clumps.append([str(size), f"{_dealt_pairs(size):.1f}", *(_mean_pairs(lane.boards) for lane in lanes)])
    names = ["sgt-mines", "ms_toollib, adjusting"]
    note = f"{NOTE} sgt-mines takes many seconds a board at 16x30/200, and sits that out."
    yield Table("Dense and large no-guess boards", ["board", *OUR_COLUMNS, *names, "lead"], speeds, note)
    note = "Pairs of mines that share an edge: the mean and its standard error. A plain deal's mean is exact."
    yield Table("Clumping", ["board", "plain deal", "mstool", *names], clumps, note)


def _mean_pairs(boards: Sequence[mstool.Board]) -> str:
    if len(boards) < 2:
        return ABSENT
    pairs = [_pairs(board) for board in boards]
    return f"{fmean(pairs):.1f} ± {stdev(pairs) / sqrt(len(pairs)):.1f}"


def _pairs(board: mstool.Board) -> int:
    lines = [*board.layout, *zip(*board.layout, strict=True)]
    return sum(pair == ("*", "*") for line in lines for pair in pairwise(line))


def _dealt_pairs(size: Size) -> float:
    """The mean over all deals that keep a 3 x 3 opening free, which takes 9 cells and 24 edges."""
    rows, cols, mines = size
    cells, edges = rows * cols - 9, rows * (cols - 1) + cols * (rows - 1) - 24
    return edges * mines * (mines - 1) / (cells * (cells - 1))
