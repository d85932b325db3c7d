"""Which lines are rows: a line of dashes may be a border, and an empty line may be a row."""

import re

from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.cells import Rows

Choice = tuple[Rows, int]
"""Some lines, and how much there is against taking just those."""

_BORDER = re.compile(r"[\s|:]*+[-=_+\u2500-\u257f][-=_+\u2500-\u257f\s|:]*+")
_SURE_BORDER = re.compile(r"[=+\u2500-\u257f]|:-|-:|--\s*+\|\s*+--|^\s*+-\|--")
_THIN_RULE = re.compile(r"\s*+\|(\s*+-\s*+\|)++\s*+")


def without_borders(lines: Rows, alphabet: Alphabet, titled: bool) -> list[Choice]:
    kept = _without_sure_borders(lines, alphabet)
    filled = [at for at, line in enumerate(kept) if line.strip()]
    choices = _without_dashes(kept, titled)
    if kept != lines or len(filled) < 3 or not _THIN_RULE.fullmatch(rule := kept[filled[1]]):
        return choices
    # One dash a column is enough for the rule under a Markdown table's heading, and is also a row of dashes.
    heading, body = kept[: filled[1]], kept[filled[1] + 1 :]
    table = (heading if "".join(heading).strip("| ") else []) + body
    is_like_a_row = any(len(line.strip()) == len(rule.strip()) for line in heading + body)
    ruled = [(rows, doubts + is_like_a_row) for rows, doubts in _without_dashes(table, titled)]
    return [(rows, doubts) for rows, doubts in choices if is_like_a_row and not doubts] + ruled


def _without_dashes(kept: Rows, titled: bool) -> list[Choice]:
    filled = [line for line in kept if line.strip()]
    dashed = [bool(_BORDER.fullmatch(line)) for line in filled]
    others = [line for line, is_dashed in zip(filled, dashed, strict=True) if not is_dashed]
    if not others or len(others) == len(filled):
        return [(kept, 0)] if filled else []
    dashes = set(filled) - set(others)
    bare = [line for line in kept if line not in dashes]
    # A border runs along the top, the bottom or a heading, or between all the rows.
    is_placed = not any(dashed[2:-1]) or all(dashed[1::2]) or all(dashed[::2])
    is_symbol = bool(set("-_") & set("".join(others)) & set("".join(dashes)))
    is_frame = dashed[0] and filled[0] == filled[-1]
    shapes = set(map(_shape, others))
    if shapes.isdisjoint(map(_shape, dashes)) and is_placed:
        # Among other dashes, a line that is a cell too long or too short is a slip.
        is_near = any(abs(len(line.strip()) - length) < 3 for line in dashes for length, _ in shapes)
        return [(kept if is_symbol and is_near and not is_frame else bare, 0)]
    if is_symbol or not is_placed:
        return [(kept, 0)]
    is_lone = not is_frame and (dashed[-1] or (dashed[0] and not titled))
    return [(bare, int(is_lone)), (kept, 0)]


def _without_sure_borders(lines: Rows, alphabet: Alphabet) -> Rows:
    """Without the lines that have a corner or the like in them."""
    kept: Rows = []
    is_first = True
    for line in lines:
        if not (_BORDER.fullmatch(line) and _SURE_BORDER.search(line)) or alphabet.given.keys() & set("=+"):
            kept.append(line)
        elif is_first:
            is_first = False
            if line.lstrip().startswith("|") and not "".join(kept).strip("| "):
                kept.clear()  # the empty heading of a Markdown table
    return kept


def _shape(line: str) -> tuple[int, int]:
    return len(line.strip()), len(line.split())


def with_blank_rows(lines: Rows, alphabet: Alphabet, titled: bool) -> list[Choice]:
    """Where blanks are cells, a line of them is a row, and trimming leaves it empty."""
    filled = [line for line in lines if line.strip()]
    if len(filled) == len(lines) or any("|" in line for line in filled):
        return [(filled, 0)]
    widths = set(map(len, filled))
    must_count = alphabet.only_mines("".join(filled)) or BLANK in alphabet.given
    if any(line != line.rstrip() for line in lines):  # nothing was trimmed
        whole = [line for line in lines if line.strip() or len(line) >= min(widths)]
        if must_count or whole == filled:
            return [(whole, 0)]
        return [(filled, int(len(set(map(len, whole))) == 1)), (whole, 0)]
    shows_blanks = len(widths) > 1 or any(re.search(r"^ |  |\S\S | \S\S", line) for line in filled)
    if not (must_count or shows_blanks):
        return [(filled, 0)]
    first, last = lines.index(filled[0]), len(lines) - lines[::-1].index(filled[-1])
    choices = [lines[first:last]] if must_count else [filled, lines[first:last]]
    if len(widths) > 1 or (must_count and shows_blanks):
        choices.append(lines[first if titled else 0 :])
    return [(rows, 0) for rows in choices]
