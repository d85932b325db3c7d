"""The fuzzer's checks, on their seeds and on those seeds with one value changed."""

import random

import pytest

from tests.fuzz import constraints, data_folder, documents, option_text
from tests.fuzz.mutation import with_one_value_changed


@pytest.mark.parametrize("target", [constraints, data_folder, documents, option_text])
def test_any_value_gives_an_answer_or_a_refusal(target):
    rng = random.Random(1)
    for seed in target.seeds():
        for data in dict.fromkeys([seed, *(with_one_value_changed(seed, rng) for _ in range(12))]):
            target.check(data)
