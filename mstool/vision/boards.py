"""Reading a board that was located in a picture, and judging how reliable the reading is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mstool.core.position import FLAG, HIDDEN, HIT, Screenshot
from mstool.vision.cells import Cells, read_cells
from mstool.vision.counter import read_counter
from mstool.vision.lattice import Lattice, Mask
from mstool.vision.locating import LocatedBoard
from mstool.vision.networks import FOREIGN
from mstool.vision.reading import ScreenshotReading
from mstool.vision.refusals import Rejection, much_in_doubt, unclear_size
from mstool.vision.sides import cut_sides, unclear_sides
from mstool.vision.straightening import View
from mstool.vision.symbols import clue_values, neighbours_in, overfull_clues

_FEW_DOUBTS = 4
"""The number of doubtful cells that never causes a refusal, since a floating button may hide as many."""

_MOST_DOUBTFUL_SHARE = 0.1
"""The largest share of doubtful cells. Past this share, even cells that seem sure are not trusted."""


class ReadBoard(NamedTuple):
    """A board that has been read and is surely a Minesweeper board, though its cells may be doubtful."""

    view: View
    located: LocatedBoard
    cells: Cells
    cut: Sequence[str]
    unclear: Sequence[str]
    mines_left: int | None

    @property
    def refusal(self) -> str:
        doubtful = self.cells.doubtful
        if doubtful.sum() > max(_FEW_DOUBTS, _MOST_DOUBTFUL_SHARE * doubtful.size):
            obstructed = int((doubtful & self.cells.obstructed).sum())
            return much_in_doubt(int(doubtful.sum()), doubtful.size, self.located.lattice.x.pitch, obstructed)
        return unclear_size(self.unclear) if self.unclear else ""

    @property
    def merit(self) -> float:
        """The score by which a picture's best board is chosen. Large, whole boards with no doubts score
        most.
        """
        flawed = self.cells.doubtful | overfull_clues(self.cells.symbols, self.cells.doubtful, self.cut)
        flaws = 30 * float(flawed.mean()) + 0.1 * len(self.cut) + 4 * bool(self.refusal)
        return self.located.weight / (1 + flaws)

    @property
    def is_laid_bare(self) -> bool:
        """Whether the board shows a finished game's mines, but not the position before the last click."""
        symbols, hit = self.cells.symbols, self.cells.hit
        shows_mines = ((symbols == HIT) & ~self.cells.doubtful).any()
        return bool(shows_mines and not (hit.any() and (symbols == HIDDEN).any()))

    def reading(self, screenshot: Screenshot, other_boards: int) -> ScreenshotReading:
        cells = self.cells
        symbols = np.where(np.isin(cells.symbols, [HIT, *FOREIGN]) & ~cells.hit, HIDDEN, cells.symbols)
        return ScreenshotReading(
            grid=tuple("".join(row) for row in symbols.tolist()),
            doubtful=tuple((row, col) for row, col in np.argwhere(cells.doubtful).tolist()),
            cut=self.cut,
            mines_left=self.mines_left,
            screenshot=screenshot,
            unclear=self.unclear,
            may_hide_flag=bool((cells.doubtful & cells.may_be_flag).any()),
            is_puzzle=cells.is_on_paper,
            other_boards=other_boards,
            refusal=self.refusal,
        )


def read_boards(view: View, boards: Sequence[LocatedBoard]) -> Iterator[ReadBoard | Rejection]:
    """Yield what was read from each located board, or the `Rejection` that says why it is no board.

    Puzzles that stand in line on a page are found as one grid, and are read apart.
    """
    for located in boards:
        outcome = _read_board(view, located)
        if isinstance(outcome, ReadBoard) and outcome.cells.is_on_paper and (parts := located.parts()):
            yield from read_boards(view, parts)
        else:
            yield outcome


def _read_board(view: View, located: LocatedBoard) -> ReadBoard | Rejection:
    image, lattice, cut = view.image, located.lattice, cut_sides(view, located)
    cells = read_cells(image, located, cut)
    outside = _outside(view, lattice)
    cells = cells._replace(doubtful=cells.doubtful | outside, may_be_flag=cells.may_be_flag | outside)
    mines_left = None if "left" in cut or "top" in cut else read_counter(image, lattice)
    unclear, (left, top, right, bottom) = unclear_sides(located), lattice.box
    is_speck = cells.symbols.size < 40 and (right - left) * (bottom - top) < image.width * image.height / 5
    if is_speck and (cells.doubtful.any() or unclear or np.count_nonzero(clue_values(cells.symbols)) < 4):
        return Rejection.NO_GRID  # a few buttons or lines of text
    if mines_left is None and (rejection := _not_minesweeper(cells, cut)):
        return rejection
    if cells.hit.any() and not _counter_agrees(cells, mines_left):
        mines_left = None
    return ReadBoard(view, located, cells, cut, unclear, mines_left)


def _outside(view: View, lattice: Lattice) -> Mask:
    """Return a mask of the cells whose middles lie outside the original picture, or almost outside."""
    x, y = (axis.start + axis.pitch * (np.arange(axis.count) + 0.5) for axis in (lattice.x, lattice.y))
    return view.depths(x[None], y[:, None]) < 0.2 * min(lattice.x.pitch, lattice.y.pitch)


def _not_minesweeper(cells: Cells, cut: Sequence[str]) -> Rejection | None:
    """Return why these cells are no Minesweeper board, or None if they may be a board.

    Squared paper has no clue, a keyboard has other signs, and the numbers of a sudoku run too high.
    """
    values, foreign = clue_values(cells.symbols), np.isin(cells.symbols, FOREIGN) & ~cells.obstructed
    clues = int(((values > 0) & ~cells.doubtful).sum())
    too_high = (values > 5) | (values > neighbours_in(values == 0, cut))
    signs = clues + int(((cells.symbols == HIT) & ~cells.doubtful).sum())
    if too_high.sum() > 1 + clues / 4 or foreign.sum() > signs:
        return Rejection.OTHER_SIGNS
    return None if clues else Rejection.NO_CLUE


def _counter_agrees(cells: Cells, mines_left: int | None) -> bool:
    """Whether a lost game's counter fits the mines that show. Some games take the flags off at the end."""
    mines, flags = (cells.symbols == HIT).sum(), (cells.symbols == FLAG).sum()
    return mines_left is not None and bool(mines - flags <= mines_left <= mines)
