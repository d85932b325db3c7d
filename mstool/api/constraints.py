"""`analyze_constraints`: proofs and exact odds for any cells and clues, such as those of hexagons."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, islice
from typing import Any

from mstool.core.budget import check_clock, time_limit
from mstool.core.checks import MAX_SIDE, as_integer, quoted, whole_number
from mstool.core.english import counted, joined
from mstool.core.errors import ContradictionError, InputError, OutOfWorkError
from mstool.core.results import AnyCell, ConstraintAnalysis
from mstool.solver.constraints import Constraint
from mstool.solver.contradiction import clashing_clues, totals_that_fit
from mstool.solver.frontier import NoLayoutError
from mstool.solver.system import ConstraintSystem

# The limits are those of the largest square board.
MAX_CELLS = MAX_SIDE**2
"""The limit on each of three counts: the cells that constraints name, the `others`, and the constraints."""
MAX_MENTIONS = 8 * MAX_CELLS
"""The limit on the sum of all the constraints' lengths."""
_MOST_NAMED = 12  # the most constraints that an error message lists


def analyze_constraints(
    constraints: Iterable[tuple[Iterable[AnyCell], int]],
    *,
    mines: int | None = None,
    others: int = 0,
    timeout: float | None = None,
) -> ConstraintAnalysis[AnyCell]:
    """Return the proved cells and the exact odds for a board of any shape, given as constraints.

    Each constraint is a pair `(cells, count)`, which says that exactly `count` of `cells` are mines. A cell
    is any hashable value. For example, `[(["a", "b"], 1), (["a", "b", "c"], 1)]` proves "c" safe.

    `others` is the number of further unknown cells, which no constraint names. `mines` is the total over all
    cells, named or not, and the odds need it. Raises `ContradictionError` if no layout fits.
    """
    others = whole_number(others, "others", 0, MAX_CELLS)
    total = None if mines is None else whole_number(mines, "mines", 0, 2 * MAX_CELLS)
    with time_limit(timeout):
        numbered, cells = _numbered(constraints)
        system, counts, complete = ConstraintSystem(numbered, len(cells)), None, True
        try:
            counts = system.solve(others, total)
        except OutOfWorkError:
            complete = False
        except NoLayoutError as error:
            raise _contradiction(numbered, cells, error.clue, others, total) from None
        proved, probabilities = list(zip(cells, system.is_mine, strict=True)), None
        if counts is not None:
            risks = [1.0 if is_mine else 0.0 for is_mine in system.is_mine]
            for number, risk in counts.frontier_risks.items():
                risks[number] = risk
            probabilities = dict(zip(cells, risks, strict=True))
        return ConstraintAnalysis(
            safe_cells=_in_order([cell for cell, is_mine in proved if is_mine is False]),
            mine_cells=_in_order([cell for cell, is_mine in proved if is_mine]),
            layout_count=counts.layout_count() if counts else None,
            probabilities=probabilities,
            other_risk=counts.interior_risk if counts and others else None,
            complete=complete,
        )


def _numbered(pairs: Iterable[tuple[Iterable[AnyCell], int]]) -> tuple[list[Constraint], list[AnyCell]]:
    """Check a user's constraints, and number their cells from 0.

    Returns the constraints with numbers in place of cells, and then the list that maps each number to its
    cell.
    """
    if isinstance(pairs, Mapping | str) or not isinstance(pairs, Iterable):
        raise InputError(f"the constraints must be a list of pairs (cells, count), not {quoted(pairs)}")
    numbers: defaultdict[AnyCell, int] = defaultdict(count().__next__)
    constraints: list[Constraint] = []
    number_of, room = numbers.__getitem__, MAX_MENTIONS
    for place, pair in enumerate(pairs):
        try:
            named, given_count = pair
            cells = tuple(map(number_of, islice(named, MAX_CELLS + 1)))
        except (TypeError, ValueError) as error:
            raise InputError(
                f"constraint {place} must be a pair (cells, count), with a collection of hashable cells, "
                f"not {quoted(pair)}"
            ) from error
        room -= len(cells)
        if room < 0 or place == MAX_CELLS or len(numbers) > MAX_CELLS:
            raise InputError(
                f"constraint {place} is past the limits: {MAX_CELLS:,} constraints on {MAX_CELLS:,} cells, "
                f"with lengths that add up to {MAX_MENTIONS:,}"
            )
        need = given_count if type(given_count) is int else as_integer(given_count)
        if need is None or not 0 <= need <= len(cells) or len(set(cells)) < len(cells):
            names = list(numbers)
            raise _faulty_constraint(place, [names[cell] for cell in cells], given_count)
        constraints.append((place, cells, need))
        if not place % 256:
            check_clock()
    return constraints, list(numbers)


def _faulty_constraint(place: int, cells: Sequence[Any], need: object) -> InputError:
    if as_integer(need) is None:
        return InputError(f"the count of constraint {place} must be a whole number, not {quoted(need)}")
    for cell, times in Counter(cells).items():
        if times > 1:  # on a narrow torus, say, where only the caller knows whether its mine counts twice
            return InputError(f"constraint {place} names the cell {quoted(cell)} more than once")
    fault = f"constraint {place} has a count of {quoted(need)}, but {counted(len(cells), 'cell')}"
    return ContradictionError(fault, cells)


def _contradiction(
    constraints: Sequence[Constraint],
    cells: Sequence[Any],
    culprit: int | None,
    others: int,
    total: int | None,
) -> ContradictionError:
    """Return the error for constraints that no layout fits, naming the constraints to blame.

    `culprit` is the index of a constraint in the group that clashes, or None if the mine total is to blame.
    """
    groups = ConstraintSystem(constraints, len(cells)).components()
    if culprit is None:
        detail = totals_that_fit(groups, others, total)
        return ContradictionError(f"the mine total of {total} does not fit the constraints{detail}")
    try:
        blamed = clashing_clues(groups, culprit)
        named = [str(place) for place in blamed[:_MOST_NAMED]]
        if len(blamed) > _MOST_NAMED:
            named[-1] = f"{len(blamed) - _MOST_NAMED + 1} more"
        fault = f"constraints {joined(named)} contradict each other"
    except OutOfWorkError:
        blamed = [culprit]
        fault = f"the constraints linked to constraint {culprit} clash; they are too tangled to say which"
    numbers = sorted({cell for place in blamed for cell in constraints[place][1]})
    return ContradictionError(fault, _in_order([cells[number] for number in numbers]))


def _in_order(cells: list[Any]) -> tuple[Any, ...]:
    """Return the cells sorted or, if they cannot be compared with each other, in their given order."""
    try:
        return tuple(sorted(cells))
    except TypeError:
        return tuple(cells)
