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
    """Rows of `*` (mine) and `.` (safe), and perhaps the cell to open first.

    The layout may be given as nested lists or an array: of 1 (mine) and 0, or of numbers with -1 for a mine.
    The keyword fields say how `generate` dealt the board, and are None on any other.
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

    if TYPE_CHECKING:  # it takes more kinds of layout than it keeps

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
        """What is not checked here would be written into a document that cannot be read back."""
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
        """Each cell's number, and -1 for a mine."""
        return tuple(map(tuple, self.to_list()))

    def to_list(self) -> list[list[int]]:
        """`numbers`, as new lists."""
        return code_lists(number_rows(self), BOARD_CODES)

    def to_numpy(self) -> "Array":
        """`numbers`, as an array of int8."""
        return code_array(number_rows(self), BOARD_CODES)


def dealt_board(dealer: Dealer, mines: CellSet, index: int, method: Method, grade: Grade | None) -> Board:
    """A board of the generator's. Its parts are known to fit, so the time to check them is saved."""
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
    """The board's own start, or else the default one."""
    if board.start is not None:
        return board.start
    shape = shape_of(board.rows, board.cols)
    return shape.cell(metrics.default_start(shape, mine_set(board)))


def with_start(board: Board, start: Cell) -> Board:
    """The board begun at `start`. What `generate` said of it held for the old start alone."""
    if start == board.start:
        return board
    return Board(board.layout, start, extra=board.extra)


def without_claim(board: Board) -> Board:
    """The board, no longer called no-guess."""
    return replace(board, no_guess=None, grade=None)
