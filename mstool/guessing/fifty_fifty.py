"""50/50s, present and likely.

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
    unavoidable: list[CellIndex]
    influence: dict[CellIndex, float]
    """The chance of the 50/50s that opening a cell decides or prevents, counting one layout of each."""
    witnessed: dict[CellIndex, float]
    """The chance, if a cell is a mine, of the 50/50s whose witness it is."""


def find_fifty_fifties(models: LocalModels) -> FiftyFifties:
    odds = models.odds
    unavoidable = set(_two_layout_cells(odds))
    influence: defaultdict[CellIndex, float] = defaultdict(float)
    witnessed: defaultdict[CellIndex, float] = defaultdict(float)
    for pattern in PATTERNS:
        # Two placings of a pattern can describe the same layouts, so only the likelier counts.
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
    """Where a pattern fits on unknown cells, with two unknown witnesses at most and the others mines."""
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
    """The cells from which `step` leads into a set."""
    return cells >> step if step >= 0 else cells << -step


def _two_layout_cells(odds: PositionOdds) -> Iterator[CellIndex]:
    """The cells of each component that is a 50/50 of just two layouts, whatever its shape."""
    for component in paced(odds.counts.components):
        if component.layouts == 2 and not component.max_excess:
            mine_layouts = Region([component], [], 0, 2).mine_layouts()
            difference: defaultdict[CellIndex, int] = defaultdict(int)
            for cell, mined in mine_layouts.items():
                for near in odds.unknown_neighbours(cell):
                    difference[near] += 1 if mined == 1 else -1
            if not any(change for near, change in difference.items() if near not in mine_layouts):
                yield from mine_layouts
