"""50/50s, present and likely.

Two layouts are *twins* if no cell that is safe in both can tell them apart. Only one of the two can be won,
so a layout with a twin is worth half. A cell that is a mine only in layouts whose twin has it safe is
all but *free* to open, and the sooner the better, because what it shows may help elsewhere.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mstool.core.budget import paced
from mstool.core.shape import indexes
from mstool.guessing.endgame import Region
from mstool.guessing.local_model import LocalModels
from mstool.solver.odds import PositionOdds
from mstool.solver.patterns import COMPACT_PATTERNS, Pattern

_TOLERANCE = 1e-9


class FiftyFifties(NamedTuple):
    free: list[int]
    stakes: dict[int, float]
    """For a cell, the chance of twins that opening it settles or rules out, counting one of each two."""


def find_fifty_fifties(scenes: LocalModels) -> FiftyFifties:
    odds = scenes.odds
    free = set(_forced_flips(odds))
    stakes: defaultdict[int, float] = defaultdict(float)
    for pattern in COMPACT_PATTERNS:
        # Two placings of a pattern can describe the same layouts, so only the likelier counts.
        likeliest: defaultdict[int, float] = defaultdict(float)
        for one, other, witnesses in _placings(odds, pattern):
            chance = scenes.chance(one + witnesses, other)
            for cell in one + other + witnesses:
                likeliest[cell] = max(likeliest[cell], chance)
            free.update(cell for cell in one + other if chance > odds.risk(cell) * (1 - _TOLERANCE))
        for cell, chance in likeliest.items():
            stakes[cell] += chance
    return FiftyFifties(sorted(free), stakes)


def _placings(odds: PositionOdds, pattern: Pattern) -> Iterator[tuple[list[int], list[int], list[int]]]:
    """Where a pattern fits on unknown cells, with all but a few of its witnesses known to be mines."""
    known, unknown = odds.known, odds.known.unknown
    one, other, witnesses = ([row * known.shape.stride + col for row, col in steps] for steps in pattern)
    anchors, frontier, on_frontier = unknown, unknown ^ odds.interior, 0
    for step in one + other:
        anchors &= unknown >> step
        on_frontier |= frontier >> step
    some = two = three = 0  # the anchors with at least that many unknown witnesses
    for step in witnesses:
        anchors &= ~_seen_from(known.safe, step)
        watching = _seen_from(unknown, step)
        some, two, three = some | watching, two | some & watching, three | two & watching
    for anchor in indexes(anchors & ~three & (on_frontier | ~two)):
        yield (
            [anchor + step for step in one],
            [anchor + step for step in other],
            [anchor + step for step in witnesses if odds.is_unknown(anchor + step)],
        )


def _seen_from(cells: int, step: int) -> int:
    """The cells from which `step` leads into a set."""
    return cells >> step if step >= 0 else cells << -step


def _forced_flips(odds: PositionOdds) -> Iterator[int]:
    """The cells of each component that has just two layouts, and those twins, whatever their shape."""
    for tally in paced(odds.counts.tallies):
        if tally.layouts == 2 and not tally.spread:
            columns = Region([tally], [], 0, 2).columns()
            difference: defaultdict[int, int] = defaultdict(int)
            for cell, mined in columns.items():
                for near in odds.unknown_neighbours(cell):
                    difference[near] += 1 if mined == 1 else -1
            if not any(change for near, change in difference.items() if near not in columns):
                yield from columns
