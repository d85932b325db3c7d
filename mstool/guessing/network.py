"""A small neural network: one hidden layer of rectified units, beside a linear part.

`python -m training.guessing` fits it, and writes `network.json`.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import mul
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Network:
    """`linear` and each of `hidden` have a weight for each of `features`."""

    features: list[str]
    linear: list[float]
    hidden: list[list[float]]
    biases: list[float]
    outputs: list[float]

    def __call__(self, features: Sequence[float]) -> float:
        total: float = sum(map(mul, features, self.linear))
        for weights, bias, output in zip(self.hidden, self.biases, self.outputs, strict=True):
            total += output * max(sum(map(mul, features, weights), bias), 0.0)
        return total


@cache
def fitted_network() -> Network:
    return Network(**json.loads(WEIGHTS_FILE.read_bytes()))
