"""`puzzle`: seeded puzzles for paper."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from typing import overload

from mstool.api.generate import in_order
from mstool.core.board import layout_rows
from mstool.core.budget import time_limit
from mstool.core.position import Position
from mstool.generator.puzzles import PuzzleSpec, find_puzzle, make_puzzle_spec
from mstool.generator.spec import GradeOption
from mstool.generator.work import ProgressCallback
from mstool.parallel.workers import Workers


@overload
def puzzle(
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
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
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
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
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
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
    """The seed's puzzle `index`, or with `count` an iterator of that many from there on.

    By default it is 10 x 10, a quarter mines, and of grade `pair`. The grades of a range take turns.
    Its `extra` holds `solution`, `grade`, `effort`, `seed` and `index`. `timeout` bounds each puzzle.
    """
    spec = make_puzzle_spec(
        rows=rows,
        cols=cols,
        mines=mines,
        grade=grade,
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
    """Puzzles in order, each as soon as it is ready. Closing the generator stops the workers."""
    return in_order(partial(_make_puzzle, spec), index, count, jobs, scheduler, timeout, progress)


def _make_puzzle(
    spec: PuzzleSpec,
    index: int,
    progress: ProgressCallback | None = None,
    pool: Workers | None = None,
    timeout: float | None = None,
) -> Position:
    """The first attempt nearly always succeeds, so a `pool` has no search to share."""
    with time_limit(timeout):
        position, mines, grade, effort = find_puzzle(spec, index, progress)
    solution = list(layout_rows(spec.shape, mines))
    keys = {"seed": spec.seed, "index": index, "grade": grade, "effort": effort, "solution": solution}
    return replace(position, extra=keys)
