"""What the symbols of a table could mean, and how much there is against each reading."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from mstool.core.board import MINE, SAFE, Board, number_rows
from mstool.core.budget import check_clock
from mstool.core.checks import quoted, rectangle
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.options import option
from mstool.core.position import FLAG, HIDDEN, Position, clue_planes
from mstool.core.shape import label, select, shape_of
from mstool.formats.typed.alphabet import BLANK, NUMBERS, UNUSUAL, Alphabet
from mstool.formats.typed.tables import Table

STRONG, SLIGHT = 2, 1
"""The weight of a doubt. The strong ones are two symbols for one thing, and a zero beside a hidden cell."""

_MOST_UNCLEAR = 5
_SHOWN = {"hidden": HIDDEN, "flag": FLAG, "mine": FLAG, "zero": "0", "safe": "0"}


@dataclass(frozen=True)
class Reading:
    table: Table
    meanings: dict[str, str]
    grid: tuple[str, ...]
    """In mstool's symbols. A board's mines show as flags."""
    doubts: int = 0
    is_sound: bool = True
    """False if it is too far-fetched to take even where the numbers fit."""

    @property
    def is_board(self) -> bool:
        return not {"hidden", "flag"} & set(self.meanings.values())

    def symbols(self, *meanings: str) -> list[str]:
        return [symbol for symbol, meaning in self.meanings.items() if meaning in meanings]

    def source(self) -> Board | Position:
        if not self.is_board:
            return Position(self.grid)
        return Board([row.translate(_LAYOUT) for row in self.grid])

    def check(self, total: int | None = None) -> None:
        """Raise unless the numbers fit, and the total if there is one."""
        source = self.source()
        if isinstance(source, Board):
            _check_numbers(self, source)
            if total not in (None, source.mines):
                raise InputError(f"the mine total is given as {total}, but the layout has {source.mines}")
            return
        from mstool.solver.ladder import check_fits

        try:
            check_fits(replace(source, mines=total))
        except OutOfWorkError:
            return  # nothing is known against it


_LAYOUT = str.maketrans(f"0{NUMBERS}{FLAG}", 9 * SAFE + MINE)


def readings(table: Table, alphabet: Alphabet) -> list[Reading]:
    """The least doubtful first."""
    present = sorted(set("".join(table.rows)))
    for symbol in present:
        if not alphabet.is_cell(symbol):
            row = next(at for at, row in enumerate(table.rows) if symbol in row)
            place = label((row, table.rows[row].index(symbol)))
            raise InputError(
                f"unknown symbol {quoted(symbol)} at {place}; {option('symbols')} can say what it means"
            )
    symbols = [symbol for symbol in present if alphabet.meanings(symbol)]
    if sum(len(alphabet.meanings(symbol)) > 1 for symbol in symbols) > _MOST_UNCLEAR:
        raise InputError(
            "the grid has too many symbols that could mean several things; "
            f"name them with {option('symbols')}"
        )
    choices = [dict(zip(symbols, each, strict=True)) for each in product(*map(alphabet.meanings, symbols))]
    if present == ["0", "1"] and not alphabet.given:
        choices = [{"0": "safe", "1": "mine"}]
    return sorted((_reading(table, meanings, alphabet) for meanings in choices), key=lambda each: each.doubts)


def _reading(table: Table, meanings: dict[str, str], alphabet: Alphabet) -> Reading:
    check_clock()
    shown = {ord(symbol): _SHOWN[meaning] for symbol, meaning in meanings.items()}
    grid = rectangle([row.translate(shown) for row in table.rows], "the grid", f"0-8{HIDDEN}{FLAG}")
    reading = Reading(table, meanings, grid)
    strong = sum(_strong_doubts(reading, alphabet))
    slight = sum(_slight_doubts(reading, alphabet))
    marks, suspect = _suspect_marks(reading, alphabet)
    # A blank may as well be a stray space or a missing cell, so it counts only where all else is in order.
    is_blank_guessed = BLANK in meanings and BLANK not in alphabet.given
    is_strained = is_blank_guessed and marks > 0 and not reading.is_board  # blanks go with a board's mines
    if meanings.get(BLANK) == "hidden":
        is_blank_sound = not (strong or is_strained or table.padded)
    else:
        is_blank_sound = not (strong or (is_strained and table.padded))
    is_sound = (is_blank_sound or not is_blank_guessed) and (
        reading.is_board or suspect <= max(2, marks // 2)
    )
    slight += (suspect > 0) + is_strained
    doubts = table.doubts + STRONG * strong + SLIGHT * slight
    return replace(reading, doubts=doubts, is_sound=is_sound)


def _strong_doubts(reading: Reading, alphabet: Alphabet) -> Iterator[bool]:
    spelt = {symbol.upper(): _SHOWN[meaning] for symbol, meaning in alphabet.given.items()}
    for symbol, meaning in reading.meanings.items():
        if not alphabet.named(symbol):
            others = (shown for other, shown in spelt.items() if other != symbol.upper())
            yield _SHOWN[meaning] in others
            spelt[symbol.upper()] = _SHOWN[meaning]
    if not reading.is_board:
        shape = shape_of(len(reading.grid), len(reading.grid[0]))
        yield bool(shape.around(select(reading.grid, "0")) & select(reading.grid, HIDDEN))


def _slight_doubts(reading: Reading, alphabet: Alphabet) -> Iterator[bool]:
    yield any(pair in UNUSUAL and not alphabet.named(pair[0]) for pair in reading.meanings.items())
    yield "1" in reading.meanings and not alphabet.given
    cells = "".join(reading.grid)
    if not reading.is_board:
        yield HIDDEN not in cells  # nothing is left to ask
        yield FLAG in cells and not select(reading.grid, NUMBERS)  # flags without a clue to go on
    elif FLAG not in cells:
        # No mines, or nothing opened yet? Labels go with games, and a size alone with the kata's layouts.
        yield reading.table.labelled or not set(reading.meanings) <= set(".0" + BLANK)
    if not reading.is_board and set(cells) == {HIDDEN}:
        yield reading.table.sized and reading.table.total is None


def _suspect_marks(reading: Reading, alphabet: Alphabet) -> tuple[int, int]:
    """How many marked mines there are, and how many the clues do not bear out, where they could be hidden.

    With any two symbols, taking one as hidden and the other as a flag makes the numbers fit, because
    flags may be wrong. What gives that reading away is a flag that no player would have set.
    """
    marked = [symbol for symbol in reading.symbols("mine") if not alphabet.named(symbol)]
    is_clear = any(len(alphabet.meanings(symbol)) == 1 for symbol in reading.symbols("hidden"))
    clues = select(reading.grid, NUMBERS)
    if not marked or is_clear or not clues:
        return 0, 0
    shape, flags = shape_of(len(reading.grid), len(reading.grid[0])), select(reading.grid, FLAG)
    if reading.is_board:
        remote = (flags & ~shape.around(clues)).bit_count()
        return flags.bit_count(), remote if 2 * flags.bit_count() > shape.size else 0
    exceeded = 0  # compare the two numbers of every cell at once, from the lowest bit up
    for around, shown in zip(shape.counts(flags), clue_planes(reading.grid), strict=True):
        exceeded = around & ~shown | exceeded & ~(around ^ shown)
    exceeded &= clues | select(reading.grid, "0")
    return flags.bit_count(), (flags & (shape.around(exceeded) | ~shape.around(clues))).bit_count()


def _check_numbers(reading: Reading, board: Board) -> None:
    """A board that shows any number shows them all, unless the user said that a symbol is merely safe."""
    if not select(reading.grid, NUMBERS):
        return
    safe = reading.symbols("safe")
    for row, (typed, shown, true) in enumerate(
        zip(reading.table.rows, reading.grid, number_rows(board), strict=True)
    ):
        if shown.replace(FLAG, MINE) == true:
            continue
        for col, symbol in enumerate(typed):
            if shown[col] not in (FLAG, true[col]) and symbol not in safe:
                raise InputError(
                    f"with no hidden cell this is a board, but the {shown[col]} at {label((row, col))} "
                    f"has {true[col]} of its mines around it"
                )
