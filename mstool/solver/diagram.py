"""Every way to satisfy some constraints, as the paths through a layered graph: a decision diagram.

Cells that touch the same clues form a *box*, and only the number of mines in a box matters. Each layer
decides one box. A node stands for what the half-decided clues still need, so all the partial layouts
that agree on that share one node, and the graph stays small while the layouts multiply.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import TYPE_CHECKING

from mstool.core.budget import Budget, paced
from mstool.core.shape import CellIndex
from mstool.solver.constraints import Constraint

if TYPE_CHECKING:
    from mstool.solver.path_counts import PathCounts

BoxCells = tuple[CellIndex, ...]
"""A box: the frontier cells that touch the same clues."""

Forced = tuple[list[CellIndex], list[CellIndex]]
"""Two lists: the cells that are safe in every layout, and then the cells that are mines in every layout."""

_Clues = tuple[int, ...]  # some clues, as indexes into the list of constraints

Edge = tuple[int, int, int]
"""An edge of a diagram: its source node, its target in the next layer, and the mines that it puts in its box.
"""

# A node's state is one int, with a slot for each half-decided clue: its need, and above that its slack.
# Each is a field that can hold the longest clue, under a guard bit, which the borrow sets if the field falls
# below 0. So one addition and one mask decide a box for all of its clues (SIMD within a register).
_BITS_AN_EDGE = 1000  # a state of this many bits takes about as much memory as an edge
# Edges are charged to the budget in batches of this many, since charging each short layer would be slow.
_MOST_UNPAID = 500

SMALL_BOX = 8
"""The most cells that a box has on a square grid.

Values that depend on a box's size are tabled up to this size.
"""
_CHOICES = [tuple(range(size + 1)) for size in range(SMALL_BOX + 1)]  # the mines that a box can hold


@dataclass(slots=True)
class Diagram:
    """A decision diagram: each path from node 0 to the last node is one way to share mines among `boxes`.

    `layers[n]` holds the edges that decide `boxes[n]`. Every edge lies on some complete path.
    """

    boxes: list[BoxCells]
    layers: list[list[Edge]]
    nodes: int
    counts: "tuple[PathCounts, tuple[tuple[int, ...], list[int], int]] | None" = None
    """A cache for `count_layouts`: the diagram's `PathCounts`, and the result of their `by_excess`."""

    def forced(self) -> Forced:
        safe: list[CellIndex] = []
        mines: list[CellIndex] = []
        for box, edges in zip(self.boxes, self.layers, strict=True):
            held = edges[0][2]
            if held in (0, len(box)):
                for edge in edges:
                    if edge[2] != held:
                        break
                else:
                    (mines if held else safe).extend(box)
        return safe, mines


def build_diagram(constraints: Sequence[Constraint], budget: Budget) -> Diagram | None:
    """Return the decision diagram of the constraints, or None if no layout satisfies them."""
    boxes, layers = [], []
    states, nodes, unpaid = {0: 0}, 1, 0
    for box, change, per_mine, guards in _sweep(constraints):
        choices = _CHOICES[len(box)] if len(box) <= SMALL_BOX else range(len(box) + 1)
        sources: Iterable[tuple[int, int]] = states.items()
        unpaid += len(states) * len(choices) * (1 + guards.bit_length() // _BITS_AN_EDGE)
        if unpaid > _MOST_UNPAID:
            budget.spend(unpaid)
            sources, unpaid = paced(states.items()), 0
        edges, states = [], {}
        for state, source in sources:
            state += change
            for held in choices:
                if not state & guards:
                    if state in states:
                        edges.append((source, states[state], held))
                    else:
                        edges.append((source, nodes, held))
                        states[state] = nodes
                        nodes += 1
                state += per_mine
        if not edges:
            break
        boxes.append(box)
        layers.append(edges)
    budget.spend(unpaid)
    if not states:
        return None
    _drop_dead_ends(layers, nodes)
    return Diagram(boxes, layers, nodes)


def _sweep(constraints: Sequence[Constraint]) -> Iterator[tuple[BoxCells, int, int, int]]:
    """Yield the boxes in the order in which the diagram decides them, with how each changes a node's state.

    A state is an int that packs the need and the slack of each half-decided clue. Deciding a box is then a
    single addition, and a need or slack that falls below zero sets the guard bit above it. Each item is the
    box, the number to add to a state if the box has no mine, the further number to add for each mine, and the
    mask of the guard bits.

    The order always finishes the half-decided clue with the fewest cells left, which keeps few clues
    half-decided at once. A depth-first order stalls on ordinary expert positions.
    """
    if not constraints:
        return
    # Clues side by side often give the same constraint, so duplicates are dropped.
    clue_cells, needs = zip(*dict.fromkeys(map(itemgetter(1, 2), constraints)), strict=True)
    boxes, boxes_of = _boxes(clue_cells)
    left = list(map(len, clue_cells))
    field = max(left).bit_length() + 1
    slot_guards = 1 << field - 1 | 1 << 2 * field - 1
    slots: dict[int, int] = {}  # for each half-decided clue, the lowest bit of its slot
    free_slots: list[int] = []
    guards, fresh_slot, next_clue = 0, 1, 0
    while boxes:
        if len(slots) > 1:
            chosen = min(slots, key=left.__getitem__)
        elif slots:
            (chosen,) = slots  # the commonest case, and `min` is slow to start
        else:
            while not left[next_clue]:
                next_clue += 1
            chosen = next_clue
        for clues in boxes_of[chosen]:
            if clues not in boxes:
                continue
            box = tuple(boxes.pop(clues))
            size, begun, units, freed = len(box), 0, 0, []
            for clue in clues:
                if clue in slots:
                    slot = slots[clue]
                else:
                    if not free_slots:
                        free_slots.append(fresh_slot)
                        guards |= slot_guards * fresh_slot
                        fresh_slot <<= 2 * field
                    slots[clue] = slot = free_slots.pop()
                    begun += (needs[clue] + (left[clue] - needs[clue] << field)) * slot
                units += slot
                left[clue] -= size
                if not left[clue]:  # need and slack add up to the cells left, so the slot is 0 again
                    freed.append(slots.pop(clue))
            free_slots += freed
            slacks = units << field
            yield box, begun - slacks * size, slacks - units, guards


def _boxes(
    clue_cells: Sequence[tuple[CellIndex, ...]],
) -> tuple[dict[_Clues, list[CellIndex]], list[list[_Clues]]]:
    """Group the cells into boxes, given each clue's cells.

    Returns a dict from a tuple of clues to the cells that touch exactly those clues, and then a list that
    gives, for each clue, the dict's keys that include it.
    """
    touching: dict[CellIndex, _Clues] = {}
    boxes_of: list[list[_Clues]] = []
    for clue, cells in enumerate(paced(clue_cells)):
        mark = (clue,)
        boxes_of.append([])
        for cell in cells:
            touching[cell] = touching[cell] + mark if cell in touching else mark
    boxes: dict[_Clues, list[CellIndex]] = {}
    for cell, clues in paced(touching.items()):
        if clues in boxes:
            boxes[clues].append(cell)
        else:
            boxes[clues] = [cell]
            for clue in clues:
                boxes_of[clue].append(clues)
    return boxes, boxes_of


def _drop_dead_ends(layers: list[list[Edge]], nodes: int) -> None:
    alive = [False] * nodes
    alive[-1] = True
    for depth in range(len(layers) - 1, -1, -1):
        kept = []
        for edge in layers[depth]:
            if alive[edge[1]]:
                alive[edge[0]] = True
                kept.append(edge)
        layers[depth] = kept
