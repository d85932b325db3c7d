"""Fits the networks to examples, by least squares on how the rivals of each position differ."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mstool.guessing.features import NAMES
from mstool.guessing.network import Network
from mstool.guessing.second_reveal import Outlook

_UNITS = 24
_EPOCHS = 20
_BATCH = 50  # positions
_RATE = 0.003
_DECAY = 0.3
_SCALE = 30  # brings the differences near 1
_OUTLIER = 2  # a larger error, after scaling, counts as this much (the Huber loss)
_RIDGE = 100
_NEAR = 0.015  # two rivals whose values differ by this much count half as much as two that tie

_ROUGH_GAIN = NAMES.index("rough_gain")


class Rivals(NamedTuple):
    """For each rival of one position, its features and its chance of winning if it proves safe."""

    features: Sequence[Sequence[float]]
    values: Sequence[float]


class RatedRivals(NamedTuple):
    """The same, with the second reveal among the features, and what one reveal made of each rival."""

    features: Sequence[Sequence[float]]
    values: Sequence[float]
    safeties: Sequence[float]
    estimates: Sequence[float]
    """The corrected score if the rival proves safe."""


class _Batch:
    """A row for each rival of some positions."""

    def __init__(self, positions: Sequence[Rivals], mean: np.ndarray, spread: np.ndarray) -> None:
        features = np.concatenate([each.features for each in positions])
        values = np.concatenate([each.values for each in positions])
        self._sizes = np.array([len(each.values) for each in positions])
        self._firsts = self._sizes.cumsum() - self._sizes
        self.inputs = (features - mean) / spread
        self._usual = values - self._centred(values)
        self._targets = _SCALE * self._centred(values - self._usual * features[:, _ROUGH_GAIN])

    def _centred(self, column: np.ndarray) -> np.ndarray:
        return column - np.repeat(np.add.reduceat(column, self._firsts) / self._sizes, self._sizes)

    def slopes(self, outputs: np.ndarray) -> np.ndarray:
        """Of the loss. An output is a share of its position's usual value."""
        errors = self._usual * self._centred(outputs) - self._targets
        return self._centred(self._usual * errors.clip(-_OUTLIER, _OUTLIER))


def fit(positions: Sequence[Rivals], seed: int = 0) -> Network:
    """By Adam with weight decay, at a rate that falls to 0."""
    chooser = np.random.default_rng(seed)
    features = np.concatenate([each.features for each in positions])
    mean, spread = features.mean(0), features.std(0) + 1e-6
    mixed = [positions[place] for place in chooser.permutation(len(positions))]
    batches = [_Batch(mixed[first : first + _BATCH], mean, spread) for first in range(0, len(mixed), _BATCH)]
    hidden, outputs = chooser.normal(0, 0.08, (len(NAMES), _UNITS)), chooser.normal(0, 0.05, _UNITS)
    biases, linear = np.zeros(_UNITS), np.zeros(len(NAMES))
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
    return Network(list(NAMES), *(part.round(6).tolist() for part in parts))


def fit_second_reveal(positions: Sequence[RatedRivals]) -> Network:
    """By ridge regression on what one reveal got wrong about each pair of rivals. Close pairs count most."""
    rows, errors, gaps = [], [], []
    for position in positions:
        features, values, safeties, estimates = map(np.array, position)
        usual = values.mean()
        for one, other in combinations(range(len(values)), 2):
            rows.append(usual * (features[one] - features[other]))
            errors.append(values[one] - values[other] - usual * (estimates[one] - estimates[other]))
            gaps.append(safeties[one] * estimates[one] - safeties[other] * estimates[other])
    spread = np.std(rows, axis=0) + 1e-6
    inputs = np.array(rows) / spread
    weighed = inputs.T / (1 + (np.array(gaps) / _NEAR) ** 2)
    linear = np.linalg.solve(weighed @ inputs + _RIDGE * np.eye(len(spread)), weighed @ errors) / spread
    return Network([*NAMES, *Outlook._fields], linear.round(6).tolist(), hidden=[], biases=[], outputs=[])
