"""Finding what to blame when no layout fits a position."""

from mstool.core.errors import ContradictionError, OutOfWorkError
from mstool.core.shape import Cell, label, lowest
from mstool.reasoning import budgets
from mstool.reasoning.constraints import Component, components, interior
from mstool.reasoning.diagram import draw
from mstool.reasoning.knowledge import Knowledge
from mstool.reasoning.sat import prover
from mstool.reasoning.total import mine_range

_MOST_NAMED = 12


def impossible_clues(known: Knowledge) -> int:
    """The clues with too many mines around them, or too few cells that could be."""
    found = 0
    for ones, twos, fours, eights in (known.needs(), known.slacks()):
        found |= eights & (ones | twos | fours)  # a negative difference reads as 9 to 15
    # Except for -8: an 8 with no room has a need of 8, as does a 0 amid eight mines.
    needs = known.needs()
    finished = known.shape.full ^ known.shape.around(known.unknown)
    return known.opened & (found | finished & needs[3])


def blame(given: Knowledge) -> ContradictionError:
    """The error for a position that is known not to fit. `given` holds nothing that was deduced."""
    flags = " with the flags trusted" if given.mines else ""
    if clues := impossible_clues(given):
        return _blame_clue(given, lowest(clues))
    groups = components(given)
    for component in groups:
        if cells := _clashing_clues(given, component):
            named = [f"the {_number(given, given.shape.index(cell))} at {label(cell)}" for cell in cells]
            if len(named) > _MOST_NAMED:
                named[_MOST_NAMED - 1 :] = [f"{len(named) - _MOST_NAMED + 1} more clues"]
            listed = f"{', '.join(named[:-1])} and {named[-1]}"
            return ContradictionError(f"{listed} contradict each other{flags}", cells)
    return ContradictionError(
        f"the mine total of {given.total} does not fit the clues{flags}{_totals_that_fit(given, groups)}"
    )


def _number(known: Knowledge, clue: int) -> int:
    return sum((plane >> clue & 1) << bit for bit, plane in enumerate(known.numbers))


def _blame_clue(given: Knowledge, clue: int) -> ContradictionError:
    block, number, cell = given.shape.around(1 << clue), _number(given, clue), given.shape.cell(clue)
    flags, room = (block & given.mines).bit_count(), (block & ~given.safe).bit_count()
    if flags > number:
        fault = f"has {flags} trusted flag{'s' * (flags != 1)} around it"
    else:
        fault = f"touches {f'only {room}' if room else 'no'} hidden cell{'s' * (room != 1)}"
    return ContradictionError(f"the {number} at {label(cell)} {fault}", [cell])


def _clashing_clues(given: Knowledge, component: Component) -> list[Cell]:
    with prover(component, budgets.for_proofs(), switches=True) as solver:
        return [given.shape.cell(clue) for clue, _, _ in solver.conflict() or ()]


def _totals_that_fit(given: Knowledge, groups: list[Component]) -> str:
    budget = budgets.for_diagram()
    try:
        fewest, most = mine_range([diagram for group in groups if (diagram := draw(group, budget))])
    except OutOfWorkError:
        return ""
    fewest += given.mines.bit_count()
    most += given.mines.bit_count() + interior(given).bit_count()
    if fewest == most:
        return f", which need exactly {fewest}"
    gap = ", though not that number" if given.total in range(fewest, most) else ""
    return f", which allow {fewest} to {most}{gap}"
