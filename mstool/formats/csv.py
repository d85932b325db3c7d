"""A grid for a spreadsheet, one cell to a field, under rows of `key,value` that begin with `mstool,1`.

A sheet from anywhere else is a typed grid.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from mstool.core.board import Board, number_rows
from mstool.core.checks import quoted
from mstool.core.doubtful import doubtful_cells
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.results import Document, Source
from mstool.formats import typed
from mstool.formats.detect import CSV_START
from mstool.formats.document import from_fields, to_fields
from mstool.formats.exact import load_value
from mstool.formats.limits import LineError
from mstool.formats.lines import Lines, NumberedLine, check_decoded, content, is_filler
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions, attempt, number, skip_title
from mstool.formats.values import dump_value
from mstool.formats.writing import note_losses, source_in

_BLOCKS = ("layout", "grid")
_KEYS = ("mstool", "id", "rows", "cols", "mines", "start", "cut", "doubtful")
_TITLE = rf"(?i)^(?!({'|'.join(_KEYS)})\W*+\d).*?[^\W\d]{{3}}"  # words, but no key that ran into its value
_LONGEST_FIELD = 32_000  # what a spreadsheet's cell holds
_AS_TEXT = "'"
"""Before a value, this stops a spreadsheet from taking it for a formula, a number or a date."""


def write(document: Document, note: Note) -> bytes:
    source = source_in(document, "csv")
    fields = to_fields(source)
    if "cut" in source.extra:  # the user's own key
        del fields["cut"]
    if not doubtful_cells(source):
        fields.pop("doubtful", None)
    if len(dump_value(fields.get("id"))) > _LONGEST_FIELD:
        del fields["id"]
    rows: list[list[Any]] = []
    for key in _KEYS:
        if (value := fields.get(key)) is not None:
            rows.append([key, *(value if key in ("start", "cut") else [_field(value)])])
    if isinstance(source, Board | Game):
        rows += [["layout"], *map(list, number_rows(source.board if isinstance(source, Game) else source))]
    if not isinstance(source, Board):
        rows += [["grid"], *map(list, source.grid)]
    note_losses(document, "csv", [row[0] for row in rows], note)
    file, width = io.StringIO(), max(map(len, rows))
    csv.writer(file, lineterminator="\n").writerows(row + [""] * (width - len(row)) for row in rows)
    return file.getvalue().encode()


def _field(value: object) -> str:
    """A value as a CSV field. Small whole numbers and plain words stay as they are.

    Any other value is written as JSON after a `'`, so that a spreadsheet keeps it as text.
    """
    if type(value) is int and 0 <= value < 10**11:
        return str(value)
    if isinstance(value, str) and re.fullmatch(r"(?i)(?!true$|false$)[^\W\d_][\w .-]*+(?<! )", value):
        return value
    return _AS_TEXT + dump_value(value).decode().replace(";", r"\u003b")  # where some sheets split fields


def _value(field: str) -> Any:
    check_decoded(field)
    if field.startswith((_AS_TEXT, '"', "[", "{")) or re.fullmatch(r"0|[1-9][0-9]*+", field):
        return load_value(field.removeprefix(_AS_TEXT))
    return field


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    kept = content(lines, filler=True)
    starts = [at for at, (_, text) in enumerate(kept) if re.match(CSV_START, text)]
    if not starts:
        yield from typed.from_lines(kept, options, note)
        return
    for line in kept[: starts[0]]:
        skip_title(line, note)
    for first, end in zip(starts, [*starts[1:], len(kept)], strict=True):
        rows = [line for line in kept[first:end] if not is_filler(line[1])]
        yield kept[first][0], attempt(_source, rows, note)


def _source(lines: list[NumberedLine], note: Note) -> Source:
    separator = next(mark for mark in lines[0][1].strip() if mark in ",;\t")
    fields: dict[str, Any] = {}
    block = None
    for line, text in lines:
        try:
            cells = [cell.strip() for cell in next(csv.reader([text.strip(" ")], delimiter=separator))]
            while cells and not cells[-1]:
                cells.pop()
            if not cells:
                continue
            if (key := cells[0].lower()) in _KEYS + _BLOCKS:
                fields[key] = _key_value(key, cells[1:], is_repeated=key in fields)
                block = key if key in _BLOCKS else None
            elif block and all(len(symbol) == 1 for symbol in map(_symbol, cells)):
                fields[block].append("".join(map(_symbol, cells)))
            elif len(cells) == 1 and re.search(_TITLE, cells[0]):
                skip_title((line, cells[0]), note)
            else:
                raise InputError(f"expected a key, or a row with one symbol in each field: {quoted(text)}")
        except (InputError, csv.Error) as fault:
            raise LineError(f"line {line}: {fault}") from None
    numbers = fields.get("layout", [])
    if numbers:
        fields["layout"] = [re.sub("[0-8]", ".", row) for row in numbers]
    source = from_fields(fields)
    if numbers and "." not in "".join(numbers):
        Game(Board(fields["layout"]), [row.replace("*", "?") for row in numbers])  # checks each number
    return source


def _symbol(cell: str) -> str:
    """The symbol in a cell of a sheet. A clue that the sheet shows as 2.0 or 2E+00 becomes 2."""
    return re.sub(r"(?i)^([0-8])(\.0*+)?(e\+0++)?$", r"\1", cell)


def _key_value(key: str, values: list[str], is_repeated: bool) -> Any:
    if is_repeated:
        raise InputError(f"{key} is given twice")
    if key == "cut":
        return [side.lower() for side in values]
    if len(values) != (needed := 0 if key in _BLOCKS else 2 if key == "start" else 1):
        raise InputError(f"{key} takes {needed} more fields, not {len(values)}")
    if key in (*_BLOCKS, "id", "doubtful"):
        return _value(values[0]) if values else []
    if not (found := [re.fullmatch(r"([0-9]++)(\.0*+)?", value) for value in values]) or not all(found):
        raise InputError(f"{key} must be in whole numbers, not {quoted(','.join(values))}")
    numbers = [number(each[1], key) for each in found if each]
    return numbers if key == "start" else numbers[0]
