"""Changes to JSON that leave it JSON, and so reach the code behind the parser."""

import re

_VALUE = re.compile(rb'(?<=[:\[, ])("[^"]*"(?!:)|[\w.]+|\[[^\[\]]*\])')
_ODD_VALUES = [
    *(b"null", b"true", b"0", b"1", b"2", b"-1", b"1000", b"1e400", b"1.5", b"9" * 30),
    *(b'""', b'"x"', b"[]", b"{}", b"[[1]]", b"[0,0]", b"[-1,999]", b"\xff"),
]


def with_one_value_changed(data, rng):
    """The new value is an odd one, or another from the same text."""
    values = list(_VALUE.finditer(data))
    if not values:
        return data
    old = rng.choice(values)
    new = rng.choice(_ODD_VALUES) if rng.random() < 0.7 else rng.choice(values)[0]
    return data[: old.start()] + new + data[old.end() :]
