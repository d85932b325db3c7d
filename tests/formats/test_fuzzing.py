"""The fuzzer's check, on its seeds, on what it has found, and on a little noise."""

import random

import pytest

from tests.formats.fuzzing import OPTIONS, check, seeds

FOUND = [b"\n||\x0c\n\x0c\n\n\n\x0c", b'{"grid":[]}', b'{"layout":[],"grid":[[]]}', b'{"board":[]}']
PIECES = [
    *'01?x.-*F# |,\t"[]:{}ab\x1b\u0663',
    "\n",
    "\n\n",
    "---",
    "0 1 2",
    "-1",
    "mines: 2\n",
    "Title\n",
    "grid:\n",
]


@pytest.mark.parametrize("options", OPTIONS[3:], ids=str)
def test_any_input_gives_documents_or_faults(options):
    rng = random.Random(str(options))
    noise = ["".join(rng.choices([*rng.sample(PIECES, 6), "\n"], k=12)).encode() for _ in range(100)]
    for data in FOUND + seeds() + noise:
        check(data, options)
