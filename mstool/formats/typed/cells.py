"""Cutting rows of text into cells, one character each, once their labels are taken off.

Along an edge of the board, clues that count up from 0 or 1 always contradict each other. So such a run
is never a row or column of a sound grid, and only a short one could be a slip.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

from mstool.core.errors import InputError
from mstool.formats.symbols import CODES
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


_TOKEN = re.compile(r'[^\s|,;:"]+')
_ROW_LABEL = re.compile(r'\s*+\|?\s*+["*]{0,2}(\d++|[A-Za-z])["*]{0,2}+(?: *+([:),;\t])|(?=[\s|]|$))')


@dataclass(frozen=True)
class Unlabelled:
    """The rows without labels. If the columns had labels, `columns` is where, and no cell has moved."""

    rows: list[str]
    columns: list[range]
    had_labels: bool


def without_labels(rows: list[str]) -> Unlabelled:
    columns, body = _take_columns(rows)
    blanked, is_marked = _blank_row_labels(body, keep_places=bool(columns))
    packed = bool(columns) and all(len(span) == 1 for span in columns) and columns[0].stop == columns[1].start
    is_sure = bool(columns and blanked) or is_marked
    if not is_sure:
        has_clue = re.search(r"[0-8*]", "".join(blanked or body)) is not None
        run = len(columns) - packed if columns else sum(bool(row.strip()) for row in body)
        is_lettered = bool(columns) and rows[0][columns[0].start].isalpha()
        if not (columns or blanked) or not (is_lettered or run > 8 or (run > 2 and has_clue)):
            return Unlabelled(rows, [], False)
    return Unlabelled(blanked or body, columns, True)


def _take_columns(rows: list[str]) -> tuple[list[range], list[str]]:
    for skipped in (0, 1):  # a line of tens may stand above the units
        if len(rows) > skipped + 1 and (columns := _column_labels(rows[skipped])):
            tens = "".join(rows[0].split())
            if skipped and not (len(columns) > 9 and tens.isdigit() and list(tens) == sorted(tens)):
                break
            body = rows[skipped + 1 :]
            repeated = len(body) > 1 and body[-1].split() == rows[skipped].split()
            return columns, body[:-1] if repeated else body
    return [], rows


def _column_labels(row: str) -> list[range]:
    tokens = list(_TOKEN.finditer(row))
    if len(tokens) == 1:
        tokens = list(re.finditer(r"\w", row)) if tokens[0].group().isalnum() else []
    has_corner = bool(tokens) and not tokens[0].group().isalnum()
    for labels in (tokens, tokens[1:]) if has_corner or len(tokens) > 3 else (tokens,):
        is_corner_a_clue = labels is not tokens and tokens[0].group().isdigit()
        if _is_run([label.group().strip("*") for label in labels]) and not is_corner_a_clue:
            return [range(*label.span()) for label in labels]
    return []


def _blank_row_labels(rows: list[str], keep_places: bool) -> tuple[list[str], bool]:
    """The rows without labels, or none if they have none; and whether a letter or a colon marks them."""
    labels = [found for row in rows if row.strip() and (found := _ROW_LABEL.match(row))]
    names = [label.group(1) for label in labels]
    if len(labels) != sum(bool(row.strip()) for row in rows) or not (_is_run(names) or _is_run(names[::-1])):
        return [], False
    blanked = [label.string[label.end() :] for label in labels]
    if keep_places:
        blanked = [row.rjust(len(label.string)) for row, label in zip(blanked, labels, strict=True)]
    elif all(row[:1] in " " for row in blanked):
        blanked = [row[1:] for row in blanked]
    endings = [
        re.search(rf"[\s|,;]{name}\s*+\|?\s*+$", row) for name, row in zip(names, blanked, strict=True)
    ]
    if all(endings):  # the labels stand on the right as well
        blanked = [end.string[: end.start() + (end.group()[0] == "|")] for end in endings if end]
    return blanked, names[0].isalpha() or all(label.group(2) in (":", ")") for label in labels)


def _is_run(labels: Sequence[str]) -> bool:
    """Whether these are 0 1 2..., 1 2 3... (perhaps only their last digits) or a b c..."""
    if len(labels) < 2:
        return False
    plain = [label.lower().lstrip("0") or "0" for label in labels]
    counts = range(len(labels))
    runs = [[str((first + at) % base) for at in counts] for first in (0, 1) for base in (10, 10**4)]
    runs.append([(chr(96 + at // 26) if at > 25 else "") + chr(97 + at % 26) for at in counts])
    return plain in runs
