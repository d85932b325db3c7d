"""A small neural network: one hidden layer of rectified units, beside a linear part.

`python -m training.guessing` fits the two that `best` uses, and writes their files.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import mul
from pathlib import Path

ONE_REVEAL = Path(__file__).with_name("network.json")
"""The file of the network that corrects a guess's rough score."""
TWO_REVEALS = Path(__file__).with_name("second_reveal.json")
"""The file of the network that takes the place of `ONE_REVEAL` in a close call."""


@dataclass(frozen=True)
class Network:
    """A small neural network. Calling it with the values of its `features` returns one number.

    `linear`, and each row of `hidden`, has a weight for each feature. `biases` and `outputs` have a value for
    each hidden unit.
    """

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
def fitted_network(file: Path) -> Network:
    return Network(**json.loads(file.read_bytes()))
