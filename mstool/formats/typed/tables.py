"""Every rectangle of cells that some lines could be, once headers, frames and labels are set aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.errors import InputError
from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.cells import Rows, cuts, squared
from mstool.formats.typed.labels import without_labels
from mstool.formats.typed.rows import with_blank_rows, without_borders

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
