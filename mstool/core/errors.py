"""Every error that mstool raises on purpose."""

from collections.abc import Iterable
from typing import Self


class MstoolError(Exception):
    """The base of all of mstool's errors."""

    def reworded(self, message: str) -> Self:
        """A new error with another message, and the type, attributes and cause of this error."""
        error = type(self)(message)
        vars(error).update(vars(self))
        error.__cause__ = self.__cause__
        return error.with_traceback(self.__traceback__)


class InputError(MstoolError, ValueError):
    """An option, document or move that makes no sense. The message names the cause and the place."""


class SymbolError(InputError):
    """A layout or a grid holds a character that is none of its symbols."""


class ContradictionError(InputError):
    """No layout fits a position. `cells` are the clues to blame, and empty if the mine total is."""

    edge_fault = ""
    """If a clue to blame is on an edge, which may be cut: the message without the advice to say so."""

    def __init__(self, message: str, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.cells = tuple(cells)


class BudgetError(MstoolError):
    """The work ran past its budget or its time limit. The message says what to relax."""


class OutOfWorkError(BudgetError):
    """A budget of work is spent. That is repeatable, so a caller may fall back on a cheaper method."""


class OutOfTimeError(BudgetError):
    """The time limit passed. That depends on the clock, so it must never lead to another answer."""
