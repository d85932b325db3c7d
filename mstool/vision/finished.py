"""A lost game shows its mines. Where it marks the one that was hit, the position before that can be told."""

import numpy as np

from mstool.vision.lattice import Bytes, Mask

_LEAST_CHANGE = 18
"""By this many grey levels the mine that was hit stands out from the others."""

_MOST_HIT = 3
"""A chord may open several mines at once."""


def hit_mines(crops: Bytes, mines: Mask) -> Mask:
    """The mines that are redder than the rest, or else a single one whose colour is unlike theirs."""
    colours, hit = crops[mines].mean(axis=(1, 2)), np.zeros_like(mines)
    changes = colours - np.median(colours, axis=0)
    reddening, sizes = changes @ (1, -0.5, -0.5), np.abs(changes).max(axis=1)
    for measure, most in ((reddening, _MOST_HIT), (sizes, 1)):
        stands_out = measure > _LEAST_CHANGE + 5 * np.median(np.abs(measure))
        if 0 < stands_out.sum() <= most:
            hit[mines] = stands_out
            break
    return hit
