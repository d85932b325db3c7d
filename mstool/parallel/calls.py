"""A call and its outcome as bytes, which is how both travel to and from a worker."""

import contextvars
import pickle
import traceback
from collections.abc import Callable
from typing import Any

from mstool.core.checks import quoted
from mstool.core.errors import InputError, MstoolError

_ADVICE = "define the strategy at the top level of a module that workers can import, or use one job"


def pack(function: Callable[[Any], Any], task: Any, dumps: Callable[[Any], bytes] = pickle.dumps) -> bytes:
    try:
        return dumps((function, task))
    except Exception as error:  # pickling runs the user's code, so it may raise anything
        raise InputError(f"the work cannot be sent to a worker: {quoted(str(error))}; {_ADVICE}") from error


def run(call: bytes) -> bytes:
    """The outcome of a packed call. This is the worker's side."""
    try:
        function, task = _unpack(call)
        # A forked worker inherits the time limit of the moment, which is not this task's.
        return pickle.dumps((contextvars.Context().run(function, task), None))
    except Exception as error:
        if not isinstance(error, MstoolError) or error.__cause__:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")  # pickling drops the traceback
        return pickle.dumps((None, error))


def result(outcome: bytes) -> Any:
    """Return what the call returned, or raise what it raised."""
    value, error = pickle.loads(outcome)
    if error is not None:
        raise error
    return value


def _unpack(call: bytes) -> Any:
    try:
        return pickle.loads(call)
    except MstoolError:
        raise
    except Exception as error:
        raise InputError(f"a worker cannot load its work: {quoted(str(error))}; {_ADVICE}") from error
