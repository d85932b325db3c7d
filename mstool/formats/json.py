"""JSON: a document a line, pretty-printed documents, or a list of either."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from mstool.core.board import Board
from mstool.core.budget import check_clock
from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.errors import InputError
from mstool.core.results import Document, GuessStep, Solution, Source, Step
from mstool.formats.document import Fields, from_fields, note_replaced, to_fields
from mstool.formats.frozen_keys import is_result_value
from mstool.formats.limits import MAX_DOCUMENT, MEGABYTE, too_large
from mstool.formats.lines import FENCE, Lines, NumberedLine, is_filler
from mstool.formats.reading import (
    Note,
    NumberedOutcome,
    Outcome,
    ReadOptions,
    attempt,
    skip_title,
)
from mstool.formats.values import dump_value, load_quickly, may_be_rounded

# orjson sets aside a dozen times the length of its text, so longer documents go to `exact`.
_QUICK = 2 * MEGABYTE

_OTHER_GRIDS = ("board", "field", "minefield", "cells", "map", "matrix")
_OTHER_TOTALS = r"(?i)(n|num|number_?of|total)_?(mines|bombs)|(mine|bomb)s?_?(count|total)|bombs"

_STEPS_A_PIECE = 100

_UP_TO_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])')
_BETWEEN = re.compile(r"[\s,\[\]]*")


def write(document: Document, note: Note) -> bytes:
    note_replaced(document, note)
    return dump_value(to_fields(document)) + b"\n"


def with_steps(solution: Solution, steps: Iterator[Step | GuessStep], note: Note) -> list[bytes]:
    """The JSON of the solution with these steps, as pieces to be written in order.

    Only a few steps exist at a time, since those of a large board take three times the room of their JSON.
    """
    note_replaced(replace(solution, steps=()), note)
    fields = to_fields(solution)
    fields.pop("steps", None)  # the user's own
    pieces, comma = [dump_value(fields)[:-1] + b',"steps":['], b""
    while some := list(islice(steps, _STEPS_A_PIECE)):
        pieces.append(comma + dump_value(some, all_fields_set=GuessStep not in map(type, some))[1:-1])
        comma = b","
    return [*pieces, b"]}\n"]


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    if not options.is_awaited and (words := _skip_title(lines, note)):
        yield words[0], _no_object(words[1].strip())
    splitter = _Splitter(options, note)
    for number, text in lines:
        if splitter.depth and "{" not in text and "}" not in text:
            splitter.keep(text)
            continue
        fields = _whole_line(text)
        # A whole document at the margin shows that the one before it was cut short.
        if fields is not None and (not splitter.depth or "grid" in fields or "layout" in fields):
            if splitter.depth:
                yield splitter.give_up()
            yield number, attempt(_source, fields, text, number, options, note)
        else:
            yield from splitter.feed(number, text)
            # A pretty-printed document has its brace on a line of its own, so this line is cut short.
            if options.is_awaited and splitter.depth and re.match(r"{\s*\S", text):
                yield splitter.give_up()
    if splitter.depth:
        yield splitter.give_up()
    elif splitter.open_lists > 0:
        yield lines.count, InputError("not valid JSON: the list of documents is never closed")


def _no_object(text: str) -> InputError:
    return InputError(f"expected a JSON object, which starts with {{, not {quoted(text[:80])}")


def _skip_title(lines: Lines, note: Note) -> NumberedLine | None:
    """Skip any lines of words before the JSON, and return None if JSON follows them.

    If the input ends with no JSON, return the first line of words.
    """
    first = None
    for number, text in lines:
        if re.search(r'[{}]|":|^\s*\[[\s\[\]]*+($|["\d])', text):
            lines.put_back([(number, text)])
            return None
        skip_title((number, text), note)
        first = first or (None if is_filler(text) else (number, text))
    return first


def _whole_line(text: str) -> Fields | None:
    fields: Fields | None = load_quickly(text) if text.startswith("{") and len(text) <= _QUICK else None
    return fields


def _source(fields: Fields | None, text: str, line: int, options: ReadOptions, note: Note) -> Outcome:
    if fields is None or may_be_rounded(
        value for key, value in fields.items() if not is_result_value(key, value)
    ):
        from mstool.formats.exact import load_fields

        fields = load_fields(text, line)
    rows = fields.get("layout") or fields.get("grid")
    is_ours = type(rows) is list and bool(rows) and type(rows[0]) is str
    if not is_ours and (key := _key_of_cells(fields)):
        return _from_cells(fields, key, options, note)
    if rows is None and (key := _key_of_mine_list(fields)):
        raise InputError(
            f"{quoted(key)} lists the mines by their places, which mstool does not read, since programs "
            """differ on whether the row or the column comes first; give rows: "layout": ["..*", "..."]"""
        )
    return from_fields(fields)


def _key_of_cells(fields: Fields) -> str | None:
    """The key under which another program's JSON has its rows of cells, or None if it is not
    such a document.
    """
    ours = [key for key in fields if key.strip().lower() in ("grid", "layout") and fields[key] is not None]
    keys = ours or [key for key in fields if key.lower() in _OTHER_GRIDS]
    rows = fields[keys[0]] if len(keys) == 1 else None
    kinds = {type(row) for row in rows} if isinstance(rows, list) else set()
    return keys[0] if kinds == {list} or (kinds == {str} and not ours) else None


def _key_of_mine_list(fields: Fields) -> str | None:
    if any(key.strip().lower() in ("grid", "layout") and value for key, value in fields.items()):
        return None
    lists = (key for key, value in fields.items() if type(value) is list)
    return next((key for key in lists if re.search("(?i)mine|bomb", key)), None)


def _from_cells(fields: Fields, key: str, options: ReadOptions, note: Note) -> Outcome:
    from mstool.formats.matrix import from_values

    rows = fields.pop(key)
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        raise InputError(f"{quoted(key)} is too large: a side may be {MAX_SIDE} at most")
    rows = [[row] if isinstance(row, str) else row for row in rows]
    values = [
        [dump_value(cell).decode() if type(cell) is not str else f'"{cell}"' for cell in row] for row in rows
    ]
    _, source = from_values(values, [1] * len(rows), options, note)
    if isinstance(source, InputError):
        raise source
    if not isinstance(source, Source):
        return source
    for name, value in list(fields.items()):
        if re.fullmatch(_OTHER_TOTALS, name) and type(value) is int:
            fields.setdefault("mines", value)
    return from_fields(
        fields
        | ({"layout": list(source.layout)} if isinstance(source, Board) else {"grid": list(source.grid)})
    )


class _Splitter:
    """Cuts text into objects by counting braces. No string spans lines, so each line is scanned alone."""

    def __init__(self, options: ReadOptions, note: Note) -> None:
        self._options, self._note = options, note
        self.depth = 0
        self.open_lists = 0
        self._first = 0
        self._parts: list[str] = []
        self._length = 0

    def feed(self, number: int, text: str) -> Iterator[NumberedOutcome]:
        if self.depth and text.startswith("{") and not self._parts[-1].rstrip().endswith((",", ":", "[")):
            yield self.give_up()
        at = 0
        while True:
            if not self.depth:
                at = self._skip_gap(text, at)
                if at == len(text) or text == FENCE:
                    return
                if text[at] != "{":
                    end = self._end_of_stray(text, at)
                    yield number, _no_object(text[at:end].rstrip(", "))
                    at = end
                    continue
                self._first = number
            at = self._take(text, at)
            if self.depth:
                return
            yield self._finish()

    def keep(self, text: str) -> None:
        """Add a line to the text of the JSON object whose closing brace has not been read yet."""
        self._length += len(text) + 1
        if self._length > MAX_DOCUMENT:
            raise too_large(f"the document on line {self._first}", MAX_DOCUMENT)
        if self._parts and len(self._parts[-1]) < 1000:  # short lines are joined: each string has a cost
            self._parts[-1] += "\n" + text
        else:
            self._parts.append(text)

    def give_up(self) -> NumberedOutcome:
        """Stop waiting for the closing brace of the current JSON object, and return the number of the
        object's first line with the error from parsing it.
        """
        self.depth = 0
        return self._finish()

    def _skip_gap(self, text: str, at: int) -> int:
        gap = _BETWEEN.match(text, at)
        assert gap  # the pattern matches the empty text too
        self.open_lists += text.count("[", at, gap.end()) - text.count("]", at, gap.end())
        return gap.end()

    def _end_of_stray(self, text: str, at: int) -> int:
        """The index at which the stray text at `at` ends: the end of the line or, in a list,
        the next object.
        """
        check_clock()
        brace = _UP_TO_BRACE.match(text, at) if self.open_lists > 0 else None
        if brace and brace.group(1) == "{" and text[at : brace.start(1)].rstrip().endswith(","):
            end = brace.start(1)
        else:
            end = len(text)
        self.open_lists -= text.count("]", at, end)
        return end

    def _take(self, text: str, first: int) -> int:
        """Add `text`, from the index `first`, to the JSON object that is being collected.

        Return the index at which the object or the line ends.
        """
        at = first
        while brace := _UP_TO_BRACE.match(text, at):
            check_clock()
            at = brace.end()
            self.depth += 1 if brace.group(1) == "{" else -1
            if not self.depth:
                break
        end = len(text) if self.depth else at
        self.keep(text[first:end])
        return end

    def _finish(self) -> NumberedOutcome:
        text, self._parts, self._length = "\n".join(self._parts), [], 0
        return self._first, attempt(_source, _whole_line(text), text, self._first, self._options, self._note)
