"""`generate`: seeded boards, no-guess on request."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import TypeVar, overload

from mstool.core.board import Board, dealt_board
from mstool.core.budget import time_limit
from mstool.core.deal import index_range
from mstool.core.shape import Cell
from mstool.generator.search import search
from mstool.generator.spec import BbbvOption, BoardSpec, GradeOption, make_spec
from mstool.generator.work import ProgressCallback
from mstool.parallel.workers import Workers, job_count, workers

Made = TypeVar("Made")


@overload
def generate(
    preset: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: str | int | None = None,
    start: Cell | None = None,
    first_click: str | None = None,
    no_guess: bool = False,
    grade: GradeOption | None = None,
    bbbv: BbbvOption | None = None,
    method: str = "auto",
    index: int = 0,
    count: None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Board: ...
@overload
def generate(
    preset: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: str | int | None = None,
    start: Cell | None = None,
    first_click: str | None = None,
    no_guess: bool = False,
    grade: GradeOption | None = None,
    bbbv: BbbvOption | None = None,
    method: str = "auto",
    index: int = 0,
    count: int,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Iterator[Board]: ...
def generate(
    preset: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: str | int | None = None,
    start: Cell | None = None,
    first_click: str | None = None,
    no_guess: bool = False,
    grade: GradeOption | None = None,
    bbbv: BbbvOption | None = None,
    method: str = "auto",
    index: int = 0,
    count: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Board | Iterator[Board]:
    """Deal a board, as in `generate("expert", seed="demo", no_guess=True)`.

    A seed stands for an endless series of boards, and `index` picks a board from the series. With `count`,
    the result is an iterator of that many boards, from `index` on.

    `grade` is a name or a range, such as `"pair:count"` or `("pair", "count")`, and implies `no_guess`.
    `bbbv` is a 3BV or a range, such as `"100:150"` or `(100, 150)`. Either end of a range may be left out.
    `timeout` is the seconds allowed for each board. The boards do not depend on `jobs` or `scheduler`.
    """
    spec = make_spec(
        preset,
        rows=rows,
        cols=cols,
        mines=mines,
        seed=seed,
        start=start,
        first_click=first_click,
        no_guess=no_guess,
        grade=grade,
        bbbv=bbbv,
        method=method,
    )
    many = partial(make_boards, spec, index=index, jobs=jobs, scheduler=scheduler, timeout=timeout)
    if count is not None:
        return many(count=count)
    (board,) = many(count=1)
    return board


def make_board(
    spec: BoardSpec,
    index: int,
    progress: ProgressCallback | None = None,
    pool: Workers | None = None,
    timeout: float | None = None,
) -> Board:
    """Return the board number `index` for `spec`.

    `progress` is called as the search goes on. If a `pool` is given, its workers share the search.
    """
    with time_limit(timeout):
        mines, grade = search(spec, index, progress, pool)
    return dealt_board(spec.dealer, mines, index, spec.method, grade)


def make_boards(
    spec: BoardSpec,
    *,
    index: int = 0,
    count: int = 1,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
) -> Generator[Board, None, None]:
    """Yield `count` boards in order from `index`, each as soon as it is ready.

    Closing the generator stops the workers.
    """
    return in_order(partial(make_board, spec), index, count, jobs, scheduler, timeout, progress)


def in_order(
    make: Callable[..., Made],
    index: int,
    count: int,
    jobs: int,
    scheduler: str | None,
    timeout: float | None,
    progress: ProgressCallback | None,
) -> Generator[Made, None, None]:
    """Yield what `make` returns for each of `count` indexes from `index`, in order, using `jobs` workers.

    `make` is called as `make(index, progress, pool, timeout)`, or with just the index and the timeout.
    """
    indexes, jobs = index_range(index, count, "count"), job_count(jobs)

    def made() -> Generator[Made, None, None]:
        here = jobs == 1 and scheduler is None
        with workers(jobs, scheduler) as pool:
            if here or count == 1:  # the workers share one board's search, and otherwise take whole boards
                for each in indexes:
                    yield make(each, progress, None if here else pool, timeout)
                return
            for batch in pool.batches(partial(make, timeout=timeout), indexes):
                yield from batch.results
                if batch.error is not None:
                    raise batch.error

    with time_limit(timeout):  # refuses a bad timeout now, and not when the first board is asked for
        return made()
