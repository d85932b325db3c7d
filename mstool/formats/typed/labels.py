"""Taking off the numbers or letters that label rows and columns, on any side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.table import Table

_TOKEN = re.compile(r'[^\s|,;:"\[\]()&]+')
_LEFT_LABEL = re.compile(
    r'[\s|]*+["*\[(]{0,2}(\d++|[^\W\d_])'
    r'(?:,?\]:?(?= )|["*]{0,2}+(?: *+([:),;\t]|(?<! )\.(?= |$)|[-=]?>)|(?=[\s|\[]|$)))'
)
_RIGHT_LABEL = re.compile(r'(?:(?<=\|) *+|[\s,;]|(?<=\]) ?)[("]?(\d++|[^\W\d_])[)"]?\s*+\|?\s*+$')
_EMPTY_FIELD = re.compile(r'([,;\t])[ "]*+\1|\| ++\|')
_BLANK_CELL = re.compile(rf"{_EMPTY_FIELD.pattern}|^[,;\t]|\S   ++\S")
_ALPHABETS = ("абвгдежзийклмнопрстуф", "абвгдежзиклмнопрстуф", "αβγδεζηθικλμνξοπρστυφχψω")


def labels(table: Table, alphabet: Alphabet, *, is_cut: bool = False) -> Iterator[Table]:
    """Yield the table without its row and column labels, and also with them if they could be clues.

    Clues such as 1 2 3 4 along a whole edge contradict each other, so such numbers are labels. They may
    still be clues if the board is cut there, if blank cells lie among them, or if there are only two.
    """
    body, names = _without_column_labels(table)
    rows, row_names, is_marked = _without_row_labels(body)
    run = max(len(names) - (bool(names) and body.columns[0].stop == body.columns[1].start), len(row_names))
    indent = len(rows[0]) - len(rows[0].lstrip()) if rows else 0
    if names[:2] == ["0", "1"] and row_names[:1] == ["1"] and body.columns[0].start < indent - 1:
        body = replace(body, columns=body.columns[1:])  # the 0 is above the labels of the rows
    is_lettered = (bool(names) and names[0].isalpha()) or (len(row_names) > 2 and row_names[0].isalpha())
    has_clue = re.search(r"[0-8*]", "".join(rows)) is not None
    if (names and row_names) or is_marked or is_lettered or run > 8 or (run > 2 and has_clue):
        yield replace(body.having(rows), labelled=True, framed=True)
        may_have_blanks = not (row_names or is_lettered) and any(map(_BLANK_CELL.search, rows))
        if (run > 2 or is_marked) and not (is_cut or may_have_blanks):
            return
    yield table


def _without_column_labels(table: Table) -> tuple[Table, list[str]]:
    rows, last = table.rows, len(table.rows) - 1
    for at in (0, 1, last):  # a line of tens may stand above the units
        if not 0 <= at <= last or last < 1 or not (labels := _column_labels(rows[at])):
            continue
        tens = "".join(rows[0].split())
        has_tens = at == 1 < last and len(labels) > 9 and tens.isdigit() and list(tens) == sorted(tens)
        if at in (0, last) or has_tens:
            repeated = [last] if last > at + 1 and rows[last].split() == rows[at].split() else []
            tens_line = [0] if has_tens else []
            body = table.without([at, *repeated, *tens_line])
            columns = tuple(range(*label.span()) for label in labels)
            return replace(body, columns=columns), [label[0] for label in labels]
    return table, []


def _column_labels(row: str) -> list[re.Match[str]]:
    tokens = list(_TOKEN.finditer(row))
    if len(tokens) == 1:
        tokens = list(re.finditer(r"\w", row)) if tokens[0][0].isalnum() else []
    has_corner = (
        bool(tokens) and not tokens[0][0].isdigit() and (len(tokens) > 3 or not tokens[0][0].isalnum())
    )
    for labels in (tokens, tokens[1:]) if has_corner else (tokens,):
        has_gap = bool(labels) and _EMPTY_FIELD.search(row, labels[0].end(), labels[-1].start())
        if not has_gap and _is_run([label[0].strip("*") for label in labels]):
            return labels
    return []


class _RowLabels(NamedTuple):
    rows: list[str]
    labels: list[str]
    is_marked: bool
    """Whether punctuation, as in `1:`, marks them as labels."""


def _without_row_labels(table: Table) -> _RowLabels:
    """The table's rows with any row labels taken off, together with those labels."""
    rows, names, is_marked = list(table.rows), [], False
    left = [_LEFT_LABEL.match(rows[at]) for at in table.filled]
    if all(left) and _counts_either_way(found := [label[1] for label in left if label]):
        names, is_marked = found, all(label and label[2] and label[2] not in ",;\t" for label in left)
        ends = dict(zip(table.filled, [label.end() for label in left if label], strict=True))
        gap = not table.columns and all(rows[at][end : end + 1] in BLANK for at, end in ends.items())
        for at, end in ends.items():  # under labels of columns, no cell may move
            rows[at] = (BLANK * end if table.columns else "") + rows[at][end + gap :]
    right = [_RIGHT_LABEL.search(rows[at], max(len(rows[at]) - 20, 0)) for at in table.filled]
    found = [label[1] for label in right if label]
    if all(right) and (found == names if names else _counts_either_way(found)):
        for at, label in zip(table.filled, filter(None, right), strict=True):
            rows[at] = rows[at][: label.start()]
        names = found
    return _RowLabels(rows, names, is_marked)


def _counts_either_way(labels: list[str]) -> bool:
    return _is_run(labels) or _is_run(labels[::-1])


def _is_run(labels: Sequence[str]) -> bool:
    """Whether the labels count up, as `a b c` or `1 2 3` do. Numbers may show only their last digit:
    `8 9 0 1`.
    """
    if len(labels) < 2 or len(labels[0]) > 4:
        return False
    plain = [label.lower().lstrip("0") or "0" for label in labels]
    if plain[0].isdecimal():
        counts = range(first := int(plain[0]), first + len(labels))
        runs = [[str(at % base) for at in counts] for base in (10, 10**5)]
        return (
            plain in runs
            and (first < 2 or len(labels) > 3)
            and first < 100
            and not (first > 8 and plain[-1] in ("11", "12"))
        )
    if any(letters.startswith("".join(plain)) for letters in _ALPHABETS):
        return True
    counts = range(len(labels))
    return plain == [(chr(96 + at // 26) if at > 25 else "") + chr(97 + at % 26) for at in counts]
