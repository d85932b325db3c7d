"""Every way to satisfy some constraints, as the paths through a layered graph: a decision diagram.

Cells that touch the same clues form a *box*, and only the number of mines in a box matters. Each layer
decides one box. A node stands for what the half-decided clues still need, so all the partial layouts
that agree on that share one node, and the graph stays small while the layouts multiply.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mstool.core.budget import Budget, paced
from mstool.core.shape import CellIndex
from mstool.solver.constraints import Constraint

Box = tuple[CellIndex, ...]

Forced = tuple[list[CellIndex], list[CellIndex]]
"""The cells that are safe in every layout, and those that are mines in every layout."""

_Clues = tuple[int, ...]  # their places among the constraints

Edge = tuple[int, int, int]
"""A node, a node of the next layer, and the mines in the box between them."""

# A node's state is one int, with a slot for each half-decided clue: its need, and above that its slack.
# Each is a field of four bits under a guard bit, which the borrow sets if the field falls below 0.
# So one addition and one mask decide a box for all of its clues (SIMD within a register).
_FIELD = 5
_GUARDS = 1 << _FIELD - 1 | 1 << 2 * _FIELD - 1
_BITS_AN_EDGE = 1000  # a state this long takes about as much memory as an edge
_LONG_LAYER = 50_000  # edges tried; a shorter layer is over too soon to need a look at the clock


@dataclass(slots=True)
class Diagram:
    """Paths run from node 0 to the last node, and every edge lies on one."""

    boxes: list[Box]
    layers: list[list[Edge]]
    nodes: int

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
    """The diagram of some constraints, or None if nothing satisfies them."""
    boxes, layers = [], []
    states, nodes = {0: 0}, 1
    for box, change, per_mine, guards in _sweep(constraints):
        choices = range(len(box) + 1)
        budget.spend(work := len(states) * len(choices) * (1 + guards.bit_length() // _BITS_AN_EDGE))
        edges = []
        reached: dict[int, int] = {}
        for state, source in states.items() if work < _LONG_LAYER else paced(states.items()):
            state += change
            for held in choices:
                if not state & guards:
                    if state not in reached:
                        reached[state] = nodes
                        nodes += 1
                    edges.append((source, reached[state], held))
                state += per_mine
        if not edges:
            return None
        boxes.append(box)
        layers.append(edges)
        states = reached
    _drop_dead_ends(layers, nodes)
    return Diagram(boxes, layers, nodes)


def _sweep(constraints: Sequence[Constraint]) -> Iterator[tuple[Box, int, int, int]]:
    """Each box in turn, how it changes a state when empty, the change for each mine, and the guard bits.

    The order always finishes the half-decided clue with the fewest cells left, which keeps few of them
    open at once. A depth-first order stalls on ordinary expert positions.
    """
    boxes, boxes_of = _boxes(constraints)
    left = [len(cells) for _, cells, _ in constraints]
    slots: dict[int, int] = {}  # for each half-decided clue, the lowest bit of its slot
    free_slots: list[int] = []
    guards, fresh_slot = 0, 1
    not_begun = (clue for clue in range(len(left)) if left[clue])
    while boxes:
        for clues in boxes_of[min(slots, key=left.__getitem__) if slots else next(not_begun)]:
            if clues not in boxes:
                continue
            box = boxes.pop(clues)
            size, begun, units, freed = len(box), 0, 0, []
            for clue in clues:
                if clue not in slots:
                    if not free_slots:
                        free_slots.append(fresh_slot)
                        guards |= _GUARDS * fresh_slot
                        fresh_slot <<= 2 * _FIELD
                    slots[clue] = free_slots.pop()
                    need = constraints[clue][2]
                    begun += (need + (left[clue] - need << _FIELD)) * slots[clue]
                units += slots[clue]
                left[clue] -= size
                if not left[clue]:  # need and slack add up to the cells left, so the slot is 0 again
                    freed.append(slots.pop(clue))
            free_slots += freed
            yield box, begun - (units * size << _FIELD), (units << _FIELD) - units, guards


def _boxes(constraints: Sequence[Constraint]) -> tuple[dict[_Clues, Box], list[list[_Clues]]]:
    """The boxes, each under the clues that it touches, and for each clue the keys of its boxes."""
    touching: dict[CellIndex, _Clues] = {}
    for clue, (_, cells, _) in enumerate(paced(constraints)):
        mark = (clue,)
        for cell in cells:
            touching[cell] = touching[cell] + mark if cell in touching else mark
    boxes: dict[_Clues, Box] = {}
    boxes_of: list[list[_Clues]] = [[] for _ in constraints]
    for cell, clues in paced(touching.items()):
        if clues in boxes:
            boxes[clues] += (cell,)
        else:
            boxes[clues] = (cell,)
            for clue in clues:
                boxes_of[clue].append(clues)
    return boxes, boxes_of


def _drop_dead_ends(layers: list[list[Edge]], nodes: int) -> None:
    alive = bytearray(nodes)
    alive[-1] = True
    for depth in range(len(layers) - 1, -1, -1):
        kept = []
        for edge in layers[depth]:
            if alive[edge[1]]:
                alive[edge[0]] = True
                kept.append(edge)
        layers[depth] = kept
