"""Generators of no-guess boards, taking turns at one size so that a busy machine slows them alike."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import NamedTuple

import mstool
from benchmarks import peers
from benchmarks.measure import MSTOOL, less_start_up, run_command, timed
from benchmarks.report import ABSENT, check, figure, milliseconds

_TURNS = 4

NOTE = (
    "Milliseconds a board: the mean, and in brackets the worst. `mstool generate`, which writes JSON, and "
    "sgt-mines are commands, timed in batches less their start-up, so they have no worst. The others are "
    "calls. The lead is the command's, over the faster peer. sgt-mines chooses its own start, where the "
    "others start in the centre. A failed board's time counts. Every board was solved without a guess."
)
OUR_COLUMNS = ("`mstool generate`", "mstool, the call alone")


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}/{self.mines}"


@dataclass
class Lane:
    """What one generator has done so far."""

    boards: list[mstool.Board] = field(default_factory=list)
    """Only those that it called no-guess, and are."""
    seconds: list[float] = field(default_factory=list)
    each_timed: bool = True
    excuse: str = ""

    def speed(self) -> str:
        if self.excuse or not self.seconds:
            return self.excuse or ABSENT
        text = milliseconds(self.seconds) if self.each_timed else figure(fmean(self.seconds) * 1000)
        failed = len(self.seconds) - len(self.boards)
        return f"{text}, {failed} of {len(self.seconds)} failed" if failed else text


Runner = Callable[[Lane, Size, int, int], None]
"""Adds to a lane, for one turn, so many boards."""


def race(size: Size, *entries: tuple[Runner, int]) -> list[Lane]:
    """Each entry is a runner, and how many boards it makes in all."""
    lanes = [Lane() for _ in entries]
    for turn in range(_TURNS):
        for lane, (runner, count) in zip(lanes, entries, strict=True):
            if count and not lane.excuse:
                try:
                    runner(lane, size, turn, count // _TURNS)
                except peers.PeerFailedError as error:
                    lane.excuse = str(error)
    return lanes


def lead(ours: Lane, *others: Lane) -> str:
    """How many times as fast as the fastest other."""
    times = [fmean(lane.seconds) for lane in others if lane.seconds and not lane.excuse]
    return f"{min(times) / fmean(ours.seconds):.1f}x" if times else ABSENT


def run_our_command(lane: Lane, size: Size, turn: int, count: int) -> None:
    command = (*MSTOOL, "generate", "--no-guess", f"--seed=bench {turn}")
    flags = [f"--{name}={value}" for name, value in size._asdict().items()]
    run = run_command(*command, *flags, f"--count={count}")
    lane.each_timed = False
    lane.seconds += [less_start_up(run, *command, "beginner") / count] * count
    boards = [board for board in mstool.loads_all(run.output) if isinstance(board, mstool.Board)]
    check(sum(_is_sound(board, size) for board in boards) == count, f"every {size} board of ours is no-guess")
    lane.boards += boards


def run_our_call(lane: Lane, size: Size, turn: int, count: int) -> None:
    boards = mstool.generate(**size._asdict(), no_guess=True, seed=f"bench {turn}", count=count)
    for board, seconds in [timed(partial(next, boards)) for _ in range(count)]:
        check(_is_sound(board, size), f"mstool's {size} board {board.index} of {board.seed!r} is no-guess")
        lane.boards.append(board)
        lane.seconds.append(seconds)


def run_toollib(function: str, lane: Lane, size: Size, _turn: int, count: int) -> None:
    if not peers.HAS_TOOLLIB:
        return
    start = size.rows // 2, size.cols // 2
    for (matrix, succeeded), seconds in peers.toollib(function, [(*size, *start)] * count):
        lane.seconds.append(seconds)
        if succeeded and _is_sound(board := peers.board_of(matrix, start), size):
            lane.boards.append(board)


def run_sgt_mines(lane: Lane, size: Size, turn: int, count: int) -> None:
    if peers.SGT_MINES is None:
        return
    boards, seconds = peers.sgt_mines(*size, count, seed=str(turn))
    lane.each_timed = False
    lane.seconds += [seconds / count] * count
    lane.boards += [board for board in boards if _is_sound(board, size)]


redealing = partial(run_toollib, "laymine_solvable")
adjusting = partial(run_toollib, "laymine_solvable_adjust")


def _is_sound(board: mstool.Board, size: Size) -> bool:
    return (board.rows, board.cols, board.mines) == size and mstool.solve(board).status == "solved"
