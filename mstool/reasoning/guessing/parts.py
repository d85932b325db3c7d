"""The independent parts of a position, and the layouts of those that have few.

A part is *sealed* if it always holds the same number of mines and touches no other unopened cell. Nothing
opened elsewhere can tell anything about it, nor it about the rest, so it is a game of its own.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb, prod

from mstool.core.budget import check_clock, paced
from mstool.core.shape import indexes
from mstool.reasoning.outlook import Outlook
from mstool.reasoning.tally import Tally

_MOST_CELLS = 500


@dataclass(slots=True)
class Part:
    """Some components and interior cells, which hold `spare` mines beyond the components' fewest."""

    tallies: list[Tally]
    interior: list[int]
    spare: int
    layouts: int

    @property
    def cells(self) -> list[int]:
        return [cell for tally in self.tallies for box in tally.boxes for cell in box] + self.interior

    def columns(self) -> dict[int, int]:
        """For each cell, the set of the layouts in which it is a mine."""
        cells = self.cells
        rows = [f"{layout:0{len(cells)}b}" for layout in self._layouts(cells)]
        table = "".join(rows)
        return {cell: int(table[place :: len(cells)], 2) for place, cell in enumerate(reversed(cells))}

    def _layouts(self, cells: list[int]) -> list[int]:
        """Every layout, with a bit for each of `cells`."""
        bit = {cell: 1 << place for place, cell in enumerate(cells)}
        fewest = max(self.spare - len(self.interior), 0)
        ends = _useful_excess(self.tallies, (1 << self.spare + 1) - (1 << fewest))
        found = [(0, 0)]  # the mines so far, and their excess
        for tally, useful in zip(self.tallies, ends, strict=True):
            at = {0: found}
            for box, edges in zip(tally.boxes, tally.layers, strict=True):
                bits = [bit[cell] for cell in box]
                reached: dict[int, list[tuple[int, int]]] = {}
                for source, target, held, excess in edges:
                    begun = [each for each in at.get(source, ()) if useful[target] >> each[1] + excess & 1]
                    reached.setdefault(target, []).extend(
                        (mines + filling, before + excess)
                        for filling in map(sum, combinations(bits, held))
                        for mines, before in begun
                    )
                at = reached
            found = at[tally.nodes - 1]
        inside = [bit[cell] for cell in self.interior]
        return [
            mines + sum(more) for mines, excess in found for more in combinations(inside, self.spare - excess)
        ]


def _useful_excess(tallies: list[Tally], final: int) -> list[list[int]]:
    """For each node of each tally, the set of excesses from which some path ends with one in `final`."""
    result = []
    for tally in reversed(tallies):
        useful = [0] * tally.nodes
        useful[-1] = final
        for edges in reversed(tally.layers):
            for source, target, _, excess in edges:
                useful[source] |= useful[target] >> excess
        final = useful[0]
        result.append(useful)
    return result[::-1]


def split(outlook: Outlook) -> list[Part | None]:
    """The sealed parts, and then all the rest as one part, which is None if it is far too large to list."""
    odds = outlook.odds
    groups = list(_sealed_groups(outlook))
    sealed: list[Part | None] = [
        Part(group, [], 0, prod(tally.layouts for tally in paced(group))) for group in groups
    ]
    taken = {tally for group in groups for tally in group}
    tallies = [tally for tally in odds.tallies if tally not in taken]
    if odds.interior + sum(len(tally.boxes) for tally in tallies) > _MOST_CELLS:
        return [*sealed, None]
    layouts = prod(tally.layouts for tally in tallies if not tally.spread) * sum(
        count * comb(odds.interior, mines)
        for count, mines in zip(odds.frontier, range(odds.spare, -1, -1), strict=False)
    )
    return [*sealed, Part(tallies, indexes(outlook.interior), odds.spare, layouts)] if layouts > 1 else sealed


def _sealed_groups(outlook: Outlook) -> Iterator[list[Tally]]:
    known, owners = outlook.known, outlook.owners
    shape = known.shape
    exposed = set(
        indexes(
            shape.around(outlook.interior | known.safe ^ known.opened) & known.unknown & ~outlook.interior
        )
    )
    seen: set[Tally] = set()
    for first in outlook.odds.tallies:
        if first in seen or first.spread:
            continue
        seen.add(first)
        group, sealed = [first], True
        for tally in group:  # grows as it is read
            check_clock()
            cells = [cell for box in tally.boxes for cell in box]
            sealed = sealed and not tally.spread and exposed.isdisjoint(cells)
            for near in [cell + step for cell in cells for step in shape.offsets]:
                if near in owners and (other := owners[near][0]) not in seen:
                    seen.add(other)
                    group.append(other)
        if sealed:
            yield group
