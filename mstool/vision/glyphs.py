"""Reading the glyph in each cell, with a neural network and a vote among the cells that look alike."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from mstool.vision.lattice import MOST_COMPARED, Bytes, Floats, Lattice, Mask, cell_crops, mean_squares
from mstool.vision.locating import LocatedBoard
from mstool.vision.networks import BARE, GLYPH_SIDE, GLYPHS, glyph_input, glyph_scores
from mstool.vision.symbols import Symbols, clue_values

_SURE, _PLAIN = 0.85, 0.98
"""The least chance at which a glyph is beyond doubt, and the least at which it needs no second look."""

_SURE_OF_ODD = 0.985
"""The least chance at which a glyph is beyond doubt, if it is obstructed or unlike others of its kind."""

_LIGHTNESS = np.array([0.35, 0.5, 0.15], np.float32)
_NOISE = 25
"""A contrast, in grey levels, that is well above the noise which JPEG adds to a bare cell."""


class Glyphs(NamedTuple):
    """The glyphs that were read from a board's cells. Each field is indexed by row and column."""

    likeliest: Symbols
    unsure: Mask
    obstructed: Mask
    """The cells that something lies over, such as the mouse pointer."""
    chances: Floats

    def chance_of(self, *glyphs: str) -> Floats:
        return np.asarray(self.chances[..., [GLYPHS.index(glyph) for glyph in glyphs]].sum(axis=2))


def read_glyphs(image: Image.Image, board: LocatedBoard, crops: Bytes) -> Glyphs:
    zooms = (28, 36) if _has_small_digits(crops[board.cells.numbered > 0]) else (GLYPH_SIDE, 28)
    middles = _zoomed(image, board.lattice, zooms[0])
    scores, looks = glyph_scores(glyph_input(middles)), _looks(middles)
    if (unsure := _chances(scores[:, :-1]).max(axis=1) < _PLAIN).any():
        closer = glyph_input(_zoomed(image, board.lattice, zooms[1])[unsure])
        scores[unsure] = (scores[unsure] + glyph_scores(closer)) / 2
    # A cell that looks like its neighbours but for a pointer must not lose that pointer in the vote.
    if (polled := unsure & (scores[:, -1] < 0)).any():
        scores[polled] = _voted(looks, scores, polled)
    chances, obstructed = _chances(scores[:, :-1]), scores[:, -1] > 0
    likeliest = np.array(list(GLYPHS))[chances.argmax(axis=1)]
    # High clues look alike, are too rare for a vote, and mostly still fit when they are misread.
    least = np.where(clue_values(likeliest) >= 5, (1 + _SURE) / 2, _SURE)
    has_twin, is_odd = _likeness_to_kind(looks, likeliest)
    obstructed &= ~has_twin  # no two cells are obstructed in just the same way
    least[(likeliest != BARE) & (obstructed | is_odd)] = _SURE_OF_ODD
    size = crops.shape[:2]
    unsure = chances.max(axis=1) < least
    return Glyphs(
        likeliest.reshape(size), unsure.reshape(size), obstructed.reshape(size), chances.reshape(*size, -1)
    )


def _has_small_digits(crops: Bytes) -> bool:
    if not len(crops):
        return False
    middles = crops[:, 3:-3, 7:-7].astype(np.float32)
    ink = np.abs(middles - np.median(crops[:, 3:-3, 3:-3], axis=(1, 2), keepdims=True)).max(axis=(2, 3))
    return bool(np.median((ink > 0.4 * ink.max(axis=1, keepdims=True)).sum(axis=1)) < 0.45 * GLYPH_SIDE)


def _zoomed(image: Image.Image, lattice: Lattice, side: int) -> Bytes:
    """Scale each cell to `side` pixels wide, and return its middle square of `GLYPH_SIDE` pixels."""
    middle = slice((side - GLYPH_SIDE) // 2, (side + GLYPH_SIDE) // 2)
    crops = cell_crops(image, lattice, side)[:, :, middle, middle]
    return crops.reshape(-1, *crops.shape[2:])


def _looks(crops: Bytes) -> Floats:
    """Return each cell's *look*: the lightness of its middle pixels, minus their mean.

    Lightness is used because JPEG keeps it better than hue.
    """
    light = crops[:, 4:-4, 4:-4] @ _LIGHTNESS
    return np.asarray((light - light.mean(axis=(1, 2), keepdims=True)).reshape(len(crops), -1))


def _differences(looks: Floats, others: Floats) -> Floats:
    """Return how much each of `looks` differs from each of `others`: 0 if equal, and about 1 if unrelated."""
    energies = (looks**2).mean(axis=1)[:, None] + (others**2).mean(axis=1)
    return np.asarray(mean_squares(looks, others) / (energies + _NOISE**2))


def _voted(looks: Floats, scores: Floats, polled: Mask) -> Floats:
    """Return the glyph scores of the `polled` cells, averaged with the scores of cells that look alike."""
    voters = slice(None, None, 1 + len(looks) // MOST_COMPARED)
    weights = np.exp(-((_differences(looks[polled], looks[voters]) / 0.08) ** 2))
    return np.asarray((scores[polled] + weights @ scores[voters]) / (1 + weights.sum(axis=1, keepdims=True)))


def _likeness_to_kind(looks: Floats, glyphs: Symbols) -> tuple[Mask, Mask]:
    """Return two masks: cells that look just like another with their glyph, and cells that look like none.

    A skin draws each glyph in one way, so the latter may show something else. Bare cells are neither.
    """
    has_twin, is_odd = np.zeros((2, len(glyphs)), bool)
    for glyph in set(glyphs.tolist()) - {BARE}:
        if (kind := glyphs == glyph).sum() > 1:
            nearest = np.partition(_differences(looks[kind], looks[kind][:MOST_COMPARED]), 1, axis=1)[:, 1]
            has_twin[kind] = (nearest < 0.05) & (looks[kind].std(axis=1) > _NOISE / 2)
            is_odd[kind] = nearest > 0.1 + 3 * np.median(nearest)
    return has_twin, is_odd


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
