"""Requests that cannot be met: which are sure to fail, and what to tell the user."""

from functools import lru_cache
from itertools import combinations
from math import comb

from mstool.core.choices import GRADES
from mstool.core.english import joined
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import indexes, label
from mstool.generator.spec import BoardSpec
from mstool.generator.uniform import judge, needs_opening
from mstool.generator.work import allowance

_WORK_A_LAYOUT = 40  # so that to try them all takes a small part of a search's budget
_FEW_CHOICES = 20  # to choose more cells than this, and leave more, gives far too many layouts


def refuse_impossible(spec: BoardSpec) -> None:
    """Raise `OutOfWorkError` if it is easily proved that no board passes the filters."""
    if _none_exists(spec):
        raise OutOfWorkError(f"there is no {_wanted(spec)}; {_advice(spec, other_method=False)}")


def not_found(spec: BoardSpec, attempts: int) -> OutOfWorkError:
    advice = _advice(spec, other_method=spec.method == "uniform")
    return OutOfWorkError(f"{attempts:,} attempts gave no {_wanted(spec)}; {advice}")


@lru_cache(maxsize=16)
def _none_exists(spec: BoardSpec) -> bool:
    dealer = spec.dealer
    shape, mines, room = dealer.shape, dealer.mines, dealer.allowed.bit_count()
    start = shape.index(dealer.start)
    no_room_to_open = shape.size - mines < shape.around(1 << start).bit_count()
    if spec.grades and no_room_to_open and needs_opening(shape, mines, start):
        return True
    if min(mines, room - mines) > _FEW_CHOICES or comb(room, mines) * _WORK_A_LAYOUT > allowance(shape):
        return False
    layouts = combinations(indexes(dealer.allowed), mines)
    return not any(judge(spec, shape.set_of(layout)).found for layout in layouts)


def _wanted(spec: BoardSpec) -> str:
    dealer, grades, clicks = spec.dealer, spec.grades, spec.bbbv
    kind = "no-guess board" if grades else "board"
    parts = [f"{dealer.mines} mine{'s' * (dealer.mines != 1)}", f"start {label(dealer.start)}"]
    if grades and grades != GRADES:
        parts.append(f"grade {' or '.join(grades)}")
    if clicks is not None:
        parts.append(f"3BV {clicks[0]}" + f" to {clicks[-1]}" * (len(clicks) > 1))
    return f"{dealer.rows} x {dealer.cols} {kind} with {joined(parts)}"


def _advice(spec: BoardSpec, other_method: bool) -> str:
    ways = ["try --method repair"] if other_method else []
    if spec.bbbv is not None:
        ways.append("widen --3bv")
    if spec.grades and spec.grades != GRADES:
        ways.append("widen --grade")
    # Too few mines may be why no deal is hard enough.
    fewer = spec.bbbv is None and "single" in spec.grades
    ways.append("use fewer mines or a larger board" if fewer else "change the size or the number of mines")
    return ", or ".join(ways)
