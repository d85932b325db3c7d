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
from mstool.reasoning.guessing.parts import Part
from mstool.reasoning.guessing.scene import Scenes
from mstool.reasoning.outlook import Outlook

Steps = tuple[tuple[int, int], ...]


class _Pattern(NamedTuple):
    """Mines on `one` can be swapped for mines on `other`, unseen by every cell but the `watchers`."""

    one: Steps
    other: Steps
    watchers: Steps


_PATTERNS = (
    _Pattern(((0, 0),), ((0, 1),), tuple((row, col) for row in (-1, 0, 1) for col in (-1, 2))),
    _Pattern(((0, 0),), ((1, 0),), tuple((row, col) for row in (-1, 2) for col in (-1, 0, 1))),
    _Pattern(((0, 0), (1, 1)), ((0, 1), (1, 0)), ((-1, -1), (-1, 2), (2, -1), (2, 2))),
)
_TOLERANCE = 1e-9


class Twins(NamedTuple):
    free: list[int]
    stakes: dict[int, float]
    """For a cell, the chance of twins that opening it settles or rules out, counting one of each two."""


def find_twins(scenes: Scenes) -> Twins:
    outlook = scenes.outlook
    free = set(_forced_flips(outlook))
    stakes: defaultdict[int, float] = defaultdict(float)
    for pattern in _PATTERNS:
        # Two placings of a pattern can describe the same layouts, so only the likelier counts.
        likeliest: defaultdict[int, float] = defaultdict(float)
        for one, other, watchers in _placings(outlook, pattern):
            chance = scenes.chance(one + watchers, other)
            for cell in one + other + watchers:
                likeliest[cell] = max(likeliest[cell], chance)
            free.update(cell for cell in one + other if chance > outlook.risk(cell) * (1 - _TOLERANCE))
        for cell, chance in likeliest.items():
            stakes[cell] += chance
    return Twins(sorted(free), stakes)


def _placings(outlook: Outlook, pattern: _Pattern) -> Iterator[tuple[list[int], list[int], list[int]]]:
    """Where a pattern fits on unknown cells, with all but a few of its watchers known to be mines."""
    known, unknown = outlook.known, outlook.known.unknown
    one, other, watchers = ([row * known.shape.stride + col for row, col in steps] for steps in pattern)
    anchors, frontier, on_frontier = unknown, unknown ^ outlook.interior, 0
    for step in one + other:
        anchors &= unknown >> step
        on_frontier |= frontier >> step
    some = two = three = 0  # the anchors with at least that many unknown watchers
    for step in watchers:
        anchors &= ~_seen_from(known.safe, step)
        watching = _seen_from(unknown, step)
        some, two, three = some | watching, two | some & watching, three | two & watching
    for anchor in indexes(anchors & ~three & (on_frontier | ~two)):
        yield (
            [anchor + step for step in one],
            [anchor + step for step in other],
            [anchor + step for step in watchers if outlook.is_unknown(anchor + step)],
        )


def _seen_from(cells: int, step: int) -> int:
    """The cells from which `step` leads into a set."""
    return cells >> step if step >= 0 else cells << -step


def _forced_flips(outlook: Outlook) -> Iterator[int]:
    """The cells of each component that has just two layouts, and those twins, whatever their shape."""
    for tally in paced(outlook.odds.tallies):
        if tally.layouts == 2 and not tally.spread:
            columns = Part([tally], [], 0, 2).columns()
            difference: defaultdict[int, int] = defaultdict(int)
            for cell, mined in columns.items():
                for near in outlook.unknown_neighbours(cell):
                    difference[near] += 1 if mined == 1 else -1
            if not any(change for near, change in difference.items() if near not in columns):
                yield from columns
