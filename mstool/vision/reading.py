"""The result of reading a screenshot: its grid, its mine counter, and what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mstool.core.position import FLAG, Position, Screenshot
from mstool.core.puzzle_keys import as_puzzle
from mstool.core.shape import Cell

PixelBox = tuple[float, float, float, float]
"""A left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class ScreenshotReading:
    grid: Sequence[str]
    """The likeliest symbol for each cell. Of a lost game's mines, only the mine that was hit is `*`."""
    doubtful: Sequence[Cell]
    cut: Sequence[str]
    mines_left: int | None
    """The number on the game's mine counter, or None unless it was read beyond doubt."""
    screenshot: Screenshot
    """The picture, straightened if it had to be, and the place of the cells in it."""
    unclear: Sequence[str] = ()
    """The sides on which the board may have one line of cells more or fewer than was read."""
    may_hide_flag: bool = False
    """Whether a doubtful cell could be a flag, so that the counter gives no sure total."""
    is_puzzle: bool = False
    """Whether the board is a puzzle on paper, where every blank cell is unknown."""
    other_boards: int = 0
    """How many other boards were seen in the picture. None was read better than this board."""
    refusal: str = ""
    """The message that refuses the picture if the board's size or many cells are in doubt, or else ""."""

    @property
    def position(self) -> Position:
        """The position that was read.

        It has the total that the counter implies, if the whole board shows and could hold so many mines.
        """
        total = None if self.mines_left is None else self.mines_left + "".join(self.grid).count(FLAG)
        fits = total is not None and not self.cut and 0 <= total <= len(self.grid) * len(self.grid[0])
        position = Position(self.grid, total if fits else None, cut=self.cut, _screenshot=self.screenshot)
        return as_puzzle(position) if self.is_puzzle else position


class PicturedPosition:
    """Loads pickles from release 1.1, which give this name to a position with a screenshot."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        screenshot = Screenshot(state.pop("picture"), state.pop("box"))
        vars(self).update(state, _screenshot=screenshot)
        object.__setattr__(self, "__class__", Position)
