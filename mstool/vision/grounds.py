"""Telling whether cells that show no glyph are open or hidden, from their ground (their background)."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mstool.core.position import CLUES, FLAG, HIDDEN, HIT
from mstool.vision.lattice import MOST_COMPARED, Bytes, Floats, Mask, mean_squares
from mstool.vision.networks import BARE, GLYPH_SIDE
from mstool.vision.symbols import Symbols, clue_values, neighbours_in

CONVINCING = 2
"""The least log odds that settle whether bare cells are open."""

_NOISE, _STRANGE = 4, 40
"""The grey levels by which two rims may differ from noise alone, and the most that a highlight explains."""


def rims_of(crops: Bytes) -> Floats:
    """Return each cell's *rim*: the colours of its outer band, where no glyph reaches, in 2 x 2 blocks."""
    side = GLYPH_SIDE // 2
    blocks = crops.reshape(*crops.shape[:2], side, 2, side, 2, 3).mean(axis=(3, 5), dtype=np.float32)
    band = np.pad(np.zeros((side - 4, side - 4), bool), 2, constant_values=True)
    return np.asarray(blocks[:, :, band].reshape(*crops.shape[:2], -1))


def has_one_ground(symbols: Symbols, crops: Bytes, rims: Floats) -> bool:
    """Whether the blank cells have the same background as the clues, which shows that the board is on paper.

    In a game, by contrast, each clue has a neighbour that looks hidden.

    Ruled lines fall differently on each cell's pixels, so only the colour and any bevel's shine are compared.
    """
    is_clue = np.isin(symbols, list(CLUES))
    if is_clue.sum() < 3:
        return False
    colours = np.median(crops[:, :, (4, -5), 3:-3].reshape(*symbols.shape, -1, 3), axis=2)
    shine = rims.reshape(*symbols.shape, -1, 3).mean(axis=3).max(axis=2) - colours.mean(axis=2)
    grounds = np.dstack([colours, 2 * shine])
    examples = grounds[is_clue][:MOST_COMPARED]
    among_clues = np.sqrt(np.sort(mean_squares(examples, examples), axis=1)[:, 1])
    unlikeness = np.zeros(symbols.shape)
    unlikeness[~is_clue] = _distances(grounds[~is_clue], examples)
    around = sliding_window_view(np.pad(unlikeness, 1), (3, 3)).max(axis=(2, 3))
    telling = around[(clue_values(symbols) > 0) & (around > 0)]
    return len(telling) > 1 and bool(np.quantile(telling, 0.7) < 1.7 * (_NOISE + np.median(among_clues)))


def unlike_all_others(rims: Floats) -> Mask:
    """Return a mask of the cells whose background is like no other cell's, as when a button covers a cell."""
    cells = rims.reshape(-1, rims.shape[2])
    step = 1 + len(cells) // MOST_COMPARED
    differences = mean_squares(cells, cells[::step])
    np.fill_diagonal(differences[::step], np.inf)
    return np.asarray(differences.min(axis=1) > _STRANGE**2).reshape(rims.shape[:2])


def odds_of_open(
    symbols: Symbols, rims: Floats, surveyed: Floats, cut: Sequence[str], apart: Mask
) -> tuple[Floats, Floats]:
    """Return two arrays of the log odds that each bare cell is open: judged with its patch, and alone.

    A *patch* is a connected set of bare cells.

    The survey's verdict is weighed with what this picture shows of its skin: an open cell looks like the
    ground of a clue, and a hidden one like those that some clue needs for its mines. The cells `apart` may
    not be bare at all, so they join no patch.
    """
    bare, is_clue = symbols == BARE, np.isin(symbols, list(CLUES))
    beside_clue = neighbours_in(is_clue) > 0
    beside_mark = neighbours_in(np.isin(symbols, [FLAG, HIDDEN, HIT])) > 0
    parts = list(_patches(bare & ~apart, by_corners=False))
    slack = np.where(is_clue, neighbours_in(~is_clue, cut) - clue_values(symbols), 8)
    needed, alone = np.zeros_like(bare), np.zeros(bare.shape)
    for part in parts:
        needed |= part & ((slack >= 0) & (neighbours_in(part) > slack)).any()
    for part in [*parts, bare & apart]:
        likeness = np.log(
            _distances(rims[part], rims[needed & ~part]) / _distances(rims[part], rims[is_clue])
        )
        alone[part] = surveyed[part].clip(-4, 4) + (2.5 * likeness).clip(-4, 4)

    def judged(patch: Mask) -> float:
        # The survey sees only a few cells around, so it knows best near a clue.
        odds = alone[patch & beside_clue].mean() if beside_clue[patch].any() else alone[patch].mean() - 3
        return float(odds - 3 * needed[patch].any() - beside_mark[patch].any())

    together = alone.copy()
    for patch in _patches(bare & ~apart, by_corners=True):
        together[patch] = judged(patch)
    # In a few games a zero leaves the cells at its corners hidden, so a part that is plain speaks for itself.
    for part in parts:
        if abs(odds := judged(part)) > 2 * CONVINCING:
            together[part] = odds
    return together, alone


def _patches(bare: Mask, by_corners: bool) -> Iterator[Mask]:
    """Yield a mask for each connected set of bare cells.

    No zero touches a hidden cell, so each set is all open or all hidden.
    """
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0), *[(1, 1), (1, -1), (-1, 1), (-1, -1)] * by_corners]
    left = {(row, col) for row, col in np.argwhere(bare).tolist()}
    while left:
        patch, cells = np.zeros_like(bare), [left.pop()]
        for row, col in cells:
            patch[row, col] = True
            cells += (more := left.intersection((row + down, col + across) for down, across in steps))
            left -= more
        yield patch


def _distances(rims: Floats, examples: Floats) -> Floats:
    """Return the distance from each rim to the most similar example, in grey levels, plus `_NOISE`."""
    if not len(examples):
        return np.full(len(rims), 16.0)
    return np.asarray(np.sqrt(mean_squares(rims, examples[:MOST_COMPARED]).min(axis=1)) + _NOISE)
