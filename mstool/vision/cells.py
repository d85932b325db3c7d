"""What each cell of a board shows, and which cells are in doubt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from mstool.core.position import FLAG, HIDDEN, HIT
from mstool.vision.finished import hit_mines
from mstool.vision.grounds import CONVINCING, is_on_paper, odds_of_open, rims_of
from mstool.vision.lattice import Bytes, Floats, Lattice, Mask, cell_crops, mean_squares
from mstool.vision.locating import LocatedBoard
from mstool.vision.networks import BARE, FOREIGN, GLYPH_SIDE, GLYPHS, glyph_input, glyph_scores
from mstool.vision.symbols import Symbols, clue_values

_SURE, _PLAIN = 0.85, 0.98
"""The least chance of a glyph that is beyond doubt, and of one that needs no second look."""

_LIGHTNESS = np.array([0.35, 0.5, 0.15], np.float32)
_NOISE = 25
"""Beside a contrast of this many grey levels, what JPEG adds to a bare cell is small."""

_MOST_VOTERS = 600
"""So that the work grows only as the board does."""

_FEWEST_MINES = 3
"""A lost game shows at least so many. Fewer are more likely a hint's, or misread."""


class Cells(NamedTuple):
    symbols: Symbols
    """The likeliest of each cell: that of a grid, or one of `FOREIGN`. Every mine that shows is `*`."""
    doubtful: Mask
    obstructed: Mask
    """Something lies over these, such as the mouse pointer."""
    may_be_flag: Mask
    hit: Mask
    """The mines that lost the game."""
    is_on_paper: bool


def read_cells(image: Image.Image, board: LocatedBoard, cut: Sequence[str]) -> Cells:
    """No clue is ever altered to fit the others."""
    crops = cell_crops(image, board.lattice, GLYPH_SIDE)
    chances, obstructed = _glyph_chances(image, board, crops)
    symbols = np.array(list(GLYPHS))[chances.argmax(axis=2)]
    # High clues look alike, are too rare for a vote, and mostly still fit when they are misread.
    least = np.where(clue_values(symbols) >= 5, (1 + _SURE) / 2, _SURE)
    doubtful = (chances.max(axis=2) < least) | np.isin(symbols, FOREIGN)
    bare, mines, rims = symbols == BARE, symbols == HIT, rims_of(crops)
    doubtful |= bare & (board.cells.numbered > CONVINCING)
    hit = hit_mines(crops, mines) if mines.sum() >= _FEWEST_MINES else np.zeros_like(mines)
    if on_paper := not hit.any() and is_on_paper(symbols, rims):
        symbols[bare], symbols[mines] = HIDDEN, FLAG  # a mine on paper is the solver's own mark
    else:
        together, alone = odds_of_open(symbols, rims, board.cells.opened, cut, obstructed)
        symbols[bare] = np.where(together[bare] > 0, "0", HIDDEN)
        doubtful |= bare & ((np.abs(together) < CONVINCING) | (alone * np.sign(together) < -2 * CONVINCING))
        doubtful |= mines & ((mines & ~doubtful).sum() < _FEWEST_MINES)
    may_be_flag = chances[..., [GLYPHS.index(glyph) for glyph in (FLAG, HIT, *FOREIGN)]].sum(axis=2) > 0.01
    return Cells(symbols, doubtful, obstructed, may_be_flag, hit, on_paper)


def _glyph_chances(image: Image.Image, board: LocatedBoard, crops: Bytes) -> tuple[Floats, Mask]:
    """For each cell, the chance of each of `GLYPHS`, and whether it is obstructed."""
    zooms = (28, 36) if _has_small_digits(crops[board.cells.numbered > 0]) else (GLYPH_SIDE, 28)
    middles = _zoomed(image, board.lattice, zooms[0])
    scores = glyph_scores(glyph_input(middles))
    if (unsure := _chances(scores).max(axis=1) < _PLAIN).any():
        closer = glyph_input(_zoomed(image, board.lattice, zooms[1])[unsure])
        scores[unsure] = (scores[unsure] + glyph_scores(closer)) / 2
        scores[unsure] = _voted(middles, scores, unsure)
    return _chances(scores).reshape(*crops.shape[:2], -1), np.zeros(crops.shape[:2], bool)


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
    voters = slice(None, None, 1 + len(looks) // _MOST_VOTERS)
    energies = (looks**2).mean(axis=1)
    scale = energies[unsure, None] + energies[voters] + _NOISE**2
    weights = np.exp(-((mean_squares(looks[unsure], looks[voters]) / scale / 0.08) ** 2))
    return np.asarray((scores[unsure] + weights @ scores[voters]) / (1 + weights.sum(axis=1, keepdims=True)))


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
