"""The method `uniform`: take a deal as it falls, or not at all."""

from mstool.core import metrics
from mstool.core.budget import check_clock
from mstool.jobs.dealing.recipe import Recipe
from mstool.jobs.dealing.screen import surely_stuck
from mstool.jobs.dealing.work import GLANCE, Found, Outcome, climb_cost
from mstool.reasoning.ladder import grade_of


def try_deal(recipe: Recipe, index: int, attempt: int) -> Outcome:
    return judge(recipe, recipe.dealer.deal(index, attempt))


def judge(recipe: Recipe, mines: int) -> Outcome:
    """Whether a layout passes the filters, cheapest test first. Only the ladder calls one no-guess.

    A ladder that runs out of budget raises. To skip that deal would bias the boards.
    """
    check_clock()
    dealer, grades, work = recipe.dealer, recipe.grades, GLANCE
    shape = dealer.shape
    start = shape.index(dealer.start)
    if grades and surely_stuck(shape, mines, start):
        return Outcome(None, work)
    if recipe.bbbv is not None:
        work += GLANCE
        if metrics.bbbv(shape, mines) not in recipe.bbbv:
            return Outcome(None, work)
    if not grades:
        return Outcome(Found(mines, None), work)
    grade = grade_of(shape, mines, start, grades[-1])
    work += climb_cost(grade or grades[-1])
    return Outcome(Found(mines, grade) if grade in grades else None, work)
