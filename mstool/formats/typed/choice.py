"""Choosing among the readings of a typed grid, or refusing to."""

from dataclasses import replace
from itertools import groupby

from mstool.core.budget import check_clock
from mstool.core.errors import InputError
from mstool.core.options import option
from mstool.core.position import FLAG, HIDDEN
from mstool.core.shape import label, select, shape_of
from mstool.formats.reading import ReadOptions
from mstool.formats.symbols import spell_symbols
from mstool.formats.typed.alphabet import BLANK, NUMBERS, Alphabet
from mstool.formats.typed.readings import STRONG, Reading, readings
from mstool.formats.typed.tables import Table

_PREVIEW_ROWS, _PREVIEW_COLS = 12, 40


class AmbiguityError(InputError):
    """Two readings are equally good."""


def choose(tables: list[Table | InputError], alphabet: Alphabet, options: ReadOptions) -> Reading:
    """The one best reading. If none fits, the fault of the likeliest table is raised."""
    fitting: list[Reading] = []
    faults: list[InputError] = []
    for table in dict.fromkeys(tables):
        try:
            if isinstance(table, InputError):
                raise table
            fitting += _best_of(table, alphabet)
        except InputError as fault:
            faults.append(fault)
    if not fitting:
        raise faults[0]
    least = min(reading.doubts for reading in fitting)
    best = _distinct([reading for reading in fitting if reading.doubts == least], alphabet, options)
    if len(best) > 1:
        raise AmbiguityError(_both(best[0], best[1]))
    return best[0]


def _best_of(table: Table, alphabet: Alphabet) -> list[Reading]:
    """The least doubtful readings whose numbers fit."""
    failed: list[tuple[Reading, InputError]] = []
    for _, level in groupby(readings(table, alphabet), key=lambda reading: reading.doubts):
        fitting = []
        for reading in level:
            if fault := _fault(reading):
                failed.append((reading, fault))
            else:
                fitting.append(reading)
        if fitting and not (slip := _likely_slip(failed, fitting[0])):
            return _with_stated_total(fitting, table.total)
        if fitting and slip:
            raise _explained(*slip, alphabet)
    raise _explained(*min(failed, key=lambda each: (each[0].doubts, each[0].is_board)), alphabet)


def _fault(reading: Reading, total: int | None = None) -> InputError | None:
    check_clock()
    if not reading.is_sound:
        return _unsound(reading)
    try:
        reading.check(total)
    except InputError as fault:
        return fault
    return None


def _unsound(reading: Reading) -> InputError:
    for row, cells in enumerate(reading.table.rows):
        if BLANK in cells:
            return InputError(
                f"the blank at {label((row, cells.index(BLANK)))} does not fit as a zero or a hidden cell; "
                f"fill it or remove it, or give {option('symbols', 'zero=space')} or hidden=space"
            )
    return InputError(
        f"no reading of the symbols fits the numbers; name them, as in {option('symbols', 'hidden=x,zero=.')}"
    )


def _likely_slip(
    failed: list[tuple[Reading, InputError]], taken: Reading
) -> tuple[Reading, InputError] | None:
    """Taking every symbol as hidden fits nearly any numbers, and so would cover up a mistyped one.

    If a symbol fills whole openings that touch nothing hidden, it is the zero and the numbers are at fault.
    """
    for reading, fault in failed:
        zeros = select(reading.grid, "0")
        if (
            reading.doubts > reading.table.doubts
            or not reading.is_sound
            or not zeros & select(taken.grid, HIDDEN)
        ):
            continue
        shape, marks = shape_of(len(reading.grid), len(reading.grid[0])), select(reading.grid, FLAG)
        if reading.is_board:
            is_telling = marks.bit_count() > 2 and not shape.around(marks) & zeros
        else:
            is_telling = taken.doubts - reading.doubts >= STRONG and (
                zeros.bit_count() > 2 or shape.size > 12
            )
        if is_telling:
            return reading, fault
    return None


def _with_stated_total(fitting: list[Reading], total: int | None) -> list[Reading]:
    """A total only decides among the best readings. A wrong one must not bring in a worse."""
    faults = [_fault(reading, total) if total is not None else None for reading in fitting]
    if all(faults) and faults[0]:
        faults[0].args = (f"with {total} from above the grid as the mine total, {faults[0]}",)
        raise faults[0]
    return [reading for reading, fault in zip(fitting, faults, strict=True) if not fault]


def _explained(reading: Reading, fault: InputError, alphabet: Alphabet) -> InputError:
    if reading.is_sound and is_guessed(reading, alphabet):
        fault.args = (f"{fault} (reading {_meanings(reading)}; {option('symbols')} can say otherwise)",)
    return fault


def _distinct(best: list[Reading], alphabet: Alphabet, options: ReadOptions) -> list[Reading]:
    """Drop the readings that add no other answer, and those that the user's total rules out."""
    best = list({(reading.is_board, reading.grid, reading.table.total): reading for reading in best}.values())
    if len(best) > 1 and options.total(0) is not None:
        best = [each for each in best if not _fault(each, options.total(_flags(each)))] or best
    boards = [reading for reading in best if reading.is_board]
    return [each for each in best if not any(_yields_to(each, board, alphabet) for board in boards)]


def _flags(reading: Reading) -> int:
    return 0 if reading.is_board else sum(row.count(FLAG) for row in reading.grid)


def _yields_to(position: Reading, board: Reading, alphabet: Alphabet) -> bool:
    """Whether a position gives way to a board in which every number is right."""
    clues = select(board.grid, NUMBERS)
    if position.is_board or position.table != board.table or not clues:
        return False
    if all(alphabet.meanings(symbol) == ("mine",) for symbol in board.symbols("mine")):
        return True
    # If the hidden cells are just the board's mines and each touches a clue, the clues prove that board.
    mines, shape = select(board.grid, FLAG), shape_of(len(board.grid), len(board.grid[0]))
    return select(position.grid, HIDDEN + FLAG) == mines and not mines & ~shape.around(clues)


def is_guessed(reading: Reading, alphabet: Alphabet) -> bool:
    """Whether some symbol is neither named by the user nor used as mstool itself uses it."""
    own = {"*": "mine", ".": "zero"} if reading.is_board else {"?": "hidden", "F": "flag"}
    if reading.is_board and select(reading.grid, NUMBERS):
        del own["."]
    own["0"] = "zero"
    return any(
        own.get(symbol) != meaning and not alphabet.named(symbol)
        for symbol, meaning in reading.meanings.items()
    )


def describe(reading: Reading) -> str:
    kind = "board" if reading.is_board else "position"
    parts = [f"a {len(reading.grid)} x {len(reading.grid[0])} {kind}"]
    if reading.meanings:
        parts.append(f"with {_meanings(reading)}")
    return " ".join(parts)


def _meanings(reading: Reading) -> str:
    """As `symbols` would give them."""
    renamed = {"mine": "flag"}
    if reading.is_board:
        renamed = {} if select(reading.grid, NUMBERS) else {"zero": "safe"}
    return spell_symbols({symbol: renamed.get(name, name) for symbol, name in reading.meanings.items()})


def _both(first: Reading, second: Reading) -> str:
    lines = ["the grid can be read in two ways, which give different answers"]
    for lead, reading in ("as", first), ("or as", second):
        total = "" if reading.table.total is None else f" and {reading.table.total} mines"
        source = reading.source()
        rows = getattr(source, "layout", reading.grid)
        lines.append(f"{lead} {describe(reading)}{total}:")
        lines += [
            f"    {row[:_PREVIEW_COLS]}{' ...' * (len(row) > _PREVIEW_COLS)}" for row in rows[:_PREVIEW_ROWS]
        ]
        lines += ["    ..."] * (len(rows) > _PREVIEW_ROWS)
    if first.meanings != second.meanings:
        options = [_telling(first, second), _telling(second, first)]
        lines.append(
            f"say which with {option('symbols')} '{options[0]}' or {option('symbols')} '{options[1]}'"
        )
    else:
        lines.append(
            f"{option('symbols')} cannot tell them apart; "
            "put | at both ends of every row, and of no other line"
        )
    return "\n".join(lines)


def _telling(reading: Reading, other: Reading) -> str:
    """The `symbols` that picks `reading`. A symbol that only `other` has is ruled out by naming its rival."""
    rivals = {"zero": "0", "hidden": "?"}
    lacking = {meaning for symbol, meaning in other.meanings.items() if symbol not in reading.meanings}
    named = {rivals[meaning]: meaning for meaning in sorted(lacking & rivals.keys())}
    return _meanings(replace(reading, meanings=named | reading.meanings))
