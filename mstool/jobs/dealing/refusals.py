"""Requests that cannot be met: which are sure to fail, and what to tell the user."""

from functools import lru_cache
from itertools import combinations
from math import comb

from mstool.core.english import joined
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import indexes, label
from mstool.core.words import GRADES
from mstool.jobs.dealing.recipe import Recipe
from mstool.jobs.dealing.screen import needs_opening
from mstool.jobs.dealing.uniform import judge
from mstool.jobs.dealing.work import allowance

_WORK_A_LAYOUT = 40  # so that to try them all takes a small part of a search's budget
_FEW_CHOICES = 20  # to choose more cells than this, and leave more, gives far too many layouts


def refuse_impossible(recipe: Recipe) -> None:
    """Raise `OutOfWorkError` if it is easily proved that no board passes the filters."""
    if _none_exists(recipe):
        raise OutOfWorkError(f"there is no {_wanted(recipe)}; {_advice(recipe, other_method=False)}")


def not_found(recipe: Recipe, attempts: int) -> OutOfWorkError:
    advice = _advice(recipe, other_method=recipe.method == "uniform")
    return OutOfWorkError(f"{attempts:,} attempts gave no {_wanted(recipe)}; {advice}")


@lru_cache(maxsize=16)
def _none_exists(recipe: Recipe) -> bool:
    dealer = recipe.dealer
    shape, mines, room = dealer.shape, dealer.mines, dealer.allowed.bit_count()
    start = shape.index(dealer.start)
    no_room_to_open = shape.size - mines < shape.around(1 << start).bit_count()
    if recipe.grades and no_room_to_open and needs_opening(shape, mines, start):
        return True
    if min(mines, room - mines) > _FEW_CHOICES or comb(room, mines) * _WORK_A_LAYOUT > allowance(shape):
        return False
    layouts = combinations(indexes(dealer.allowed), mines)
    return not any(judge(recipe, shape.set_of(layout)).found for layout in layouts)


def _wanted(recipe: Recipe) -> str:
    dealer, grades, clicks = recipe.dealer, recipe.grades, recipe.bbbv
    kind = "no-guess board" if grades else "board"
    parts = [f"{dealer.mines} mine{'s' * (dealer.mines != 1)}", f"start {label(dealer.start)}"]
    if grades and grades != GRADES:
        parts.append(f"grade {' or '.join(grades)}")
    if clicks is not None:
        parts.append(f"3BV {clicks[0]}" + f" to {clicks[-1]}" * (len(clicks) > 1))
    return f"{dealer.rows} x {dealer.cols} {kind} with {joined(parts)}"


def _advice(recipe: Recipe, other_method: bool) -> str:
    ways = ["try --method repair"] if other_method else []
    if recipe.bbbv is not None:
        ways.append("widen --3bv")
    if recipe.grades and recipe.grades != GRADES:
        ways.append("widen --grade")
    # Too few mines may be why no deal is hard enough.
    fewer = recipe.bbbv is None and "single" in recipe.grades
    ways.append("use fewer mines or a larger board" if fewer else "change the size or the number of mines")
    return ", or ".join(ways)
