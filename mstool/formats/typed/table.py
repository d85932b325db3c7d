"""`Table`, which holds typed lines while they are cut into cells, and `LineFault`, an error at a line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mstool.core.errors import InputError
from mstool.core.position import Position

DROPPED_CELLS = 3
"""The cost of leaving out what looks like cells. A typo costs less, so it is reported and not cut away."""


@dataclass(frozen=True)
class Table:
    """The rows of a typed grid, with what has been learnt about them, such as the mine total above them.

    The rows start as typed. Labels, frames and separators are then taken off until each character is a cell,
    so that `A | 1 | ? |` becomes `1?`. `cost` is the penalty points for unlikely choices made on the way.
    """

    rows: tuple[str, ...]
    lines: tuple[int, ...]
    """The line that each row is on."""
    cost: int = 0
    total: int | None = None
    size: tuple[int, ...] = ()
    """The numbers above the grid, unless they are only a total."""
    columns: tuple[range, ...] = ()
    """Where the labels of the columns stood."""
    labelled: bool = False
    framed: bool = False
    """Whether something marks where the rows begin and end, so that blanks there are likely cells."""
    has_corners: bool = False
    """Whether bars at the ends of the rows are known to be a frame, as they are under `+---+`."""
    delimited: bool = False
    """Whether separators part the cells, so that a blank field is never a frame's padding."""
    padded: bool = False
    """Whether short rows were filled with blanks."""
    titled: bool = False
    ends_in_separator: bool = False
    """Whether every row ends in a separator, so that its last field may be an empty cell or no cell."""

    @property
    def filled(self) -> list[int]:
        return [at for at, row in enumerate(self.rows) if row.strip()]

    def having(self, rows: Sequence[str], cost: int = 0) -> "Table":
        return replace(self, rows=tuple(rows), cost=self.cost + cost)

    def keeping(self, kept: Sequence[int], cost: int = 0) -> "Table":
        rows, lines = tuple(self.rows[at] for at in kept), tuple(self.lines[at] for at in kept)
        return replace(self, rows=rows, lines=lines, cost=self.cost + cost)

    def without(self, dropped: Sequence[int], cost: int = 0) -> "Table":
        return self.keeping(sorted(set(range(len(self.rows))).difference(dropped)), cost)


@dataclass(frozen=True)
class LineFault:
    """An error in typed text, with the number of the line that it is about."""

    line: int
    error: InputError
    is_ambiguity: bool = False
    clashing: Position | None = None
    """The position as it was typed, if the fault is that no layout fits it."""
