"""Listing the tables, or rectangles of cells, that the lines of a typed grid could be.

What surrounds the cells is taken off in layers, from the outside in: a prefix such as `>`, first lines of
numbers, horizontal lines, labels, the frame, separators and margins. Where a layer could also be cells, the
table is listed both with and without it, and the fit of the clues decides later.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.errors import InputError
from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.cells import cells, margins, outer_bars, separators
from mstool.formats.typed.labels import labels
from mstool.formats.typed.table import DROPPED_CELLS, LineFault, Table

Layer = Callable[[Table, Alphabet], Iterator[Table | LineFault]]
"""Yields each way to take one layer off a table, the likeliest first."""


def tables(text: Table, alphabet: Alphabet, *, is_cut: bool = False) -> list[Table | LineFault]:
    """Every way to cut the typed lines into a rectangle of cells, the likeliest first.

    A way that fails, as when the rows differ in length, is listed as its error.
    """
    if _lists_cells(text):
        message = "these lines give one cell each, by its place; mstool reads a grid as rows of cells"
        return [LineFault(text.lines[text.filled[0]], InputError(message))]
    labelled: Layer = partial(labels, is_cut=is_cut)
    found: list[Table | LineFault] = [text]
    around = _solid_frame, _prefix, _header, _rules, _blank_lines, labelled
    for layer in *around, outer_bars, cells, margins, _stated_size:
        ways = ([each] if isinstance(each, LineFault) else layer(each, alphabet) for each in found)
        found = list(dict.fromkeys(each for some in ways for each in some))
        found = [each for each in found if isinstance(each, LineFault) or any(each.rows)]
    return found or [LineFault(text.lines[0], InputError("there are no cells here, only a frame or labels"))]


def _lists_cells(text: Table) -> bool:
    """Whether the lines list cells one by one, as in `(1,2): ?`, and so are not rows."""
    places = [
        re.match(r"\W*+(\d{1,4}) ?[, ;\t] ?(\d{1,4})\b[\s\])|:=,;>-]++\S++\W*+$", text.rows[at])
        for at in text.filled
    ]
    pairs = [(int(place[1]), int(place[2])) for place in places if place]
    height, width = (len({pair[at] for pair in pairs}) for at in (0, 1))
    return len(places) == len(set(pairs)) == height * width > 4 and min(height, width) > 1


def _solid_frame(table: Table, alphabet: Alphabet) -> Iterator[Table]:
    """Yield the table without a solid frame of `#` or `*` around its spaced cells, if it has such a frame."""
    rows = [table.rows[at].strip() for at in table.filled]
    if len(rows) > 2 and rows[0] == rows[-1] and re.fullmatch(r"([#*])\1{4,}+", rows[0]):
        mark = re.escape(rows[0][0])
        if all(re.fullmatch(rf"{mark} (\S +){{2,}}{mark}", row) for row in rows[1:-1]):
            table = table.keeping(table.filled[1:-1]).having([row[1:-1].strip() for row in rows[1:-1]])
    yield table


_MARK = re.compile(r'\s*+(//++!?|>++|(?:[^\w\s|\[\]",;?]{1,3}+|;{1,3}+|")(?= |$))')


def _prefix(table: Table, alphabet: Alphabet) -> Iterator[Table]:
    """Yield the ways to read a mark such as `#` or `>` that starts every line: as a prefix, a frame or a
    cell.
    """
    filled = [table.rows[at] for at in table.filled]
    found = _MARK.match(filled[0]) if filled else None
    mark = found[1] if found else ""
    start = re.compile(rf"\s*+{re.escape(mark)}" + (" ?" if mark[:1] in "/>" else "(?: |$)"))
    is_cell = not mark or alphabet.named(mark[0]) or alphabet.only_mines("".join(filled))
    if is_cell or not all(map(start.match, filled)):
        yield table
        return
    rows = [start.sub("", row, count=1) for row in table.rows]
    is_like_a_cell = _may_belong_to_cells(mark, filled, alphabet)
    # Rows that end in a bar most likely begin with one, after the mark.
    is_barred = all(re.fullmatch(r"\s*+\S +\|.*\|\s*+", row) for row in filled)
    cost = int(is_like_a_cell and not is_barred)
    if is_like_a_cell:
        yield table
        if len(filled) == 1:
            return
    if all(row.rstrip().endswith(BLANK + mark) for row in filled):
        inner = [row.rstrip()[: -len(mark) - 1] for row in rows]
        if mark not in "".join(inner):
            yield table.having(inner, cost)
    yield from _prefix(
        table.having(rows, DROPPED_CELLS if cost and mark in "".join(rows) else cost), alphabet
    )
    if not is_like_a_cell:
        yield table.having(table.rows, 1)


def _may_belong_to_cells(mark: str, rows: list[str], alphabet: Alphabet) -> bool:
    """Whether the mark that starts every row may be a cell, or the separator after a blank cell."""
    if len(mark) > 1:
        return False
    recurs = any(row.count(mark) > 1 for row in rows)
    for separator in separators(rows, alphabet):
        if mark == separator or (recurs and rows[0].partition(separator)[0].strip() == mark):
            return True
    is_spaced = all(re.fullmatch(r"(\s*+(-?\w++|\S)(?!\S))++\s*+", row) for row in rows)
    # A mark that is closer to the first cell than the cells are to each other is no cell.
    return is_spaced and not all(re.fullmatch(r"\s*+\S \S(  ++\S++){2,}+\s*+", row) for row in rows)


_NUMBERS = re.compile(r"(?i)\s*+([1-9]\d{0,6}|0)((?:\s*+[\sx\u00d7,;]?\s*+\b\d{1,7}|x\d{1,7}){0,2}+)[\s,;]*+")


def _header(table: Table, alphabet: Alphabet) -> Iterator[Table]:
    """Yield the rows unchanged, and also without first lines of numbers, such as `9 9 10`, that may give the
    grid's size and mine total.
    """
    filled, ways = table.filled, [table]
    for count, at in enumerate(filled[:-1][:3], 1):
        header = [table.rows[each] for each in filled[:count]]
        if not _NUMBERS.fullmatch(header[-1]) or len(numbers := re.findall(r"\d+", " ".join(header))) > 3:
            break
        last = table.rows[filled[-1]]
        # Numbers that are as long as the last row are most likely a row.
        is_row_like = any(len("".join(line.split())) == len("".join(last.split())) for line in header)
        below = table.keeping(range(at + 1, len(table.rows)), is_row_like)
        below = replace(below, size=tuple(map(int, numbers)), titled=True)
        ways.insert(len(ways) if len(header[-1].strip()) == len(last.strip()) else 0, below)
    return iter(ways)


def _stated_size(table: Table, alphabet: Alphabet) -> Iterator[Table | LineFault]:
    """Yield the table if its size is within `MAX_SIDE` and agrees with its column labels and with any header
    such as `9 9 10`. Otherwise yield a fault.

    A number in the header that is not part of the size becomes the table's mine total.
    """
    height, width, numbers = len(table.rows), len(table.rows[0]), table.size
    sizes = [(numbers[:2], numbers[2:]), (numbers[1:], numbers[:1])]
    rests = [rest for size, rest in sizes if sorted(size) == sorted((height, width))]
    if max(height, width) > MAX_SIDE:
        message = f"the grid is {height} x {width}, but a side may be {MAX_SIDE} at most"
    elif table.columns and width != len(table.columns):
        message = f"the grid has {width} columns under {len(table.columns)} labels"
    elif not numbers or rests:
        yield replace(table, total=rests[0][0]) if rests and rests[0] else table
        return
    elif len(numbers) > 1:
        stated = quoted(" ".join(map(str, numbers)))
        message = f"the grid is {height} x {width}, which is not the size that {stated} above it gives"
    elif width == 1 or numbers[0] >= height * width:
        message = f"{numbers[0]} is not a row of {width} cells, nor a mine total that could fit"
    else:
        yield replace(table, total=numbers[0], size=())
        return
    yield LineFault(table.lines[0], InputError(message))


_RULE = re.compile(r"[\s|:]*+[-=_+~\u2500-\u257f][-=_+~\u2500-\u257f\s|:]*+|\s*+([#*])\1{2,}+\s*+")
_CORNER = re.compile(r"[\u2500-\u257f]|\+ ?[-=]{2}|\+[-=]\+|:-|-:|(--|__|==)\s*+\|\s*+\1|^\s*+-\|--")
_THIN_RULE = re.compile(r"\s*+\|(\s*+-\s*+\|)++\s*+")


def _rules(table: Table, alphabet: Alphabet) -> Iterator[Table]:
    """Yield the table without its horizontal lines, such as `+---+`.

    If a line such as `-----` could be a row of cells, a table that keeps the line is yielded too, or instead.
    """
    rows = table.rows
    ruled = [at for at, row in enumerate(rows) if _RULE.fullmatch(row)]
    body = [row for row in rows if row.strip() and not _RULE.fullmatch(row)]
    symbols, shapes = set("".join(body)).union(alphabet.given).difference("| \t"), set(map(_shape, body))

    def is_like_a_row(row: str) -> bool:
        return symbols.issuperset(re.sub(r"[\s|]", "", row)) and _shape(row) in shapes and "-|--" not in row

    if sure := [at for at in ruled if _CORNER.search(rows[at]) and not is_like_a_row(rows[at])]:
        is_empty_heading = rows[sure[0]].lstrip().startswith("|") and not "".join(rows[: sure[0]]).strip("| ")
        table = table.without([*sure, *range(sure[0] if is_empty_heading else 0)])
        table = replace(table, has_corners=rows[sure[0]].lstrip()[0] not in "-=_\u2500")
    filled = table.filled
    if sure or len(filled) < 3 or not _THIN_RULE.fullmatch(rule := rows[filled[1]]):
        yield from _dashes(table, symbols)
        return
    # One dash a column is enough for the rule under a Markdown table's heading, and is also a row of dashes.
    is_as_long = any(len(rows[at].strip()) == len(rule.strip()) for at in filled if at != filled[1])
    if is_as_long:
        yield from (each for each in _dashes(table, symbols) if each.cost == table.cost)
    yield from _dashes(table.without(filled[bool(rows[filled[0]].strip("| ")) : 2], is_as_long), symbols)


def _dashes(table: Table, symbols: set[str]) -> Iterator[Table]:
    """Yield the table without lines such as `-----`, or with them if they could be rows made of `symbols`."""
    filled = [table.rows[at] for at in table.filled]
    dashed = [bool(_RULE.fullmatch(row)) for row in filled]
    if all(dashed) or not any(dashed):
        yield table
        return
    dashes = {row for row, is_dashed in zip(filled, dashed, strict=True) if is_dashed}
    ruled = [at for at, row in enumerate(table.rows) if row in dashes]
    others = [row for row in filled if row not in dashes]
    # A rule runs along the top, the bottom or a heading, or between all the rows.
    is_placed = not any(dashed[2:-1]) or all(dashed[1::2]) or all(dashed[::2])
    is_symbol = symbols.issuperset(re.sub(r"[\s|]", "", "".join(dashes)))
    is_frame = dashed[0] and filled[0] == filled[-1]
    shapes = set(map(_shape, others))
    if shapes.isdisjoint(map(_shape, dashes)):
        # Among other dashes, a line that is a cell too long or too short is a typo, or its blanks are cells.
        is_near = any(abs(len(row.strip()) - length) < 3 for row in dashes for length, _ in shapes)
        is_packed = not any(re.search(r"\||\S \S \S \S", row) for row in others)
        is_row = is_symbol and ((is_near and not is_frame) or not is_placed) and (is_packed or is_near)
        if not is_row:
            yield table.without(ruled)
        if is_row or (is_symbol and is_packed and is_near):
            yield table
        return
    if is_placed and not is_symbol:
        is_lone = not is_frame and (dashed[-1] or (dashed[0] and not table.titled))
        yield table.without(ruled, is_lone)
    yield table


def _shape(row: str) -> tuple[int, int]:
    return len(row.strip()), len(row.split())


def _blank_lines(table: Table, alphabet: Alphabet) -> Iterator[Table | LineFault]:
    """Yield the table without its empty lines, and with them if they could be rows of blank cells whose
    spaces were trimmed away.
    """
    rows, filled = table.rows, table.filled
    texts = [rows[at] for at in filled]
    padding = [at for at in filled if not rows[at].strip("| ")]
    if len(filled) - len(padding) > MAX_SIDE + 3:
        yield LineFault(
            table.lines[0], InputError(f"the grid has too many rows: a side may be {MAX_SIDE} at most")
        )
        return
    if len(padding) > 1 and all(after - at > 1 for at, after in pairwise(sorted({*filled} - {*padding}))):
        yield table.keeping(filled).without([filled.index(at) for at in padding], 1)  # tall cells
    if len(filled) == len(rows) or not filled or any("|" in row for row in texts):
        yield table.keeping(filled)
        return
    widths, framed = set(map(len, texts)), replace(table, framed=True)
    must_count = alphabet.only_mines("".join(texts)) or BLANK in alphabet.given
    if any(row != row.rstrip() for row in rows):  # nothing was trimmed
        whole = [at for at, row in enumerate(rows) if row.strip() or len(row) >= min(widths)]
        if whole == filled or not must_count:
            yield table.keeping(filled, whole != filled and len({len(rows[at]) for at in whole}) == 1)
        if whole != filled:
            yield framed.keeping(whole)
        return
    shows_blanks = len(widths) > 1 or any(re.search(r"^ |  |\S\S | \S\S", row) for row in texts)
    if not must_count:
        yield table.keeping(filled)
    if must_count or shows_blanks:
        inner = range(filled[0], filled[-1] + 1)
        yield (table if len(inner) == len(filled) else framed).keeping(inner)
    if len(widths) > 1 or (must_count and shows_blanks):
        yield framed.keeping(range(filled[0] if table.titled else 0, len(rows)))
