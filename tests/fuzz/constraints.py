"""What the fuzzer checks of `analyze_constraints`: it agrees with the oracle, or refuses bad arguments."""

import json
from contextlib import suppress

import mstool
from tests.api.test_constraints import check_with_oracle

_CELLS = range(10)  # few enough for the oracle


def check(data):
    """JSON gives the arguments as they stand. Other bytes are decoded, so that any of them are a system."""
    if data.startswith(b"{"):
        _check_arguments(data)
    elif data:
        _check_system(data[0], data[1:31])


def seeds():
    return [
        b'{"constraints":[[["a","b"],1],[["b","c",3],2]],"mines":3,"others":2}',
        bytes([3, 0b0111, 1 << 2, 0b1110, 2 << 2]),
        bytes([15, 0b0011, 1 << 2, 0b0110, 1 << 2, 0b1100, 1 << 2 | 1]),
    ]


def _check_arguments(data):
    try:
        given = json.loads(data)
    except (ValueError, RecursionError):
        return
    with suppress(mstool.MstoolError):
        mstool.analyze_constraints(
            given.get("constraints"), mines=given.get("mines"), others=given.get("others", 0), timeout=1
        )


def _check_system(first_byte, data):
    """Two bytes make a constraint: the low ten bits pick its cells, and the others give its count."""
    clues = []
    for place in range(0, len(data), 2):
        count, bits = divmod(int.from_bytes(data[place : place + 2], "little"), 1 << len(_CELLS))
        cells = {cell for cell in _CELLS if bits >> cell & 1}
        clues.append((cells, count % (len(cells) + 1)))
    total = first_byte % 16
    check_with_oracle(clues, set(_CELLS), total if total <= len(_CELLS) else None)
