"""Judging a guess that was made while other cells were proved safe: could waiting have made it any safer?

The guess is *unavoidable* if each layout in which it loses forms a 50/50 with a layout in which it does not.
Then no play elsewhere could have helped.
"""

from collections.abc import Collection, Iterable
from functools import reduce
from math import prod
from operator import or_

from mstool.core.budget import paced
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import CellIndex, indexes
from mstool.guessing.endgame import Region, independent_regions
from mstool.guessing.fifty_fifty import find_fifty_fifties
from mstool.guessing.lookahead import LocalModels
from mstool.solver import budgets
from mstool.solver.odds import PositionOdds

_MOST_LAYOUTS = 5000

LayoutSet = int
"""A set of a region's layouts, as an int with one bit for each layout."""


def is_unavoidable(odds: PositionOdds, cells: Collection[CellIndex]) -> bool:
    """Whether opening these unknown cells together was an unavoidable guess.

    The answer is exact where their region has few layouts. Elsewhere it may miss a 50/50, but it never
    invents one.
    """
    regions = [each for each in independent_regions(odds) if each and not set(cells).isdisjoint(each.cells)]
    if len(regions) == 1 and regions[0].layouts <= _MOST_LAYOUTS and set(cells) <= set(regions[0].cells):
        return _losses_have_twins(odds, regions[0], cells)
    if not all(cell in odds.owners for cell in cells):
        return False
    components = list(dict.fromkeys(odds.owners[cell][0] for cell in cells))
    if (layouts := prod(component.layouts for component in components)) <= _MOST_LAYOUTS:
        excesses = range(sum(component.max_excess for component in components) + 1)
        parts = (Region(components, [], excess, layouts) for excess in excesses)
        if all(_losses_have_twins(odds, part, cells) for part in parts):
            return True
    # The strategy's own test of two layouts is for a position whose safe cells are all open.
    return len(cells) == 1 and (layouts > 2 or components[0].max_excess > 0) and _in_pattern(odds, *cells)


def _in_pattern(odds: PositionOdds, cell: CellIndex) -> bool:
    try:
        return cell in find_fifty_fifties(LocalModels(odds, budgets.for_lookahead())).unavoidable
    except OutOfWorkError:
        return False


def _losses_have_twins(odds: PositionOdds, region: Region, cells: Iterable[CellIndex]) -> bool:
    """Whether each layout with a mine in `cells` forms a 50/50 with a layout in which they are safe.

    Any cell outside the region that is not a proved mine is taken to be safe, so its number could tell.
    """
    if not (mined := region.mine_layouts()):
        return True
    known, losing = odds.known, reduce(or_, [mined[cell] for cell in cells])
    every = reduce(or_, mined.values())
    near = {each for cell in mined for each in known.shape.neighbours(cell)}
    witnesses = [
        (mined.get(cell, 0), _by_number(every, [mined.get(each, 0) for each in known.shape.neighbours(cell)]))
        for cell in near.difference(indexes(known.mines | known.opened))
    ]
    for layout in paced(indexes(losing)):
        twins = every ^ losing
        for is_mine, by_number in witnesses:
            if not is_mine >> layout & 1:
                twins &= is_mine | next(same for same in by_number if same >> layout & 1)
        if not twins:
            return False
    return True


def _by_number(every: LayoutSet, neighbours: list[LayoutSet]) -> list[LayoutSet]:
    """Split the layouts `every` by how many of some cells are mines: item n holds the layouts with n such
    mines.

    `neighbours` has, for each of those cells, the layouts in which it is a mine.
    """
    groups = [every]
    for mined in filter(None, neighbours):
        groups = [
            same & ~mined | fewer & mined for same, fewer in zip([*groups, 0], [0, *groups], strict=True)
        ]
    return groups
