"""The position in an analysis link of JSMinesweeper or LlamaSweeper: `analysis=aeadaaacd2mbW`.

After the width, height and total in base 62 come runs of equal cells. Each kind of cell has digits of its
own, in which the run's length is written.
"""

import re
from itertools import groupby
from string import ascii_letters, digits

from mstool.core.checks import MAX_SIDE, quoted, whole_number
from mstool.core.errors import InputError
from mstool.core.position import FLAG, HIDDEN, Position
from mstool.core.shape import label, select, shape_of

_DIGITS = ascii_letters + digits
_ALPHABETS = {
    "0": "abcdefghij",
    "1": "klmnopq",
    "2": "rstuv",
    "3": "wxyzA",
    "4": "BCDE",
    "5": "FGH",
    "6": "IJK",
    "7": "L",
    "8": "M",
    "I": "NOPQ",
    "H": "RSTUVWXYZ0",
    "F": "12345678",
    "O": "9",
}
_KINDS = {digit: kind for kind, alphabet in _ALPHABETS.items() for digit in alphabet}
_SEEN = str.maketrans("IHO", 2 * HIDDEN + FLAG)
_LONGEST_COUNT = 20


def position_of(analysis: str) -> Position:
    if stray := re.search(f"[^{_DIGITS}]", analysis):
        raise InputError(f"analysis has {quoted(stray[0])} as character {stray.end()}, not a letter or digit")
    if len(analysis) < 9:
        raise InputError(f"analysis is cut short: {quoted(analysis)}")
    cols = whole_number(_value(analysis[:2], _DIGITS), "the width in analysis", 1, MAX_SIDE)
    rows = whole_number(_value(analysis[2:4], _DIGITS), "the height in analysis", 1, MAX_SIDE)
    cells = _cells(analysis[8:], rows * cols)
    grid = [cells[first : first + cols] for first in range(0, len(cells), cols)]
    return Position(_with_true_numbers(grid), _value(analysis[4:8], _DIGITS))


def _value(text: str, alphabet: str) -> int:
    return sum(alphabet.index(digit) * len(alphabet) ** place for place, digit in enumerate(reversed(text)))


def _cells(runs: str, size: int) -> str:
    parts, left = [], size
    for kind, group in groupby(runs, _KINDS.__getitem__):
        run, alphabet = "".join(group), _ALPHABETS[kind]
        length = _value(run[:_LONGEST_COUNT], alphabet) if len(alphabet) > 1 else len(run)
        if (left := left - length) < 0:
            raise InputError(f"analysis has more than the {size} cells of its board")
        parts.append(kind * length)
    if left:
        raise InputError(f"analysis is cut short: it has {size - left} of the {size} cells of its board")
    return "".join(parts)


def _with_true_numbers(grid: list[str]) -> list[str]:
    """The grid with its true clues, since a link lowers each clue by one for every `F` or `I` beside it."""
    shape = shape_of(len(grid), len(grid[0]))
    cells = [list(row.translate(_SEEN)) for row in grid]
    opened = select(grid, "012345678")
    for place, plane in enumerate(shape.counts(select(grid, "FI"))):
        for row, col in shape.cells(plane & opened):
            if (number := int(cells[row][col]) + 2**place) > 8:
                raise InputError(f"analysis makes the number at {label((row, col))} greater than 8")
            cells[row][col] = str(number)
    return ["".join(row) for row in cells]
