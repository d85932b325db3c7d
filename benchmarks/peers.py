"""The other programs: ms_toollib (Rust, from PyPI) and sgt-mines (C, from Debian's sgt-puzzles).

Each runs in a process of its own, so that one that hangs can be ended.
"""

import os
import shutil
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from multiprocessing import TimeoutError as PoolTimeoutError
from multiprocessing import get_context
from typing import Any

import mstool
from benchmarks.measure import less_start_up, run_command, timed

HAS_TOOLLIB = find_spec("ms_toollib") is not None
SGT_MINES = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))

_PATIENCE = 30  # seconds for one batch of calls
_MINE, _HIDDEN = -1, 10  # in ms_toollib's matrices

Matrix = list[list[int]]


class PeerFailedError(Exception):
    """A peer hung or crashed."""


def remarks() -> list[str]:
    toollib = (
        f"ms_toollib is {version('ms_toollib')}." if HAS_TOOLLIB else "ms_toollib is absent, and skipped."
    )
    return [toollib] if SGT_MINES else [toollib, "sgt-mines is absent, and skipped."]


def toollib(function: str, calls: Sequence[tuple[Any, ...]]) -> list[tuple[Any, float]]:
    """The answer and the CPU seconds of each call, given by its arguments."""
    with get_context("spawn").Pool(1) as pool:  # leaving it ends the process
        try:
            return pool.apply_async(_call_toollib, (function, calls)).get(_PATIENCE)
        except PoolTimeoutError:
            raise PeerFailedError(f"no answer in {_PATIENCE} s") from None


def _call_toollib(function: str, calls: Sequence[tuple[Any, ...]]) -> list[tuple[Any, float]]:
    library = import_module("ms_toollib")
    library.cal_probability_onboard([[1, _HIDDEN, _HIDDEN]], 1)  # the first call builds tables
    return [timed(partial(getattr(library, function), *arguments)) for arguments in calls]


def board_of(matrix: Matrix, start: tuple[int, int]) -> mstool.Board:
    return mstool.Board(["".join("*" if cell == _MINE else "." for cell in row) for row in matrix], start)


def matrix_of(grid: Sequence[str]) -> Matrix:
    return [[int(symbol) if symbol.isdigit() else _HIDDEN for symbol in row] for row in grid]


def sgt_mines(rows: int, cols: int, mines: int, count: int, seed: str) -> tuple[list[mstool.Board], float]:
    """Boards, and the CPU seconds for them all, less the program's start-up."""
    assert SGT_MINES is not None
    run = run_command(SGT_MINES, "--generate", str(count), f"{cols}x{rows}n{mines}#{seed}", limit=_PATIENCE)
    if run.status:
        raise PeerFailedError(f"no answer in {_PATIENCE} s" if run.status < 0 else f"status {run.status}")
    boards = [board for board in mstool.loads_all(run.output) if isinstance(board, mstool.Board)]
    return boards, less_start_up(run, SGT_MINES, "--generate", "1", "5x5n1")
