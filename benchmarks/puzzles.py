"""Puzzles for paper, beside the usual method: drop clues in random order while one solution is left."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median

import mstool
from benchmarks.measure import MSTOOL, run_command, timed
from benchmarks.report import ABSENT, Table, check, figure, milliseconds
from mstool.core.options import LEVELS
from mstool.core.position import grid_rows
from mstool.core.shape import CellSet, indexes, shape_of

_BOOK = ((6, 6), (8, 12), (10, 10), (15, 15), (20, 20))
_TURN = 5  # puzzles; the two methods take turns, so that a busy moment slows both


def run() -> Iterator[Table]:
    yield Table(
        "Puzzles",
        ["puzzle", "mstool", "baseline", "mstool's lead"],
        [
            _row(10, "pair", 300),
            _row(20, "pair", 60),
            _row(10, "chain", 50),
            _row(10, "count", 50),
            *(_level_row(level, 50) for level in LEVELS),
        ],
        "Milliseconds a puzzle: the mean, and in brackets the worst.",
    )
    yield Table("Puzzles, as whole commands", ["work", "seconds", "peak MB"], list(_commands()))


def _row(side: int, grade: str, count: int) -> list[str]:
    make = partial(mstool.puzzle, rows=side, cols=side, grade=grade, seed="bench")
    make(index=count)  # the first call loads the modules
    ours, theirs = [], []
    for index in range(count):
        puzzle, seconds = timed(partial(make, index=index))
        ours.append(seconds)
        found = mstool.analyze(mstool.Position(puzzle.grid, puzzle.mines))
        check(found.layout_count == "1" and found.grade == grade, f"a {grade} puzzle is what it claims")
        if grade == "pair" and index % _TURN == 0:
            theirs.append(timed(partial(_drop_clues, side, Random(index)))[1])
    # The baseline's mean is raised by a few tangled cases, so the lead is that of the medians.
    baseline = [milliseconds(theirs), f"{median(theirs) / median(ours):.1f}x"] if theirs else [ABSENT] * 2
    return [f"{side}x{side} `{grade}`", milliseconds(ours), *baseline]


def _level_row(level: int, count: int) -> list[str]:
    times = []
    for index in range(count):
        puzzle, seconds = timed(partial(mstool.puzzle, level=level, seed="bench", index=index))
        times.append(seconds)
        found = mstool.analyze(mstool.Position(puzzle.grid, puzzle.mines))
        check(found.layout_count == "1" and found.level == level, f"a level {level} puzzle is what it claims")
    return [f"10x10, level {level}", milliseconds(times), ABSENT, ABSENT]


def _drop_clues(side: int, random: Random) -> None:
    """The baseline, through the public `solve`."""
    shape, total = shape_of(side, side), side * side // 4

    def is_unique(mines: CellSet, clues: CellSet) -> bool:
        position = mstool.Position(grid_rows(shape, shape.counts(mines), clues), total)
        return mstool.solve(position).status == "solved"

    while True:
        mines = shape.set_of(random.sample(indexes(shape.full), total))
        if is_unique(mines, clues := shape.full ^ mines):
            break
    for cell in random.sample(indexes(clues), clues.bit_count()):
        if is_unique(mines, clues ^ 1 << cell):
            clues ^= 1 << cell


def _commands() -> Iterator[list[str]]:
    def puzzles(rows: int, cols: int, *more: str) -> list[str]:
        return [*MSTOOL, "puzzle", "--rows", str(rows), "--cols", str(cols), "--seed", "bench", *more]

    large = run_command(*puzzles(50, 50))
    mixed = [run_command(*puzzles(*size, "--grade", "single:count", "--count", "20")) for size in _BOOK]
    book = run_command(*MSTOOL, "convert", "--format", "pdf", stdin=b"".join(each.output for each in mixed))
    binding = "--bound", "--page", "6x9in", "--format", "pdf"
    bound = run_command(*puzzles(10, 10, "--level", "1:5", "--count", "100", *binding))
    for work, runs in [
        ("a 50x50 `pair` puzzle", [large]),
        ("100 puzzles of every grade, 6x6 to 20x20, in five commands", mixed),
        ("their book", [book]),
        ("100 puzzles of every level, 10x10, made and bound in one command", [bound]),
    ]:
        check(all(each.status == 0 for each in runs), f"mstool makes {work}")
        yield [
            work,
            figure(sum(each.seconds for each in runs)),
            f"{max(each.megabytes for each in runs):.0f}",
        ]
