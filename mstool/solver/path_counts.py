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
"""`WAYS_WITH_FIRST[size][held]`: the ways to put `held` mines in a small box, with one in its first cell."""

_KEPT_WORD = 150  # a word of memory counts as this many products, so the budget bounds the memory too
_EDGE_OVERHEAD = 400  # the interpreter's own work on an edge, in products
_SHORT_BITS = 64  # counts of up to this many bits are so quick that the time limit need not be checked
_WORD_BITS = 60  # two of CPython's digits


@dataclass(slots=True, eq=False)
class PathCounts:
    """A component's diagram, prepared for counting.

    `layouts` is how many layouts fit the component, `fewest` is the fewest mines in any of them, and
    `max_excess` is how many more mines they can hold.
    """

    boxes: list[BoxCells]
    layers: list[list[tuple[int, int, int, int]]]
    """For each box, its edges as (source node, target node, mines in the box, excess added).

    Counting by excess keeps the polynomials far shorter than counting by mines would.
    """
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
        """Estimate the budget that `forward` and `backward` need for packed polynomials of `bits` bits."""
        words = bits // _WORD_BITS + 1
        # A product is quadratic while it is short. Karatsuba's method then takes over, and grows more slowly.
        product = words * min(words, 70 + words // 8)
        return sum(map(len, self.layers)) * (product + _KEPT_WORD * words + _EDGE_OVERHEAD)

    def forward(self, ways: Sequence[Sequence[int]], width: int) -> list[int]:
        """Return, for each node, a packed polynomial that counts by excess the partial layouts that reach the
        node.

        `ways[box][n]` is the number of ways to put n mines in a box, and `width` is the bits per coefficient.
        """
        before = [0] * self.nodes
        before[0] = 1
        for edges, weights in zip(self.layers, ways, strict=True):
            for source, target, held, excess in edges:
                before[target] += before[source] * weights[held] << excess * width
        return before

    def backward(self, ways: Sequence[Sequence[int]], width: int, before: list[int]) -> list[list[int]]:
        """Return, for each box and each number of mines in it, a packed polynomial of the ways to fill the
        other boxes.

        `before` is the result of `forward` for the same `ways` and `width`.
        """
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
        """Count the component's layouts by their excess, and return three things in this order.

        First, the number of layouts of each excess. Second, for each box, the same counts for just the
        layouts with a mine in the box's first cell, packed into one int. Third, the bits per count in those
        ints.
        """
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
    """Return the diagram's `PathCounts`: how many layouts it has, and their fewest and most mines."""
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
    """Return the ways to put 0, 1, 2, ... mines in a box of `size` cells, which is too large for `WAYS`.

    A number of mines that none of `edges` uses gets 0, since working out every entry could be very slow.
    """
    ways = [0] * (size + 1)
    for _, _, held in edges:
        bits = min(size, min(held, size - held) * size.bit_length())  # the binomial has no more
        budget.spend((2 * bits // _WORD_BITS) ** 2)
        ways[held] = ways[held] or comb(size, held)
    return ways


def _with_first(ways: Sequence[int]) -> list[int]:
    """Given the ways to put 0, 1, 2, ... mines in a box, return how many of each have a mine in its first
    cell.
    """
    return [count * held // (len(ways) - 1) for held, count in enumerate(ways)]


def weigh_packed(packed: int, width: int, weights: Sequence[int]) -> int:
    """Return the sum of a packed polynomial's coefficients, each times its weight. Each has `width` bits."""
    mask, total = (1 << width) - 1, 0
    for weight in weights:
        total += (packed & mask) * weight
        packed >>= width
    return total


def unpack(packed: int, width: int, length: int) -> list[int]:
    mask = (1 << width) - 1
    return [packed >> shift & mask for shift in range(0, length * width, width)]
