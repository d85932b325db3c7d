"""Headed text: `key: value` lines, then the rows under `layout:` and `grid:`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mstool.core.checks import quoted
from mstool.core.cut import is_cut
from mstool.core.english import uncertain
from mstool.core.errors import InputError, SymbolError
from mstool.core.options import option
from mstool.core.results import (
    Document,
    Guess,
    GuessStep,
    Move,
    ReviewedGuess,
    Simulation,
    Source,
    Step,
    source_of,
)
from mstool.core.shape import label
from mstool.formats.detect import HEADING
from mstool.formats.document import OWN_KEYS, Fields, from_fields, note_replaced, to_fields
from mstool.formats.exact import load_value
from mstool.formats.frozen_keys import RESULT_KEYS
from mstool.formats.limits import LINE_COST, MAX_CONTENT, LineError, too_large
from mstool.formats.lines import FENCE, Lines, NumberedLine, check_decoded
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions, attempt, skip_title
from mstool.formats.symbols import parse_symbols
from mstool.formats.values import dump_value

_BLOCKS = ("layout", "grid")
_LISTED = ("guesses", "candidates", "steps", "probabilities")
_NAME = r"[A-Za-z_][\w-]*+"
_KEY = re.compile(rf'\s*+({_NAME}|"(?:[^"\\]|\\.)*+")\s*+:(.*)', re.DOTALL)
_ROW = re.compile(r"[\s.*?Ff0-8]+")
_INDENT = "  "
_RESULT_LINE = re.compile(
    r"(?:guesses|candidates|steps|probabilities):"
    r"|(?:safe_cells|mine_cells|wrong_flags):(?:\s*+\d++,\d++)*+"
    r"|(?:best|hint):\s*+\[\d++,\s*+\d++\]\s++risk\s.*+"
    r"|layout_count:\s*+\d++"
)
"""Matches the lines of results that are not written as JSON. Stored files have these spellings."""


def write(document: Document, note: Note) -> bytes:
    note_replaced(document, note)
    fields = to_fields(document)
    extra = {} if isinstance(document, Simulation) else source_of(document).extra
    blocks = {key: fields.pop(key) for key in _BLOCKS if key in fields}
    for key in ("mstool", "rows", "cols") if blocks else ("mstool",):
        del fields[key]
    if fields["mines"] is None:
        del fields["mines"]
    lines = []
    for key, value in fields.items():
        is_users = key in RESULT_KEYS and key in extra and value is extra[key]
        lines += [_spell_apart_from_results(key, value)] if is_users else _spell(key, value)
    for key, rows in blocks.items():
        lines += [f"{key}:", *rows]
    return "\n".join([*lines, ""]).encode()


def _spell(key: str, value: Any) -> list[str]:
    # The tuples are results. Under the same key, a list is the user's and must come back as it is.
    if isinstance(value, tuple) and key in ("probabilities", "win_rates"):
        return [f"{key}:", *(_INDENT + " ".join(map(_chance, row)) for row in value)]
    if isinstance(value, tuple) and key in ("guesses", "candidates", "steps"):
        return [f"{key}:", *(_INDENT + " ".join(_describe(item).split()) for item in value)]
    if isinstance(value, tuple) and key in ("safe_cells", "mine_cells", "wrong_flags"):
        return [" ".join([f"{key}:", *(f"{row},{col}" for row, col in value)])]
    if key == "start" and isinstance(value, list | tuple) and len(value) == 2:
        return [f"start: {value[0]},{value[1]}"]
    if key == "cut" and isinstance(value, tuple) and is_cut(list(value)):
        return [f"cut: {','.join(value)}"]
    name = key if re.fullmatch(_NAME, str(key)) and _plain_key(key) == key else _json(str(key))
    return [f"{name}: {_describe(value, key)}"]


def _spell_apart_from_results(key: str, value: Any) -> str:
    """The line for a user's key that has a result key's name, quoted if it could be mistaken for a result."""
    line = f"{key}: {_describe(value)}"
    return f"{_json(key)}: {_json(value)}" if _RESULT_LINE.fullmatch(line) else line


def _chance(value: float | None) -> str:
    """A chance in five characters, with three decimals. It is written as 0 or 1 only if it is certain."""
    if value is None or value in (0, 1):
        return f"{'-' if value is None else int(value):>5}"
    return f"{uncertain(value, 3):.3f}"


def _describe(value: Any, key: str = "") -> str:
    if isinstance(value, Step):
        return f"{value.rule}: {value.text}"
    if isinstance(value, GuessStep):
        return f"guess: {value.text}"
    if isinstance(value, Guess):
        return f"{label(value.cell)} risk {value.risk:.4g}"
    if isinstance(value, ReviewedGuess):
        when = f"move {value.move} at {value.seconds:g} s, " if value.move is not None else ""
        return f"{label(value.cell)} risk {value.risk:.4g}, {when}{value.kind}; best {_describe(value.best)}"
    if isinstance(value, Move) and key != "asked":  # which is known as ours only by its shape
        win = "" if value.win is None else f", win {value.win:.4g}"
        return f"{label(value.cell)} risk {value.risk:.4g}{win}: {value.why}"
    if isinstance(value, str) and _can_stand_bare(value, key):
        return value
    return _json(value)


def _json(value: object) -> str:
    return dump_value(value).decode()


def _can_stand_bare(text: str, key: str) -> bool:
    if not (text and text.isprintable() and text == text.strip() and text[0] not in '"[{'):
        return False
    if key == "cut" and _sides(text):
        return False
    return key == "layout_count" or _value(key, text) == text


def _sides(text: str) -> list[str]:
    """The sides that text such as `top,left` names, or [] if the text is anything else."""
    words = text.lower().replace(",", " ").split()
    return words if is_cut(words) else []


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    while paragraph := _next_paragraph(lines):
        yield paragraph[0][0], attempt(_source, paragraph, options, note)


def _next_paragraph(lines: Lines) -> list[NumberedLine]:
    """Read the lines of the next document, leaving out the values of an earlier result, such as its steps."""
    paragraph: list[NumberedLine] = []
    size, key, has_block = 0, "", False
    for number, text in lines:
        if not text.strip():
            if has_block and _ends_here(lines, paragraph):
                break
            continue
        if key in _LISTED and _is_item(text):
            continue
        if found := _KEY.match(text):
            key = _plain_key(found.group(1))
            if key in RESULT_KEYS and _RESULT_LINE.fullmatch(f"{key}:{found.group(2).rstrip()}"):
                text = f"{key}: null"
            has_block = has_block or key in _BLOCKS
        elif key not in _BLOCKS and text.lstrip().startswith(("#", FENCE)):
            continue
        paragraph.append((number, text))
        if (size := size + len(text) + LINE_COST) > MAX_CONTENT:
            raise too_large(f"the document on line {paragraph[0][0]}", MAX_CONTENT)
    return paragraph


def _ends_here(lines: Lines, paragraph: list[NumberedLine]) -> bool:
    """Whether the blank line just read ends the document whose lines so far are `paragraph`.

    The document goes on after a heading, or if the next line with text continues it, as another row does.
    Only input that can be read without waiting is looked at, so that a program on a pipe is answered at once.
    """
    if re.match(HEADING, paragraph[-1][1]):
        return False
    while not lines.would_wait() and (line := next(lines, None)):
        if line[1].strip():
            lines.put_back([line])
            is_double_spaced = all(b - a > 1 for (a, _), (b, _) in pairwise(paragraph[-3:]))
            is_its_grid = (
                is_double_spaced and line[1].strip().lower() == "grid:" and line[0] - paragraph[-1][0] == 2
            )
            return not (_ROW.fullmatch(line[1]) or is_its_grid)
    return True


def _is_item(text: str) -> bool:
    """Whether a line is an indented item of a list under a result key, such as a step or a row of odds."""
    return re.match(r"\s+([-\d\[]|(single|pair|chain|count|guess):)", text) is not None


def _plain_key(name: str) -> str:
    return name.lower() if name.lower() in OWN_KEYS or name.lower() in RESULT_KEYS else name


def _source(paragraph: list[NumberedLine], options: ReadOptions, note: Note) -> Source:
    fields: Fields = {}
    block = None
    sides: list[str] = []
    for number, text in paragraph:
        if found := _KEY.match(text):
            key = _add_field(fields, found, number)
            block = fields[key] if key in _BLOCKS else None
            sides = _sides(found.group(2)) if key == "cut" else sides
        elif text == FENCE:
            continue
        elif block is not None:
            block.append("".join(text.split()))
        elif fields or _ROW.fullmatch(text) or re.match(r"(?i)\s*(mines|start)\W+\d", text):
            raise LineError(
                f"line {number} is neither `key: value` nor a row under `layout:` or `grid:`: {quoted(text)}"
            )
        else:
            skip_title((number, text), note)
    if isinstance(fields.get("cut"), str) and sides and "layout" not in fields:
        if fields.get("mines") is None:
            fields["cut"] = sides
        else:
            note("`cut` is kept as a key of your own, since a position with a mine total cannot be cut")
    if options.symbols is not None:
        _translate(fields, parse_symbols(options.symbols))
    try:
        return from_fields(fields)
    except SymbolError as fault:
        advice = (
            f"name others with {option('symbols')}, or have them guessed with {option('format', 'typed')}"
        )
        raise InputError(f"{fault}; {advice}") from None


def _add_field(fields: Fields, found: re.Match[str], number: int) -> str:
    name, text = found.group(1), found.group(2).strip()
    try:
        check_decoded(found.group())
        key: str = load_value(name) if name.startswith('"') else _plain_key(name)
        if key in fields:
            raise InputError(f"{quoted(key)} is given twice; a blank line separates documents")
        if key in _BLOCKS and text:
            raise InputError(f"the rows go on the lines below `{key}:`")
        fields[key] = [] if key in _BLOCKS else _value(key, text)
    except InputError as fault:
        raise LineError(f"line {number}: {fault}") from None
    return key


def _value(key: str, text: str) -> Any:
    """The value of a `key: text` line: JSON if the text parses as JSON, and else the text.

    A seed is always text.
    """
    if key == "start" and (cell := re.fullmatch(r"[\[(]?\s*(\d{1,9})[\s,]+(\d{1,9})\s*[\])]?", text)):
        return [int(cell.group(1)), int(cell.group(2))]
    if text.startswith(('"', "[", "{")):
        try:
            return load_value(text)
        except InputError:
            if key not in RESULT_KEYS:  # under these, older releases took any text
                raise
            return text
    if key == "seed":
        return text
    word = text.lower() if key in OWN_KEYS else text
    if re.fullmatch(r"true|false|null|-?(0|[1-9][0-9]{0,3990})(\.[0-9]+)?([eE][-+]?[0-9]+)?", word):
        try:
            return load_value(word)
        except InputError:  # such as 1e999, a fine id but no number
            return text
    return None if key in OWN_KEYS and not text else text


def _translate(fields: Fields, meanings: dict[str, str]) -> None:
    spellings = {
        "layout": {"mine": "*", "safe": ".", "zero": "."},
        "grid": {"hidden": "?", "flag": "F", "mine": "F", "zero": "0", "safe": "0"},
    }
    for key in _BLOCKS:
        if key in fields:
            own = spellings[key]
            table = {
                ord(each): own[name] for each, name in meanings.items() if name in own and len(each) == 1
            }
            fields[key] = [row.translate(table) for row in fields[key]]
