"""Finding the grids in pasted text, among titles, code, and lines that state the mine total."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from mstool.core.budget import check_clock
from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.shape import Cell
from mstool.formats.limits import LineError
from mstool.formats.lines import FENCE, NumberedLine
from mstool.formats.reading import Note, skip_title
from mstool.formats.typed.alphabet import Alphabet
from mstool.formats.typed.brackets import without_code
from mstool.formats.typed.words import Facts, facts, is_number, is_prose, may_be_row

_MOST_LINES = 10 * MAX_SIDE
_LONGEST_ROW = 20 * MAX_SIDE
_RULE = re.compile(r"\s*+[-=+~\u2500-\u257f]{3,}+\s*+")
_PUNCTUATION = re.compile(
    r"#++|%++|//++|--++|[*!]|[\])}]*+;++|[\])}]++"
)  # an empty comment, or a statement's end
_SIZE = re.compile(r"\s*+[1-9]\d{0,3}[ \t]++[1-9]\d{0,3}\s*+")
_STRING = re.compile(r"""\s*+(?:\w++ *+= *+)?(["']?)([^"']*?\\n[^"']++)\1;?\s*+""")
_NUMBERED_WORD = re.compile(r"(\s*+[^\W\d_]++ ?)(\d++)行?(?: ?: ?| )(?=.*\S)")


@dataclass
class Section:
    """Consecutive lines of pasted text that may hold grids, with no title or code fence among them.

    It also holds what the words around those lines state, such as the total in "Mines: 10".
    """

    lines: list[NumberedLine] = field(default_factory=list)
    mines: int | None = None
    mines_left: int | None = None
    start: Cell | None = None
    titled: bool = False
    is_comment: bool = False
    assigned: list[int] = field(default_factory=list)
    """The numbers that statements such as `n = 5;` give above it."""

    @property
    def has_rows(self) -> bool:
        return any(text.strip() for _, text in self.lines)

    @property
    def line_numbers(self) -> set[int]:
        """The numbers of the section's lines that are not blank."""
        return {number for number, text in self.lines if text.strip()}

    def state(self, stated: Facts, line: int) -> None:
        for name, value in stated.items():
            if (known := getattr(self, name)) not in (None, value):
                advice = "put each above its own grid"
                raise LineError(f"line {line} gives {value} as `{name}`, after {known}; {advice}")
            setattr(self, name, value)


def sections(lines: list[NumberedLine], alphabet: Alphabet, note: Note) -> list[Section]:
    _check_limits(lines)
    lines = [(number, part) for number, text in lines for part in _unescaped(text)]
    lines = [(number, text if text == FENCE else alphabet.plain(text)) for number, text in lines]
    alphabet.learn_letters(text for _, text in lines)
    commented = _commented(lines, alphabet)
    lines = _without_row_words(list(without_code(lines, alphabet)), alphabet)
    lines = _without_punctuation(lines, alphabet)
    found = [Section()]
    for at, (number, text) in enumerate(lines):
        check_clock()
        is_fence, stated = text == FENCE or text.strip() in ("/*", "/**", "*/"), facts(text)
        if not (is_fence or stated or is_prose(text, alphabet)):
            if not (text.lstrip().startswith("<!--") or _underlines(text, found[-1])):
                found[-1].lines.append((number, text))
            continue
        above = found[-1].lines[-1][1].strip() if found[-1].lines else ""
        below = lines[at + 1][1].strip() if at + 1 < len(lines) else ""
        if found[-1].has_rows:
            found.append(Section())
        found[-1].lines, found[-1].titled = [], not is_fence
        found[-1].assigned += map(int, re.findall(r"= *+(\d{1,4}) *+;", text))
        if stated:
            found[-2 if above and not below else -1].state(stated, number)
        elif not is_fence:
            if may_be_row(text.strip(), [row for row in (above, below) if row not in ("", FENCE)], alphabet):
                raise LineError(
                    f"line {number} looks like a row, but has words in it: {quoted(text.strip())}"
                )
            skip_title((number, text), note)
    if len(found) > 1 and not found[-1].has_rows:
        for name in "mines", "mines_left", "start":  # stated below the last grid
            if getattr(found[-2], name) is None:
                setattr(found[-2], name, getattr(found[-1], name))
    found = [_without_closing_semicolon(section) for section in found if section.has_rows]
    found = [part for section in found if section.has_rows for part in _by_comment(section, commented)]
    return [part for section in found for part in _sized_cases(_parted(_untabbed(section)))]


def _commented(lines: list[NumberedLine], alphabet: Alphabet) -> set[int]:
    """The numbers of the lines that are comments: between `/*` and `*/`, or after a mark such as `//`.

    `#` and `%` may be cells. They are taken for a comment's mark if they stand nowhere else in any row.
    """
    rows = [text.strip() for _, text in lines if not is_prose(text, alphabet)]
    marks = tuple(
        mark
        for mark in ("%", "#", "//")
        if not alphabet.named(mark[0]) and not any(mark in row.lstrip(mark) for row in rows)
        if any(text.lstrip().startswith(mark) and alphabet.has_words(text) for _, text in lines)
    )
    numbers, is_inside = set(), False
    for number, text in lines:
        is_inside = text.strip() in ("/*", "/**") or (is_inside and "*/" not in text)
        if is_inside or text.lstrip().startswith(marks):
            numbers.add(number)
    return numbers


def _by_comment(section: Section, commented: set[int]) -> list[Section]:
    """The section's lines, split at blank lines into sections that are code comments and sections that are
    not.

    `commented` holds the line numbers of the comments. Lines with no blank line between them stay together.
    """
    parts: list[Section] = []
    for is_filled, group in groupby(section.lines, lambda line: bool(line[1].strip())):
        run = list(group)
        is_comment = all(number in commented for number, _ in run)
        if not parts or (is_filled and parts[-1].has_rows and is_comment != parts[-1].is_comment):
            parts.append(replace(section, lines=[]))
        parts[-1].lines += run
        parts[-1].is_comment = is_comment if is_filled else parts[-1].is_comment
    return parts


def _check_limits(lines: list[NumberedLine]) -> None:
    """Raise `LineError` if a line is too long or the lines are too many for a grid, before
    any costly work.
    """
    for length, group in groupby(lines, lambda line: len(line[1])):
        (number, text), *rest = group
        if length > _LONGEST_ROW:
            raise LineError(f"line {number} is too long for a row: a side may be {MAX_SIDE} at most")
        if len(rest) >= _MOST_LINES and text.strip() and set(text).isdisjoint("([{"):
            raise LineError(f"line {number} starts too many rows: a side may be {MAX_SIDE} at most")


def _unescaped(text: str) -> list[str]:
    """The text split into lines at each backslash and `n`, if it is a string literal from code.

    Any other text is returned as a single line.
    """
    found = "\\n" in text and _STRING.fullmatch(text)
    return found[2].split("\\n") if found else [text]


def _without_row_words(lines: list[NumberedLine], alphabet: Alphabet) -> list[NumberedLine]:
    """The lines with the word taken out of row labels, so that "Zeile 1:" becomes "1:".

    The same word must start three or more lines in a row.
    """
    kept: list[NumberedLine] = []
    for word, group in groupby(lines, lambda line: (found := _NUMBERED_WORD.match(line[1])) and found[1]):
        run = list(group)
        if word and len(run) > 2 and (alphabet.has_words(word) or word == "第"):
            bare = [(number, _NUMBERED_WORD.sub(r"\2: ", text, count=1)) for number, text in run]
            cells = [text.partition(":")[2] for _, text in bare]
            if not (any(map(alphabet.has_words, cells)) or all(map(is_number, cells))):
                run = bare
        kept += run
    return kept


def _without_punctuation(lines: list[NumberedLine], alphabet: Alphabet) -> list[NumberedLine]:
    """Leave out the lines that hold no cell, such as a bare `#`, a comment's banner or a closing `;`."""
    texts = ["", *(text.strip() for _, text in lines), ""]
    return [
        line for at, line in enumerate(lines) if not _is_punctuation(*texts[at : at + 3], alphabet=alphabet)
    ]


def _is_punctuation(above: str, text: str, below: str, *, alphabet: Alphabet) -> bool:
    if not _PUNCTUATION.fullmatch(text) or alphabet.named(text[0]):
        return False
    beside = [line for line in (above, below) if line not in ("", FENCE, text)]
    rows = [line for line in beside if not (is_prose(line, alphabet) or facts(line))]
    is_in_comment = any(line[0] == text[0] and line not in rows for line in beside)
    if text in "*!":  # more often a cell
        return is_in_comment
    if len(text) > 2 and text == text[0] * len(text):  # a banner, or a row of one symbol
        return is_in_comment and not rows
    # Beside rows that use the mark, or that are as short, it may be a row that was cut short.
    return is_in_comment or not any(text[0] in row or len(row) <= len(text) + 1 for row in rows)


def _without_closing_semicolon(section: Section) -> Section:
    """The section without a semicolon after its last row, if that is its only semicolon."""
    text = "".join(text for _, text in section.lines).rstrip()
    if len(section.line_numbers) > 1 and text.count(";") == 1 and text.endswith(";"):
        section.lines = [(number, re.sub(r" ?;\s*+$", "", text)) for number, text in section.lines]
    return section


def _underlines(text: str, section: Section) -> bool:
    is_first = section.titled and not section.lines
    return is_first and re.fullmatch(r"\s*+(=+|~+|\^+)\s*+", text) is not None


def _untabbed(section: Section) -> Section:
    """The section with commas for tabs, if it has a row of only tabs, which would look like a blank line."""
    counts = {text.count("\t") for _, text in section.lines if text}
    if len(counts) == 1 and counts != {0} and any(text.isspace() for _, text in section.lines):
        section.lines = [(number, text.replace("\t", ",")) for number, text in section.lines]
    return section


def _parted(section: Section) -> Section:
    """The section with a blank line at each divider, such as `-----`, that has several rows above and below
    it.

    Such a divider may separate two grids, and blank lines are where grids are split later.
    """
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
    """A section for each grid, if the lines are a programming contest's input, or else just `section`.

    In such input each grid follows its size, such as `4 4`. The count of grids may come first, and `0 0`
    last.
    """
    lines = [line for line in section.lines if line[1].strip()]
    count = lines.pop(0)[1].strip() if lines[0][1].strip().isdecimal() else None
    is_ended = bool(lines) and lines[-1][1].split() == ["0", "0"]
    cases: list[list[NumberedLine]] = []
    for line in lines[: len(lines) - is_ended]:
        if _SIZE.fullmatch(line[1]):
            cases.append([])
        if not cases:
            return [section]
        cases[-1].append(line)
    is_sized = all(len(case) > 1 and len(case[-1][1].split()) != 2 for case in cases)
    # A 1 above a single grid is its mine total, unless the grid plainly has more mines.
    has_more = count == "1" and re.search(r"(?s)[2-8]|\*.*\*", "".join(text for _, text in lines[1:]))
    if is_sized and cases and count in (None, str(len(cases))) and (len(cases) + is_ended > 1 or has_more):
        return [replace(section, lines=case) for case in cases]
    return [section]
