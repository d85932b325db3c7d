"""Grids as people type and paste them.

`sections` finds the grids among the words, `tables` lists the rectangles of cells that each could be,
`readings` what their symbols could mean, and `choice` takes the one best reading or refuses.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.position import FLAG
from mstool.core.results import Source
from mstool.formats.lines import Line, Lines, content
from mstool.formats.reading import Entry, Note, ReadOptions, attempt, with_options
from mstool.formats.typed.alphabet import BLANK, Alphabet
from mstool.formats.typed.choice import AmbiguityError, choose, describe, is_guessed
from mstool.formats.typed.readings import Reading
from mstool.formats.typed.sections import Section, sections
from mstool.formats.typed.tables import tables

_MOST_TITLES = 5

Attempt = tuple[int, Reading | InputError]
"""The line on which a grid starts, and its reading or its fault."""


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[Entry]:
    alphabet, kept = Alphabet(options.symbols), content(lines, filler=True)
    titles: list[str] = []
    found = sections(kept, alphabet, titles.append)
    if not found and (words := [line for line in kept if line[1].strip()]):
        number, text = words[0]
        yield number, InputError(f"found no grid, nor any format that mstool reads: {quoted(text.strip())}")
        return
    for remark in titles[:_MOST_TITLES]:
        note(remark)
    if len(titles) > _MOST_TITLES:
        note(f"{len(titles) - _MOST_TITLES:,} more lines of words are skipped")
    for section in found:
        for line, outcome in _outcomes(section, alphabet, options, note):
            if isinstance(outcome, InputError):
                yield line, outcome
            else:
                yield line, attempt(_source, outcome, section, alphabet, note)


def from_cells(cells: list[list[str]], options: ReadOptions, note: Note) -> Source:
    """A grid that is already cut into cells."""
    alphabet = Alphabet(options.symbols)
    lines = ["|".join(["", *map(alphabet.plain, row), ""]) for row in cells]
    return _source(choose(tables(lines, alphabet), alphabet, options), Section(), alphabet, note)


def _outcomes(section: Section, alphabet: Alphabet, options: ReadOptions, note: Note) -> list[Attempt]:
    """A blank line may part two grids or lie within one. Grids of one height are taken as several."""
    stated = options
    if options.total(0) is None and (section.mines is None or section.mines_left is None):
        stated = replace(options, mines=section.mines, mines_left=section.mines_left)

    def outcome(lines: list[Line]) -> Attempt:
        first = next(number for number, text in lines if text.strip())
        try:
            found = tables([text for _, text in lines], alphabet, titled=section.titled)
            return first, choose(found, alphabet, stated)
        except InputError as fault:
            return first, fault

    whole, blocks = outcome(section.lines), _blocks(section.lines)
    if len(blocks) == 1:
        return [whole]
    is_even = len({len(block) for block in blocks}) == 1
    if isinstance(whole[1], Reading) and (not is_even or _has_blank_row(whole[1])):
        return [whole]
    if isinstance(whole[1], AmbiguityError) and any(
        len({len(text) for _, text in run}) > 1 for run in blocks
    ):
        return [whole]  # trimmed rows, so the blank line may be one too
    parts = [outcome(block) for block in blocks]
    kinds = {part.is_board if isinstance(part, Reading) else None for _, part in parts}
    if isinstance(whole[1], Reading | AmbiguityError) and (len(kinds) > 1 or None in kinds or not is_even):
        return [whole]
    if None in kinds and not is_even and len({len(block[-1][1].strip()) for block in blocks}) == 1:
        return [whole]
    note(f"blank lines part the text from line {whole[0]} into {len(parts)} grids")
    return parts


def _has_blank_row(reading: Reading) -> bool:
    return any(not row.strip(BLANK) for row in reading.table.rows[1:-1])


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """The runs between empty lines. A lone line is a header or a stray row, and joins a neighbour."""
    blocks: list[list[Line]] = []
    waiting: list[Line] = []
    for is_filled, group in groupby(lines, key=lambda line: bool(line[1].strip())):
        if is_filled:
            run = list(group)
            waiting += run
            if len(run) > 1:
                blocks.append(waiting)
                waiting = []
    return [*blocks[:-1], [*(blocks[-1] if blocks else ()), *waiting]]


def _source(reading: Reading, section: Section, alphabet: Alphabet, note: Note) -> Source:
    table = reading.table
    source = with_options(reading.source(), ReadOptions(mines=table.total, start=section.start), note)
    source = with_options(source, ReadOptions(mines=section.mines), note)
    source = with_options(source, ReadOptions(mines_left=section.mines_left), note)
    remarks = ["its labels are left out"] * table.labelled
    if table.total is not None:
        remarks.append(f"the {table.total} above it is the mine total")
    if section.mines is not None and not reading.is_board and FLAG in "".join(reading.grid):
        remarks.append(f"{section.mines} is the mine total, flagged mines included")
    if table.padded:
        remarks.append("short rows are filled with blanks")
    if remarks or is_guessed(reading, alphabet):
        note("; ".join([f"read the grid as {describe(reading)}", *remarks]))
    return source
