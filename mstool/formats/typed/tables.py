"""Every rectangle of cells that some lines could be, once headers, frames and labels are set aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.errors import InputError
from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.cells import Rows, cuts, squared
from mstool.formats.typed.labels import without_labels

_NUMBERS = re.compile(r"(?i)\s*+([1-9]\d{0,6}|0)((?:\s*+[\sx\u00d7,;]?\s*+\b\d{1,7}|x\d{1,7}){0,2}+)[\s,;]*+")
_BORDER = re.compile(r"[\s|:]*+[-=_+\u2500-\u257f][-=_+\u2500-\u257f\s|:]*+")
_SURE_BORDER = re.compile(r"[=+\u2500-\u257f]|:-|-:|--\s*\|\s*--")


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
        for rows in _without_borders(body, alphabet):
            try:
                for table in _rectangles(rows, alphabet, titled or bool(header)):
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
    doubts = table.doubts + any(len("".join(line.split())) == width and len(numbers) == 1 for line in header)
    if len(numbers) == 1 and width > 1:
        return replace(table, total=numbers[0], doubts=doubts)
    for size, rest in (numbers[:2], numbers[2:]), (numbers[1:], numbers[:1]):
        if sorted(size) == sorted((height, width)):
            return replace(table, total=rest[0] if rest else None, sized=True)
    stated = quoted(" ".join(" ".join(header).split()))
    return InputError(f"the grid is {height} x {width}, which is not the size that {stated} above it gives")


def _without_borders(lines: Rows, alphabet: Alphabet) -> list[Rows]:
    """A line of dashes may be a border or a row, unless it has a corner or the like in it."""
    kept: Rows = []
    for line in lines:
        if not (
            _BORDER.fullmatch(line) and _SURE_BORDER.search(line) and not alphabet.given.keys() & set("=+")
        ):
            kept.append(line)
        elif line.lstrip().startswith("|") and not "".join(kept).strip("| "):
            kept.clear()  # the empty heading of a Markdown table
    others = [line for line in kept if line.strip() and not _BORDER.fullmatch(line)]
    if not others:
        return [kept] if "".join(kept).strip() else []
    shapes = {_shape(line) for line in others}
    is_trimmed = len(shapes) > 1
    kept = [line for line in kept if not _BORDER.fullmatch(line) or _shape(line) in shapes or is_trimmed]
    bare = [line for line in kept if not _BORDER.fullmatch(line)]
    if len(bare) == len(kept) or set("-_") & set("".join(others)) & set("".join(set(kept) - set(bare))):
        return [kept]
    filled = [bool(_BORDER.fullmatch(line)) for line in kept if line.strip()]
    # A border runs along the top, the bottom or a heading. Further in, such a line is a row.
    return [kept] if any(filled[2:-1]) and not all(filled[1::2]) and not all(filled[::2]) else [bare, kept]


def _shape(line: str) -> tuple[int, int]:
    return len(line.strip()), len(line.split())


def _rectangles(lines: Rows, alphabet: Alphabet, titled: bool) -> Iterator[Table | InputError]:
    if sum(bool(line.strip()) for line in lines) > MAX_SIDE + 3:
        raise InputError(f"the grid has too many rows: a side may be {MAX_SIDE} at most")
    for rows in _with_blank_rows(lines, alphabet, titled):
        unlabelled = without_labels(rows)
        if not "".join(unlabelled.rows).strip(" \t|"):
            raise InputError("there are no cells here, only a frame or labels")
        for cut in cuts(unlabelled.rows, unlabelled.columns, alphabet):
            for table in _margins(cut, alphabet, is_exact=bool(unlabelled.columns)):
                if isinstance(table, InputError):
                    yield table
                elif unlabelled.columns and len(table.rows[0]) != len(unlabelled.columns):
                    yield InputError(
                        f"the grid has {len(table.rows[0])} columns under {len(unlabelled.columns)} labels"
                    )
                else:
                    yield replace(table, labelled=unlabelled.had_labels)


def _with_blank_rows(lines: Rows, alphabet: Alphabet, titled: bool) -> list[Rows]:
    """Where blanks are cells, a line of them is a row, and trimming leaves it empty."""
    filled = [line for line in lines if line.strip()]
    if len(filled) == len(lines) or any("|" in line for line in filled):
        return [filled]
    widths = set(map(len, filled))
    is_layout = alphabet.only_mines("".join(filled))
    if any(line != line.rstrip() for line in lines):  # nothing was trimmed
        whole = [line for line in lines if line.strip() or len(line) >= min(widths)]
        return [whole] if is_layout or BLANK in alphabet.given or whole == filled else [filled, whole]
    if len(widths) == 1 and not is_layout:
        return [filled]
    first, last = lines.index(filled[0]), len(lines) - lines[::-1].index(filled[-1])
    inner = lines[first:last]
    choices = [inner] if is_layout else [filled, inner]
    return choices + [lines[first if titled else 0 :]] * (len(widths) > 1)


def _margins(rows: Rows, alphabet: Alphabet, is_exact: bool) -> Iterator[Table | InputError]:
    """The rows as they stand, and without blank edges, which may be an indent or empty columns of a sheet."""
    if not "".join(rows).strip() and BLANK not in alphabet.given:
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
            yield Table(tuple(inner), doubts=int(BLANK in "".join(inner) and edge == BLANK), padded=ragged)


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
