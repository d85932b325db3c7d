"""Plain measures of a layout, given as rows."""

from itertools import pairwise

from tests import oracle


def clicks_of(layout):
    """3BV, by clicking: each opening, and then whatever is left."""
    mines, hidden = set(oracle.cells_of(layout, "*")), set(oracle.cells_of(layout, "."))
    zeros = {cell for cell in hidden if not oracle.neighbours(layout, cell) & mines}
    clicks = 0
    while zeros & hidden:
        clicks += 1
        wave = {min(zeros & hidden)}
        while wave:
            hidden -= wave
            wave = {near for cell in wave & zeros for near in oracle.neighbours(layout, cell)} & hidden
    return clicks + len(hidden)


def touching_pairs(layout):
    lines = [*layout, *zip(*layout, strict=True)]
    return sum(pair == ("*", "*") for line in lines for pair in pairwise(line))
