"""The fuzzer's check, on its seeds with one value changed."""

import random
import re

from tests.play.fuzzing import check, seeds

VALUES = [
    b"null",
    b"true",
    b"-1",
    b"1e400",
    b"1.5",
    b"9" * 30,
    b'""',
    b'"x"',
    b"[]",
    b"{}",
    b"[[1]]",
    b"\xff",
]


def test_any_value_gives_an_answer_or_a_note():
    rng = random.Random(1)
    for data in seeds():
        check(data)
        values = list(re.finditer(rb'(?<=[:\[, ])("[^"]*"(?!:)|[\w.]+)', data))
        for found in rng.choices(values, k=30) if values else ():
            check(data[: found.start()] + rng.choice(VALUES) + data[found.end() :])
