"""mstool's answers beside ms_toollib's, on boards that ms_toollib deals."""

from collections.abc import Iterator, Sequence
from typing import Any

import mstool
from benchmarks import peers
from benchmarks.report import Table, check

_TITLE = "Agreement with ms_toollib"
_BOARDS = 1000
_MINES, _START = 99, (8, 15)
_TOLERANCE = 1e-12


def run() -> Iterator[Table]:
    try:
        rows = _compare() if peers.HAS_TOOLLIB else []
        note = f"On {_BOARDS:,} fresh 16x30/{_MINES} boards." if rows else "Skipped: ms_toollib is absent."
    except peers.PeerFailedError as error:
        rows, note = [], f"Skipped: ms_toollib gave {error}."
    yield Table(_TITLE, ["check", "result"], rows, note)


def odds_gap(ours: Sequence[Sequence[float | None]] | None, theirs: Sequence[Sequence[float]]) -> float:
    """The largest difference between two answers for one position, which must be next to none."""
    check(ours, "mstool gives the odds")
    cells = [pair for rows in zip(ours or (), theirs, strict=True) for pair in zip(*rows, strict=True)]
    gap = max(abs(one - other) for one, other in cells if one is not None)
    check(gap <= _TOLERANCE, f"the odds agree with ms_toollib's: they differ by {gap:.1e}")
    return gap


def _compare() -> list[list[str]]:
    matrices = _answers("laymine_op", [(16, 30, _MINES, *_START)] * _BOARDS)
    boards = [peers.board_of(matrix, _START) for matrix in matrices]
    for board, clicks in zip(boards, _answers("cal_bbbv", [(matrix,) for matrix in matrices]), strict=True):
        check(mstool.analyze(board).bbbv == clicks, f"3BV agrees on {board.layout}")
    solutions = [mstool.solve(board) for board in boards]
    solvable = _answers("is_solvable", [(matrix, *_START) for matrix in matrices])
    for board, solution, claimed in zip(boards, solutions, solvable, strict=True):
        check(solution.status == "solved" or not claimed, f"mstool solves {board.layout}")
    stuck = [mstool.Position(solution.grid, _MINES) for solution in solutions if solution.status == "stuck"]
    theirs = _answers("cal_probability_onboard", [(peers.matrix_of(each.grid), _MINES) for each in stuck])
    gap = max(
        odds_gap(mstool.analyze(position, strategy="safest").probabilities, odds)
        for position, (odds, _) in zip(stuck, theirs, strict=True)
    )
    return [
        ["3BV is equal", f"{_BOARDS:,} of {_BOARDS:,}"],
        ["mstool solves what ms_toollib calls solvable", f"{sum(solvable)} of {sum(solvable)}"],
        ["further boards that mstool solves", str(_BOARDS - len(stuck) - sum(solvable))],
        [f"largest difference in the odds of the {len(stuck)} stuck positions", f"{gap:.1e}"],
    ]


def _answers(function: str, calls: Sequence[tuple[Any, ...]]) -> list[Any]:
    return [answer for answer, _ in peers.toollib(function, calls)]
