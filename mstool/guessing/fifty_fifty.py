"""Finding the 50/50s that a position has, or is likely to have.

A *50/50* is two layouts that no cell which is safe in both can tell apart, so only one of them can be won.
A guess is *unavoidable* if its cell is a mine only in 50/50s whose other layout has it safe. It is best
made at once, because what it shows may help elsewhere.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mstool.core.budget import paced
from mstool.core.shape import CellIndex, CellSet, indexes
from mstool.guessing.endgame import Region
from mstool.guessing.lookahead import LocalModels
from mstool.solver.odds import PositionOdds
from mstool.solver.patterns import PATTERNS, Pattern

_TOLERANCE = 1e-9  # for rounding, since the local chances are floats


class FiftyFifties(NamedTuple):
    """What is known of a position's 50/50s. `unavoidable` lists the cells that are unavoidable guesses."""

    unavoidable: list[CellIndex]
    influence: dict[CellIndex, float]
    """For each cell, the chance of the 50/50s that opening it would decide or prevent, counting one layout of
    each.
    """
    witnessed: dict[CellIndex, float]
    """For each cell, the chance that a 50/50 arises if the cell is a mine, since its number could have
    settled it.
    """


def find_fifty_fifties(models: LocalModels) -> FiftyFifties:
    odds = models.odds
    unavoidable = set(_two_layout_cells(odds))
    influence: defaultdict[CellIndex, float] = defaultdict(float)
    witnessed: defaultdict[CellIndex, float] = defaultdict(float)
    for pattern in PATTERNS:
        # Two placings of a pattern can describe the same layouts, so only the likelier placing counts.
        likeliest: defaultdict[CellIndex, float] = defaultdict(float)
        for one, other, witnesses in _placings(odds, pattern):
            chance = models.chance(one + witnesses, other)
            for cell in one + other + witnesses:
                likeliest[cell] = max(likeliest[cell], chance)
            for cell in witnesses:
                witnessed[cell] += chance / odds.risk(cell)
            unavoidable.update(cell for cell in one + other if chance > odds.risk(cell) * (1 - _TOLERANCE))
        for cell, chance in likeliest.items():
            influence[cell] += chance
    return FiftyFifties(sorted(unavoidable), influence, witnessed)


def _placings(odds: PositionOdds, pattern: Pattern) -> Iterator[tuple[list[CellIndex], ...]]:
    """Yield each place where a 50/50 pattern could lie, as its cells `one`, its cells `other` and its unknown
    witnesses.

    The pattern's own cells must be unknown. At most two witnesses may be unknown, and the others must be
    mines or off the board.
    """
    known, unknown = odds.known, odds.known.unknown
    one, other, witnesses = ([row * known.shape.stride + col for row, col in steps] for steps in pattern)
    anchors, frontier, on_frontier = unknown, unknown ^ odds.interior, 0
    for step in one + other:
        anchors &= unknown >> step
        on_frontier |= frontier >> step
    some = two = three = 0  # the anchors with at least that many unknown witnesses
    for step in witnesses:
        anchors &= ~_seen_from(known.safe, step)
        witnessed = _seen_from(unknown, step)
        some, two, three = some | witnessed, two | some & witnessed, three | two & witnessed
    for anchor in indexes(anchors & ~three & (on_frontier | ~two)):
        yield (
            [anchor + step for step in one],
            [anchor + step for step in other],
            [anchor + step for step in witnesses if odds.is_unknown(anchor + step)],
        )


def _seen_from(cells: CellSet, step: int) -> CellSet:
    """Return the set of cells whose index plus `step` is a member of `cells`."""
    return cells >> step if step >= 0 else cells << -step


def _two_layout_cells(odds: PositionOdds) -> Iterator[CellIndex]:
    """Yield the cells of every component that has exactly two layouts which no outside cell's number can tell
    apart.
    """
    for component in paced(odds.counts.components):
        if component.layouts == 2 and not component.max_excess:
            mine_layouts = Region([component], [], 0, 2).mine_layouts()
            difference: defaultdict[CellIndex, int] = defaultdict(int)
            for cell, mined in mine_layouts.items():
                for near in odds.unknown_neighbours(cell):
                    difference[near] += 1 if mined == 1 else -1
            if not any(change for near, change in difference.items() if near not in mine_layouts):
                yield from mine_layouts
