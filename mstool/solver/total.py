"""What the mine total proves. That depends only on which sums of mines can occur, not on how often.

That is subset sum on a bitset: a set of sums is an int with those bits on, so adding to them all is a shift.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mstool.core.budget import Budget
from mstool.core.shape import CellIndex, lowest
from mstool.solver.diagram import Diagram


@dataclass(slots=True)
class TotalProof:
    """The frontier's forced cells, and the fewest and the most mines that the interior can hold."""

    safe: list[CellIndex]
    mines: list[CellIndex]
    fewest_inside: int
    most_inside: int


def apply_total(diagrams: Sequence[Diagram], interior: int, mines: int, budget: Budget) -> TotalProof | None:
    """Share `mines` among the diagrams and `interior` further cells. None if they cannot be shared."""
    sums = 1
    passed = []
    for diagram in diagrams:
        # Each node keeps a set of sums, and 512 bits of one weigh about as much as the node itself.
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
    """The sums of mines that a diagram can hold."""
    return _sums_so_far(diagram, 1)[-1]


def _sums_so_far(diagram: Diagram, before: int) -> list[int]:
    """For each node, the sums with which it can be reached."""
    reach = [0] * diagram.nodes
    reach[0] = before
    for edges in diagram.layers:
        for source, target, held in edges:
            reach[target] |= reach[source] << held
    return reach


def _keep_wanted(diagram: Diagram, reach: list[int], after: int, proof: TotalProof) -> int:
    """Add the cells forced on the paths that end with a sum in `after`; return the sums they begin with."""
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
