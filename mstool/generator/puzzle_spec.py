"""What kind of puzzle is wanted: the options of `puzzle`, checked."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from mstool.core.board import Board, mine_set
from mstool.core.checks import check_switches, one_of, range_ends, whole_number
from mstool.core.deal import seed_text
from mstool.core.english import counted, joined
from mstool.core.errors import BudgetError, InputError
from mstool.core.options import GRADES, LEVELS, Grade, option
from mstool.core.shape import CellIndex, CellSet, Shape, indexes, shape_of, where_equal
from mstool.generator.clues import Group
from mstool.generator.spec import GradeOption, grade_range

Symmetry = Literal["none", "turn", "mirror"]
LevelOption = int | str | tuple[int | None, int | None]

MAX_SIDE = 60
"""The most rows or columns in a puzzle. A larger puzzle leaves no room for a pencil on a page."""

_USUAL_SIDE = 10
# The grades that a puzzle of each level can have, the easiest to make first.
_GRADES_OF_LEVEL: dict[int, tuple[Grade, ...]] = {
    1: ("single", "count"),
    2: ("pair", "count"),
    **dict.fromkeys((3, 4, 5), ("chain", "count", "pair")),
}


class Goal(NamedTuple):
    """The grade and the level that one puzzle of a series should have."""

    aim: Grade
    """The grade that the search aims for when it chooses the clues."""
    grades: tuple[Grade, ...]
    """The grades that are accepted in the finished puzzle."""
    level: int | None = None


@dataclass(frozen=True)
class PuzzleSpec:
    """The checked options that say what kind of puzzle to make. Get a spec from `make_puzzle_spec`."""

    rows: int
    cols: int
    mines: int
    layout: CellSet | None
    """The mines, if the user has placed them."""
    goals: tuple[Goal, ...]
    """The goals that successive puzzles cycle through."""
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
        """The sets of cells that are shown or hidden together: each cell with its symmetric partner, if it
        has one.
        """
        return [1 << cell | 1 << image for cell in self.cells if cell <= (image := self.image(cell))]

    @cached_property
    def fingerprint(self) -> str:
        """All the options as one string.

        It seeds the random choices, so that different options give unrelated puzzles.
        """
        size = f"{self.rows}:{self.cols}:{self.mines}:{self.layout or 0:x}"
        goals = [tuple(goal) for goal in self.goals]
        return f"{size}:{goals}:{self.symmetry}:{self.no_zeros}:{self.no_total}:{self.seed}"

    def image(self, cell: CellIndex) -> CellIndex:
        if self.symmetry == "none":
            return cell
        row, col = self.shape.cell(cell)
        return self.shape.index(
            (self.rows - 1 - row if self.symmetry == "turn" else row, self.cols - 1 - col)
        )

    def may_show(self, mines: CellSet) -> CellSet:
        """Return the cells that may be shown as clues for the layout `mines`, given `no_zeros` and the
        symmetry.
        """
        shape = self.shape
        cells = shape.full ^ mines
        if self.no_zeros:
            cells ^= where_equal(shape.counts(mines), 0, cells)
        if self.symmetry == "none":
            return cells
        # Reversing a set's bits turns the board by 180 degrees. Putting the rows back in order then makes
        # that a mirror image.
        rows = shape.split(f"{cells:0{shape.span - 1}b}")
        return cells & int("0".join(rows if self.symmetry == "turn" else rows[::-1])[::-1], 2)

    @property
    def description(self) -> str:
        """The wanted puzzle in words, for messages, such as "10 x 10 puzzle with 25 mines and grade pair"."""
        parts = [counted(self.mines, "mine") if self.layout is None else "this layout"]
        if len(self._grades) < len(GRADES):
            parts.append(f"grade {' or '.join(self._grades)}")
        if levels := [str(goal.level) for goal in self.goals if goal.level]:
            parts.append(f"level {' or '.join(levels)}")
        if self.symmetry != "none":
            parts.append("symmetry")
        if self.no_zeros:
            parts.append("no zeros")
        return f"{self.rows} x {self.cols} puzzle with {joined(parts)}"

    @property
    def advice(self) -> str:
        """Advice for an error message, on which options to relax when no such puzzle is found."""
        ways = [f"leave out {option(name)}" for name in self.limits_on_clues]
        if "single" not in self._grades or "pair" not in self._grades:
            ways.append(f"widen {option('grade')}")
        if self.goals[0].level:
            ways.append(f"widen {option('level')}")
        larger = "use a larger grid on which about a quarter of the cells are mines"
        return ", or ".join([*ways, larger if self.layout is None else "add some scattered mines"])

    @property
    def limits_on_clues(self) -> list[str]:
        """The names of the options in force that stop some safe cells from being clues: `no_zeros` and
        `symmetry`.
        """
        limits = {"no_zeros": self.no_zeros, "symmetry": self.symmetry != "none"}
        return [name for name, is_set in limits.items() if is_set]

    @property
    def _grades(self) -> list[Grade]:
        return [grade for grade in GRADES if any(grade in goal.grades for goal in self.goals)]


def make_puzzle_spec(
    board: Board | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    grade: GradeOption | None = None,
    level: LevelOption | None = None,
    symmetry: str = "none",
    no_zeros: bool = False,
    no_total: bool = False,
    seed: str | int | None = None,
) -> PuzzleSpec:
    """Check a user's options and fill in the defaults, drawing a fresh seed if there is none."""
    layout = None
    if board is not None:
        for name, value in ("rows", rows), ("cols", cols), ("mines", mines):
            if value is not None:
                raise InputError(f"a layout has its own size and mines; leave out {option(name)}")
        layout = mine_set(board)
        rows, cols, mines = board.rows, board.cols, board.mines
    rows = whole_number(_USUAL_SIDE if rows is None else rows, "a puzzle's rows", 1, MAX_SIDE)
    cols = whole_number(_USUAL_SIDE if cols is None else cols, "a puzzle's cols", 1, MAX_SIDE)
    mines = whole_number(rows * cols // 4 if mines is None else mines, "mines", 0, rows * cols - 1)
    check_switches(no_zeros=no_zeros, no_total=no_total)
    kind: Symmetry = one_of(symmetry, "the symmetry", get_args(Symmetry))
    grades = GRADES if grade is None else grade_range(grade)
    if no_total and not (grades := tuple(each for each in grades if each != "count")):
        raise BudgetError(
            f"a puzzle of grade count needs its total; leave out {option('no_total')}, "
            f"or use {option('grade', 'chain')}"
        )
    if level is not None:
        goals = _level_goals(_level_range(level), grades)
    elif grade is not None:
        goals = tuple(Goal(each, (each,)) for each in grades)
    else:
        goals = (Goal("pair", ("pair",) if board is None else grades),)
    return PuzzleSpec(rows, cols, mines, layout, goals, kind, no_zeros, no_total, seed_text(seed))


def _level_goals(levels: range, grades: tuple[Grade, ...]) -> tuple[Goal, ...]:
    """Return a goal for each of `levels` that a puzzle of one of `grades` can have.

    Raises `BudgetError` if there is none.
    """
    aims = {level: [each for each in _GRADES_OF_LEVEL[level] if each in grades] for level in LEVELS}
    if goals := tuple(Goal(aims[level][0], grades, level) for level in levels if aims[level]):
        return goals
    possible = joined([str(level) for level in LEVELS if aims[level]], "or")
    raise BudgetError(
        f"a puzzle of grade {' or '.join(grades)} has level {possible}; "
        f"change {option('level')}, or leave out {option('grade')}"
    )


def _level_range(value: object) -> range:
    first, last = range_ends(value, "the level")
    low = LEVELS[0] if first is None else _level(first)
    high = LEVELS[-1] if last is None else _level(last)
    if low > high:
        raise InputError(f"the range of levels is backwards: write {high}:{low}")
    return range(low, high + 1)


def _level(value: object) -> int:
    by_digit: dict[object, int] = {str(level): level for level in LEVELS}
    number = by_digit.get(value, value) if isinstance(value, str) else value
    return whole_number(number, "the level", LEVELS[0], LEVELS[-1])
