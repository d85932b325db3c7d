"""Converting cells to and from the numeric codes of the library ms_toollib.

Lists, arrays, the Gymnasium environment and the formats `matrix` and `npz` all use these codes.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[np.int8]
    Rows = Sequence[str] | Sequence[Sequence[float | str]] | NDArray[Any]

_CLUE_CODES = {str(number): number for number in range(9)}
BOARD_CODES = _CLUE_CODES | {"*": -1}
"""The numeric code for each symbol of a fully revealed board: a clue is its number, and a mine is -1."""
GRID_CODES = _CLUE_CODES | {"?": 10, "F": 11, "*": 15}
"""The numeric code for each symbol of a position's grid."""
GRID_SYMBOLS = {code: symbol for symbol, code in GRID_CODES.items()} | {12: "?", 14: "F", 16: "?", 18: "?"}
"""The grid symbol for each numeric code. This includes some codes that only ms_toollib writes."""


def code_lists(rows: Sequence[str], codes: Mapping[str, int]) -> list[list[int]]:
    return [[codes[symbol] for symbol in row] for row in rows]


def code_array(rows: Sequence[str], codes: Mapping[str, int]) -> "Array":
    try:
        import numpy as np
    except ImportError:
        from mstool.core.optional import require_extra

        require_extra("images", "making an array")
        raise
    table = bytes.maketrans("".join(codes).encode(), bytes([code % 256 for code in codes.values()]))
    return np.frombuffer(bytearray("".join(rows), "ascii").translate(table), np.int8).reshape(len(rows), -1)


def text_rows(rows: Any, name: str, symbols: Mapping[int, str], legend: str) -> Any:
    """Convert nested lists or an array, of numeric codes or of symbols, to one string for each row.

    Any other value is returned unchanged, for `rectangle` to check. An error message calls the value `name`,
    and quotes `legend` as the codes that are allowed.
    """
    if len(shape := getattr(rows, "shape", ())) > 2 or max(shape, default=0) > MAX_SIDE:
        raise InputError(f"{name} must be rows and columns, {MAX_SIDE} a side at most, not of shape {shape}")
    given, rows = rows, _listed(rows)
    if not isinstance(rows, list | tuple):
        return given
    if not rows or isinstance(rows[0], str):
        return rows
    found = []
    for at, row in enumerate(map(_listed, rows)):
        if not isinstance(row, list | tuple):
            raise InputError(f"{name} must be a list of strings or of lists, but row {at} is {quoted(row)}")
        if max(len(rows), len(row)) > MAX_SIDE:
            raise InputError(f"{name} is {len(rows)} x {len(row)}, but a side may be {MAX_SIDE} at most")
        cells = [_symbol(_listed(value), symbols) for value in row]
        if "" in cells:
            col = cells.index("")
            raise InputError(f"{name} has {quoted(row[col])} at [{at}, {col}]; it may hold {legend}")
        found.append("".join(cells))
    return found


def _listed(value: Any) -> Any:
    """Convert a NumPy array or number to a Python list or number. Return any other value unchanged."""
    return value.tolist() if hasattr(value, "tolist") else value


def _symbol(value: object, symbols: Mapping[Any, str]) -> str:
    """Return the symbol for one cell, given as a code or a character, or "" if the value is not valid."""
    if isinstance(value, str):
        return value if len(value) == 1 else ""
    return symbols.get(value, "") if isinstance(value, int | float) else ""
