"""Counting the layouts of one diagram, by the forward-backward algorithm.

A layout's *excess* is its mines beyond the fewest that the diagram allows. The count for each excess is a
polynomial, packed into one int with `width` bits a coefficient (Kronecker substitution), so that adding and
multiplying ints does the same to polynomials. No coefficient overflows: none exceeds the number of layouts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

from mstool.core.budget import Budget, check_clock
from mstool.core.shape import CellIndex
from mstool.solver.diagram import SMALL_BOX, BoxCells, Diagram, Edge

WAYS = [[comb(size, held) for held in range(size + 1)] for size in range(SMALL_BOX + 1)]
"""`WAYS[size][held]`: the ways to put `held` mines in a small box."""
WAYS_WITH_FIRST = [[0, *WAYS[size - 1]] if size else [0] for size in range(SMALL_BOX + 1)]
"""The same, where one given cell of the box is a mine."""

_KEPT_WORD = 150  # a word of memory counts as this many products, so the budget bounds the memory too
_EDGE_OVERHEAD = 400  # the interpreter's own work on an edge, in products
_SHORT_BITS = 64  # counts no longer than this are done too soon to need a look at the clock
_WORD_BITS = 60  # two of CPython's digits


@dataclass(slots=True, eq=False)
class PathCounts:
    """A component's diagram, its number of `layouts`, their `fewest` mines, and their highest excess."""

    boxes: list[BoxCells]
    layers: list[list[tuple[int, int, int, int]]]
    """The diagram's edges, each with the excess that it adds. That is far smaller than a count of mines."""
    nodes: int
    layouts: int
    fewest: int
    max_excess: int
    _ways: list[list[int]]

    def cells(self) -> list[CellIndex]:
        return [cell for box in self.boxes for cell in box]

    def ways(self) -> list[list[int]]:
        """For each box, the ways to put 0, 1, 2, ... mines in it."""
        return self._ways.copy()

    def work(self, bits: int) -> int:
        """What `forward` and `backward` cost on polynomials of this size, in products of machine words."""
        words = bits // _WORD_BITS + 1
        # A product is quadratic while it is short. Karatsuba's method then takes over, and grows more slowly.
        product = words * min(words, 70 + words // 8)
        return sum(map(len, self.layers)) * (product + _KEPT_WORD * words + _EDGE_OVERHEAD)

    def forward(self, ways: Sequence[Sequence[int]], width: int) -> list[int]:
        """For each node, the polynomial of the paths that lead to it. `ways` weighs each box's edges."""
        before = [0] * self.nodes
        before[0] = 1
        for edges, weights in zip(self.layers, ways, strict=True):
            for source, target, held, excess in edges:
                before[target] += before[source] * weights[held] << excess * width
        return before

    def backward(self, ways: Sequence[Sequence[int]], width: int, before: list[int]) -> list[list[int]]:
        """For each box and number of mines in it, the polynomial of the ways to fill the other boxes."""
        after = [0] * self.nodes
        after[-1] = 1
        around = []
        for edges, weights in zip(reversed(self.layers), reversed(ways), strict=True):
            others = [0] * len(weights)
            for source, target, held, excess in edges:
                rest = after[target] << excess * width
                after[source] += rest * weights[held]
                others[held] += before[source] * rest
            around.append(others)
            if width > _SHORT_BITS:
                check_clock()
        return around[::-1]

    def by_excess(self, budget: Budget) -> tuple[tuple[int, ...], list[int], int]:
        """The layouts of each excess, those with a mine in each box's first cell (packed), and the width."""
        width = self.layouts.bit_length()
        budget.spend(self.work(width * (self.max_excess + 1)))
        before = self.forward(self._ways, width)
        # This is `backward`, but adding up each box as it goes, which nearly halves the time.
        after = [0] * self.nodes
        after[-1] = 1
        mined = []
        for ways, edges in zip(reversed(self._ways), reversed(self.layers), strict=True):
            size, layouts = len(ways) - 1, 0
            ways_with_first = WAYS_WITH_FIRST[size] if size <= SMALL_BOX else _with_first(ways)
            for source, target, held, excess in edges:
                rest = after[target] << excess * width if excess else after[target]
                after[source] += rest * ways[held]
                if held:
                    layouts += before[source] * rest * ways_with_first[held]
            mined.append(layouts)
            if width > _SHORT_BITS:
                check_clock()
        return tuple(unpack(before[-1], width, self.max_excess + 1)), mined[::-1], width


def count_paths(diagram: Diagram, budget: Budget) -> PathCounts:
    """One pass forward, which finds each node's number of paths and their fewest and most mines."""
    count, fewest, most = [0] * diagram.nodes, [0] * diagram.nodes, [0] * diagram.nodes
    count[0] = 1
    layers, ways_by_box = [], []
    for box, edges in zip(diagram.boxes, diagram.layers, strict=True):
        ways = WAYS[len(box)] if len(box) <= SMALL_BOX else _ways_in_large_box(len(box), edges, budget)
        ways_by_box.append(ways)
        for source, target, held in edges:
            if count[target]:
                if fewest[source] + held < fewest[target]:
                    fewest[target] = fewest[source] + held
                if most[source] + held > most[target]:
                    most[target] = most[source] + held
                count[target] += count[source] * ways[held]
            else:
                fewest[target], most[target] = fewest[source] + held, most[source] + held
                count[target] = count[source] * ways[held]
        layer = []
        for source, target, held in edges:
            layer.append((source, target, held, fewest[source] + held - fewest[target]))
        layers.append(layer)
        # Along a long frontier the counts grow without end, and each node keeps its own.
        if words := count[target].bit_length() // _WORD_BITS:
            budget.spend(len(edges) * _KEPT_WORD * words)
    return PathCounts(
        diagram.boxes, layers, diagram.nodes, count[-1], fewest[-1], most[-1] - fewest[-1], ways_by_box
    )


def _ways_in_large_box(size: int, edges: Sequence[Edge], budget: Budget) -> list[int]:
    """As a row of `WAYS`, with 0 for a number of mines that no edge has, since a whole row can be huge."""
    ways = [0] * (size + 1)
    for _, _, held in edges:
        bits = min(size, min(held, size - held) * size.bit_length())  # the binomial has no more
        budget.spend((2 * bits // _WORD_BITS) ** 2)
        ways[held] = ways[held] or comb(size, held)
    return ways


def _with_first(ways: Sequence[int]) -> list[int]:
    """A large box's row of `WAYS_WITH_FIRST`."""
    return [count * held // (len(ways) - 1) for held, count in enumerate(ways)]


def weigh_packed(packed: int, width: int, weights: Sequence[int]) -> int:
    """The sum of a polynomial's coefficients, each times its weight."""
    mask, total = (1 << width) - 1, 0
    for weight in weights:
        total += (packed & mask) * weight
        packed >>= width
    return total


def unpack(packed: int, width: int, length: int) -> list[int]:
    mask = (1 << width) - 1
    return [packed >> shift & mask for shift in range(0, length * width, width)]
