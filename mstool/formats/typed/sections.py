"""Finding the grids in pasted text, among titles, code, and lines that state the mine total."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from mstool.core.budget import check_clock
from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.shape import Cell
from mstool.formats.limits import LineError
from mstool.formats.lines import FENCE, Line
from mstool.formats.reading import Note, skip_title
from mstool.formats.typed.alphabet import Alphabet
from mstool.formats.typed.brackets import without_code

_GAPS = " |,;\t"
_MOST_LINES = 10 * MAX_SIDE
_LONGEST_ROW = 20 * MAX_SIDE
_MINES = r"(?:total )?(?:mines?|bombs?)(?: total| count)?"
_LEFT = r"(?:(?:mines?|bombs?)[ _-](?:left|remaining)|remaining(?: mines| bombs)?)"
_FACTS = {
    "mines": re.compile(rf"(?:{_MINES}|total)[ :=,;\t]*(\d{{1,7}})|(\d{{1,7}}) {_MINES}"),
    "mines_left": re.compile(rf"{_LEFT}[ :=,;]*(-?\d{{1,7}})|(-?\d{{1,7}}) {_LEFT}"),
    "start": re.compile(r"start[ :=,;]*[\[(]?(\d{1,7})[ ,;]+(\d{1,7})[\])]?"),
}
_DATE = re.compile(r"\b20\d\d-[01]\d-[0-3]\d(?!\S)")
_NUMBER = re.compile(r" *+#?\d++( ?[x.,-] ?\d++)?")
_STATED_SIZE = re.compile(r"[^\W\d]{3}.*\d x \d++\W*+$")
_RULE = re.compile(r"\s*+[-=+~\u2500-\u257f]{3,}+\s*+")
_SIZE = re.compile(r"\s*+(\d{1,4})[ \t]++(\d{1,4})\s*+")


@dataclass
class Section:
    """Lines that no title or fence interrupts, and what the words around them state."""

    lines: list[Line] = field(default_factory=list)
    mines: int | None = None
    mines_left: int | None = None
    start: Cell | None = None
    titled: bool = False

    @property
    def has_rows(self) -> bool:
        return any(text.strip() for _, text in self.lines)


def sections(lines: list[Line], alphabet: Alphabet, note: Note) -> list[Section]:
    for number, text in lines:
        if len(text) > _LONGEST_ROW:
            raise LineError(f"line {number} is too long for a row: a side may be {MAX_SIDE} at most")
    first = 0
    for _, group in groupby(len(text) for _, text in lines):  # before the cost of looking at each line
        if (count := len(list(group))) > _MOST_LINES and re.fullmatch(
            r"[^(\[{]*?\S[^(\[{]*+", lines[first][1]
        ):
            raise LineError(f"line {lines[first][0]} starts too many rows: a side may be {MAX_SIDE} at most")
        first += count
    lines = [(number, part) for number, text in lines for part in _unescaped(text)]
    lines = [(number, text if text == FENCE else alphabet.plain(text)) for number, text in lines]
    alphabet.learn_letters(text for _, text in lines)
    lines = list(without_code(lines, alphabet))
    found = [Section()]
    for at, (number, text) in enumerate(lines):
        check_clock()
        is_fence = text == FENCE or text.strip() in ("/*", "/**", "*/")
        if not (is_fence or _is_prose(text, alphabet) or _take_fact(text, Section())):
            if not (text.lstrip().startswith("<!--") or _underlines(text, found[-1])):
                found[-1].lines.append((number, text))
            continue
        above = found[-1].lines[-1][1] if found[-1].lines else ""
        below = lines[at + 1][1] if at + 1 < len(lines) else ""
        if found[-1].has_rows:
            found.append(Section())
        found[-1].lines, found[-1].titled = [], not is_fence
        if is_fence or _take_fact(text, found[-2] if above.strip() and not below.strip() else found[-1]):
            continue
        _check_is_no_row((number, text), above, below, alphabet)
        skip_title((number, text), note)
    if len(found) > 1 and not found[-1].has_rows:
        for fact in _FACTS:  # stated below the last grid
            if getattr(found[-2], fact) is None:
                setattr(found[-2], fact, getattr(found[-1], fact))
    return [
        part for section in found if section.has_rows for part in _sized_cases(_parted(_untabbed(section)))
    ]


def _unescaped(text: str) -> list[str]:
    """The lines in a string as a program prints it, with a backslash and `n` for each line's end."""
    found = (
        re.fullmatch(r"""\s*+(?:\w++ *+= *+)?(["']?)([^"']*?\\n[^"']++)\1;?\s*+""", text)
        if "\\n" in text
        else None
    )
    return found[2].split("\\n") if found else [text]


def _is_prose(text: str, alphabet: Alphabet) -> bool:
    return bool(_DATE.search(text)) or alphabet.has_words(text)


def _underlines(text: str, section: Section) -> bool:
    is_first = section.titled and not section.lines
    return is_first and re.fullmatch(r"\s*+(=+|~+|\^+)\s*+", text) is not None


def _take_fact(text: str, section: Section) -> bool:
    words = " ".join(text[:200].lower().split()).strip('#*"/.,;%> ')
    for name, pattern in _FACTS.items():
        if found := pattern.fullmatch(words):
            values = [int(digits) for digits in found.groups() if digits]
            setattr(section, name, (values[0], values[1]) if name == "start" else values[0])
            return True
    return False


def _check_is_no_row(line: Line, above: str, below: str, alphabet: Alphabet) -> None:
    """Skipping a row that has a remark or a slip in it would move the edge of the board."""
    number, text = line[0], line[1].strip()
    is_heading = re.match(r"[#/*%;-]+ +[^\W\d_]|[^\W\d_]{3}", text) or _DATE.search(text)
    is_word = re.search(r"\b[^\W\d_]?(?![a-z]*?([a-z])\1\1)[a-z]{3,}+\b", text) is not None
    is_word_first = re.match(r"(?!([^\W\d_])\1)[^\W\d_]{3}", text) is not None
    rows = [row.strip() for row in (above, below) if row.strip() not in ("", FENCE)]
    rows = [row for row in rows if not _is_prose(row, alphabet)]
    for row in rows:
        marks = [symbol for symbol in row if symbol not in _GAPS]
        cells = [
            symbol for symbol in text if symbol not in _GAPS and (alphabet.is_cell(symbol) or symbol in row)
        ]
        head = sum(symbol in cells for symbol in text[: len(row)])
        starts_as_row = not is_heading and head > 1 and 4 * head >= 3 * len(marks)
        starts_as_row |= head == len(marks) > 3 and text[len(row) : len(row) + 1] == " " and not is_word_first
        is_alike = (len(text), len(text.split())) == (len(row), len(row.split())) and len(text) > 3
        is_alike &= 3 * len(cells) >= (2 if is_word else 1) * len(marks) or (len(rows) > 1 and not is_word)
        if starts_as_row or is_alike or _has_word_for_cell(text, row) or _ends_as_row(text, row, alphabet):
            raise LineError(f"line {number} looks like a row, but has words in it: {quoted(text)}")


def _has_word_for_cell(text: str, row: str) -> bool:
    """Whether the text has the fields of a row, and only one of them is no cell."""
    separator = next((gap for gap in "|,;\t" if gap in row), None)
    fields, cells = ([field.strip() for field in each.split(separator)] for each in (text, row))
    known = [field for field in fields if len(field) < 2 or field in cells]
    return (
        len(fields) == len(cells) == len(known) + 1
        and len(list(filter(None, known))) > 2
        and not _STATED_SIZE.search(text)
    )


def _ends_as_row(text: str, row: str, alphabet: Alphabet) -> bool:
    """Whether words lead into a row on their own line, as in "Here it is: 01??"."""
    words, tail = text[: -len(row)], text[-len(row) :]
    if len(row) < 3 or not words.rstrip().endswith((":", ">", '"', "=", "(")) or _NUMBER.fullmatch(tail):
        return False
    return all(alphabet.is_cell(symbol) or symbol in row or symbol in "|,;\t" for symbol in tail)


def _untabbed(section: Section) -> Section:
    """A row of empty cells between tabs looks like a blank line, so such a table gets commas instead."""
    counts = {text.count("\t") for _, text in section.lines if text}
    if len(counts) == 1 and counts != {0} and any(text.isspace() for _, text in section.lines):
        section.lines = [(number, text.replace("\t", ",")) for number, text in section.lines]
    return section


def _parted(section: Section) -> Section:
    """A rule with several rows on either side may part two grids, so it gets a blank line, which does too."""
    others = {symbol for _, text in section.lines if not _RULE.fullmatch(text) for symbol in text}
    runs = [
        (is_rule, list(run))
        for is_rule, run in groupby(
            section.lines, lambda line: bool(_RULE.fullmatch(line[1])) and others.isdisjoint(line[1].strip())
        )
    ]
    heights = [0, *(sum(bool(text.strip("| ")) for _, text in run) for _, run in runs), 0]
    section.lines = []
    for at, (is_rule, run) in enumerate(runs):
        if is_rule and min(heights[at], heights[at + 2]) > 1:
            run[1:1] = [(run[0][0], "")]
            del run[: len(run) == 2]  # a lone rule belongs to neither
        section.lines += run
    return section


def _sized_cases(section: Section) -> list[Section]:
    """A contest's file: each grid follows its size. Their count may come first, and `0 0` may end them."""
    lines = [line for line in section.lines if line[1].strip()]
    count = lines.pop(0)[1].strip() if lines[0][1].strip().isdecimal() else None
    is_ended = bool(lines) and lines[-1][1].split() == ["0", "0"]
    cases: list[list[Line]] = []
    for line in lines[: len(lines) - is_ended]:
        if _SIZE.fullmatch(line[1]):
            cases.append([])
        if not cases:
            return [section]
        cases[-1].append(line)
    is_sized = all(len(case) > 1 and len(case[-1][1].split()) != 2 for case in cases)
    # Above one case, a 1 is the mine total unless the grid plainly has more.
    has_more = count == "1" and re.search(r"(?s)[2-8]|\*.*\*", "".join(text for _, text in lines[1:]))
    if is_sized and cases and count in (None, str(len(cases))) and (len(cases) + is_ended > 1 or has_more):
        return [replace(section, lines=case) for case in cases]
    return [section]
