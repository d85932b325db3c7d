"""The independent regions of a position, and perfect play in those that have few layouts.

A region is *sealed* if it always holds the same number of mines and touches no other unopened cell. Nothing
opened elsewhere can tell anything about it, nor it about the rest, so it is a game of its own.

The search is branch and bound with a transposition table. A state is the set of layouts that still fit, as
an int, and its value is how many of them perfect play wins. A cell is *dead* in a state if it can show only
one number: it teaches nothing, so opening it can always wait.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb, prod
from operator import itemgetter

from mstool.core.budget import Budget, check_clock, paced
from mstool.core.shape import CellIndex, indexes
from mstool.solver.knowledge import Knowledge
from mstool.solver.odds import PositionOdds
from mstool.solver.path_counts import PathCounts

_MOST_CELLS = 500  # boxes and interior cells; with more, even counting the layouts is not worth its cost


@dataclass(slots=True)
class Region:
    """A part of a position that is a game of its own: some components and some interior cells.

    Together they hold `spare` more mines than the fewest that the components allow, in one of `layouts` ways.
    """

    components: list[PathCounts]
    interior: list[CellIndex]
    spare: int
    layouts: int

    @property
    def cells(self) -> list[CellIndex]:
        return [cell for component in self.components for cell in component.cells()] + self.interior

    def mine_layouts(self) -> dict[CellIndex, int]:
        """Return, for each cell, an int with a bit for each of the region's layouts, which is on if the cell
        is a mine there.
        """
        cells = self.cells
        table = "".join([f"{layout:0{len(cells)}b}" for layout in self._layouts(cells)])  # read by columns
        return {cell: int(table[place :: len(cells)], 2) for place, cell in enumerate(reversed(cells))}

    def _layouts(self, cells: list[CellIndex]) -> list[int]:
        """Return every layout of the region as an int, in which bit n is on if `cells[n]` is a mine."""
        bit = {cell: 1 << place for place, cell in enumerate(cells)}
        fewest = max(self.spare - len(self.interior), 0)
        ends = _useful_excess(self.components, (1 << self.spare + 1) - (1 << fewest))
        found = [(0, 0)]  # the mines so far, and their excess
        for component, useful in zip(self.components, ends, strict=True):
            at = {0: found}
            for box, edges in zip(component.boxes, component.layers, strict=True):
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
            found = at[component.nodes - 1]
        inside = [bit[cell] for cell in self.interior]
        return [
            mines + sum(more) for mines, excess in found for more in combinations(inside, self.spare - excess)
        ]


def _useful_excess(components: list[PathCounts], final: int) -> list[list[int]]:
    """Return, for each node of each component, the excesses so far from which the total excess can end up in
    `final`.

    `final` and each result are bitsets: bit n stands for an excess of n.
    """
    result = []
    for component in reversed(components):
        useful = [0] * component.nodes
        useful[-1] = final
        for edges in reversed(component.layers):
            for source, target, _, excess in edges:
                useful[source] |= useful[target] >> excess
        final = useful[0]
        result.append(useful)
    return result[::-1]


def independent_regions(odds: PositionOdds) -> list[Region | None]:
    """Split a position into regions that can be played independently: each sealed region, and then all the
    rest.

    The last item is None if the rest is far too large to list its layouts. The rest is left out if it has
    only one layout.
    """
    counts = odds.counts
    groups = list(_sealed_groups(odds))
    sealed = [Region(group, [], 0, prod(each.layouts for each in paced(group))) for group in groups]
    taken = {component for group in groups for component in group}
    components = [component for component in counts.components if component not in taken]
    if counts.interior + sum(len(component.boxes) for component in components) > _MOST_CELLS:
        return [*sealed, None]
    layouts = prod(component.layouts for component in components if not component.max_excess) * sum(
        count * comb(counts.interior, mines)
        for count, mines in zip(counts.frontier, range(counts.spare, -1, -1), strict=False)
    )
    rest = Region(components, indexes(odds.interior), counts.spare, layouts)
    return [*sealed, rest] if layouts > 1 else [*sealed]


def _sealed_groups(odds: PositionOdds) -> Iterator[list[PathCounts]]:
    known, owners = odds.known, odds.owners
    shape = known.shape
    exposed = set(
        indexes(shape.around(odds.interior | known.safe ^ known.opened) & known.unknown & ~odds.interior)
    )
    seen: set[PathCounts] = set()
    for first in odds.counts.components:
        if first in seen or first.max_excess:
            continue
        seen.add(first)
        group, sealed = [first], True
        for component in group:  # grows as it is read
            check_clock()
            cells = component.cells()
            sealed = sealed and not component.max_excess and exposed.isdisjoint(cells)
            for near in [cell + step for cell in cells for step in shape.offsets]:
                if near in owners and (other := owners[near][0]) not in seen:
                    seen.add(other)
                    group.append(other)
        if sealed:
            yield group


Choice = tuple[int, tuple[int, ...]]
"""A cell as the endgame search sees it, with sets of layouts as bitsets.

The first part is the layouts in which the cell is safe. The second splits those layouts by the number that
the cell shows.
"""

_STATE_COST = 8  # the fixed work of visiting a state, in cells looked at


class Endgame:
    """A region, solved by exact search.

    Perfect play opens the cell `first`, and wins in `wins` of its `layouts`.
    """

    def __init__(self, known: Knowledge, region: Region, budget: Budget) -> None:
        self.cells, self.layouts = region.cells, region.layouts
        self._budget = budget
        self._everything = (1 << region.layouts) - 1
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}
        mined = region.mine_layouts()
        proved_safe = indexes((known.safe ^ known.opened) & known.shape.around(known.shape.set_of(mined)))
        self._choices = {
            cell: self._choice(
                mined.get(cell, 0), [mined.get(cell + step, 0) for step in known.shape.offsets]
            )
            for cell in [*sorted(mined), *proved_safe]
        }
        self.first, self.wins = self._solve()

    def best_cells(self, wanted: int) -> list[tuple[CellIndex, int]]:
        """Return the `wanted` best cells to open first, best first, each with the number of layouts that it
        wins.
        """
        found: list[tuple[CellIndex, int]] = []
        for cell in self._by_safety():
            floor = found[-1][1] if len(found) == wanted else 0
            if (wins := self.wins_after(cell, floor)) > floor:
                found = sorted([*found, (cell, wins)], key=itemgetter(1), reverse=True)[:wanted]
        return found

    def wins_after(self, cell: CellIndex, floor: int = 0) -> int:
        """Return how many layouts perfect play wins if it opens `cell` first.

        The count is exact if it is above `floor`. Otherwise the search stops early, and returns some number
        no greater than `floor`.
        """
        safe, shows = self._choices[cell]
        return self._reveal(safe, shows, list(self._choices.values()), floor)

    def _solve(self) -> tuple[CellIndex, int]:
        cells = self._by_safety()
        living = [cell for cell in cells if len(self._choices[cell][1]) > 1]
        first, most = (living or cells)[0], 1
        for cell in living:
            if (wins := self.wins_after(cell, most)) > most:
                first, most = cell, wins
            if self._choices[cell][0] == self._everything:
                break
        return first, most

    def _by_safety(self) -> list[CellIndex]:
        return sorted(self._choices, key=lambda cell: -self._choices[cell][0].bit_count())

    def _choice(self, mined: int, neighbours: list[int]) -> Choice:
        safe = self._everything ^ mined
        showing = [safe]  # the layouts in which it shows 0, 1, 2, ... of the neighbours so far
        for column in filter(None, neighbours):
            showing = [
                same & ~column | one_less & column
                for same, one_less in zip([*showing, 0], [0, *showing], strict=True)
            ]
        return safe, tuple(filter(None, showing))

    def _search(self, state: int, choices: Sequence[Choice], floor: int) -> int:
        """Return how many of the layouts in the bitset `state` perfect play wins.

        The count is exact if it is above `floor`. Otherwise the result is an upper bound, no greater than
        `floor`.
        """
        if state in self._exact:
            return self._exact[state]
        if (bound := self._at_most.get(state, floor + 1)) <= floor:
            return bound
        self._budget.spend(len(choices) + _STATE_COST)
        living, moves, safe_move = [], [], None
        for choice in choices:
            if safe := state & choice[0]:
                for shown in choice[1]:
                    if shown := shown & safe:
                        break
                if shown != safe:
                    living.append(choice)
                    if safe == state:
                        safe_move = choice[1]  # a safe cell costs nothing, so no other move need be tried
                        living += choices[choices.index(choice) + 1 :]
                        break
                    moves.append((safe.bit_count(), safe, choice[1]))
        best = (
            self._reveal(state, safe_move, living, floor) if safe_move else self._guess(moves, living, floor)
        )
        (self._exact if best > floor else self._at_most)[state] = best
        return best

    def _guess(self, moves: list[tuple[int, int, tuple[int, ...]]], living: list[Choice], floor: int) -> int:
        moves.sort(key=itemgetter(0), reverse=True)
        best = 1  # one layout can always be won, by playing as if it were the true one
        tried: list[int] = []
        for survivors, safe, shows in moves:
            if survivors <= best or survivors <= floor:
                return max(best, survivors)
            for safer in tried:
                if safe & safer == safe:
                    break  # a cell that is safe whenever this cell is safe can be opened first, at no cost
            else:
                tried.append(safe)
                best = max(best, self._reveal(safe, shows, living, max(best, floor)))
        return best

    def _reveal(self, safe: int, shows: tuple[int, ...], choices: Sequence[Choice], floor: int) -> int:
        """Return how many layouts perfect play wins after opening a cell, whose `Choice` is `safe` and
        `shows`.

        The count is exact if it is above `floor`. Otherwise the result is an upper bound, no greater than
        `floor`.
        """
        states = [((state := safe & shown).bit_count(), state) for shown in shows]
        states.sort(reverse=True)
        bound = safe.bit_count()
        for size, state in states:
            if size < 2 or bound <= floor:
                break
            bound -= size
            bound += self._search(state, choices, floor - bound)
        return bound
