"""Grids as people type and paste them, read in four steps.

1. `sections` finds the lines that hold a grid, among titles (`words`) and code (`brackets`).
2. `layers` lists the tables, or rectangles of cells, that those lines could be (`labels`, `cells`).
3. `scorer` lists the `readings` of each table. A reading gives every symbol a meaning, and has a cost, which
   is low if the meanings are the usual ones (`alphabet`) and the clues fit.
4. `choice` takes the reading with the lowest cost, or refuses if it does not fit or has a close rival.
   `faults` words the reason why a reading does not fit.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, groupby, pairwise

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.results import Source
from mstool.formats.lines import Lines, NumberedLine, content
from mstool.formats.reading import DoubtfulReading, Note, NumberedOutcome, ReadOptions, attempt, with_options
from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.choice import choose
from mstool.formats.typed.layers import tables
from mstool.formats.typed.readings import Reading
from mstool.formats.typed.sections import Section, sections
from mstool.formats.typed.table import LineFault, Table

_MOST_TITLES = 5
_SEPARATED = r"\S( \S)++|.*[,;|].*|\+-++\+|-1|null"


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    return from_lines(content(lines, filler=True), options, note)


def from_lines(lines: list[NumberedLine], options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    alphabet = Alphabet(options.symbols)
    titles: list[str] = []
    found = sections(lines, alphabet, titles.append)
    if not found and (words := [line for line in lines if line[1].strip()]):
        number, text = words[0]
        yield number, InputError(f"found no grid, nor any format that mstool reads: {quoted(text.strip())}")
        return
    for remark in titles[:_MOST_TITLES]:
        note(remark)
    if len(titles) > _MOST_TITLES:
        note(f"{len(titles) - _MOST_TITLES:,} more lines of words are skipped")
    has_tall_grid = any(len(section.line_numbers) > 1 for section in found)
    skips_comments = any(section.is_comment for section in found) and any(
        isinstance(outcome, Reading)
        for section in found
        if len(section.line_numbers) > 1 and not section.is_comment
        for outcome in _outcomes(section, alphabet, options, lambda _: None)
    )
    for section in found:
        if skips_comments and section.is_comment:
            note(f"the comment from line {min(section.line_numbers)} is skipped")
            continue
        for outcome in _outcomes(section, alphabet, options, note):
            if has_tall_grid and len(section.line_numbers) == 1 and not _is_plainly_a_grid(outcome):
                note(f"line {min(section.line_numbers)} is skipped, since it holds no grid")
            else:
                yield _entry(outcome, section, note)


def _is_plainly_a_grid(outcome: Reading | LineFault) -> bool:
    """Whether a single line was read as a row of three or more cells that are not all alike.

    Other single lines are likelier a banner, a number or a list of coordinates.
    """
    rows = outcome.table.rows if isinstance(outcome, Reading) else ("",)
    return len(rows[0]) > 2 and len(set("".join(rows))) > 1


def from_cells(cells: list[list[str]], lines: list[int], options: ReadOptions, note: Note) -> NumberedOutcome:
    """Read a grid that is already split into rows, each a list of cells or a list of one string.

    `lines` gives the line number of each row.
    """
    alphabet = Alphabet(options.symbols)
    plain = [list(map(alphabet.plain, row)) for row in cells]
    if all(len(row) == 1 for row in plain) and not all(re.fullmatch(_SEPARATED, row[0]) for row in plain):
        plain = [list(row[0]) for row in plain]  # in which every blank is a cell
    rows = tuple("|".join(["", *row, ""]) for row in plain)
    return _entry(_outcome(Table(rows, tuple(lines), has_corners=True), alphabet, options), Section(), note)


def _outcome(text: Table, alphabet: Alphabet, options: ReadOptions) -> Reading | LineFault:
    return choose(tables(text, alphabet, is_cut=bool(options.cut)), alphabet, options)


def _entry(outcome: Reading | LineFault, section: Section, note: Note) -> NumberedOutcome:
    if isinstance(outcome, LineFault):
        if outcome.clashing is not None:
            return outcome.line, DoubtfulReading(outcome.clashing, outcome.error)
        return outcome.line, outcome.error
    return outcome.table.lines[0], attempt(_source, outcome, section, note)


def _outcomes(
    section: Section, alphabet: Alphabet, options: ReadOptions, note: Note
) -> list[Reading | LineFault]:
    """A reading (the cells, with a meaning for each symbol) or a fault for each grid in the section.

    A section is the lines between two titles. This decides whether its blank lines separate several grids.
    """
    if options.total(0) is None and not options.cut and None in (section.mines, section.mines_left):
        options = replace(options, mines=section.mines, mines_left=section.mines_left)

    def outcome(lines: list[NumberedLine]) -> Reading | LineFault:
        numbers, rows = zip(*lines, strict=True)
        return _outcome(Table(rows, numbers, titled=section.titled), alphabet, options)

    whole, blocks = outcome(section.lines), _blocks(section.lines)
    if counted := _counted_blocks(section.lines):
        parts = [outcome(block) for block in counted]
        all_read = all(isinstance(part, Reading) for part in parts)
        if isinstance(whole, Reading) and all_read and len(blocks) > 1:
            return [_one_or_several(blocks)]
        if isinstance(whole, LineFault) and (all_read or len(blocks) > 1):
            note(f"the {len(parts)} on line {min(section.line_numbers)} is the count of the grids below it")
            return parts
    if len(blocks) == 1 or _has_blank_rows(whole, blocks):
        return [whole]
    parts = [outcome(block) for block in blocks]
    read = [part for part in parts if isinstance(part, Reading)]
    kinds = {part.is_board for part in read}
    is_even, is_alike = len(set(map(len, blocks))) == 1, len(read) == len(parts) and len(kinds) == 1
    each_stands_alone = all(map(_stands_alone, parts, blocks))
    is_several: bool | None  # None where nothing tells
    if is_even and is_alike:
        # Joined layouts always fit, which tells nothing. Wide, short positions that fit may be two halves.
        is_halved = kinds == {False} and isinstance(whole, Reading) and not whole.oddities
        is_several = None if is_halved and _may_be_one_grid(blocks, read) else True
    elif isinstance(whole, LineFault) and whole.is_ambiguity:
        is_several = each_stands_alone and is_alike
    elif isinstance(whole, LineFault):  # a fault in one part of a grid must not leave an answer for the other
        is_several = is_alike or (is_even and len(read) == len(parts)) or not _may_be_one_grid(blocks, read)
    elif whole.oddities or not each_stands_alone:
        is_several = each_stands_alone
    elif min(map(len, blocks)) < 3 or len(kinds) > 1:
        is_several = False  # so small a part, closed off by hidden cells or zeros, often reads alone
    else:
        is_several = None
    if is_several is None:
        return [_one_or_several(blocks)]
    if not is_several:
        return [whole]
    note(f"blank lines part the text from line {blocks[0][0][0]} into {len(parts)} grids")
    return parts


def _one_or_several(blocks: list[list[NumberedLine]]) -> LineFault:
    advice = "remove it if they are one, or put a title above each if not"
    error = InputError(f"the rows around this line fit as one grid and as several; {advice}")
    return LineFault(blocks[1][0][0] - 1, error)


def _counted_blocks(lines: list[NumberedLine]) -> list[list[NumberedLine]]:
    """If the first line is the number of grids below it, the lines of each of those grids. Otherwise []."""
    first, *rest = dropwhile(lambda line: not line[1].strip(), lines)
    count, blocks = first[1].strip(), _blocks(rest)
    if len(blocks) == 1 and (rows := blocks[0]) and count != "1":
        side = len(re.sub(r"[\s,;|]", "", rows[0][1]))
        blocks = (
            [rows[at : at + side] for at in range(0, len(rows), side)]
            if side and len(rows) % side == 0
            else []
        )
    return blocks if count == str(len(blocks)) and all(len(block) > 1 for block in blocks) else []


def _has_blank_rows(whole: Reading | LineFault, blocks: list[list[NumberedLine]]) -> bool:
    """Whether the blank lines between `blocks` are, or may be, rows of blank cells within a single grid.

    `whole` is the outcome of reading all the blocks together.
    """
    if isinstance(whole, Reading):
        return any(not row.strip(BLANK) for row in whole.table.rows[1:-1])
    return whole.is_ambiguity and any(len({len(text) for _, text in block}) > 1 for block in blocks)


def _stands_alone(part: Reading | LineFault, block: list[NumberedLine]) -> bool:
    """Whether a block of lines makes sense as a grid by itself. `part` is the outcome of reading it alone.

    The block must have clues, and either show nothing odd or be refused only for having two readings.
    """
    if isinstance(part, LineFault):
        return part.is_ambiguity and any(re.search("[1-8]", text) for _, text in block)
    return part.has_clues and not part.oddities


def _may_be_one_grid(blocks: list[list[NumberedLine]], read: list[Reading]) -> bool:
    """Whether the blocks of lines could be a single grid that blank lines have split.

    They must be equally wide. They must also differ in height, or include a block about twice as wide as it
    is high, or wider.
    """
    is_flat = any(2 * len(part.table.rows) <= len(part.table.rows[0]) + 1 for part in read)
    is_uneven = len(set(map(len, blocks))) > 1
    return len({len(block[len(block) // 2][1].strip()) for block in blocks}) == 1 and (is_uneven or is_flat)


def _blocks(lines: list[NumberedLine]) -> list[list[NumberedLine]]:
    """The lines split at empty lines into blocks.

    A single line, such as a header, joins a neighbouring block.
    """
    blocks: list[list[NumberedLine]] = []
    waiting: list[NumberedLine] = []
    for is_filled, group in groupby(lines, key=lambda line: bool(line[1].strip())):
        if is_filled:
            run = list(group)
            waiting += run
            if len(run) > 1:
                blocks.append(waiting)
                waiting = []
    return [*blocks[:-1], [*(blocks[-1] if blocks else ()), *waiting]]


def _source(reading: Reading, section: Section, note: Note) -> Source:
    table = reading.table
    height, width = len(table.rows), len(table.rows[0])
    sizes = [pair for pair in pairwise(section.assigned) if pair[0] * pair[1] == height * width]
    if sizes and not any(height in size for size in sizes):  # a flat list, wrapped at another width
        raise InputError(
            f"the lines make a grid of {height} x {width}, but the statements above them give "
            f"{sizes[0][0]} x {sizes[0][1]}; put each row on a line of its own"
        )
    source = with_options(reading.source(), ReadOptions(mines=table.total, start=section.start), note)
    source = with_options(source, ReadOptions(mines=section.mines), note)
    source = with_options(source, ReadOptions(mines_left=section.mines_left), note)
    remarks = ["its labels are left out"] if table.labelled else []
    if table.total is not None:
        remarks.append(f"the {table.total} above it is the mine total")
    if section.mines is not None and reading.symbols("flag"):
        remarks.append(f"{section.mines} is the mine total, flagged mines included")
    if table.ends_in_separator:
        is_cell = all(row.endswith(BLANK) for row in table.rows)
        remarks.append(
            f"a separator ends every row, {'before an empty cell' if is_cell else 'and no cell follows it'}"
        )
    if table.padded:
        remarks.append("short rows are filled with blanks")
    if remarks or reading.is_guessed():
        note("; ".join([f"read the grid as {reading}", *remarks]))
    return source
