"""`generate`: seeded boards, no-guess on request."""

from collections.abc import Callable, Generator
from functools import partial

from mstool.core.board import Board, layout_rows
from mstool.core.budget import Budget, time_limit
from mstool.jobs.parallel import workers
from mstool.jobs.recipe import Recipe
from mstool.reasoning.ladder import grade_of

Progress = Callable[[str], None]


def make_board(recipe: Recipe, index: int, progress: Progress | None = None) -> Board:
    dealer, attempt, grade = recipe.dealer, 0, None
    budget = Budget(100_000, "no deal was no-guess; use fewer mines")
    mines = dealer.deal(index)
    while recipe.no_guess and not (grade := grade_of(dealer.shape, mines, dealer.shape.index(dealer.start))):
        budget.spend()
        attempt += 1
        mines = dealer.deal(index, attempt)
    return Board(
        layout_rows(dealer.shape, mines),
        dealer.start,
        seed=dealer.seed,
        index=index,
        first_click=dealer.first_click,
        method="uniform",
        no_guess=recipe.no_guess or None,
        grade=grade,
    )


def make_boards(
    recipe: Recipe,
    *,
    index: int = 0,
    count: int = 1,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Generator[Board, None, None]:
    with workers(jobs, scheduler) as pool:
        yield from pool.map(partial(_timed, recipe, timeout), range(index, index + count))


def _timed(recipe: Recipe, timeout: float | None, index: int) -> Board:
    with time_limit(timeout):
        return make_board(recipe, index)
