"""Fits a network to examples, by least squares on how the rivals of each position differ."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mstool.guessing.features import NAMES
from mstool.guessing.network import Network

_UNITS = 32
_EPOCHS = 40
_BATCH = 200  # positions
_RATE = 0.006
_DECAY = 0.3
_SCALE = 30  # brings the differences near 1
_OUTLIER = 1.5  # a larger error, after scaling, counts as this much (the Huber loss)
_NEAR = 0.03  # a rival whose rough score is this far below the best counts half as much as the best

_RISK, _ROUGH_GAIN = NAMES.index("own_risk"), NAMES.index("rough_gain")


class Rivals(NamedTuple):
    """For each rival of one position, its features and its chance of winning if it proves safe."""

    features: Sequence[Sequence[float]]
    values: Sequence[float]


class _Batch:
    """A row for each rival of some positions."""

    def __init__(self, positions: Sequence[Rivals], mean: np.ndarray, spread: np.ndarray) -> None:
        features = np.concatenate([each.features for each in positions])
        values = np.concatenate([each.values for each in positions])
        self._sizes = np.array([len(each.values) for each in positions])
        self._firsts = self._sizes.cumsum() - self._sizes
        self.inputs = (features - mean) / spread
        # An error on a rival that is far behind seldom changes the choice.
        scores = (1 - features[:, _RISK]) * (1 + features[:, _ROUGH_GAIN])
        gaps = np.repeat(np.maximum.reduceat(scores, self._firsts), self._sizes) - scores
        self._weights = 1 / (1 + (gaps / _NEAR) ** 2)
        self._usual = values - self._centred(values)
        self._targets = _SCALE * self._centred(values - self._usual * features[:, _ROUGH_GAIN])

    def _centred(self, column: np.ndarray) -> np.ndarray:
        """Return each rival's entry minus the weighted mean of its position's entries."""
        sums, weights = np.add.reduceat([self._weights * column, self._weights], self._firsts, axis=1)
        return column - np.repeat(sums / weights, self._sizes)

    def slopes(self, outputs: np.ndarray) -> np.ndarray:
        """Return the slope of the loss with respect to each of the network's outputs.

        An output is a share of the position's usual value: the weighted mean of its rivals' values.
        """
        errors = self._usual * self._centred(outputs) - self._targets
        return self._weights * self._centred(self._usual * errors.clip(-_OUTLIER, _OUTLIER))


def fit(positions: Sequence[Rivals], names: Sequence[str], seed: int = 0) -> Network:
    """Return a network that is fitted by Adam, with weight decay and a rate that falls to 0.

    The network takes only the first `len(names)` features of each rival.
    """
    positions = [Rivals(np.array(features)[:, : len(names)], values) for features, values in positions]
    chooser = np.random.default_rng(seed)
    features = np.concatenate([each.features for each in positions])
    mean, spread = features.mean(0), features.std(0) + 1e-6
    mixed = [positions[place] for place in chooser.permutation(len(positions))]
    batches = [_Batch(mixed[first : first + _BATCH], mean, spread) for first in range(0, len(mixed), _BATCH)]
    hidden, outputs = chooser.normal(0, 0.08, (len(names), _UNITS)), chooser.normal(0, 0.05, _UNITS)
    biases, linear = np.zeros(_UNITS), np.zeros(len(names))
    states = [(each, 0 * each, 0 * each) for each in (hidden, biases, outputs, linear)]
    order = np.concatenate([chooser.permutation(len(batches)) for _ in range(_EPOCHS)])
    for step, place in enumerate(order, 1):
        inputs = batches[place].inputs
        units = np.maximum(inputs @ hidden + biases, 0)
        slopes = batches[place].slopes(units @ outputs + inputs @ linear)
        inner = np.outer(slopes, outputs) * (units > 0)
        gradients = inputs.T @ inner, inner.sum(0), slopes @ units, slopes @ inputs
        for (weights, momentum, square), gradient in zip(states, gradients, strict=True):
            momentum += 0.1 * (gradient - momentum)
            square += 0.005 * (gradient**2 - square)
            direction = momentum / (np.sqrt(square / (1 - 0.995**step)) + 1e-8)
            weights -= _RATE * (1 - step / len(order)) * (direction + _DECAY * weights)
    # The scaling is folded into the weights, so that the network reads the features as they are.
    parts = linear / spread / _SCALE, hidden.T / spread, biases - mean / spread @ hidden, outputs / _SCALE
    return Network(list(names), *(part.round(6).tolist() for part in parts))
