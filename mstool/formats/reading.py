"""The options, outcomes and helpers that all readers share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ParamSpec, TypeVar, overload

from mstool.core.board import MINE, SAFE, Board, with_start
from mstool.core.checks import MAX_SIDE, check_switches, quoted, whole_number
from mstool.core.cut import checked_cut
from mstool.core.doubtful import doubtful_cells
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.options import option
from mstool.core.position import FLAG, Position
from mstool.core.puzzle_keys import as_puzzle, is_puzzle
from mstool.core.results import Source
from mstool.core.shape import Cell, shape_of
from mstool.formats.limits import MAX_CONTENT, line_too_large
from mstool.formats.lines import Lines, NumberedLine, is_filler

Note = Callable[[str], None]
"""Receives a remark that is meant for standard error."""


@dataclass(frozen=True)
class DoubtfulReading:
    """A position that may have been misread or mistyped. The editor opens it as it was read."""

    position: Position
    """The likeliest reading, with its screenshot if it has one. The user's total is not yet applied."""
    fault: InputError
    """Why the position cannot be answered as it stands."""
    cells: Sequence[Cell] = ()
    """The cells of a screenshot that may have been misread."""
    sides: Sequence[str] = ()
    """The sides on which a screenshot's board may have a line of cells more or less."""
    sure_part: Position | None = None
    """The position with its doubtful cells unknown and the user's options applied, if few cells are in doubt.

    Commands other than the editor answer this, with `fault` as a note. If it is None, they report `fault`.
    """


@dataclass(frozen=True)
class UnreadPicture:
    """A picture in which no board was found. In the window's editor, the player can point it out."""

    data: bytes
    fault: InputError


Outcome = Source | DoubtfulReading | UnreadPicture | InputError
"""What a reader made of one document."""

NumberedOutcome = tuple[int, Outcome]
"""The line on which a document starts, which is 0 for a picture, and what was read there."""

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


@dataclass(frozen=True)
class ReadOptions:
    """The keywords of `loads`, which are also the flags of every command that reads."""

    format: str | None = None
    symbols: str | Mapping[str, str] | None = None
    start: Cell | None = None
    mines: int | None = None
    mines_left: int | None = None
    cut: Sequence[str] = ()
    puzzle: bool = False
    is_awaited: bool = False
    """Whether a program waits for a reply to each line, so a bad line must be reported without reading on."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cut", checked_cut(self.cut, option("cut")))
        check_switches(puzzle=self.puzzle)
        if self.cut and (self.mines, self.mines_left) != (None, None):
            total = option("mines" if self.mines_left is None else "mines_left")
            raise InputError(
                f"give {option('cut')} or {total}, not both: a part of a board has no mine total"
            )
        if self.mines is not None and self.mines_left is not None:
            raise InputError(f"give {option('mines')} or {option('mines_left')}, not both")
        if self.mines is not None:
            whole_number(self.mines, option("mines"), 0, MAX_SIDE**2)
        if self.mines_left is not None:
            # A counter goes below 0 when the player has set too many flags.
            whole_number(self.mines_left, option("mines_left"), -(MAX_SIDE**2), MAX_SIDE**2)

    def total(self, flags: int) -> int | None:
        """The mine total from `mines`, or from `mines_left` plus the grid's `flags`.

        None if neither was given.
        """
        return self.mines if self.mines_left is None else int(self.mines_left) + flags


def attempt(
    read: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned | InputError:
    """Call `read` with these arguments, and return its result, or the `InputError` that it raises."""
    try:
        return read(*args, **kwargs)
    except InputError as fault:
        return fault


def without_doubts(outcome: Outcome, note: Note) -> Source | InputError:
    """The board, position, game or error that a reader gave, for callers that cannot ask the user to check
    it.

    A `DoubtfulReading` is replaced by its sure part (the position with its doubtful cells unknown), or else
    by its error.
    """
    if not isinstance(outcome, DoubtfulReading | UnreadPicture):
        return outcome
    if isinstance(outcome, UnreadPicture) or outcome.sure_part is None:
        return outcome.fault
    note(str(outcome.fault))
    return outcome.sure_part


def skip_title(line: NumberedLine, note: Note) -> None:
    """Pass over a line that is no part of a document, saying so unless it is blank or a code fence."""
    if not is_filler(line[1]):
        note(f"line {line[0]} is skipped as a title: {quoted(line[1].strip())}")


def line_by_line(lines: Lines, parse: Callable[[str], Source], note: Note) -> Iterator[NumberedOutcome]:
    """Read a format that has one document on each line, calling `parse` on each.

    Lines of words are skipped.
    """
    title: list[NumberedLine] | None = []
    for line, text in lines:
        if len(text) > MAX_CONTENT:
            raise line_too_large(line, MAX_CONTENT)
        if is_filler(text):
            continue
        if title is not None and len(title) < 10 and not re.search(r"\d[:#]\S|=\d|://|analysis=", text):
            title.append((line, text))
            continue
        for skipped in title or ():
            skip_title(skipped, note)
        title = None
        if re.fullmatch(r"[^\d=#/]*?[^\W\d_]{3}[^\d=#/]*+", text[:200]):  # words between or after them
            skip_title((line, text), note)
            continue
        yield line, attempt(parse, text.strip().strip("\"'`"))
    if title:
        yield title[0][0], attempt(parse, title[0][1].strip())


@overload
def with_options(source: Position, options: ReadOptions, note: Note) -> Position: ...
@overload
def with_options(source: Source, options: ReadOptions, note: Note) -> Source: ...
def with_options(source: Source, options: ReadOptions, note: Note) -> Source:
    """The source with the user's options applied: its total, start, cut sides, and whether it is a puzzle."""
    flags = 0 if isinstance(source, Board) else "".join(source.grid).count(FLAG)
    total = options.total(flags)
    if isinstance(source, Position):
        if options.start is not None:
            shape_of(source.rows, source.cols).checked(options.start, "start")
            note(f"{option('start')} has no effect on a position")
        if options.cut:
            source = _with_cut(source, options.cut, note)
        elif options.mines_left is not None and doubtful_cells(source):
            note(
                f"{option('mines_left')} is left out, since a doubtful cell may be a flag; "
                f"give the total as {option('mines')}"
            )
        elif total is not None:
            source = _with_total(source, total, note)
        return _as_puzzle(source, note) if options.puzzle else source
    if options.cut or options.puzzle:
        name = option("cut" if options.cut else "puzzle")
        raise InputError(f"{name} is for a position, and this input has a whole layout")
    if total not in (None, source.mines):
        raise InputError(f"the options make the mine total {total}, but the layout has {source.mines}")
    if options.start is None:
        return source
    start = shape_of(source.rows, source.cols).checked(options.start, "start")
    if isinstance(source, Game):
        return Game(with_start(source.board, start), source.grid)
    return with_start(source, start)


def _with_total(position: Position, total: int, note: Note) -> Position:
    if position.mines not in (None, total):
        note(f"taking the mine total as {total}, where the input says {position.mines}")
    return replace(position, mines=total)


def _with_cut(position: Position, cut: Sequence[str], note: Note) -> Position:
    if position.mines is not None:
        note(f"leaving out the input's mine total of {position.mines}, since a cut position has none")
    if "cut" in position.extra:
        note(f"{option('cut')} takes the place of the input's own key `cut`")
    extra = {key: value for key, value in position.extra.items() if key != "cut"}
    return replace(position, mines=None, cut=cut, extra=extra)


def _as_puzzle(position: Position, note: Note) -> Position:
    if not is_puzzle(puzzle := as_puzzle(position)):
        raise InputError(
            f"{option('puzzle')} is for a puzzle, and this position shows the mine that lost a game"
        )
    if not isinstance(position.extra.get("puzzle"), bool | None):
        note(f"{option('puzzle')} takes the place of the input's own key `puzzle`")
    return puzzle


def checked_size(rows: str, cols: str) -> tuple[int, int]:
    """The rows and columns from their digits. Raises `InputError` unless each is from 1 to `MAX_SIDE`."""
    return number(rows, "the height", 1, MAX_SIDE), number(cols, "the width", 1, MAX_SIDE)


def number(digits: str, name: str, low: int = 0, high: int = MAX_SIDE**2) -> int:
    if len(digits) > 18:  # `int` refuses thousands of digits with an error of its own
        raise InputError(f"{name} is too large: {quoted(digits)}")
    return whole_number(int(digits), name, low, high)


def layout_of(bits: str, rows: int, cols: int) -> list[str]:
    """The rows of a layout, from a 0 or a 1 for each cell in row order.

    It is the inverse of `layout_bits`.
    """
    cells = bits.replace("0", SAFE).replace("1", MINE)
    return [cells[first : first + cols] for first in range(0, rows * cols, cols)]
