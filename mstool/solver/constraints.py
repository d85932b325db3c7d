"""Turning the frontier into constraints, so that `sat` and `diagram` need know nothing of a grid."""

from mstool.core.budget import check_clock, paced
from mstool.core.shape import CellIndex, CellSet, indexes
from mstool.solver.knowledge import Knowledge

Constraint = tuple[CellIndex, tuple[CellIndex, ...], int]
"""A clue as a tuple: its cell, its unknown neighbours, and how many of those neighbours are mines."""

Component = tuple[Constraint, ...]
"""Constraints that are linked by the cells they share, in the row order of their clues."""


def components(known: Knowledge) -> list[Component]:
    """Return a constraint for each clue that touches an unknown cell, grouped into components."""
    shape, unknown = known.shape, known.unknown
    clues = known.opened & shape.around(unknown)
    if not clues:
        return []
    needs = dict.fromkeys(indexes(clues), 0)
    for bit, plane in enumerate(known.needs()):
        if plane := plane & clues:
            for clue in paced(indexes(plane)):
                needs[clue] += 1 << bit
    offsets = shape.offsets
    constraints: dict[CellIndex, Constraint] = {}
    touching: dict[CellIndex, list[CellIndex]] = {
        cell: [] for cell in paced(indexes(unknown & shape.around(clues)))
    }
    for clue, need in paced(needs.items()):
        cells = []
        for step in offsets:
            if clue + step in touching:
                cells.append(cell := clue + step)
                touching[cell].append(clue)
        constraints[clue] = (clue, tuple(cells), need)
    return linked(constraints, touching)


def linked(
    constraints: dict[CellIndex, Constraint], touching: dict[CellIndex, list[CellIndex]]
) -> list[Component]:
    """Group constraints into components that share cells, by a breadth-first search.

    `constraints` maps each clue to its constraint, and `touching` maps each cell to the clues that touch it.
    The search removes the entries of both dicts as it goes.
    """
    found = []
    for first in paced(list(constraints)):
        if first in constraints:
            group = [constraints.pop(first)]
            for done, (_, members, _) in enumerate(group, 1):  # grows as it is read
                for cell in members:
                    for clue in touching.pop(cell, ()):
                        if clue in constraints:
                            group.append(constraints.pop(clue))
                if not done % 4096:
                    check_clock()
            group.sort()
            found.append(tuple(group))
    return found


def interior(known: Knowledge) -> CellSet:
    """The unknown cells that no clue touches."""
    unknown = known.unknown
    return unknown ^ unknown & known.shape.around(known.opened)
