"""Finding the mine that was hit in a lost game, so that the position before that click can be read."""

import numpy as np

from mstool.vision.lattice import Bytes, Mask

_LEAST_CHANGE = 18
"""The fewest grey levels by which the mine that was hit differs from the other mines."""

_MOST_HIT = 3
"""The most mines that are taken to have been hit, since a chord may open several at once."""


def hit_mines(crops: Bytes, mines: Mask) -> Mask:
    """Return a mask of the mines that were hit: those redder than the rest, or else one of an odd colour."""
    colours, hit = crops[mines].mean(axis=(1, 2)), np.zeros_like(mines)
    changes = colours - np.median(colours, axis=0)
    reddening, sizes = changes @ (1, -0.5, -0.5), np.abs(changes).max(axis=1)
    for measure, most in ((reddening, _MOST_HIT), (sizes, 1)):
        stands_out = measure > _LEAST_CHANGE + 5 * np.median(np.abs(measure))
        if 0 < stands_out.sum() <= most:
            hit[mines] = stands_out
            break
    return hit
