"""The ladder of reasoning that every command uses: one clue, two clues, a chain of clues, and
the mine total.
"""

from mstool.core.budget import check_clock
from mstool.core.errors import OutOfWorkError
from mstool.core.options import GRADES, Grade
from mstool.core.position import Position
from mstool.core.shape import CellIndex, CellSet, lowest
from mstool.solver import rules
from mstool.solver.bands import Bands, is_large
from mstool.solver.constraints import components, interior
from mstool.solver.contradiction import blame_clues, blame_total, check_total_roughly, impossible_clues
from mstool.solver.diagram import Diagram
from mstool.solver.frontier import Frontier, NoLayoutError
from mstool.solver.knowledge import Knowledge

_SINGLE, _PAIR, _CHAIN, _COUNT = range(4)


class Ladder:
    """Proves cells and records them in `known`. It tries a stronger rung only when all weaker rungs are
    stuck.

    Between calls to `climb`, a caller may change `known` in any way that keeps it true. Only what changed is
    reasoned about again.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self._highest = _SINGLE
        self._bands = {_SINGLE: Bands(known), _PAIR: Bands(known)} if is_large(known.shape) else None
        self._frontier = Frontier()  # as `_chain` last saw it
        self._frontier_state: object = None
        self._interior: CellSet = 0
        self._mines_left: int | None = None

    @property
    def grade(self) -> Grade:
        """The highest rung tried so far. The weaker rungs alone would have got stuck earlier."""
        return GRADES[self._highest]

    def climb(self, top: Grade = "count") -> bool:
        """Prove all that the rungs up to `top` can prove, and return whether every safe cell is now open.

        If `known` has a layout, each cell that is proved safe is opened, and its number is used too. Raises
        `OutOfWorkError` if a rung runs past its budget. What was proved until then stays in `known`.
        """
        known, limit = self.known, GRADES.index(top)
        while True:
            self._local_rules(limit)
            if limit < _CHAIN or known.cleared:
                return known.cleared
            # A chain finds all that follows from the clues, so only a new clue can take it further.
            opened = known.opened
            self._chain()
            if known.opened == opened and limit == _COUNT:
                self._count()
            if known.opened == opened:
                return False

    def reuse(self, other: "Ladder") -> None:
        """Reuse another ladder's work on any components that both positions share.

        Call this before any proving.
        """
        self._frontier = other._frontier

    def diagrams(self) -> list[Diagram]:
        """The diagram of each component of the frontier as it now stands."""
        self._update_frontier()
        return self._frontier.diagrams()

    def deduce(self) -> bool:
        """Prove all that a position allows, and say whether that was completed within the budget.

        Raises `ContradictionError` if no layout fits.
        """
        known, given = self.known, self.known.visible()
        self._apply_rules(_PAIR)
        after_rules = known.visible()
        try:
            if clues := impossible_clues(known):
                raise NoLayoutError(lowest(clues))
            self._chain()
            self._count()
        except NoLayoutError as error:
            culprit = error.clue
        except OutOfWorkError:
            check_total_roughly(given, after_rules, self._frontier.components)
            return False
        else:
            return True
        self._frontier = Frontier()  # on a large board, finding the blame needs the memory
        raise blame_total(given) if culprit is None else blame_clues(given, culprit)

    def _local_rules(self, limit: int) -> None:
        if self._highest == _SINGLE or limit == _SINGLE:
            self._apply_rules(_SINGLE)
            if limit == _SINGLE or (self.known.opens and self.known.cleared):
                return
            self._highest = _PAIR
        self._apply_rules(_PAIR)

    def _apply_rules(self, rung: int) -> None:
        check_clock()
        if self._bands is None:
            rules.apply(self.known, self.known.shape.full, rung == _PAIR)
        else:
            for band, within in self._bands[rung].changed():
                rules.apply(band, within, rung == _PAIR)

    def _update_frontier(self) -> None:
        """Bring the frontier up to date, keeping what is known of the components that did not change."""
        known = self.known
        state = (known.opened, known.safe, known.mines, known.numbers)
        if state == self._frontier_state:
            return
        self._frontier_state = state
        self._frontier = Frontier(components(known), self._frontier)
        self._interior, self._mines_left = interior(known), known.mines_left

    def _chain(self) -> None:
        self._highest = max(self._highest, _CHAIN)
        self._update_frontier()
        safe: list[CellIndex] = []
        mines: list[CellIndex] = []
        try:
            self._frontier.chain(safe, mines)
        finally:
            self._prove(safe, mines)

    def _count(self) -> None:
        """Prove what the mine total adds.

        It uses the frontier as it was before `_chain` ran. That loses nothing, since the frontier's diagrams
        already imply every cell that `_chain` proved.
        """
        mines, inside = self._mines_left, self._interior.bit_count()
        if mines is None:
            return
        self._highest = _COUNT
        if (proof := self._frontier.count(inside, mines)) is None:
            return
        self._prove(proof.safe, proof.mines)
        if proof.most_inside == 0:
            self.known.prove(safe=self._interior)
        elif proof.fewest_inside == inside:
            self.known.prove(mines=self._interior)

    def _prove(self, safe: list[CellIndex], mines: list[CellIndex]) -> None:
        if safe or mines:
            self.known.prove(self.known.shape.set_of(safe), self.known.shape.set_of(mines))


def check_fits(position: Position) -> None:
    """Raise `ContradictionError` if no layout fits the position. Flags count as hidden cells.

    A position that is too tangled to check within the budget passes.
    """
    Ladder(Knowledge.of_position(position)).deduce()
