"""The geometry of a board, and sets of its cells as bitboards.

Cell [row, col] has the *index* `row * stride + col`, and a *set* of cells is the int with those bits on.
The stride is one more than the width. That spare column is in no set, so a shift by one cannot wrap
into the next row. It is also where the line ends fall in "\\n".join(rows): text and sets share indexes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, repeat
from typing import cast

from mstool.core.budget import check_clock
from mstool.core.checks import as_integer, quoted
from mstool.core.errors import InputError

Cell = tuple[int, int]
"""A row and a column, counted from 0."""
CellIndex = int
"""A cell as one number: `row * stride + col`."""
CellSet = int
"""A set of cells as a bitboard: the bit at each member's index is on."""

BLOCK = tuple((down, across) for down in (-1, 0, 1) for across in (-1, 0, 1))
"""The (row, col) offsets from a cell to each cell of its 3 x 3 block, the cell itself included."""

Planes = tuple[CellSet, CellSet, CellSet, CellSet]
"""A number from 0 to 15 for each cell, stored as four sets of cells, one for each binary digit.

The sets stand for 1, 2, 4 and 8, so a cell with the number 5 is in the first and the third.
"""

_FEW = 40  # up to this many members, a set is quicker to list bit by bit than through binary text


def label(cell: Cell) -> str:
    """Return a cell as messages write it, such as "[0, 3]"."""
    return f"[{cell[0]}, {cell[1]}]"


def parse_cell(text: str) -> Cell | None:
    """Parse `R,C`, `R C`, `[R, C]` or `(R, C)` as a cell, or return None. The cell's range is not checked."""
    match = re.fullmatch(r"[\[(\s]*+(-?\d{1,18})[\s,]++(-?\d{1,18})[])\s]*+", text)
    return (int(match[1]), int(match[2])) if match else None


def where_equal(planes: Planes, number: int, cells: CellSet) -> CellSet:
    """Return the members of `cells` whose number in `planes` equals `number`."""
    for plane in planes:
        cells = cells & plane if number & 1 else cells ^ cells & plane
        number >>= 1
    return cells


def indexes(cells: CellSet) -> list[CellIndex]:
    """The members of a set, in row order."""
    if cells.bit_count() <= _FEW:
        members = []
        while cells:
            members.append(last := cells.bit_length() - 1)
            cells ^= 1 << last
        members.reverse()
        return members
    # Each run of zeros in the binary text is the gap to the next member. That takes one pass,
    # where peeling off a bit copies the whole int for every member.
    gaps = bin(cells)[:1:-1].split("1")
    gaps.pop()
    return list(accumulate([len(gap) + 1 for gap in gaps], initial=-1))[1:]


def lowest(cells: CellSet) -> CellIndex:
    """The first member, in row order, of a set that is not empty."""
    return (cells & -cells).bit_length() - 1  # two's complement isolates the lowest bit


def select(rows: Sequence[str], symbols: str) -> CellSet:
    """The set of cells that show one of `symbols`."""
    return int("\n".join(rows).encode().translate(_to_binary(symbols))[::-1], 2)


@cache
def _to_binary(symbols: str) -> bytes:
    return bytes(ord("1") if chr(code) in symbols else ord("0") for code in range(256))


class Shape:
    """The size of a board, with the operations on its cells and sets of cells.

    Get a shape from `shape_of`.
    """

    __slots__ = ("cols", "full", "inside", "offsets", "rows", "size", "span", "stride")

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.size = rows * cols
        self.stride = stride = cols + 1
        self.span = rows * stride
        self.full = int(("0" + "1" * cols) * rows, 2)
        self.inside = self.full  # the cells that the grid shows; a `CutShape` has more cells outside
        # What to add to a cell's index to get each neighbour's index. At an edge, some results are not cells.
        # On a board of one column, two offsets coincide, and both land in the spare column.
        self.offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def index(self, cell: Cell) -> CellIndex:
        return cell[0] * self.stride + cell[1]

    def cell(self, index: CellIndex) -> Cell:
        return divmod(index, self.stride)

    def cells(self, cells: CellSet) -> tuple[Cell, ...]:
        return tuple(map(divmod, indexes(cells), repeat(self.stride)))

    def nearest_inside(self, index: CellIndex) -> CellIndex:
        """Return the cell of the grid that is nearest to `index`: the same cell, unless it lies past a cut
        side.
        """
        return index

    def edges_at(self, cell: Cell) -> list[str]:
        """Return the edges of the board that a cell lies on, such as `["top", "left"]`.

        A cut side is not an edge.
        """
        row, col = divmod(self.index(cell), self.stride)
        on = {"top": not row, "bottom": row == self.rows - 1, "left": not col, "right": col == self.cols - 1}
        return [side for side in on if on[side]]

    def padded(self, grid: Sequence[str], symbol: str) -> Sequence[str]:
        """Return the grid with a line of `symbol` added past each cut side. An uncut grid is unchanged."""
        return grid

    def cropped(self, rows: Sequence[str]) -> Sequence[str]:
        """Undo `padded`: return the rows without the line of cells past each cut side."""
        return rows

    def checked(self, cell: object, name: str) -> Cell:
        """Return a user's value as a cell on this board, or raise an `InputError` that calls the value
        `name`.
        """
        is_pair = len(cell) == 2 if isinstance(cell, list | tuple) else getattr(cell, "shape", None) == (2,)
        row, col = map(as_integer, cast("Iterable[object]", cell)) if is_pair else (None, None)
        if row is None or col is None:
            raise InputError(f"{name} must be a row and a column, such as [0, 0], not {quoted(cell)}")
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise InputError(
                f"{name} [{quoted(row)}, {quoted(col)}] is off the board: "
                f"rows run from 0 to {self.rows - 1} and columns from 0 to {self.cols - 1}"
            )
        return row, col

    def set_of(self, members: Iterable[CellIndex]) -> CellSet:
        """Return the set of cells (a bitboard) whose members have these indexes."""
        digits = bytearray(b"0") * self.span
        for index in members:
            digits[~index] = 49  # "1", counted from the end because the lowest bit is written last
        return int(digits, 2)

    def neighbours(self, index: CellIndex) -> list[CellIndex]:
        span, stride, cols = self.span, self.stride, self.cols
        return [near for step in self.offsets if 0 <= (near := index + step) < span and near % stride != cols]

    def around(self, cells: CellSet) -> CellSet:
        """Return `cells` together with every cell that touches one of them."""
        cells |= cells << 1 | cells >> 1
        return (cells | cells << self.stride | cells >> self.stride) & self.full

    def counts(self, cells: CellSet) -> Planes:
        """For every cell, count the members of `cells` in its 3 x 3 block.

        The result may have stray bits that stand for no cell, which `& self.full` removes.

        This is a bit-sliced adder: every operation adds one binary digit for all cells at once, first along
        the rows and then down the columns.
        """
        stride = self.stride
        left, right = cells << 1, cells >> 1
        odd = left ^ right
        row_ones, row_twos = odd ^ cells, left & right | odd & cells
        above, below = row_ones << stride, row_ones >> stride
        odd = above ^ below
        ones, carry = odd ^ row_ones, above & below | odd & row_ones
        above, below = row_twos << stride, row_twos >> stride
        odd = above ^ below
        twos, fours = odd ^ row_twos, above & below | odd & row_twos
        overflow = twos & carry
        return ones, twos ^ carry, fours ^ overflow, fours & overflow

    def digits(self, planes: Sequence[CellSet]) -> str:
        """Return a string with one hex digit for each cell index: the cell's number in up to
        four bit planes.
        """
        # Reading binary text as hex spreads each bit to a digit of its own, in linear time.
        spread = 0
        for bit, plane in enumerate(planes):
            if plane := plane & self.full:
                spread |= int(f"{plane:b}", 16) << bit
        return f"{spread:0{self.span}x}"[::-1]

    def split(self, text: str) -> tuple[str, ...]:
        """Split a string with one character for each cell index into rows, dropping the spare column."""
        cols = self.cols
        return tuple([text[first : first + cols] for first in range(0, self.span, self.stride)])


@lru_cache(maxsize=64)
def shape_of(rows: int, cols: int) -> Shape:
    return Shape(rows, cols)


Run = tuple[CellIndex, CellIndex]
"""A stretch of adjacent cells in one row: the index of its first cell, and the index just past its last."""

_IN, _OUT = b"1", b"0"


def connected_groups(shape: Shape, cells: CellSet) -> Iterator[list[Run]]:
    """Yield each group of `cells` that touch, diagonals included, as a list of runs.

    The groups come in row order, and each group's first run holds its first cell.
    """
    marks = _marks(shape, cells)
    first = marks.find(_IN)
    while first >= 0:
        yield _take_group(marks, first, shape.stride)
        first = marks.find(_IN, first)


def flood(shape: Shape, zeros: CellSet, opened: CellSet) -> CellSet:
    """Return every cell that is revealed by opening the safe cells `opened`.

    `zeros` are the cells that show 0.
    """
    if not opened & zeros:
        return opened
    marks = _marks(shape, zeros)
    for index in indexes(opened & zeros):
        if marks.startswith(_IN, index):
            _take_group(marks, index, shape.stride)
    return opened | shape.around(zeros ^ int(marks[::-1], 2))


def _marks(shape: Shape, cells: CellSet) -> bytearray:
    return bytearray(f"{cells:0{shape.span}b}"[::-1], "ascii")


def _take_group(marks: bytearray, seed: CellIndex, stride: int) -> list[Run]:
    """Erase the group that holds `seed` from `marks` (a scanline fill), and return its runs."""
    runs: list[Run] = []

    def take_run(index: CellIndex) -> CellIndex:
        first, end = marks.rfind(_OUT, 0, index) + 1, marks.find(_OUT, index)
        marks[first:end] = _OUT * (end - first)
        runs.append((first, end))
        return end

    take_run(seed)
    for done, (first, end) in enumerate(runs):  # grows as runs are found
        if not done % 1024:
            check_clock()
        for step in (-stride, stride):
            low, high = max(first + step - 1, 0), max(end + step + 1, 0)
            while (index := marks.find(_IN, low, high)) >= 0:
                low = take_run(index)
    return runs
