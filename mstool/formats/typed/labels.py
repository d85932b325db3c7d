"""Row and column labels.

Along an edge of the board, clues that count up from 0 or 1 always contradict each other. So such a run
is never a row or column of a sound grid, and only a short one could be a slip.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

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
