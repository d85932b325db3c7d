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
"""The steps from a cell to itself and to its neighbours."""

Planes = tuple[CellSet, CellSet, CellSet, CellSet]
"""A number from 0 to 15 for each cell, bit-sliced: the cells whose number has bit 1, 2, 4 and 8."""

_FEW = 40  # members of a set; so few are quicker to handle one by one than as binary text


def label(cell: Cell) -> str:
    """A cell as every message writes it."""
    return f"[{cell[0]}, {cell[1]}]"


def parse_cell(text: str) -> Cell | None:
    """The cell in `R,C`, `R C`, `[R, C]` or `(R, C)`, which may be off any board. None for other text."""
    match = re.fullmatch(r"[\[(\s]*+(-?\d{1,18})[\s,]++(-?\d{1,18})[])\s]*+", text)
    return (int(match[1]), int(match[2])) if match else None


def where_equal(planes: Planes, number: int, cells: CellSet) -> CellSet:
    """Those of `cells` whose number in `planes` is `number`."""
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
    """A rectangle of cells. Get one from `shape_of`."""

    __slots__ = ("cols", "full", "inside", "offsets", "rows", "size", "span", "stride")

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.size = rows * cols
        self.stride = stride = cols + 1
        self.span = rows * stride
        self.full = int(("0" + "1" * cols) * rows, 2)
        self.inside = self.full  # what the grid shows, which in a `CutShape` is not all
        # From a cell's index to its neighbours'. At an edge some of these land in no set. In a single
        # column two of them coincide, in the spare column.
        self.offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def index(self, cell: Cell) -> CellIndex:
        return cell[0] * self.stride + cell[1]

    def cell(self, index: CellIndex) -> Cell:
        return divmod(index, self.stride)

    def cells(self, cells: CellSet) -> tuple[Cell, ...]:
        return tuple(map(divmod, indexes(cells), repeat(self.stride)))

    def nearest_inside(self, index: CellIndex) -> CellIndex:
        """The cell itself, unless it lies past a cut side."""
        return index

    def edges_at(self, cell: Cell) -> list[str]:
        """The sides of the board itself on which a cell lies. A cut side is not one."""
        row, col = divmod(self.index(cell), self.stride)
        on = {"top": not row, "bottom": row == self.rows - 1, "left": not col, "right": col == self.cols - 1}
        return [side for side in on if on[side]]

    def padded(self, grid: Sequence[str], symbol: str) -> Sequence[str]:
        """A grid in this shape, with `symbol` in the cells past its cut sides."""
        return grid

    def cropped(self, rows: Sequence[str]) -> Sequence[str]:
        """The grid that was `padded` to these rows."""
        return rows

    def checked(self, cell: object, name: str) -> Cell:
        """A user's value as a cell of this shape. Raises `InputError`, which calls it `name`."""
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
        """The set with these indexes."""
        digits = bytearray(b"0") * self.span
        for index in members:
            digits[~index] = 49  # "1", counted from the end because the lowest bit is written last
        return int(digits, 2)

    def neighbours(self, index: CellIndex) -> list[CellIndex]:
        span, stride, cols = self.span, self.stride, self.cols
        return [near for step in self.offsets if 0 <= (near := index + step) < span and near % stride != cols]

    def around(self, cells: CellSet) -> CellSet:
        """These cells and all that touch them (a dilation)."""
        cells |= cells << 1 | cells >> 1
        return (cells | cells << self.stride | cells >> self.stride) & self.full

    def counts(self, cells: CellSet) -> Planes:
        """How many of `cells` lie in each cell's 3 x 3 block. Bits outside `full` mean nothing.

        This is a bit-sliced adder: every operation adds one binary digit for all cells at once,
        first along the rows and then down the columns.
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
        """One hex digit for each index, made of up to four bit planes."""
        # Reading binary text as hex spreads each bit to a digit of its own, in linear time.
        spread = 0
        for bit, plane in enumerate(planes):
            if plane := plane & self.full:
                spread |= int(f"{plane:b}", 16) << bit
        return f"{spread:0{self.span}x}"[::-1]

    def split(self, text: str) -> tuple[str, ...]:
        """The rows of a text that has a symbol for each index."""
        cols = self.cols
        return tuple([text[first : first + cols] for first in range(0, self.span, self.stride)])


@lru_cache(maxsize=64)
def shape_of(rows: int, cols: int) -> Shape:
    return Shape(rows, cols)


Run = tuple[CellIndex, CellIndex]
"""The first index of a stretch of one row, and the index after its last."""

_IN, _OUT = b"1", b"0"


def connected_groups(shape: Shape, cells: CellSet) -> Iterator[list[Run]]:
    """The 8-connected groups of a set, in row order. A group's first run holds its first cell."""
    marks = _marks(shape, cells)
    first = marks.find(_IN)
    while first >= 0:
        yield _take_group(marks, first, shape.stride)
        first = marks.find(_IN, first)


def flood(shape: Shape, zeros: CellSet, opened: CellSet) -> CellSet:
    """All that is revealed by opening some safe cells, given the cells whose number is 0."""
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
