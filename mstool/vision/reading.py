"""What was read from a screenshot, and the error for a reading that cannot be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from mstool.core.errors import InputError
from mstool.core.position import FLAG, Position
from mstool.core.shape import Cell


@dataclass(frozen=True)
class Reading:
    grid: Sequence[str]
    """The likeliest symbol for each cell. The mines of a lost game are `*`."""
    doubtful: Sequence[Cell]
    cut: Sequence[str]
    mines_left: int | None
    """The game's counter, if it was read beyond doubt."""
    box: tuple[float, float, float, float]
    """The left, top, right and bottom of the cells, in pixels."""
    unclear: Sequence[str] = ()
    """The sides on which the board may have a line of cells more or less."""

    @property
    def position(self) -> Position:
        """With the total that the counter implies, if the whole board shows and could hold so many."""
        total = None if self.mines_left is None else self.mines_left + "".join(self.grid).count(FLAG)
        fits = total is not None and not self.cut and 0 <= total <= len(self.grid) * len(self.grid[0])
        return Position(self.grid, total if fits else None, cut=self.cut)


class DoubtfulReadingError(InputError):
    """Some cells of a screenshot are in doubt, or clash. They are the `doubtful` of `reading`."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reading)


@dataclass(frozen=True, eq=False, kw_only=True)
class PicturedPosition(Position):
    """A position that keeps its screenshot, so that an answer can be drawn there. It equals a plain one."""

    picture: bytes = field(repr=False)
    box: tuple[float, float, float, float] = field(repr=False)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return all(getattr(self, each.name) == getattr(other, each.name) for each in fields(Position))

    __hash__ = Position.__hash__
