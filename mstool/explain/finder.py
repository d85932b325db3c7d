"""Finding steps in order: always by the weakest rule that makes progress, and only where clues changed."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from mstool.core.budget import check_clock
from mstool.core.shape import CellIndex, CellSet, indexes
from mstool.explain.chains import ChainFinder
from mstool.explain.patterns import with_pattern
from mstool.explain.state import Clue, Finding, StepState
from mstool.explain.totals import count_step
from mstool.solver.knowledge import Knowledge

_CLUES_A_LOOK = 1024  # how many clues are read between two checks of the time limit


class StepFinder:
    """Finds the ladder's proofs from `known` again, as single steps that a person can follow.

    The clues in `first` are looked at before any other. Among equally easy steps, the nearest to the cell
    `near` is taken.
    """

    def __init__(
        self, known: Knowledge, first: Iterable[CellIndex] = (), near: CellIndex | None = None
    ) -> None:
        self.state = StepState(known, near)
        frontier = indexes(known.opened & known.shape.around(known.unknown))
        if near is not None:
            frontier.sort(key=self.state.distance)
        self._frontier: set[CellIndex] = set()  # may also hold clues that are finished
        self._unread = deque([*first, *frontier])
        self._unpaired: set[CellIndex] = set()
        self._pairs: list[tuple[bool, int, int, Finding]] = []
        self._chains = ChainFinder(self.state)

    def towards(self, goal: CellSet) -> Iterator[Finding]:
        """Yield steps until every cell of `goal` is proved.

        `goal` must be all the cells that the ladder had proved when it next stopped. Knowing the goal saves
        trying the costly rules where they would find nothing. When a step is yielded, `state` still shows the
        position before it.
        """
        for turn in self.turns(goal):
            check_clock()
            finding = self.state.inside(single_step(self.state.clue(turn))) if isinstance(turn, int) else turn
            assert finding
            yield finding

    def turns(self, goal: CellSet) -> Iterator[Finding | CellIndex]:
        """Yield the same steps as `towards`, but for speed give each one-clue step as just the index of its
        clue.

        The time limit is checked only now and then, so a caller that spends long on each step must check it
        too.
        """
        state = self.state
        goal &= state.shape.inside
        unknown, wanted = state.shape.size - goal.bit_count(), state.shape.digits([goal])
        while state.unknown > unknown and not state.cleared:
            check_clock()
            if self._unread:
                yield from self._singles(unknown)
            else:
                yield (finding := self._pair() or self._chains.step(wanted) or self._count())
                self.mark(finding.safe, finding.mines)

    def mark(self, safe: Sequence[CellIndex], mines: Sequence[CellIndex] = ()) -> None:
        self._unread += sorted(self.state.mark(safe, mines))

    def _singles(self, until_unknown: int) -> Iterator[CellIndex]:
        """Read a batch of the queued clues. For each that has a one-clue step, yield its index and then apply
        the step.

        It stops early once only `until_unknown` cells are unknown.
        """
        state, unread, shape = self.state, self._unread, self.state.shape
        masks, is_cut = state.unknown_masks, shape.inside is not shape.full
        for _ in range(min(len(unread), _CLUES_A_LOOK)):
            if not (mask := masks[at := unread.popleft()]):
                continue
            need, steps = state.need(at), state.offsets_in[mask]
            cells = [] if 0 < need < len(steps) else [at + step for step in steps]
            if is_cut:
                cells = [cell for cell in cells if shape.nearest_inside(cell) == cell]
            if len(cells) < len(steps):
                state.watched[at] = 1
                self._unpaired.add(at)
            if cells:
                yield at
                unread += sorted(state.mark((), cells) if need else state.mark(cells))
                if state.unknown <= until_unknown or state.cleared:
                    return

    def _pair(self) -> Finding | None:
        """Return the best two-clue step, or None if there is no such step.

        It prefers a step that proves a cell safe, then the nearest, and then the step that uses the fewest
        known mines.
        """
        state = self.state
        clues = {at: state.clue(at) for at in self._unpaired if state.unknown_masks[at]}
        self._chains.changed(clues)
        self._frontier.update(clues)
        for clue in clues.values():
            check_clock()
            for at in state.clues_around(clue.cells):
                if at > clue.at or at not in clues:
                    other = clues.get(at) or state.clue(at)
                    if found := state.inside(_pair_step(clue, other) or _pair_step(other, clue)):
                        away = min(map(state.distance, found.safe or found.mines))
                        heappush(self._pairs, (not found.safe, away, len({*clue.mines, *other.mines}), found))
        self._unpaired = set()
        while self._pairs:
            found = heappop(self._pairs)[-1]
            if all(state.clue(clue.at) == clue for clue in found.clues):
                return with_pattern(found, state)
        return None

    def _count(self) -> Finding:
        groups = list(self.state.components(self._frontier))
        self._frontier = {clue.at for group in groups for clue in group}
        return count_step(self.state, groups)


def single_step(clue: Clue) -> Finding | None:
    """Return the step in which the clue alone proves its unknown cells all safe or all mines, or None if it
    cannot.
    """
    if not clue.cells or 0 < clue.need < len(clue.cells):
        return None
    safe, mines = ((), clue.cells) if clue.need else (clue.cells, ())
    return Finding("single", (clue,), safe, mines)


def pair_steps(known: Knowledge) -> list[Finding]:
    """Return every two-clue step that the position offers, each with its pattern.

    The one-clue rule must be stuck.
    """
    state = StepState(known)
    clues = {at: state.clue(at) for at in indexes(known.opened & known.shape.around(known.unknown))}
    return [
        with_pattern(found, state)
        for clue in clues.values()
        for at in sorted(state.clues_around(clue.cells))
        if at > clue.at and (found := _pair_step(clue, clues[at]) or _pair_step(clues[at], clue))
    ]


def _pair_step(greater: Clue, lesser: Clue) -> Finding | None:
    """Return the step that the two-clue rule gives for these clues, or None.

    If `greater` needs as many more mines than `lesser` as it has unshared cells, then those cells are mines,
    and the unshared cells of `lesser` are safe.
    """
    difference = greater.need - lesser.need
    if difference < 0:
        return None
    mines = [cell for cell in greater.cells if cell not in lesser.cells]
    if len(mines) != difference or greater.cells == lesser.cells:
        return None
    safe = [cell for cell in lesser.cells if cell not in greater.cells]
    return Finding("pair", tuple(sorted((greater, lesser))), tuple(safe), tuple(mines))
