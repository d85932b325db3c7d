"""Every rectangle of cells that some lines could be, once headers, frames and labels are set aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.errors import InputError
from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.cells import Rows, cuts, squared, without_labels

_NUMBERS = re.compile(r"(?i)\s*+([1-9]\d{0,6}|0)((?:\s*+[\sx\u00d7,;]?\s*+\b\d{1,7}|x\d{1,7}){0,2}+)[\s,;]*+")


@dataclass(frozen=True)
class Table:
    rows: tuple[str, ...]
    doubts: int = 0
    total: int | None = None
    sized: bool = False
    labelled: bool = False
    padded: bool = False


def tables(lines: Rows, alphabet: Alphabet, *, titled: bool = False) -> list[Table | InputError]:
    """The likeliest first. A way to take the lines that fails leaves its fault in its place."""
    found: list[Table | InputError] = []
    for header, body in _headers(lines):
        for rows, doubts in without_borders(body, alphabet, titled):
            try:
                for table in _rectangles(rows, alphabet, titled or bool(header), doubts):
                    found.append(table if isinstance(table, InputError) else _under_header(table, header))
            except InputError as fault:
                found.append(fault)
    return found or [InputError("there are no cells here, only a frame")]


def _headers(lines: Rows) -> Iterator[tuple[list[str], Rows]]:
    """With up to three first lines of numbers as the size and the total, and with none."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    choices: list[tuple[Rows, Rows]] = [([], lines)]
    for count, at in enumerate(filled[:-1][:3], 1):
        header = [lines[each] for each in filled[:count]]
        if not _NUMBERS.fullmatch(lines[at]) or len(re.findall(r"\d+", " ".join(header))) > 3:
            break
        # Numbers that are as long as the last row are most likely a row.
        is_row_like = len(lines[at].strip()) == len(lines[filled[-1]].strip())
        choices.insert(len(choices) if is_row_like else 0, (header, lines[at + 1 :]))
    return iter(choices)


def _under_header(table: Table, header: list[str]) -> Table | InputError:
    if not header:
        return table
    numbers = [int(digits) for digits in re.findall(r"\d+", " ".join(header))]
    height, width = len(table.rows), len(table.rows[0])
    # As a row the header would be just as wide as the others, so a row it more likely is.
    doubts = table.doubts + any(len("".join(line.split())) == width for line in header)
    if len(numbers) == 1:
        if width == 1 or numbers[0] >= height * width:
            return InputError(f"{numbers[0]} is not a row of {width} cells, nor a mine total that could fit")
        return replace(table, total=numbers[0], doubts=doubts)
    for size, rest in (numbers[:2], numbers[2:]), (numbers[1:], numbers[:1]):
        if sorted(size) == sorted((height, width)):
            return replace(table, total=rest[0] if rest else None, sized=True, doubts=doubts)
    stated = quoted(" ".join(" ".join(header).split()))
    return InputError(f"the grid is {height} x {width}, which is not the size that {stated} above it gives")


def _rectangles(lines: Rows, alphabet: Alphabet, titled: bool, doubts: int) -> Iterator[Table | InputError]:
    if (filled := sum(bool(line.strip()) for line in lines)) > MAX_SIDE + 3:
        raise InputError(f"the grid has too many rows: a side may be {MAX_SIDE} at most")
    for rows, more in with_blank_rows(lines, alphabet, titled):
        bare = without_labels(rows)
        if not "".join(bare.rows).strip(" \t|"):
            raise InputError("there are no cells here, only a frame or labels")
        is_framed = bare.had_labels or len(rows) > filled or all(re.match(r'\s*[|\["]', row) for row in rows)
        for cut in cuts(bare.rows, bare.columns, alphabet):
            if width := len(bare.columns):  # blanks beyond the last label are no cells
                cut = [row[:width] + row[width:].rstrip() for row in cut]
            for table in _margins(cut, alphabet, bool(bare.columns), is_framed):
                if isinstance(table, InputError):
                    yield table
                elif width and len(table.rows[0]) != width:
                    yield InputError(f"the grid has {len(table.rows[0])} columns under {width} labels")
                else:
                    yield replace(table, labelled=bare.had_labels, doubts=table.doubts + doubts + more)


def _margins(rows: Rows, alphabet: Alphabet, is_exact: bool, is_framed: bool) -> Iterator[Table | InputError]:
    """The rows as they stand, and without blank edges, which may be an indent or empty columns of a sheet."""
    if not "".join(rows).strip() and not (BLANK in alphabet.given and any(rows)):
        return
    lengths = [len(row) for row in rows if row]
    if ragged := len(set(lengths)) > 1:
        usual = max(lengths, key=lengths.count)
        odd = next(at for at, length in enumerate(lengths) if length != usual)
        other = f"row {lengths.index(usual)} has {usual}"
        yield InputError(f"the grid is ragged: row {odd} has {lengths[odd]} cells, but {other}")
    whole = squared(rows)
    yield Table(tuple(whole), padded=ragged)
    if is_exact or BLANK in alphabet.given or alphabet.only_mines("".join(rows)):
        return
    for edge in BLANK, "#":
        if (inner := _inside(whole, edge)) not in ([], whole):
            # Blank edges are likely cells where other blanks are, or where a frame takes them in.
            is_padding = [f" {row} " for row in inner] == whole
            are_cells = edge == BLANK and (BLANK in "".join(inner) or (is_framed and not is_padding))
            yield Table(tuple(inner), doubts=int(are_cells), padded=ragged)


def _inside(rows: Rows, edge: str) -> Rows:
    """Without blank edges, or without a frame of `#` that goes all round."""
    if edge != BLANK:
        inner = [row[1:-1] for row in rows[1:-1]]
        frame = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
        return inner if set(frame) == {edge} and "".join(inner) and edge not in "".join(inner) else rows
    filled = [at for at, row in enumerate(rows) if row.strip()]
    left = min(len(rows[at]) - len(rows[at].lstrip()) for at in filled)
    right = max(len(rows[at].rstrip()) for at in filled)
    return [row[left:right] for row in rows[filled[0] : filled[-1] + 1]]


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
