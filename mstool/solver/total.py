"""What the mine total proves. This depends only on which sums of mines can occur, and not on how often.

So it is the subset-sum problem, solved with bitsets: a set of sums is an int in which bit n is on if the sum
n can occur, and adding to every sum is a shift.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mstool.core.budget import Budget
from mstool.core.shape import CellIndex, lowest
from mstool.solver.diagram import Diagram


@dataclass(slots=True)
class TotalProof:
    """What the mine total proves: the frontier's `safe` cells and `mines`, and the range of mines in the
    interior.
    """

    safe: list[CellIndex]
    mines: list[CellIndex]
    fewest_inside: int
    most_inside: int


def apply_total(diagrams: Sequence[Diagram], interior: int, mines: int, budget: Budget) -> TotalProof | None:
    """Return what follows from there being exactly `mines` mines in the diagrams and `interior` further
    cells.

    Returns None if no layout has that total.
    """
    sums = 1
    passed = []
    for diagram in diagrams:
        # Each node keeps a set of sums, and 512 bits of such a set take about as much memory as the node
        # itself.
        budget.spend(diagram.nodes * (1 + (sums.bit_length() + len(diagram.boxes)) // 512))
        reach = _sums_so_far(diagram, sums)
        # Mines that every layout has are taken off both sides, which keeps the sets short.
        certain = lowest(reach[-1])
        sums, mines = reach[-1] >> certain, mines - certain
        passed.append((diagram, reach, certain))
    fewest = max(mines - interior, 0)
    wanted = sums & (1 << mines + 1) - (1 << fewest) if mines >= 0 else 0
    if not wanted:
        return None
    proof = TotalProof([], [], mines - wanted.bit_length() + 1, mines - lowest(wanted))
    if wanted != sums:
        for diagram, reach, certain in reversed(passed):
            wanted = _keep_wanted(diagram, reach, wanted << certain, proof)
    return proof


def mine_sums(diagram: Diagram) -> int:
    """Return the numbers of mines that a diagram's cells can hold, as an int with bit n on if n
    is possible.
    """
    return _sums_so_far(diagram, 1)[-1]


def _sums_so_far(diagram: Diagram, before: int) -> list[int]:
    """Return, for each node, the bitset of mine counts with which it can be reached, starting from the counts
    `before`.
    """
    reach = [0] * diagram.nodes
    reach[0] = before
    for edges in diagram.layers:
        for source, target, held in edges:
            reach[target] |= reach[source] << held
    return reach


def _keep_wanted(diagram: Diagram, reach: list[int], after: int, proof: TotalProof) -> int:
    """Keep only the diagram's paths that end with a mine count in `after`, and add the cells they force to
    `proof`.

    `reach` is the result of `_sums_so_far`. Returns the bitset of counts with which those paths begin.
    """
    wanted = [0] * diagram.nodes
    wanted[-1] = after
    layers = []
    for edges in reversed(diagram.layers):
        kept = []
        for edge in edges:
            source, target, held = edge
            if sums := wanted[target] >> held & reach[source]:
                wanted[source] |= sums
                kept.append(edge)
        layers.append(kept)
    safe, mines = Diagram(diagram.boxes, layers[::-1], diagram.nodes).forced()
    proof.safe += safe
    proof.mines += mines
    return wanted[0]
