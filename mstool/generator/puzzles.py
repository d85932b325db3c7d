"""Puzzles for paper: all the clues are shown at once, and exactly one layout fits them."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from random import Random
from typing import Literal, NamedTuple, get_args

from mstool.core.budget import Budget
from mstool.core.checks import check_switches, one_of, whole_number
from mstool.core.deal import seed_text
from mstool.core.english import counted, joined
from mstool.core.errors import BudgetError, OutOfWorkError
from mstool.core.options import Grade, option
from mstool.core.position import Position, grid_rows
from mstool.core.shape import CellIndex, CellSet, Shape, indexes, shape_of, where_equal
from mstool.explain.effort import difficulty
from mstool.generator.clues import ClueChooser, Group
from mstool.generator.spec import GradeOption, grade_range
from mstool.generator.work import ProgressCallback
from mstool.solver.budgets import for_diagram
from mstool.solver.constraints import Component, components
from mstool.solver.diagram import Forced, build_diagram
from mstool.solver.knowledge import Knowledge

Symmetry = Literal["none", "turn", "mirror"]

MAX_SIDE = 60
"""A larger puzzle leaves no room for a pencil on a page."""
MOST_CLUES = 6
"""In any one step. Nearly all published puzzles keep to it."""

_USUAL_SIDE = 10
_MOST_CHANGES = 4  # that make a `pair` puzzle harder
_MOST_STUCK = 80  # cells that the local rules may leave open; each makes the steps slower to find
_MOST_COUNTED = 16  # of those, where it is the total that has to make the next step
_MOVES_A_CELL = 2  # in the repair of one layout

# Work is counted in passes of the local rules, each of which takes time by the cells and a fixed part.
_OVERHEAD_CELLS = 200
_CELLS_PER_SEARCH = 12_000_000  # some seconds' worth
_FEWEST_PASSES = 20_000
_PASSES_A_CHOICE, _PASSES_A_GLANCE, _PASSES_A_GRADING = 10, 3, 30


@dataclass(frozen=True)
class PuzzleSpec:
    """What kind of puzzle is wanted. Get one from `make_puzzle_spec`."""

    rows: int
    cols: int
    mines: int
    grades: tuple[Grade, ...]
    symmetry: Symmetry
    no_zeros: bool
    no_total: bool
    seed: str

    @property
    def shape(self) -> Shape:
        return shape_of(self.rows, self.cols)

    @cached_property
    def cells(self) -> list[CellIndex]:
        return indexes(self.shape.full)

    @cached_property
    def groups(self) -> list[Group]:
        """Every cell with its image under the symmetry."""
        return [1 << cell | 1 << image for cell in self.cells if cell <= (image := self.image(cell))]

    def image(self, cell: CellIndex) -> CellIndex:
        if self.symmetry == "none":
            return cell
        row, col = self.shape.cell(cell)
        return self.shape.index(
            (self.rows - 1 - row if self.symmetry == "turn" else row, self.cols - 1 - col)
        )


class Puzzle(NamedTuple):
    position: Position
    mines: CellSet
    grade: Grade
    effort: int


def make_puzzle_spec(
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
    symmetry: str = "none",
    no_zeros: bool = False,
    no_total: bool = False,
    seed: str | int | None = None,
) -> PuzzleSpec:
    """Check a user's options and fill in the defaults, drawing a fresh seed if there is none."""
    rows = whole_number(_USUAL_SIDE if rows is None else rows, "a puzzle's rows", 1, MAX_SIDE)
    cols = whole_number(_USUAL_SIDE if cols is None else cols, "a puzzle's cols", 1, MAX_SIDE)
    mines = whole_number(rows * cols // 4 if mines is None else mines, "mines", 0, rows * cols - 1)
    check_switches(no_zeros=no_zeros, no_total=no_total)
    kind: Symmetry = one_of(symmetry, "the symmetry", get_args(Symmetry))
    grades = grade_range("pair" if grade is None else grade)
    if no_total and not (grades := tuple(each for each in grades if each != "count")):
        raise BudgetError(
            f"a puzzle of grade count needs its total; leave out {option('no_total')}, "
            f"or use {option('grade', 'chain')}"
        )
    return PuzzleSpec(rows, cols, mines, grades, kind, no_zeros, no_total, seed_text(seed))


def find_puzzle(spec: PuzzleSpec, index: int, progress: ProgressCallback | None = None) -> Puzzle:
    """The seed's puzzle `index`. Raises `OutOfWorkError` if no attempt succeeds within the budget.

    The grades of a range take turns. One that cannot be had gives way to the next.
    """
    passes = max(_CELLS_PER_SEARCH // (spec.shape.size + _OVERHEAD_CELLS), _FEWEST_PASSES)
    attempts = count()
    for turn in range(index, index + len(spec.grades)):
        grade, budget = spec.grades[turn % len(spec.grades)], Budget(passes // len(spec.grades))
        while budget.left > 0:
            attempt = next(attempts)
            if progress is not None and attempt:
                progress(f"{counted(attempt, 'layout')} tried")
            try:
                if found := _attempt(spec, grade, Random(f"puzzle:{index}:{attempt}:{spec.seed}"), budget):
                    return found
            except OutOfWorkError:  # this budget, or the solver's own on a tangled attempt
                budget.left -= passes // 10
    raise OutOfWorkError(f"{counted(next(attempts), 'attempt')} gave no {_describe(spec)}; {_advice(spec)}")


def _attempt(spec: PuzzleSpec, grade: Grade, random: Random, budget: Budget) -> Puzzle | None:
    shape, with_pairs = spec.shape, grade != "single"
    budget.spend(_PASSES_A_CHOICE)
    mines = shape.set_of(_shuffled(spec.cells, random)[: spec.mines])
    groups = _shuffled(spec.groups, random)

    def choose() -> list[Group] | None:
        barred = ~_may_show(spec, mines)
        return ClueChooser(shape, mines, with_pairs).minimal([each for each in groups if not each & barred])

    if (chosen := choose()) is None:
        mines = _repaired(spec, mines, with_pairs, random, budget)
        if (chosen := choose()) is None:
            return None
    if grade in ("single", "pair"):
        found = _graded(spec, mines, sum(chosen))
    else:
        barred = sum(chosen) | ~_may_show(spec, mines)
        spare = [group for group in groups if not group & barred]
        found = _hardened(spec, mines, _shuffled(chosen, random), spare, grade, budget)
    return found if found and found.grade == grade else None


def _graded(spec: PuzzleSpec, mines: CellSet, clues: CellSet) -> Puzzle | None:
    """The puzzle, judged from its printed clues alone. None unless a person can decide every cell."""
    shape = spec.shape
    position = Position(grid_rows(shape, shape.counts(mines), clues), None if spec.no_total else spec.mines)
    found = difficulty(Knowledge.of_position(position), MOST_CLUES)
    return (
        None if found is None or found.effort is None else Puzzle(position, mines, found.grade, found.effort)
    )


def _hardened(
    spec: PuzzleSpec, mines: CellSet, chosen: list[Group], spare: list[Group], grade: Grade, budget: Budget
) -> Puzzle | None:
    """Drop clues from a `pair` puzzle. It needs them all, so a loss that leaves one layout makes it harder.

    For a chain, `spare` clues may make up for what the chain does not prove.
    """
    chooser, clues, found, changes = ClueChooser(spec.shape, mines, with_pairs=True), sum(chosen), None, 0
    for group in chosen:
        budget.spend(_PASSES_A_GLANCE)
        fewer: CellSet | None = clues ^ group
        stuck = chooser.settled(clues ^ group)
        if grade == "chain":
            fewer = _with_chains(chooser, stuck, spare)
        elif stuck.unknown.bit_count() > _MOST_COUNTED:
            continue
        if fewer is not None and chooser.settled(fewer).unknown:
            budget.spend(_PASSES_A_GRADING)
            if (harder := _graded(spec, mines, fewer)) and harder.grade == grade:
                if found is None or harder.effort > found.effort:
                    clues, found = fewer, harder
                if (changes := changes + 1) == _MOST_CHANGES:
                    break
    return found


def _with_chains(chooser: ClueChooser, known: Knowledge, spare: list[Group]) -> CellSet | None:
    """The clues with which short chains finish what is `known`. None if no such chain begins that.

    This is a quick guess. The step finder has the last word.
    """
    if known.unknown.bit_count() > _MOST_STUCK or not _prove_by_chain(known):
        return None
    while unknown := chooser.settle(known):
        if not _prove_by_chain(known):
            near = known.shape.around(unknown) & ~known.opened
            if not (group := next((group for group in spare if group & near), 0)):
                return None
            known.opened |= group
            known.prove(group)
    return known.opened


def _prove_by_chain(known: Knowledge) -> bool:
    """Prove what some clue forces with those that overlap it most, and say whether there was any."""
    for component in components(known):
        # Most components force nothing, and then no part of them does.
        safe, mines = _forced(component)
        provable = {*safe, *mines}
        for _, cells, _ in component:
            if not provable.isdisjoint(cells):
                own = set(cells)
                nearest = sorted(component, key=lambda clue: -len(own.intersection(clue[1])))[:MOST_CLUES]
                if any(forced := _forced(tuple(sorted(nearest)))):
                    known.prove(*map(known.shape.set_of, forced))
                    return True
    return False


@lru_cache(maxsize=256)
def _forced(constraints: Component) -> Forced:
    diagram = build_diagram(constraints, for_diagram())
    assert diagram is not None  # the layout satisfies them
    return diagram.forced()


def _may_show(spec: PuzzleSpec, mines: CellSet) -> CellSet:
    """The cells that can be clues."""
    shape = spec.shape
    cells = shape.full ^ mines
    if spec.no_zeros:
        cells ^= where_equal(shape.counts(mines), 0, cells)
    if spec.symmetry == "none":
        return cells
    # Written backwards, a set is turned by half. With its rows then put back in order, it is mirrored.
    rows = shape.split(f"{cells:0{shape.span - 1}b}")
    return cells & int("0".join(rows if spec.symmetry == "turn" else rows[::-1])[::-1], 2)


def _repaired(spec: PuzzleSpec, mines: CellSet, with_pairs: bool, random: Random, budget: Budget) -> CellSet:
    """Move mines to and from where all the clues leave cells open, while that helps (hill climbing)."""
    shape = spec.shape

    def undecided(layout: CellSet) -> CellSet:
        budget.spend()
        return ClueChooser(shape, layout, with_pairs).settled(_may_show(spec, layout)).unknown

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
    """Counted from 0. A binary search, since listing a large set takes longer than a pass of the rules."""
    return bisect_right(range(cells.bit_length()), n, key=lambda last: (cells & (2 << last) - 1).bit_count())


def _shuffled(items: list[int], random: Random) -> list[int]:
    """Only `random.random` is promised to give the same numbers in every release of Python."""
    draw = random.random
    return sorted(items, key=lambda _: draw())


def _describe(spec: PuzzleSpec) -> str:
    parts = [counted(spec.mines, "mine"), f"grade {' or '.join(spec.grades)}"]
    if spec.symmetry != "none":
        parts.append("symmetry")
    if spec.no_zeros:
        parts.append("no zeros")
    return f"{spec.rows} x {spec.cols} puzzle with {joined(parts)}"


def _advice(spec: PuzzleSpec) -> str:
    ways = [f"leave out {option('no_zeros')}"] if spec.no_zeros else []
    if spec.symmetry != "none":
        ways.append(f"leave out {option('symmetry')}")
    if "single" not in spec.grades or "pair" not in spec.grades:
        ways.append(f"widen {option('grade')}")
    return ", or ".join([*ways, "use a larger grid on which about a quarter of the cells are mines"])
