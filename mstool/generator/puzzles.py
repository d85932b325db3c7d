"""Puzzles for paper: all the clues are shown at once, and exactly one layout fits them."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

from mstool.core.budget import Budget
from mstool.core.english import counted
from mstool.core.errors import OutOfWorkError
from mstool.core.options import Grade
from mstool.core.position import Position, grid_rows
from mstool.core.shape import CellIndex, CellSet
from mstool.explain.effort import difficulty
from mstool.generator.chain_clues import rechosen
from mstool.generator.clues import ClueChooser, Group
from mstool.generator.puzzle_spec import Goal, PuzzleSpec
from mstool.generator.work import ProgressCallback
from mstool.solver.knowledge import Knowledge

MOST_CLUES = 6
"""The most clues that any one step of a puzzle may need. Nearly all published puzzles stay within this limit.
"""

_MOST_DROPPED = 4  # the most clues that are dropped to make a `count` puzzle harder
# A `count` step is sought only if the simpler rules leave at most this many cells undecided.
_MOST_COUNTED = 16
# Windows of clues to choose again in the search for chains, before another layout is tried.
_MOST_WINDOWS = 150
_EASINGS = 30  # the batches in which spare clues are added to a puzzle that is too hard
_MOVES_A_CELL = 2  # the repair of one layout may make this many moves for each cell

# Work is counted in passes of the one-clue and two-clue rules. A pass takes time in proportion to the board's
# cells, plus a fixed part that is worth this many more.
_OVERHEAD_CELLS = 200
_CELLS_PER_SEARCH = 12_000_000  # some seconds' worth
_FEWEST_PASSES = 20_000
_PASSES_A_CHOICE, _PASSES_A_GLANCE, _PASSES_A_WINDOW, _PASSES_A_GRADING = 10, 3, 20, 30


class Puzzle(NamedTuple):
    position: Position
    mines: CellSet
    grade: Grade
    effort: int
    level: int


def find_puzzle(spec: PuzzleSpec, index: int, progress: ProgressCallback | None = None) -> Puzzle:
    """Return the puzzle number `index` for `spec`. Raises `OutOfWorkError` if no attempt succeeds within the
    budget.

    Successive indexes cycle through the spec's goals. If this puzzle's goal cannot be met, the other goals
    are tried, nearest first.
    """
    passes = max(_CELLS_PER_SEARCH // (spec.shape.size + _OVERHEAD_CELLS), _FEWEST_PASSES)
    attempts, turn = count(), index % len(spec.goals)
    for place in sorted(range(len(spec.goals)), key=lambda place: abs(place - turn)):
        goal, budget = spec.goals[place], Budget(passes // len(spec.goals))
        while budget.left > 0:
            attempt = next(attempts)
            if progress is not None and attempt:
                progress(f"{counted(attempt, 'attempt')} made")
            try:
                if found := _attempt(spec, goal, Random(f"{index}:{attempt}:{spec.fingerprint}"), budget):
                    return found
            except OutOfWorkError:  # this budget, or the solver's own on a tangled attempt
                budget.left -= passes // 10
    raise OutOfWorkError(f"{counted(next(attempts), 'attempt')} gave no {spec.description}; {spec.advice}")


def _attempt(spec: PuzzleSpec, goal: Goal, random: Random, budget: Budget) -> Puzzle | None:
    """Make one attempt at a puzzle that meets `goal`, and return None if it fails.

    It chooses a layout and a minimal set of clues, and then makes that puzzle easier or harder.
    """
    budget.spend(_PASSES_A_CHOICE)
    if (draft := _first_draft(spec, goal.aim != "single", random, budget)) is None:
        return None
    puzzles = _versions(draft, goal)
    # The first version often needs the total only for its last cell.
    if goal.aim == "count" and goal.level is None:
        puzzles = reversed(list(islice(puzzles, _MOST_DROPPED)))
    for puzzle in puzzles:
        if puzzle.grade in goal.grades and goal.level in (None, puzzle.level):
            return puzzle
    return None


class _Draft:
    """A first version of a puzzle: a layout, and clues from which the chooser's rules decide every cell.

    Its methods yield easier or harder versions, which have other clues.
    """

    def __init__(
        self, spec: PuzzleSpec, chooser: ClueChooser, chosen: list[Group], random: Random, budget: Budget
    ) -> None:
        self._spec, self._chooser, self._random, self._budget = spec, chooser, random, budget
        self._groups = _showable(spec, chooser.mines, spec.groups)
        # Every clue is kept around the cells that only a chain or the total can decide.
        near_exempt = spec.shape.around(chooser.exempt)
        self._kept = sum(group for group in self._groups if group & near_exempt)
        self.clues = sum(chosen)

    def rated(self, clues: CellSet) -> Puzzle | None:
        """Return the puzzle that shows `clues`, with its grade, effort and level worked out from the clues
        alone.

        Returns None if some cell cannot be decided, or only by a step that is too long for a person.
        """
        spec, mines = self._spec, self._chooser.mines
        grid = grid_rows(spec.shape, spec.shape.counts(mines), clues | self._kept)
        position = Position(grid, None if spec.no_total else spec.mines)
        found = difficulty(Knowledge.of_position(position), None if self._chooser.exempt else MOST_CLUES)
        self._budget.spend(
            _PASSES_A_GLANCE if found and found.grade in ("single", "pair") else _PASSES_A_GRADING
        )
        if found is None or found.effort is None or found.level is None:
            return None
        return Puzzle(position, mines, found.grade, found.effort, found.level)

    def with_more_clues(self, level: int) -> Iterator[Puzzle]:
        """Yield easier and easier versions of the puzzle by adding clues, but none with a level below
        `level`.
        """
        clues, spare = self.clues, [group for group in self._shuffled_groups() if not group & self.clues]
        for batch in range(min(_EASINGS, len(spare))):
            more = clues | sum(spare[batch::_EASINGS])
            if (puzzle := self.rated(more)) and puzzle.level >= level:
                clues = more
                yield puzzle

    def with_chains(self, level: int | None) -> Iterator[Puzzle]:
        """Yield versions of the puzzle that need more and more chains, but none with a level
        above `level`.
        """
        clues, chains = self.clues, 0
        # With few clues to choose from, a layout soon has no more chains to give, so another is tried.
        choices = len(self._groups)
        windows = min(max(choices**2 // 32, choices), _MOST_WINDOWS)
        for _ in range(windows):
            self._budget.spend(_PASSES_A_WINDOW)
            groups = self._shuffled_groups()
            changed, needed = rechosen(self._chooser, clues, groups[0], groups)
            if needed < chains or changed == clues:
                continue
            # Rating is slow. A level above 3 takes about one more chain for each level.
            if needed > chains or (level is not None and needed >= max(level - 2, 1)):
                if (puzzle := self.rated(changed)) is None or puzzle.level > (level or puzzle.level):
                    continue
                yield puzzle
            clues, chains = changed, needed

    def with_the_total(self) -> Iterator[Puzzle]:
        """Yield versions of the puzzle with fewer and fewer clues, each of which needs the mine total to
        solve.
        """
        clues = self.clues
        for group in self._shuffled_groups():
            if group & clues:
                self._budget.spend(_PASSES_A_GLANCE)
                stuck = self._chooser.settled(clues ^ group).unknown & ~self._chooser.exempt
                is_likely = 0 < stuck.bit_count() <= _MOST_COUNTED
                if is_likely and (puzzle := self.rated(clues ^ group)) and puzzle.grade == "count":
                    clues ^= group
                    yield puzzle

    def _shuffled_groups(self) -> list[Group]:
        return _shuffled(self._groups, self._random)


def _versions(draft: _Draft, goal: Goal) -> Iterator[Puzzle]:
    """Yield the draft's puzzle unchanged, and then versions that come step by step closer to the goal's
    difficulty.
    """
    if (first := draft.rated(draft.clues)) is None:
        return
    yield first
    if goal.level is not None and first.level > goal.level:
        yield from draft.with_more_clues(goal.level)
    elif goal.aim == "chain":
        yield from draft.with_chains(goal.level)
    elif goal.aim == "count":
        yield from draft.with_the_total()


def _first_draft(spec: PuzzleSpec, with_pairs: bool, random: Random, budget: Budget) -> _Draft | None:
    shape, groups = spec.shape, _shuffled(spec.groups, random)

    def draft(mines: CellSet, exempt: CellSet = 0) -> _Draft | None:
        chooser = ClueChooser(shape, mines, with_pairs, exempt)
        chosen = chooser.minimal(_showable(spec, mines, groups))
        return None if chosen is None else _Draft(spec, chooser, chosen, random, budget)

    if spec.layout is not None:
        return draft(spec.layout, exempt=_left_open(spec, spec.layout, with_pairs))
    mines = shape.set_of(_shuffled(spec.cells, random)[: spec.mines])
    return draft(mines) or draft(_repaired(spec, mines, with_pairs, random, budget))


def _showable(spec: PuzzleSpec, mines: CellSet, groups: list[Group]) -> list[Group]:
    barred = ~spec.may_show(mines)
    return [group for group in groups if not group & barred]


def _left_open(spec: PuzzleSpec, mines: CellSet, with_pairs: bool) -> CellSet:
    """Return the cells that the one-clue rule, and perhaps the two-clue rule, cannot decide even with every
    clue shown.
    """
    return ClueChooser(spec.shape, mines, with_pairs).settled(spec.may_show(mines)).unknown


def _repaired(spec: PuzzleSpec, mines: CellSet, with_pairs: bool, random: Random, budget: Budget) -> CellSet:
    """Return the layout with mines moved so that, with every clue shown, the rules leave fewer cells
    undecided.

    This is hill climbing: a mine is moved to or from an undecided spot, and the move is undone if it makes
    things worse.
    """
    shape = spec.shape

    def undecided(layout: CellSet) -> CellSet:
        budget.spend()
        return _left_open(spec, layout, with_pairs)

    def pick(cells: CellSet) -> CellIndex:
        return _nth_cell(cells, int(random.random() * cells.bit_count()))

    stuck = undecided(mines)
    for _ in range(_MOVES_A_CELL * shape.size if mines else 0):
        if not stuck:
            break
        near = pick(shape.around(stuck))
        changed = 1 << (near if random.random() < 0.5 else spec.image(near))
        moved = mines ^ changed ^ 1 << pick(shape.full ^ mines if changed & mines else mines)
        if (left := undecided(moved)).bit_count() <= stuck.bit_count():
            mines, stuck = moved, left
    return mines


def _nth_cell(cells: CellSet, n: int) -> CellIndex:
    """Return member number `n` of the set, counted from 0.

    A binary search is quicker than listing a large set.
    """
    return bisect_right(range(cells.bit_length()), n, key=lambda last: (cells & (2 << last) - 1).bit_count())


def _shuffled(items: list[int], random: Random) -> list[int]:
    """Return the items in a random order that is the same in every release of Python.

    `random.shuffle` makes no such promise, so this uses only `random.random`.
    """
    draw = random.random
    return sorted(items, key=lambda _: draw())
