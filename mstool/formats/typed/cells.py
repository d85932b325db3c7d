"""Cutting rows into cells: the frame's sides, the separators, and the blank margins."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, product
from math import gcd
from typing import NamedTuple

from mstool.core.errors import InputError
from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.table import DROPPED_CELLS, LineFault, Table

_BOX = re.compile(r"\[(.?)\]")


def outer_bars(table: Table, alphabet: Alphabet) -> Iterator[Table]:
    """Yield a table for each way to read a `|` at the end of the rows: as a frame, or as a separator with a
    blank cell beyond it.

    A blank cell is possible if a blank as wide as a cell stands outside the bar, or if the other end has no
    bar. The blank is made a cell by adding another bar beyond it.
    """
    rows = [table.rows[at].split("|") for at in table.filled]
    sample = next((field for row in rows for field in row[1:-1] if field.strip()), "")
    if table.has_corners or not sample or len(set(map(len, rows))) > 1:
        yield table
        return
    first, last = ({row[end] for row in rows} for end in (0, -1))
    left, right = not "".join(first).strip(), not "".join(last).strip()
    if len(rows[0]) - left - right < 2:  # no bar stands between cells
        yield table
        return
    left_wide = left and all(len(sample.lstrip()) <= len(field) <= len(sample) for field in first)
    right_wide = right and all(len(sample.rstrip()) <= len(field) <= len(sample) for field in last)
    if table.labelled:  # a first bar may only close the labels
        left_cell, right_cell = left_wide and not table.columns, right_wide
    else:
        left_cell = left_wide or (left and not right)
        right_cell = right and (left_wide or not left)
    is_plain = (left_wide, right_wide) == (left, right) != (False, False) and not table.labelled
    ways = []
    for opening, closing in product(["", "|"] if left_cell else [""], ["", "|"] if right_cell else [""]):
        frames = (left and not opening) + (right and not closing)
        rebuilt = [opening + row + closing if row.strip() else row for row in table.rows]
        ways.append(
            replace(table.having(rebuilt, is_plain and frames > 0), framed=table.framed or bool(closing))
        )
    yield from sorted(ways, key=lambda way: way.cost)


def cells(table: Table, alphabet: Alphabet) -> Iterator[Table]:
    """Yield each way to turn the rows into one character for each cell, as `1, ?, F` becomes `1?F`.

    The rows may still differ in length.
    """
    rows, margin = _unframed(_unboxed(list(table.rows), alphabet), alphabet)
    table = replace(table, framed=table.framed or margin > 0 or all(row.startswith('"') for row in rows))
    for separator in separators(rows, alphabet):
        kept = [at for at, row in enumerate(rows) if row.strip(BLANK)]
        fields = [rows[at].split(separator) for at in kept]
        if delimited := _one_symbol_each(fields, alphabet, is_sure=separator != "\t"):
            is_open = not (table.framed or table.columns) and all(not row[-1].strip() for row in fields)
            yield replace(table.keeping(kept).having(delimited), delimited=True, ends_in_separator=is_open)
            return
    rows = [row.expandtabs() for row in rows]
    words = [row.split() for row in rows]
    longest = max((len(word) for each in words for word in each), default=0)
    if longest > 1 and len({len(each) for each in words if each} | {1}) == 2 and len(max(words, key=len)) > 1:
        spelt = _one_symbol_each([each for each in words if each], alphabet, is_sure=False)
        if spelt and all(len(each) > 1 for each in words if each):
            yield table.keeping([at for at, each in enumerate(words) if each]).having(spelt)
            return
    if table.columns and (aligned := _under_labels(rows, table.columns)):
        yield table.having(aligned)
        return
    rows = [row[margin:] for row in rows]
    if alphabet.only_mines("".join(rows)):
        ways = [rows]
    elif longest == 1 and max(map(len, words)) > 1:
        ways = _spaced(rows, words)[-1 if BLANK in alphabet.given else 0 :]
    else:
        bare = [row.strip() for row in rows]
        has_blanks = BLANK in alphabet.given or BLANK in "".join(bare) or len(set(map(len, bare))) > 1
        ways = [rows] if has_blanks else [bare, rows]
    yield from map(table.having, ways)


def _unboxed(rows: list[str], alphabet: Alphabet) -> list[str]:
    """The rows with each cell in brackets, such as `[ ]` or `[F]`, turned into a single symbol.

    The rows are unchanged unless some clues stand outside the brackets.
    """
    text = "".join(rows)
    outside = _BOX.sub("", text)
    if outside == text or re.search(r"[\[\]]", outside) or not re.search("[1-8]", outside):
        return rows
    return [
        _BOX.sub(lambda box: alphabet.symbol(box[1].strip() or "[]").center(len(box[0])), row) for row in rows
    ]


class _Unframed(NamedTuple):
    rows: list[str]
    margin: int


def _unframed(rows: list[str], alphabet: Alphabet) -> _Unframed:
    """The rows with their frame taken off, and the column at which their cells begin.

    The frame's left side becomes blanks, so that each cell stays under its label.
    """
    for opening, closing in "[]", "()", "{}", "<>":
        is_paired = all(row.count(opening) == row.count(closing) > 0 for row in rows if row.strip())
        if is_paired and not {opening, closing} & alphabet.given.keys():
            left, right = re.escape(opening), re.escape(closing)
            rows = [re.sub(rf"{right}[,;]? *+{left}|{left}++|{right}++[,;]?", "|", row) for row in rows]
    rows = [
        re.sub(r'^(\s*+)"([^"]{2,}+)"(?:,|;| ?\+)?\s*+$', r"\1|\2|", row.replace('\\n"', '"')) for row in rows
    ]
    filled = [row.strip() for row in rows if row.strip()]
    if all(row.endswith("|") or (row.endswith(";") and row.count(";") == 1 and " " in row) for row in filled):
        rows = [row.rstrip()[:-1] for row in rows]
    if not filled or not all(row.startswith("|") for row in filled):
        return _Unframed(rows, 0)
    margin = max(row.find("|") for row in rows) + 1
    return _Unframed([BLANK * margin + row.partition("|")[2] if row.strip() else "" for row in rows], margin)


def separators(rows: list[str], alphabet: Alphabet) -> Iterator[str]:
    """Yield the characters that may separate the cells: a bar, comma, semicolon, tab, or another regular
    mark.
    """
    filled = [row.strip(BLANK) for row in rows if row.strip(BLANK)]
    text = "".join(filled)
    yield from (mark for mark in "|,;\t" if mark in text and mark not in alphabet.given)
    for mark in sorted(set(filled[0]) if len(filled) > 1 else ()):
        if not (mark.isalnum() or mark.isspace() or alphabet.usual(mark) or mark in '"|,;'):
            counts = {row.count(mark) for row in filled}
            longest = max(len(cell.strip()) for row in filled for cell in row.split(mark))
            if len(counts) == 1 and min(counts) > 1 and longest < 3:
                yield mark


def _one_symbol_each(fields: list[list[str]], alphabet: Alphabet, is_sure: bool) -> list[str]:
    """The rows with one character for each field, or [] if the fields are not single cells.

    A long field may be one cell, as `null` is, or several, as `01?` is. `is_sure` says that the rows were
    split at a character, such as a comma, that is nearly always a separator.
    """
    symbols = {cell: alphabet.symbol(cell) for cell in dict.fromkeys(chain.from_iterable(fields))}
    names = set(map(alphabet.name, symbols.values()))
    is_sure = is_sure and sum(len(row) > 1 + (not row[-1].strip()) for row in fields) > min(
        len(fields) - 1, 1
    )
    long = {name for name in names if len(name) > 1}
    is_coded = any(alphabet.usual(alphabet.symbol(name)) for name in long - {"11"}) or long <= {"11"} < names
    is_spelt = all(re.fullmatch(r"-\d|1[0-8]|99|NA|[^\W\d]\D{2,}|\[\]", name) for name in long)
    is_wide = (
        min(map(len, fields)) > 3 and len(long) < 4 and all(re.fullmatch(r"-\d|\D\D", name) for name in long)
    )
    if long and not (is_sure or (is_coded and is_spelt) or is_wide):
        return []
    return ["".join(map(symbols.__getitem__, row)) for row in fields]


def _under_labels(rows: list[str], columns: Sequence[range]) -> list[str]:
    """The rows with one character for each labelled column, or [] if some cell is not under a label."""
    table = []
    for row in rows:
        cells = "".join(row[span.start : span.stop].strip() or BLANK for span in columns)
        if len(cells) != len(columns) or cells.replace(BLANK, "") != "".join(row.split()):
            return []
        table.append(cells)
    return table


def _spaced(rows: list[str], words: list[list[str]]) -> list[list[str]]:
    """The ways to read rows whose cells have spaces between them. A wider gap may be a blank cell."""
    joined = ["".join(each) for each in words]
    places = sorted({at for row in set(rows) for at, symbol in enumerate(row) if symbol != BLANK})
    gaps = [after - at for at, after in pairwise(places)]
    pitch = gcd(*gaps)
    is_even = len(set(map(len, joined))) == 1
    if is_even and len(places) == len(joined[0]) and max(gaps) > min(gaps) + 1:
        is_even = False  # a gap down all the rows is blank cells, or parts two grids
        joined = rows
    if pitch < 2:  # out of line: stray spaces, or else packed cells with many blanks
        return [joined] if is_even else [joined, rows]
    in_line = [row[places[0] % pitch :: pitch] for row in rows]
    return [joined, in_line] if is_even else [in_line]


def margins(table: Table, alphabet: Alphabet) -> Iterator[Table | LineFault]:
    """Yield the table padded to one width, both with and without blank edges, which may be cells or an
    indent.
    """
    rows, width = list(table.rows), len(table.columns)
    if width:  # blanks beyond the last label are no cells
        rows = [row[:width] + row[width:].rstrip() for row in rows]
    if not "".join(rows).strip() and BLANK not in alphabet.given:
        return
    lengths = Counter(len(row) for row in rows if row)
    usual, count = lengths.most_common(1)[0]
    if len(lengths) > 1:
        odd = next(at for at, row in enumerate(rows) if row and len(row) != usual)
        other = f"row {list(map(len, rows)).index(usual)} has {usual}"
        message = f"the grid is ragged: row {odd} has {len(rows[odd])} cells, but {other}"
        yield LineFault(table.lines[odd], InputError(message))
    # Trailing spaces may have been trimmed, or added to.
    needed = max(len(row.rstrip()) for row in rows)
    width = usual if usual > needed and 2 * count > len(rows) else needed
    rows = [row[:width].ljust(width) for row in rows]
    whole = replace(table.having(rows), padded=len(lengths) > 1)
    yield whole
    if table.columns or BLANK in alphabet.given or alphabet.only_mines("".join(rows)):
        return
    filled = whole.filled
    left = min(len(row) - len(row.lstrip()) for row in rows)
    for first, end, kept in product(
        {0, left}, {width, needed}, {range(len(rows)), range(filled[0], filled[-1] + 1)}
    ):
        inner = [rows[at][first:end] for at in kept]
        if inner != rows:
            # Blank edges are likely cells where other blanks are, or where a frame takes them in.
            is_padding = not table.delimited and [f" {row} " for row in inner] == rows
            are_cells = BLANK in "".join(inner) or (table.framed and not is_padding)
            yield whole.keeping(kept).having(inner, are_cells)
    # A stray separator at the end of every row shows as a lone empty column, or as one column too many.
    is_stray = _is_usual_size(len(rows), width - 1) or (
        needed + 1 == width and not _is_usual_size(len(rows), width)
    )
    if table.ends_in_separator and needed < width and is_stray:
        yield whole.having([row[:-1] for row in rows])
    inner = [row[1:-1] for row in rows[1:-1]]
    ring = set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows))
    if (
        len(ring) == 1 and "".join(inner).strip() and ring.isdisjoint("".join(inner) + "0 ")
    ):  # a frame of one symbol
        yield whole.keeping(range(1, len(rows) - 1)).having(inner, 0 if ring == {"#"} else DROPPED_CELLS)


def _is_usual_size(height: int, width: int) -> bool:
    return height == width >= 8 or {height, width} == {16, 30}
