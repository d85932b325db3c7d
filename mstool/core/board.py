"""A board: the truth about where every mine lies."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Any

from mstool.core import metrics
from mstool.core.checks import check_switches, one_of, quoted, rectangle, whole_number
from mstool.core.deal import MAX_INDEX, Dealer
from mstool.core.display import Displayed
from mstool.core.errors import InputError
from mstool.core.extra import NO_EXTRA, HasExtra
from mstool.core.matrix import BOARD_CODES, code_array, code_lists, text_rows
from mstool.core.options import FIRST_CLICKS, GRADES, METHODS, FirstClick, Grade, Method
from mstool.core.shape import Cell, CellSet, Shape, label, select, shape_of

if TYPE_CHECKING:
    from mstool.core.matrix import Array, Rows

MINE, SAFE = "*", "."

_SYMBOLS = {code: symbol for symbol, code in BOARD_CODES.items()}


@dataclass(frozen=True)
class Board(HasExtra, Displayed):
    """Where every mine lies, and perhaps the cell to open first, as in `Board(["*..", "..."], (1, 2))`.

    `layout` is rows of `*` (mine) and `.` (safe). It may also be given as nested lists or an array: either of
    1 (mine) and 0 (safe), or of each cell's number with -1 for a mine.

    The fields from `seed` to `grade` say how `generate` dealt the board. They are None on other boards.
    """

    layout: Sequence[str]
    start: Cell | None = None
    _: KW_ONLY
    seed: str | None = None
    index: int | None = None
    first_click: FirstClick | None = None
    method: Method | None = None
    no_guess: bool | None = None
    grade: Grade | None = None

    if TYPE_CHECKING:  # the constructor accepts more kinds of layout than the field stores

        def __init__(
            self,
            layout: Rows,
            start: Cell | None = None,
            *,
            extra: Mapping[str, Any] = ...,
            seed: str | None = None,
            index: int | None = None,
            first_click: FirstClick | None = None,
            method: Method | None = None,
            no_guess: bool | None = None,
            grade: Grade | None = None,
        ) -> None: ...

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_origin()
        object.__setattr__(self, "layout", _checked_layout(self.layout))
        if not any(SAFE in row for row in self.layout):
            raise InputError("layout has no safe cell")
        if self.start is not None:
            row, col = start = shape_of(self.rows, self.cols).checked(self.start, "start")
            if self.layout[row][col] == MINE:
                raise InputError(f"start {label(start)} is a mine")
            object.__setattr__(self, "start", start)

    def _check_origin(self) -> None:
        """Check the fields that say how the board was dealt, since a bad value could not be read back from a
        file.
        """
        if not isinstance(self.seed, str | None):
            raise InputError(f"seed must be text, not {quoted(self.seed)}")
        if self.index is not None:
            object.__setattr__(self, "index", whole_number(self.index, "index", 0, MAX_INDEX))
        if self.no_guess is not None:
            check_switches(no_guess=self.no_guess)
        for name, choices in ("first_click", FIRST_CLICKS), ("method", METHODS), ("grade", GRADES):
            if (word := getattr(self, name)) is not None:
                one_of(word, name, choices)

    @property
    def rows(self) -> int:
        return len(self.layout)

    @property
    def cols(self) -> int:
        return len(self.layout[0])

    @property
    def mines(self) -> int:
        return "".join(self.layout).count(MINE)

    @property
    def mine_cells(self) -> tuple[Cell, ...]:
        return shape_of(self.rows, self.cols).cells(mine_set(self))

    @property
    def numbers(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, row by row, how many mines it touches, or -1 if the cell is a mine."""
        return tuple(map(tuple, self.to_list()))

    def to_list(self) -> list[list[int]]:
        """Return the board as a new list of rows, with each safe cell's number and -1 for a mine."""
        return code_lists(number_rows(self), BOARD_CODES)

    def to_numpy(self) -> "Array":
        """Return the board as a NumPy array of int8, with each safe cell's number and -1 for a mine."""
        return code_array(number_rows(self), BOARD_CODES)


def dealt_board(dealer: Dealer, mines: CellSet, index: int, method: Method, grade: Grade | None) -> Board:
    """Build a `Board` from the generator's output.

    It skips the usual checks, which such output always passes.
    """
    board = object.__new__(Board)
    vars(board).update(
        extra=NO_EXTRA,
        layout=layout_rows(dealer.shape, mines),
        start=dealer.start,
        seed=dealer.seed,
        index=index,
        first_click=dealer.first_click,
        method=method,
        no_guess=True if grade else None,
        grade=grade,
    )
    return board


def _checked_layout(given: object) -> tuple[str, ...]:
    rows = text_rows(given, "layout", _SYMBOLS, "1 for a mine and 0, or -1 for a mine and the numbers 0 to 8")
    if rows is given or not (shown := set("".join(rows))) <= BOARD_CODES.keys():
        return rectangle(rows, "layout", SAFE + MINE)
    mine = "1" if shown <= {"0", "1"} else MINE
    layout = ["".join([MINE if symbol == mine else SAFE for symbol in row]) for row in rows]
    if not shown <= {"0", mine}:  # with nothing else, a 0 only means safe
        for row, numbers in enumerate(number_rows(Board(layout))):
            for col, (stated, true) in enumerate(zip(rows[row], numbers, strict=True)):
                if stated != true:
                    place = label((row, col))
                    raise InputError(f"layout has {stated} at {place}, where its mines make a {true}")
    return rectangle(layout, "layout", SAFE + MINE)


def mine_set(board: Board) -> CellSet:
    return select(board.layout, MINE)


def layout_rows(shape: Shape, mines: CellSet) -> tuple[str, ...]:
    return shape.split(f"{mines:0{shape.span}b}"[::-1].replace("0", SAFE).replace("1", MINE))


def number_rows(board: Board) -> tuple[str, ...]:
    """The board with everything showing: each safe cell's number, and `*` for a mine."""
    shape, mines = shape_of(board.rows, board.cols), mine_set(board)
    return shape.split(shape.digits([plane | mines for plane in shape.counts(mines)]).replace("f", MINE))


def start_of(board: Board) -> Cell:
    """Return the board's start cell or, if it has none, the cell that `metrics.default_start` chooses."""
    if board.start is not None:
        return board.start
    shape = shape_of(board.rows, board.cols)
    return shape.cell(metrics.default_start(shape, mine_set(board)))


def with_start(board: Board, start: Cell) -> Board:
    """Return the board with `start` as its start cell.

    If the start changes, the seed, the grade and the other fields from `generate` are dropped, since they
    held only for the old start.
    """
    if start == board.start:
        return board
    return Board(board.layout, start, extra=board.extra)


def without_claim(board: Board) -> Board:
    """Return a copy of the board with `no_guess` and `grade` cleared."""
    return replace(board, no_guess=None, grade=None)
