"""A grid as an array of symbols, and counts of each cell's neighbours."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mstool.core.cut import SIDES
from mstool.vision.lattice import Mask

Symbols = NDArray[np.str_]


def neighbours_in(cells: Mask, cut: Sequence[str] = ()) -> NDArray[np.int_]:
    """Return how many neighbours of each cell are in the mask `cells`. Cells past a cut side count too."""
    top, bottom, left, right = (int(side not in cut) for side in SIDES)
    rows, cols = cells.shape
    padded = np.zeros((rows + 2, cols + 2), int)
    padded[top : rows + 2 - bottom, left : cols + 2 - right] = 1
    padded[1:-1, 1:-1] = cells
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return np.asarray(across[:-2] + across[1:-1] + across[2:] - cells)


def clue_values(symbols: Symbols) -> NDArray[np.int_]:
    """Return each cell's number, or 0 where the cell has no clue."""
    return np.where(np.char.isdigit(symbols), symbols, "0").astype(int)


def overfull_clues(symbols: Symbols, doubtful: Mask, cut: Sequence[str]) -> Mask:
    """Return a mask of the clues whose number is greater than their count of possibly unopened neighbours."""
    return ~doubtful & (clue_values(symbols) > neighbours_in(~np.char.isdigit(symbols) | doubtful, cut))
