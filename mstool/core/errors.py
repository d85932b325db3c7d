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
    """No layout of mines fits the position.

    `cells` holds the clues that contradict each other. It is empty if the mine total is to blame.
    """

    edge_fault = ""
    """The message without its advice to mark a side as cut. It is set only if a clue to blame is on an edge.
    """

    def __init__(self, message: str, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.cells = tuple(cells)


class BudgetError(MstoolError):
    """The work ran past its budget or its time limit. The message says what to relax."""


class OutOfWorkError(BudgetError):
    """A budget of work ran out.

    This happens at the same point on every run, so a caller may catch it and try a cheaper method.
    """


class OutOfTimeError(BudgetError):
    """The time limit passed.

    Callers must not catch this to give a different answer, since answers would then depend on the clock.
    """
