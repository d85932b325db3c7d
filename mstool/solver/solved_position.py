"""A position with all its proofs made, and its odds on demand."""

from functools import cached_property

from mstool.core.errors import OutOfWorkError
from mstool.core.position import Position
from mstool.core.shape import CellSet
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds


class SolvedPosition:
    """`given` is what the position shows, and `proved` all that follows, if the work was `complete`."""

    def __init__(self, position: Position, trust_flags: bool = False) -> None:
        self.given = Knowledge.of_position(position, trust_flags)
        self.proved = self.given.visible()
        self._ladder = Ladder(self.proved)
        self.complete = self._ladder.deduce()
        self.safe: CellSet = self.proved.safe ^ self.proved.opened

    @cached_property
    def odds(self) -> PositionOdds | None:
        """The odds, unless the total is unknown or they are past the budget."""
        try:
            return PositionOdds(self._ladder) if self.complete and self.proved.total is not None else None
        except OutOfWorkError:
            return None
