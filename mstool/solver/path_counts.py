"""Counting the layouts of one diagram, by the number of mines that they use.

A count for each number of mines is a polynomial, and it is packed into one int with `width` bits a
coefficient. Adding and multiplying the ints then adds and multiplies the polynomials. No coefficient can
overflow, since none exceeds the number of all the layouts.
"""

from collections.abc import Sequence
from math import comb
from operator import mul

from mstool.core.budget import Budget, check_clock
from mstool.solver.diagram import Diagram

WAYS = [[comb(size, held) for held in range(size + 1)] for size in range(9)]
"""`WAYS[size][held]`: the ways to put `held` mines in a box."""
WAYS_WITH_FIRST = [[0, *WAYS[size - 1]] if size else [0] for size in range(9)]
"""The same, where one given cell of the box is a mine."""

_KEPT_WORD = 150  # a word of memory counts as this many products, so the budget bounds the memory too


class PathCounts:
    """A diagram whose edges carry their *excess*: the mines that they add beyond the fewest possible.

    Counting the excess in place of the mines keeps every polynomial as short as the last one.
    """

    __slots__ = ("boxes", "fewest", "layers", "layouts", "nodes", "spread")

    def __init__(self, diagram: Diagram, budget: Budget) -> None:
        self.boxes, self.nodes = diagram.boxes, diagram.nodes
        count, fewest, most = [0] * self.nodes, [0] * self.nodes, [0] * self.nodes
        count[0] = 1
        self.layers: list[list[tuple[int, int, int, int]]] = []
        for box, edges in zip(self.boxes, diagram.layers, strict=True):
            ways = WAYS[len(box)]
            for source, target, held in edges:
                low, high = fewest[source] + held, most[source] + held
                if low < fewest[target] or not count[target]:
                    fewest[target] = low
                if high > most[target]:
                    most[target] = high
                count[target] += count[source] * ways[held]
            self.layers.append(
                [
                    (source, target, held, fewest[source] + held - fewest[target])
                    for source, target, held in edges
                ]
            )
            # Along a long frontier the counts grow without end, and each node keeps its own.
            budget.spend(len(edges) * _KEPT_WORD * (count[target].bit_length() // 60))
        self.layouts, self.fewest, self.spread = count[-1], fewest[-1], most[-1] - fewest[-1]

    def work(self, bits: int) -> int:
        """What `forward` and `backward` cost on polynomials of this size, in products of machine words."""
        words = bits // 60 + 1
        return sum(map(len, self.layers)) * (words * min(words, 70 + words // 8) + _KEPT_WORD * words + 400)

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
            if width > 64:
                check_clock()
        return around[::-1]

    def count(self, budget: Budget) -> tuple[tuple[int, ...], list[int], int]:
        """The layouts of each excess, those with a mine in each box's first cell (packed), and the width."""
        width = self.layouts.bit_length()
        budget.spend(self.work(width * (self.spread + 1)))
        ways = [WAYS[len(box)] for box in self.boxes]
        before = self.forward(ways, width)
        mined = [
            sum(map(mul, others, WAYS_WITH_FIRST[len(others) - 1]))
            for others in self.backward(ways, width, before)
        ]
        return tuple(unpack(before[-1], width, self.spread + 1)), mined, width


def unpack(packed: int, width: int, length: int) -> list[int]:
    mask = (1 << width) - 1
    return [packed >> shift & mask for shift in range(0, length * width, width)]
