"""Dealing mines from a seed. A given seed must deal the same boards in every release."""

import os
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128
from itertools import compress, count

from mstool.core.budget import paced
from mstool.core.checks import MAX_SIDE, as_integer, one_of, quoted, whole_number
from mstool.core.english import joined
from mstool.core.errors import InputError
from mstool.core.options import FIRST_CLICKS, FirstClick, option
from mstool.core.shape import Cell, CellIndex, CellSet, Shape, label, shape_of

PRESETS = {
    "beginner": (9, 9, 10),
    "easy": (10, 10, 10),
    "medium": (16, 16, 40),
    "intermediate": (16, 16, 40),
    "hard": (16, 30, 99),
    "expert": (16, 30, 99),
    "evil": (20, 30, 130),
}
"""For each preset's name, the board's rows, columns and mines."""

MAX_INDEX = 2**63 - 1  # the most that every JSON library can carry
_WORD_RANGE = 2**32


@dataclass(frozen=True)
class Dealer:
    """Deals random layouts for one size, start cell, first-click rule and seed.

    Get a dealer from `make_dealer`, which checks that these options fit together.
    """

    rows: int
    cols: int
    mines: int
    start: Cell
    first_click: FirstClick
    seed: str

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self.rows, self.cols)

    @cached_property
    def allowed(self) -> CellSet:
        """The set of cells that may hold a mine."""
        return _allowed(self.shape, self.start, self.first_click)

    @cached_property
    def _allowed_indexes(self) -> list[CellIndex]:
        # Nearly every cell is allowed, and for such a set `compress` is several times as fast as `indexes`.
        return list(compress(count(), bin(self.allowed)[:1:-1].encode().replace(b"0", b"\0")))

    def deal(self, index: int, attempt: int = 0) -> CellSet:
        """Return the mines of the seed's board number `index`, drawn by a partial Fisher-Yates shuffle.

        Each `attempt` gives an independent layout, for a search that has rejected the earlier attempts.
        """
        cells = self._allowed_indexes.copy()
        left = len(cells)
        digits = bytearray(b"0") * self.shape.span
        words = _unbiased_words(f"mstool1:{index}:{attempt}:{self.seed}", left, self.mines)
        for step, word in enumerate(paced(words)):
            other = step + word % (left - step)
            digits[cells[other]] = 49  # "1"
            cells[other] = cells[step]  # half a swap: place `step` is never read again
        return int(digits[::-1], 2)


def make_dealer(
    preset: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: str | int | None = None,
    start: Cell | None = None,
    first_click: str | None = None,
) -> Dealer:
    """Return a `Dealer` for a user's options, checked and with defaults. No `seed` means a random seed."""
    rows, cols, mines = resolve_size(preset, rows, cols, mines)
    shape = shape_of(rows, cols)
    start = (rows // 2, cols // 2) if start is None else shape.checked(start, "start")
    if first_click is None:
        first_click = "opening" if 2 * mines <= _allowed(shape, start, "opening").bit_count() else "safe"
    rule = one_of(first_click, "the first click", FIRST_CLICKS)
    room = _allowed(shape, start, rule).bit_count()
    if mines > room:
        kept = f"an opening at {label(start)}" if rule == "opening" else "the start"
        advice = f"; {option('first_click', 'safe')} makes room" if mines < shape.size else ""
        raise InputError(
            f"too many mines: {rows} x {cols} holds {room} beside {kept}, not {quoted(mines)}{advice}"
        )
    return Dealer(rows, cols, mines, start, rule, seed_text(seed))


def resolve_size(
    preset: str | None, rows: int | None, cols: int | None, mines: int | None
) -> tuple[int, int, int]:
    missing = rows is None or cols is None or mines is None
    if preset is None and (rows is not None or cols is not None) and missing:
        names = joined([option("rows"), option("cols"), option("mines")])
        raise InputError(f"without a preset, give all three of {names}")
    usual = PRESETS[one_of("easy" if preset is None else preset, "the preset", list(PRESETS))]
    return (
        whole_number(usual[0] if rows is None else rows, "rows", 1, MAX_SIDE),
        whole_number(usual[1] if cols is None else cols, "cols", 1, MAX_SIDE),
        whole_number(usual[2] if mines is None else mines, "mines"),
    )


def index_range(index: int, count: int, name: str) -> range:
    """Return the range of `count` board indexes that begins at `index`, or raise `InputError`.

    Error messages call the count `name`, such as "games".
    """
    first = whole_number(index, "index", 0, MAX_INDEX)
    last = whole_number(first + whole_number(count, name, 1) - 1, "the last board's index", 0, MAX_INDEX)
    return range(first, last + 1)


def _allowed(shape: Shape, start: Cell, first_click: FirstClick) -> CellSet:
    kept = 1 << shape.index(start)
    return shape.full ^ (shape.around(kept) if first_click == "opening" else kept)


def seed_text(seed: object) -> str:
    if seed is None:
        return os.urandom(6).hex()
    given = seed if isinstance(seed, str) else as_integer(seed)
    if given is None:
        raise InputError(f"the seed must be text, not {quoted(seed)}")
    try:
        return str(given).encode().decode()
    except ValueError:
        raise InputError(f"the seed {quoted(seed)} is not valid Unicode text") from None


def _unbiased_words(key: str, cells: int, steps: int) -> tuple[int, ...]:
    """Return a random 32-bit word, seeded by `key`, for each of `steps` steps of a shuffle of `cells` cells.

    A word is skipped if taking it modulo the number of cells left would favour some cells (rejection
    sampling).
    """
    words = _first_words(key, steps)
    # A step skips only words within `cells` of the top of the range, so nearly always none.
    if max(words, default=0) < _WORD_RANGE - cells:
        return words
    stream = _all_words(key, steps)
    return tuple(
        next(word for word in stream if word < _WORD_RANGE - _WORD_RANGE % choices)
        for choices in paced(range(cells, cells - steps, -1))
    )


def _first_words(key: str, length: int) -> tuple[int, ...]:
    return struct.unpack(f">{length}I", shake_128(key.encode()).digest(4 * length))


def _all_words(key: str, batch: int) -> Iterator[int]:
    for first in count(0, batch):
        yield from _first_words(key, first + batch)[first:]
