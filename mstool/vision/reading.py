"""What was read from a screenshot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mstool.core.position import FLAG, Position, Screenshot
from mstool.core.shape import Cell


@dataclass(frozen=True)
class ScreenshotReading:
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


class PicturedPosition:
    """Only for pickles from release 1.1, which give this name to a position with a screenshot."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        screenshot = Screenshot(state.pop("picture"), state.pop("box"))
        vars(self).update(state, _screenshot=screenshot)
        object.__setattr__(self, "__class__", Position)
