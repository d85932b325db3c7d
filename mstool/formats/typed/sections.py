"""Finding the grids in pasted text, among titles, code fences and lines that state the mine total."""

import re
from dataclasses import dataclass, field

from mstool.core.budget import check_clock
from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.shape import Cell
from mstool.formats.limits import LineError
from mstool.formats.lines import FENCE, Line
from mstool.formats.reading import Note, skip_title
from mstool.formats.typed.alphabet import Alphabet

_LONGEST_ROW = 20 * MAX_SIDE
_MINES = r"(?:total )?(?:mines?|bombs?)(?: total| count)?"
_LEFT = r"(?:(?:mines?|bombs?)[ _-](?:left|remaining)|remaining(?: mines| bombs)?)"
_FACTS = {
    "mines": re.compile(rf"(?:{_MINES}|total)[ :=,;]*(\d{{1,7}})|(\d{{1,7}}) {_MINES}"),
    "mines_left": re.compile(rf"{_LEFT}[ :=,;]*(-?\d{{1,7}})|(-?\d{{1,7}}) {_LEFT}"),
    "start": re.compile(r"start[ :=]*[\[(]?(\d{1,7})[ ,]+(\d{1,7})[\])]?"),
}
_DATE = re.compile(r"\b20\d\d-[01]\d-[0-3]\d(?!\S)")
_NUMBER = re.compile(r" *+#?\d++( ?[x.,-] ?\d++)?")
_KATA_SIZE = re.compile(r"\s*+\d++[ \t]++\d++\s*+")


@dataclass
class Section:
    """Lines that no title or fence interrupts, and what the words around them state."""

    lines: list[Line] = field(default_factory=list)
    mines: int | None = None
    mines_left: int | None = None
    start: Cell | None = None
    titled: bool = False


def sections(lines: list[Line], alphabet: Alphabet, note: Note) -> list[Section]:
    lines = [(number, alphabet.plain(text)) for number, text in lines]
    found = [Section()]
    for at, (number, text) in enumerate(lines):
        check_clock()
        if len(text) > _LONGEST_ROW:
            raise LineError(f"line {number} is too long for a row: a side may be {MAX_SIDE} at most")
        is_fence = text == FENCE
        if not is_fence and not _is_prose(text, alphabet):
            if not (text.lstrip().startswith("<!--") or _underlines(text, found[-1])):
                found[-1].lines.append((number, text))
            continue
        above = found[-1].lines[-1][1] if found[-1].lines else ""
        below = lines[at + 1][1] if at + 1 < len(lines) else ""
        if _has_rows(found[-1]):
            found.append(Section())
        found[-1].lines, found[-1].titled = [], not is_fence
        if is_fence or _take_fact(text, found[-2] if above.strip() and not below.strip() else found[-1]):
            continue
        _check_is_no_row((number, text), above, below, alphabet)
        skip_title((number, text), note)
    if len(found) > 1 and not _has_rows(found[-1]):
        for fact in _FACTS:  # stated below the last grid
            if getattr(found[-2], fact) is None:
                setattr(found[-2], fact, getattr(found[-1], fact))
    return [part for section in found if _has_rows(section) for part in _kata_fields(_untabbed(section))]


def _has_rows(section: Section) -> bool:
    return any(text.strip() for _, text in section.lines)


def _is_prose(text: str, alphabet: Alphabet) -> bool:
    """A word has two different letters that are no symbols. One could be a slip, or an unknown symbol."""
    if _DATE.search(text):
        return True
    letters = {letter for letter in set(text) if letter.isalpha() and not alphabet.is_cell(letter)}
    if len(letters) < 2:
        return bool(letters) and re.search(r"(?i)\bbombs?\b|[^\W\d_]{2}:", text) is not None
    if re.fullmatch(r"(?i)[\W_]*+(a[\W_]++b([\W_]++[a-z]{1,2}\b)*+)[\W_]*+", text):
        return False  # the labels of columns
    return any(len(letters.intersection(word)) > 1 for word in re.findall(r"[^\W\d_]+", text))


def _underlines(text: str, section: Section) -> bool:
    return section.titled and not section.lines and re.fullmatch(r"\s*+(=+|~+|\^+)\s*+", text) is not None


def _take_fact(text: str, section: Section) -> bool:
    words = " ".join(text.lower().split()).strip('#*"/.,; ')
    for name, pattern in _FACTS.items():
        if found := pattern.fullmatch(words):
            values = [int(digits) for digits in found.groups() if digits]
            setattr(section, name, (values[0], values[1]) if name == "start" else values[0])
            return True
    return False


def _check_is_no_row(line: Line, above: str, below: str, alphabet: Alphabet) -> None:
    """Skipping a row that has a remark or a slip in it would move the edge of the board."""
    number, text = line
    neighbours = [row.strip() for row in (above, below) if row.strip() and not _is_prose(row, alphabet)]
    neighbours = [row for row in neighbours if row != FENCE]
    for row in neighbours:
        head = text.strip()[: len(row)]
        cells = sum(alphabet.is_cell(symbol) and symbol != " " for symbol in head)
        marks = sum(symbol not in " |,;\t" for symbol in row)
        is_heading = re.match(r"#+ +[^\W\d_]|[^\W\d_]{3}", text.strip()) or _DATE.search(text)
        starts_as_row = not is_heading and cells > 1 and 4 * cells >= 3 * marks
        if starts_as_row or _ends_as_row(text, row, alphabet):
            raise LineError(f"line {number} looks like a row, but has words in it: {quoted(text.strip())}")


def _ends_as_row(text: str, row: str, alphabet: Alphabet) -> bool:
    """Whether words lead into a row on their own line, as in "Here it is: 01??"."""
    words, tail = text.rstrip()[: -len(row)], text.rstrip()[-len(row) :]
    if len(row) < 3 or not words.rstrip().endswith((":", ">", "`")) or _NUMBER.fullmatch(tail):
        return False
    return all(alphabet.is_cell(symbol) or symbol in "|,;\t" for symbol in tail)


def _untabbed(section: Section) -> Section:
    """A row of empty cells between tabs looks like a blank line, so such a table gets commas instead."""
    counts = {text.count("\t") for _, text in section.lines if text}
    if len(counts) == 1 and counts != {0} and any(text.isspace() for _, text in section.lines):
        section.lines = [(number, text.replace("\t", ",")) for number, text in section.lines]
    return section


def _kata_fields(section: Section) -> list[Section]:
    """The kata's file: each field starts with its size, and `0 0` ends them."""
    lines = [line for line in section.lines if line[1].strip()]
    others = "".join(text.strip() for _, text in lines if not _KATA_SIZE.fullmatch(text))
    if not _KATA_SIZE.fullmatch(lines[0][1]) or not others or re.search(r"[^.*]", others):
        return [section]
    fields: list[Section] = []
    for line in lines:
        if _KATA_SIZE.fullmatch(line[1]):
            fields.append(Section([], section.mines, section.mines_left, section.start))
        fields[-1].lines.append(line)
    return [each for each in fields if len(each.lines) > 1 or each.lines[0][1].split() != ["0", "0"]]
