"""Finding what to blame when no layout fits a position."""

from collections.abc import Iterable

from mstool.core.budget import paced
from mstool.core.cut import SIDES
from mstool.core.english import counted, joined
from mstool.core.errors import ContradictionError, OutOfWorkError
from mstool.core.options import option
from mstool.core.shape import CellIndex, CellSet, label, lowest
from mstool.solver import budgets
from mstool.solver.constraints import Component, components, interior
from mstool.solver.diagram import build_diagram
from mstool.solver.knowledge import Knowledge
from mstool.solver.sat import prover
from mstool.solver.total import mine_sums

_MOST_NAMED = 12  # the most clues that a message lists; the error's `cells` has them all


def impossible_clues(known: Knowledge) -> CellSet:
    """Return the clues that cannot be met: they touch too many known mines, or too few cells that could be
    mines.
    """
    found, needs = 0, known.needs()
    for ones, twos, fours, eights in (needs, known.slacks()):
        found |= eights & (ones | twos | fours)  # a negative difference reads as 9 to 15
    # A difference of -8 reads as 8, so it is caught here: an 8 with no room has a need of 8, as does a 0 amid
    # eight mines.
    finished = known.shape.full ^ known.shape.around(known.unknown)
    return known.opened & (found | finished & needs[3])


def blame_clues(given: Knowledge, culprit: CellIndex) -> ContradictionError:
    """Return the error for a position in which no layout fits the component of the clue `culprit`.

    The error names the clues that contradict each other. `given` must hold only what the position shows, with
    no deductions.
    """
    error = _blame_clues(given, culprit)
    edges = {side for cell in error.cells for side in given.shape.edges_at(cell)}
    if not edges or given.mines:  # a wrong flag is the likelier cause
        return error
    sides = [side for side in SIDES if side in edges]
    advised = ContradictionError(
        f"{error}; if the board goes on past the {joined(sides, 'or')} edge, name every cut side, as in "
        f"{option('cut', ','.join(sides))}{'' if given.total is None else ', and give no total'}",
        error.cells,
    )
    advised.edge_fault = str(error)
    return advised


def _blame_clues(given: Knowledge, culprit: CellIndex) -> ContradictionError:
    if clues := impossible_clues(given):
        return _blame_clue(given, lowest(clues))
    try:
        cells = [given.shape.cell(clue) for clue in clashing_clues(components(given), culprit)]
    except OutOfWorkError:
        cell = given.shape.cell(culprit)
        linked = f"the clues that are linked to {label(cell)}{_flags_note(given)}"
        return ContradictionError(f"no layout fits {linked}; they are too tangled to say which", [cell])
    named = [
        f"the {_number(given, given.shape.index(cell))} at {label(cell)}" for cell in cells[:_MOST_NAMED]
    ]
    if len(cells) > _MOST_NAMED:
        named[-1] = f"{len(cells) - _MOST_NAMED + 1} more clues"
    return ContradictionError(f"{joined(named)} contradict each other{_flags_note(given)}", cells)


def blame_total(given: Knowledge) -> ContradictionError:
    """Return the error for a position whose clues agree with each other, but not with its mine total."""
    inside, flags = interior(given).bit_count(), given.mines.bit_count()
    return _total_error(given, totals_that_fit(components(given), inside, given.total, flags))


def check_total_roughly(given: Knowledge, known: Knowledge, groups: Iterable[Component]) -> None:
    """Raise `ContradictionError` if quick bounds show that the mine total is too low or too high for the
    clues.

    `given` is what the position shows, `known` adds what was deduced from it, and `groups` are the components
    of `known`.
    """
    if known.total is None:
        return
    fewest, most = (
        known.mines.bit_count() + each for each in rough_bounds(groups, known.unknown.bit_count())
    )
    if known.total < fewest:
        raise _total_error(given, f", which need at least {fewest}") from None
    if known.total > most:
        raise _total_error(given, f", which allow at most {most}") from None


def rough_bounds(groups: Iterable[Component], unknown: int) -> tuple[int, int]:
    """Return a quick lower and upper bound on the mines among all the unknown cells.

    `unknown` is the number of those cells, including the cells of the components `groups`.
    """
    # Clues that share no cell each take their own mines, and their own safe cells.
    taken: set[CellIndex] = set()
    fewest = 0
    for _, cells, need in paced([constraint for group in groups for constraint in group]):
        if taken.isdisjoint(cells):
            taken.update(cells)
            fewest += need
    return fewest, fewest + unknown - len(taken)


def _total_error(given: Knowledge, detail: str) -> ContradictionError:
    return ContradictionError(
        f"the mine total of {given.total} does not fit the clues{_flags_note(given)}{detail}"
    )


def _flags_note(given: Knowledge) -> str:
    return " with the flags trusted" if given.mines else ""


def _number(known: Knowledge, clue: CellIndex) -> int:
    return sum((plane >> clue & 1) << bit for bit, plane in enumerate(known.numbers))


def _blame_clue(given: Knowledge, clue: CellIndex) -> ContradictionError:
    block, number, cell = given.shape.around(1 << clue), _number(given, clue), given.shape.cell(clue)
    flags, room = (block & given.mines).bit_count(), (block & ~given.safe).bit_count()
    if flags > number:
        fault = f"has {counted(flags, 'trusted flag')} around it"
    else:
        fault = f"touches only {counted(room, 'hidden cell')}" if room else "touches no hidden cells"
        if block & ~given.shape.inside:
            fault += ", counting those past the cut"
    return ContradictionError(f"the {number} at {label(cell)} {fault}", [cell])


def clashing_clues(groups: Iterable[Component], culprit: CellIndex) -> list[CellIndex]:
    """Return clues from the component of `culprit` that contradict each other.

    Without any one of those clues, a layout would fit the rest.
    """
    budget = budgets.for_proofs()
    component = next(group for group in groups if any(clue == culprit for clue, _, _ in group))
    with prover(component, budget, switches=True) as solver:
        suspects = solver.suspects()
    # Each question costs a pass over all of a solver's clues, so the few suspects get one to themselves.
    with prover(suspects, budget, switches=True) as solver:
        return [clue for clue, _, _ in solver.conflict() or ()]


def totals_that_fit(groups: Iterable[Component], inside: int, total: int | None, flags: int = 0) -> str:
    """Return the end of an error message, which says what totals the clues allow: ", which allow 3 to 5".

    `total` is the total that does not fit, `inside` the number of interior cells, and `flags` the number of
    known mines. Returns "" if the clues are too tangled to tell.
    """
    budget = budgets.for_diagram()
    try:
        diagrams = [diagram for group in groups if (diagram := build_diagram(group, budget))]
    except OutOfWorkError:
        return ""
    each = [mine_sums(diagram) for diagram in diagrams]
    fewest = flags + sum(lowest(sums) for sums in each)
    most = flags + sum(sums.bit_length() - 1 for sums in each) + inside
    if fewest == most:
        return f", which need exactly {fewest}"
    gap = ", though not that number" if total in range(fewest, most) else ""
    return f", which allow {fewest} to {most}{gap}"
