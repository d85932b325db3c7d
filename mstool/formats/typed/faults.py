"""The errors that say why a typed grid is refused, each with the line at fault."""

from dataclasses import replace

from mstool.core.board import MINE, number_rows
from mstool.core.checks import quoted
from mstool.core.errors import ContradictionError, InputError
from mstool.core.options import option
from mstool.core.position import FLAG, Position
from mstool.core.shape import label
from mstool.formats.typed.alphabet import BLANK
from mstool.formats.typed.readings import Reading
from mstool.formats.typed.scorer import Scorer
from mstool.formats.typed.table import LineFault
from mstool.solver.knowledge import Knowledge


def masked_typo(scorer: Scorer, reading: Reading) -> LineFault | None:
    """The error for a mistyped clue that goes unnoticed because `reading` takes the zeros for hidden
    cells, or None.

    With `.` for zeros and `?` for hidden cells, nearly any wrong clue fits if `.` is hidden too.
    """
    hidden = reading.symbols("hidden")
    if len(hidden) != 2 or (scorer.zeros | scorer.where(reading, "zero")).bit_count() > 1:
        return None
    natural = [
        replace(reading, meanings=reading.meanings | {each: "zero"}) for each in scorer.usual_zeros(hidden)
    ]
    if not natural or any(isinstance(scorer.proof(each), Knowledge) for each in natural):
        return None
    return reading_fault(scorer, replace(natural[0], oddities={}))


def reading_fault(scorer: Scorer, reading: Reading) -> LineFault:
    """The error, with its line, that says why `reading` is refused: a symbol is unclear, or no layout
    fits.
    """
    if blamed := reading.far_fetched():
        return _unclear_symbol(scorer, blamed[0])
    error = _board_fault(scorer, reading) if reading.is_board else scorer.proof(reading)
    assert isinstance(error, InputError)
    cells = getattr(error, "cells", ())
    message = str(error)
    if scorer.total is not None and not cells:
        message = f"with {scorer.total} from above the grid as the mine total, {message}"
    if reading.is_guessed():
        message += f" (reading {reading.spelt()}; {option('symbols')} can say otherwise)"
    clashing = None if reading.is_board else Position(reading.grid, cut=scorer.options.cut)
    return LineFault(
        scorer.table.lines[cells[0][0] if cells else 0], error.reworded(message), clashing=clashing
    )


def _board_fault(scorer: Scorer, reading: Reading) -> InputError:
    if scorer.options.cut:
        return InputError(f"{option('cut')} is for a position, and this grid has no hidden cell")
    grid = reading.grid
    if not "".join(grid).strip(FLAG):
        return InputError("the layout has no safe cell")
    board, safe = reading.board(), reading.symbols("safe")
    for row, true in enumerate(number_rows(board) if scorer.clues else ()):
        for col, shown in enumerate(grid[row] if grid[row].replace(FLAG, MINE) != true else ()):
            if shown not in (FLAG, true[col]) and scorer.table.rows[row][col] not in safe:
                return ContradictionError(
                    f"with no hidden cell this is a board, but the {shown} at {label((row, col))} "
                    f"has {true[col]} of its mines around it",
                    [(row, col)],
                )
    return InputError(f"the layout has {board.mines}")


def symbols_fault(scorer: Scorer) -> LineFault:
    """The error to report when no meanings could be tried for the grid's symbols.

    Either a symbol has no usual meaning and the grid cannot reveal its meaning, or the symbols have too
    many combinations of meanings.
    """
    if unknown := [symbol for symbol in scorer.symbols if not scorer.alphabet.usual(symbol)]:
        return _unclear_symbol(scorer, min(unknown, key=scorer.can_be_cell))
    advice = f"name them with {option('symbols')}"
    return LineFault(
        scorer.table.lines[0], InputError(f"too many symbols could mean several things; {advice}")
    )


def _unclear_symbol(scorer: Scorer, symbol: str) -> LineFault:
    row = next(at for at, cells in enumerate(scorer.table.rows) if symbol in cells)
    place, name = label((row, scorer.table.rows[row].index(symbol))), quoted(scorer.alphabet.name(symbol))
    if symbol == BLANK:
        message = (
            f"the blank at {place} does not fit as a zero or a hidden cell; "
            f"fill it or remove it, or give {option('symbols', 'zero=space')} or hidden=space"
        )
    else:
        what = "no meaning fits the" if scorer.alphabet.usual(symbol) else "unknown symbol"
        message = f"{what} {name} at {place}; {option('symbols')} can say what it means"
    return LineFault(scorer.table.lines[row], InputError(message))
