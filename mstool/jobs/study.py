"""Studying a position: what is proved, the odds, and what to open."""

from functools import cached_property

from mstool.core.errors import OutOfWorkError
from mstool.core.position import Position
from mstool.core.results import Move
from mstool.jobs.strategy import Strategy
from mstool.reasoning.knowledge import Knowledge
from mstool.reasoning.ladder import Ladder
from mstool.reasoning.outlook import Outlook


class Study:
    """`given` is what the position shows, and `proved` all that follows, if the work was `complete`."""

    def __init__(self, position: Position, trust_flags: bool = False) -> None:
        self.given = Knowledge.of_position(position, trust_flags)
        self.proved = self.given.view()
        self._ladder = Ladder(self.proved)
        self.complete = self._ladder.deduce()
        self.safe = self.proved.safe ^ self.proved.opened

    @cached_property
    def outlook(self) -> Outlook | None:
        """The odds, unless the total is unknown or they are past the budget."""
        try:
            return Outlook(self._ladder) if self.complete and self.proved.total is not None else None
        except OutOfWorkError:
            return None

    def guesses(self, strategy: Strategy, wanted: int) -> list[Move]:
        """The best few, or none where no guess is needed or none can be weighed."""
        if self.safe or not self.proved.unknown or strategy.rank is None or self.outlook is None:
            return []
        return strategy.rank(self.outlook, wanted)
