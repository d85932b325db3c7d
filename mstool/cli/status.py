"""The exit statuses, and the status that each kind of fault gives."""

from mstool.cli.console import complain
from mstool.core.errors import BudgetError, MstoolError

OK = 0
UNSOLVED = 1
BAD_INPUT = 2
OVER_BUDGET = 3
INTERRUPTED = 130

FAULTS = (MstoolError, MemoryError)
"""The kinds of exception that `report` explains to the user, in place of a traceback."""

_PRECEDENCE = (INTERRUPTED, BAD_INPUT, OVER_BUDGET, UNSOLVED, OK)


def worst(first: int, second: int) -> int:
    return min(first, second, key=_PRECEDENCE.index)


def report(fault: MstoolError | MemoryError, place: str = "") -> int:
    """Print a fault on standard error after the prefix `place`, and return the exit status for it."""
    complain(place + message_of(fault))
    return OVER_BUDGET if isinstance(fault, BudgetError | MemoryError) else BAD_INPUT


def message_of(fault: MstoolError | MemoryError) -> str:
    return (
        "out of memory; try a smaller board, or fewer --jobs"
        if isinstance(fault, MemoryError)
        else str(fault)
    )
