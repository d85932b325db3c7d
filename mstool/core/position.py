"""A position: what a player sees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from mstool.core.checks import rectangle, whole_number
from mstool.core.cut import checked_cut
from mstool.core.display import Displayed
from mstool.core.errors import InputError
from mstool.core.extra import HasExtra
from mstool.core.matrix import GRID_CODES, GRID_SYMBOLS, code_array, code_lists, text_rows
from mstool.core.shape import Cell, CellSet, Planes, Shape, select

if TYPE_CHECKING:
    from mstool.core.matrix import Array, Rows

HIDDEN, FLAG, HIT = "?", "F", "*"
CLUES = "012345678"

_LEGEND = "0 to 8, 10 for hidden, 11 for a flag and 15 for the mine that lost"
_UNOPENED = str.maketrans("cde", HIDDEN + FLAG + HIT)


class Screenshot(NamedTuple):
    """The picture that a position was read from."""

    data: bytes
    """The bytes of the image file."""
    box: tuple[float, float, float, float]
    """The left, top, right and bottom edges of the board within the picture, in pixels."""


@dataclass(frozen=True)
class Position(HasExtra, Displayed):
    """What a player sees of a board, as in `Position(["?1?", "???"], mines=1)`.

    `grid` is rows of `0`-`8` (open), `?` (hidden), `F` (flagged) and `*` (the mine that lost the game). It
    may also be given as nested lists or an array, in the codes of `to_list`.

    `mines` is the total, flagged mines included, or None where it is unknown. `cut` lists the sides, of
    "top", "bottom", "left" and "right", past which the board goes on. A cut position has no total.
    """

    grid: Sequence[str]
    mines: int | None = None
    cut: Sequence[str] = field(default=(), kw_only=True)
    _screenshot: Screenshot | None = field(default=None, kw_only=True, repr=False, compare=False)
    """The picture that the position was read from, kept so that an answer can be drawn on it.

    This field is not public, and is never written to a file.
    """

    if TYPE_CHECKING:  # the constructor accepts more kinds of grid than the field stores

        def __init__(
            self,
            grid: Rows,
            mines: int | None = None,
            *,
            extra: Mapping[str, Any] = ...,
            cut: Sequence[str] = (),
            _screenshot: Screenshot | None = None,
        ) -> None: ...

    def __post_init__(self) -> None:
        super().__post_init__()
        rows = text_rows(self.grid, "grid", GRID_SYMBOLS, _LEGEND)
        object.__setattr__(self, "grid", rectangle(rows, "grid", CLUES + HIDDEN + FLAG + HIT))
        if self.mines is not None:
            object.__setattr__(self, "mines", whole_number(self.mines, "mines", 0, self.rows * self.cols))
        if self.cut != ():
            object.__setattr__(self, "cut", checked_cut(self.cut, "cut"))
        if self.cut and self.mines is not None:
            raise InputError(
                "a cut position has no mine total, since any number of the mines may lie outside it; "
                "give the total or the cut sides, not both"
            )

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    def to_list(self) -> list[list[int]]:
        """Return the grid as a list of rows of numbers.

        An open cell is 0 to 8, a hidden cell is 10, a flag is 11, and the mine that lost the game is 15.
        """
        return code_lists(self.grid, GRID_CODES)

    def to_numpy(self) -> "Array":
        """Return the grid as a NumPy array of int8, with the same codes as `to_list`."""
        return code_array(self.grid, GRID_CODES)


class SeenPositions:
    """Remembers positions, so that repeats can be left out of a data set.

    Positions that differ only in their flags count as the same, since they have the same proofs and odds.
    """

    def __init__(self) -> None:
        self._digests: set[bytes] = set()

    def is_new(self, position: Position) -> bool:
        """Remember the position, and return True if it had not been seen before."""
        shown = "\n".join(position.grid).replace(FLAG, HIDDEN)
        digest = blake2b(f"{position.mines} {position.cut} {shown}".encode(), digest_size=16).digest()
        is_new = digest not in self._digests
        self._digests.add(digest)
        return is_new


def without_flags(position: Position) -> Position:
    return replace(position, grid=tuple(row.replace(FLAG, HIDDEN) for row in position.grid))


def hit_cell(grid: Sequence[str]) -> Cell | None:
    """Return the cell of the mine that lost the game, or None.

    Of several such mines, it is the first in row order.
    """
    return next(((row, symbols.index(HIT)) for row, symbols in enumerate(grid) if HIT in symbols), None)


def clue_planes(grid: Sequence[str]) -> Planes:
    text = ["\n".join(grid)]
    eights = select(text, "8") if "8" in text[0] else 0
    return select(text, "1357"), select(text, "2367"), select(text, "4567"), eights


def grid_rows(
    shape: Shape, numbers: Planes, opened: CellSet, flags: CellSet = 0, hit: CellSet = 0
) -> tuple[str, ...]:
    """Return the rows of a position's grid, with `numbers` on the `opened` cells.

    `flags` show as `F`, `hit` as `*`, and all other cells as `?`. The three sets must not overlap.
    """
    ones, twos, fours, eights = (plane & opened for plane in numbers)
    unopened = shape.full ^ opened
    # No clue has both the 4 and the 8 bit, which leaves the digits c, d and e for unopened cells.
    digits = shape.digits((ones | flags, twos | hit, fours | unopened, eights | unopened))
    return shape.split(digits.translate(_UNOPENED))
