"""`puzzle`: seeded puzzles for paper."""

import itertools
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import overload

from mstool.api.generate import in_order
from mstool.core.board import Board, layout_rows
from mstool.core.budget import time_limit
from mstool.core.english import counted
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.game import Game
from mstool.core.options import GRADES, option
from mstool.core.position import Position, grid_rows
from mstool.core.results import Result, Source, source_of
from mstool.core.shape import label
from mstool.explain.effort import deciding_grade
from mstool.generator.puzzle_spec import LevelOption, PuzzleSpec, make_puzzle_spec
from mstool.generator.puzzles import find_puzzle
from mstool.generator.spec import GradeOption
from mstool.generator.work import ProgressCallback
from mstool.parallel.workers import Workers
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

_MOST_REPEATS = 200  # duplicates in a row, after which a run gives up on finding another puzzle
_MOST_NAMED = 20  # the most undecidable cells that an error message lists


@overload
def puzzle(
    document: Source | Result | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
    level: LevelOption | None = None,
    symmetry: str = "none",
    no_zeros: bool = False,
    no_total: bool = False,
    seed: str | int | None = None,
    index: int = 0,
    count: None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Position: ...
@overload
def puzzle(
    document: Source | Result | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
    level: LevelOption | None = None,
    symmetry: str = "none",
    no_zeros: bool = False,
    no_total: bool = False,
    seed: str | int | None = None,
    index: int = 0,
    count: int,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Iterator[Position]: ...
def puzzle(
    document: Source | Result | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
    level: LevelOption | None = None,
    symmetry: str = "none",
    no_zeros: bool = False,
    no_total: bool = False,
    seed: str | int | None = None,
    index: int = 0,
    count: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Position | Iterator[Position]:
    """Make a puzzle for paper: a position that has exactly one solution.

    A seed stands for a series of puzzles, and `index` picks a puzzle from the series. With `count`, the
    result is an iterator of that many different puzzles, from `index` on.

    By default a puzzle is 10 x 10, a quarter of its cells are mines, and its grade is `pair`. If `document`
    is a board, the puzzle has that layout, and only the clues are chosen. Given a range of grades, or of
    levels, successive puzzles cycle through the range.

    The puzzle's `extra` holds `solution`, `grade`, `effort`, `level`, `seed` and `index`. `timeout` is the
    seconds allowed for each puzzle.
    """
    spec = make_puzzle_spec(
        None if document is None else layout_in(document),
        rows=rows,
        cols=cols,
        mines=mines,
        grade=grade,
        level=level,
        symmetry=symmetry,
        no_zeros=no_zeros,
        no_total=no_total,
        seed=seed,
    )
    many = partial(make_puzzles, spec, index=index, jobs=jobs, scheduler=scheduler, timeout=timeout)
    if count is not None:
        return many(count=count)
    (only,) = many(count=1)
    return only


def layout_in(document: Source | Result) -> Board:
    source = source_of(document)
    if isinstance(source, Position):
        raise InputError(
            "a puzzle is made from a layout, and a position does not say where the mines lie; "
            "draw the layout as rows of * for a mine and . for a safe cell"
        )
    return source.board if isinstance(source, Game) else source


def make_puzzles(
    spec: PuzzleSpec,
    *,
    index: int,
    count: int,
    jobs: int,
    scheduler: str | None,
    timeout: float | None,
    progress: ProgressCallback | None = None,
) -> Generator[Position, None, None]:
    """Yield `count` different puzzles in order, each as soon as it is ready.

    An index that repeats an earlier puzzle is skipped, so the puzzles' indexes may have gaps. Closing the
    generator stops the workers.
    """
    make = partial(_make_puzzle, spec)
    asked_for = in_order(make, index, count, jobs, scheduler, timeout, progress)
    with time_limit(timeout):
        _check_layout(spec)

    def candidates() -> Generator[Position, None, None]:
        yield from asked_for
        for later in itertools.count(index + count):
            yield make(later, progress, None, timeout)

    return _without_repeats(candidates(), count, spec)


def _without_repeats(
    puzzles: Generator[Position, None, None], count: int, spec: PuzzleSpec
) -> Generator[Position, None, None]:
    seen: set[int] = set()  # hashes, which keep a long run's memory small
    repeats = 0
    with closing(puzzles):
        while len(seen) < count:
            if (key := hash((found := next(puzzles)).grid)) not in seen:
                seen.add(key)
                repeats = 0
                yield found
            elif (repeats := repeats + 1) == _MOST_REPEATS:
                raise OutOfWorkError(
                    f"only {counted(len(seen), 'different puzzle')} of this kind could be found; "
                    f"lower {option('count')}, or {spec.advice}"
                )


def _check_layout(spec: PuzzleSpec) -> None:
    """Raise `InputError` if a user's layout cannot make the puzzle that was asked for.

    That is so if, with every allowed clue shown, some cell is undecided or the grade is still too high.
    """
    if spec.layout is None:
        return
    shape = spec.shape
    grid = grid_rows(shape, shape.counts(spec.layout), spec.may_show(spec.layout))
    known = Knowledge.of_position(Position(grid, None if spec.no_total else spec.mines))
    ways = [f"leave out {option(name)}" for name in spec.limits_on_clues]
    if spec.no_total:
        ways.append(f"leave out {option('no_total')}")
    if (easiest := deciding_grade(Ladder(known))) is None:
        cells = shape.cells(known.unknown)
        named = ", ".join(map(label, cells[:_MOST_NAMED])) + (", ..." if cells[_MOST_NAMED:] else "")
        raise InputError(
            f"even with every clue shown, {counted(len(cells), 'cell')} could hold a mine or not: {named}; "
            + ", or ".join([*ways, "add or remove a mine there"])
        )
    if not any(grade in GRADES[GRADES.index(easiest) :] for goal in spec.goals for grade in goal.grades):
        raise InputError(
            f"even with every clue shown, this layout has grade {easiest}; "
            + ", or ".join([f"leave out {option('grade')}", *ways])
        )


def _make_puzzle(
    spec: PuzzleSpec,
    index: int,
    progress: ProgressCallback | None = None,
    pool: Workers | None = None,
    timeout: float | None = None,
) -> Position:
    """Return the puzzle number `index` for `spec`, with its solution and difficulty in `extra`.

    `pool` is ignored: the first attempt nearly always succeeds, so there is no search for workers to share.
    """
    with time_limit(timeout):
        position, mines, grade, effort, level = find_puzzle(spec, index, progress)
    solution = list(layout_rows(spec.shape, mines))
    rating = {"grade": grade, "effort": effort, "level": level}
    return replace(position, extra={"seed": spec.seed, "index": index, **rating, "solution": solution})
