"""What each cell of a board shows, and which cells are in doubt."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mstool.core.cut import SIDES
from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.vision.lattice import Bytes, Floats, Lattice, Mask, cell_crops
from mstool.vision.locating import LocatedBoard
from mstool.vision.networks import BARE, FOREIGN, GLYPH_SIDE, GLYPHS, glyph_input, glyph_scores

Symbols = NDArray[np.str_]

_SURE, _PLAIN = 0.85, 0.98
"""The least chance of a glyph that is beyond doubt, and of one that needs no second look."""

_CONVINCING = 2
"""The least log odds that settle whether bare cells are open."""

_LIGHTNESS = np.array([0.35, 0.5, 0.15], np.float32)
_NOISE = 25
"""Beside a contrast of this many grey levels, what JPEG adds to a bare cell is small."""

_MOST_COMPARED = 600
"""Cells are compared with no more others than this, so that the work grows only as the board does."""


def read_cells(image: Image.Image, board: LocatedBoard, cut: Sequence[str]) -> tuple[Symbols, Mask]:
    """Each cell's likeliest symbol, and whether it is in doubt. No clue is ever altered to fit the others."""
    crops = cell_crops(image, board.lattice, GLYPH_SIDE)
    zooms = (28, 36) if _has_small_digits(crops[board.cells.numbered > 0]) else (GLYPH_SIDE, 28)
    middles = _zoomed(image, board.lattice, zooms[0])
    scores = glyph_scores(glyph_input(middles))
    if (unsure := _chances(scores).max(axis=1) < _PLAIN).any():
        closer = glyph_input(_zoomed(image, board.lattice, zooms[1])[unsure])
        scores[unsure] = (scores[unsure] + glyph_scores(closer)) / 2
        scores[unsure] = _voted(middles, scores, unsure)
    chances = _chances(scores).reshape(*crops.shape[:2], -1)
    symbols = np.array(list(GLYPHS))[chances.argmax(axis=2)]
    # High clues look alike, are too rare for a vote, and mostly still fit when they are misread.
    least = np.where(clue_values(symbols) >= 5, (1 + _SURE) / 2, _SURE)
    doubtful = (chances.max(axis=2) < least) | np.isin(symbols, FOREIGN)
    doubtful |= (symbols == BARE) & (board.cells.numbered > _CONVINCING)
    for patch, odds, cell_odds in _odds_of_open(symbols.copy(), crops, board.cells.opened, cut):
        symbols[patch] = "0" if odds > 0 else HIDDEN
        doubtful[patch] |= (abs(odds) < _CONVINCING) | (cell_odds * np.sign(odds) < -2 * _CONVINCING)
    return symbols, doubtful


def neighbours_in(cells: Mask, cut: Sequence[str] = ()) -> NDArray[np.int_]:
    """For each cell, how many of these lie around it. Whatever lies past a cut side counts too."""
    top, bottom, left, right = (int(side not in cut) for side in SIDES)
    rows, cols = cells.shape
    padded = np.zeros((rows + 2, cols + 2), int)
    padded[top : rows + 2 - bottom, left : cols + 2 - right] = 1
    padded[1:-1, 1:-1] = cells
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return np.asarray(across[:-2] + across[1:-1] + across[2:] - cells)


def clue_values(symbols: Symbols) -> NDArray[np.int_]:
    """0 where there is no clue."""
    return np.where(np.char.isdigit(symbols), symbols, "0").astype(int)


def _has_small_digits(crops: Bytes) -> bool:
    if not len(crops):
        return False
    middles = crops[:, 3:-3, 7:-7].astype(np.float32)
    ink = np.abs(middles - np.median(crops[:, 3:-3, 3:-3], axis=(1, 2), keepdims=True)).max(axis=(2, 3))
    return bool(np.median((ink > 0.4 * ink.max(axis=1, keepdims=True)).sum(axis=1)) < 0.45 * GLYPH_SIDE)


def _zoomed(image: Image.Image, lattice: Lattice, side: int) -> Bytes:
    """The middle of each cell, were that `side` pixels wide."""
    middle = slice((side - GLYPH_SIDE) // 2, (side + GLYPH_SIDE) // 2)
    crops = cell_crops(image, lattice, side)[:, :, middle, middle]
    return crops.reshape(-1, *crops.shape[2:])


def _voted(crops: Bytes, scores: Floats, unsure: Mask) -> Floats:
    """The scores of the unsure cells, pooled with those of the cells that look most like them."""
    light = crops[:, 4:-4, 4:-4] @ _LIGHTNESS  # JPEG leaves more of that than of hue
    looks = (light - light.mean(axis=(1, 2), keepdims=True)).reshape(len(crops), -1)
    voters = slice(None, None, 1 + len(looks) // _MOST_COMPARED)
    energies = (looks**2).mean(axis=1)
    scale = energies[unsure, None] + energies[voters] + _NOISE**2
    weights = np.exp(-((_mean_squares(looks[unsure], looks[voters]) / scale / 0.08) ** 2))
    return np.asarray((scores[unsure] + weights @ scores[voters]) / (1 + weights.sum(axis=1, keepdims=True)))


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _mean_squares(some: Floats, others: Floats) -> Floats:
    """The mean squared difference of each row from each of the others."""
    sums = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return np.asarray(sums.clip(0) / some.shape[1])


def _odds_of_open(
    symbols: Symbols, crops: Bytes, surveyed: Floats, cut: Sequence[str]
) -> Iterator[tuple[Mask, float, Floats]]:
    """Each patch of bare cells, the log odds that it is open, and those of each of its cells alone.

    The survey's verdict is weighed with what this picture shows of its skin: an open cell looks like the
    ground of a clue, and a hidden one like those that some clue needs for its mines.
    """
    patches, values = list(_patches(symbols == BARE)), clue_values(symbols)
    is_clue, is_marked = np.isin(symbols, list(CLUES)), np.isin(symbols, [FLAG, HIDDEN])
    slack = np.where(is_clue, neighbours_in(~is_clue, cut) - values, 8)
    needed = np.zeros_like(is_clue)
    for patch in patches:
        needed |= patch & ((slack >= 0) & (neighbours_in(patch) > slack)).any()
    rims = _rims(crops)
    for patch in patches:
        likeness = np.log(
            _distances(rims[patch], rims[needed & ~patch]) / _distances(rims[patch], rims[is_clue])
        )
        alone = surveyed[patch].clip(-4, 4) + (2.5 * likeness).clip(-4, 4)
        # The survey sees only a few cells around, so it knows best near a clue.
        beside_clues = neighbours_in(is_clue)[patch] > 0
        odds = alone[beside_clues].mean() if beside_clues.any() else alone.mean() - 3
        odds -= 3 * needed[patch].any() + neighbours_in(is_marked)[patch].any()
        yield patch, float(odds), alone


def _patches(bare: Mask) -> Iterator[Mask]:
    """The connected sets of bare cells. No zero touches a hidden cell, so each is all open or all hidden."""
    left = bare.copy()
    while left.any():
        patch = np.zeros_like(left)
        patch.flat[left.argmax()] = True
        while (more := (neighbours_in(patch) > 0) & left & ~patch).any():
            patch |= more
        left &= ~patch
        yield patch


def _rims(crops: Bytes) -> Floats:
    """Each cell's outer band, where no glyph reaches, in blocks of 2 x 2 pixels."""
    side = GLYPH_SIDE // 2
    blocks = crops.reshape(*crops.shape[:2], side, 2, side, 2, 3).mean(axis=(3, 5), dtype=np.float32)
    band = np.pad(np.zeros((side - 4, side - 4), bool), 2, constant_values=True)
    return np.asarray(blocks[:, :, band].reshape(*crops.shape[:2], -1))


def _distances(rims: Floats, examples: Floats) -> Floats:
    """From each rim to the most alike of the examples, in grey levels, with a few more for noise."""
    if not len(examples):
        return np.full(len(rims), 16.0)
    return np.asarray(np.sqrt(_mean_squares(rims, examples[:_MOST_COMPARED]).min(axis=1)) + 4)
