"""Cutting rows of text into cells, one character each."""

import re
from collections import Counter
from math import gcd

from mstool.core.errors import InputError
from mstool.formats.matrix import CODES
from mstool.formats.typed.alphabet import BLANK, Alphabet

Rows = list[str]


def cuts(rows: Rows, columns: list[range], alphabet: Alphabet) -> list[Rows]:
    """Each way to cut the rows, the likeliest first. The rows that come back may differ in length.

    `columns` is where the column labels stood, if there were any.
    """
    rows, framed = _unframed(rows, alphabet)
    for separator in "|,;\t":
        if separator not in alphabet.given and (delimited := _delimited(rows, separator)):
            return [delimited]
    rows = [row.expandtabs() for row in rows]
    words = [row.split() for row in rows]
    if all(len(each) > 1 for each in words if each) and (coded := _coded(words)):
        return [coded]
    if columns and (aligned := _under_labels(rows, columns)):
        return [aligned]
    if framed:
        rows = [row[framed:] for row in rows]
    if alphabet.only_mines("".join(rows)):
        return [rows]
    if max(len(word) for each in words for word in each or [""]) == 1 and max(map(len, words)) > 1:
        return _spaced(rows, words)[-1 if BLANK in alphabet.given else 0 :]
    bare = [row.strip() for row in rows]
    if BLANK in alphabet.given or BLANK in "".join(bare) or len(set(map(len, bare))) > 1:
        return [rows]
    return [bare, rows]


def _unframed(rows: Rows, alphabet: Alphabet) -> tuple[Rows, int]:
    """The rows with blanks for the left side of their frame and without its right; and where they begin."""
    if not {"[", "]"} & alphabet.given.keys():
        rows = [re.sub(r"\] ?\[|[\[\]]", "|", row) for row in rows]
    rows = [re.sub(r'^(\s*+)"([^"]{2,})",?\s*$', r"\1|\2|", row).replace("|,", "|") for row in rows]
    filled = [row for row in rows if row.strip()]
    if all(row.rstrip().endswith("|") for row in filled):
        rows = [row.rstrip()[:-1] for row in rows]
    if not all(row.lstrip().startswith("|") for row in filled):
        return rows, 0
    margin = max(row.index("|") for row in filled) + 1
    return [BLANK * margin + row.partition("|")[2] if row.strip() else "" for row in rows], margin


def _delimited(rows: Rows, separator: str) -> Rows | None:
    if not any(separator in row.strip() for row in rows):
        return None
    fields = [
        [cell.strip().strip('"').strip() for cell in row.split(separator)] for row in rows if row.strip(" ")
    ]
    if coded := _coded(fields):
        return coded
    long = next((cell for row in fields for cell in row if len(cell) > 1), None)
    if long is None:
        return ["".join(cell or BLANK for cell in row) for row in fields]
    if separator != "\t" and sum(separator in row.strip().rstrip(separator) for row in rows) > 1:
        row = next(at for at, row in enumerate(fields) if long in row)
        raise InputError(f"the grid has {long[:20]!r} at [{row}, {fields[row].index(long)}], not one symbol")
    return None


def _coded(fields: list[list[str]]) -> Rows | None:
    """A matrix without its brackets."""
    values = {cell for row in fields for cell in row}
    if values.isdisjoint(CODES) or not values <= CODES.keys() | set("012345678"):
        return None
    return ["".join(CODES.get(cell, cell) for cell in row) for row in fields if row]


def _under_labels(rows: Rows, columns: list[range]) -> Rows | None:
    """The cells, if each stands under a label."""
    table = []
    for row in rows:
        cells = [row[span.start : span.stop].strip() or BLANK for span in columns]
        if len("".join(cells)) != len(columns) or "".join(cells).replace(BLANK, "") != "".join(row.split()):
            return None
        table.append("".join(cells))
    return table


def _spaced(rows: Rows, words: list[list[str]]) -> list[Rows]:
    """Cells with spaces between them, where a wider gap may be a blank cell."""
    joined = ["".join(each) for each in words]
    places = {at for row in rows for at, symbol in enumerate(row) if symbol != BLANK}
    first = min(places)
    pitch = gcd(*(at - first for at in places))
    is_even = len(set(map(len, joined))) == 1
    if pitch < 2:  # out of line: stray spaces, or else packed cells with many blanks
        return [joined] if is_even else [joined, rows]
    in_line = [row[first % pitch :: pitch] for row in rows]
    return [joined, in_line] if is_even else [in_line]


def squared(rows: Rows) -> Rows:
    """The rows at one width, for text whose trailing spaces may have been trimmed or added to."""
    needed = max(len(row.rstrip()) for row in rows)
    usual, count = Counter(map(len, rows)).most_common(1)[0]
    width = usual if usual > needed and 2 * count > len(rows) else needed
    return [row[:width].ljust(width) for row in rows]
