"""The search for one board: the first attempt that passes the filters."""

from collections.abc import Callable

from mstool.core import metrics
from mstool.core.budget import Budget
from mstool.core.words import Grade
from mstool.jobs.parallel import Workers
from mstool.jobs.recipe import Recipe
from mstool.reasoning.ladder import grade_of

Progress = Callable[[str], None]


def search(
    recipe: Recipe, index: int, progress: Progress | None, pool: Workers | None
) -> tuple[int, Grade | None]:
    dealer, attempt = recipe.dealer, 0
    shape, budget = dealer.shape, Budget(100_000, "no deal passed the filters; use fewer mines")
    while True:
        mines = dealer.deal(index, attempt)
        if recipe.bbbv is None or metrics.bbbv(shape, mines) in recipe.bbbv:
            if not recipe.grades:
                return mines, None
            if (grade := grade_of(shape, mines, shape.index(dealer.start))) in recipe.grades:
                return mines, grade
        budget.spend()
        attempt += 1
