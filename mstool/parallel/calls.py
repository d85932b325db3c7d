"""Pickling a function call to send to a worker, and the reply that comes back."""

import contextvars
import pickle
import traceback
from collections.abc import Callable
from typing import Any

from mstool.core.checks import quoted
from mstool.core.errors import InputError, MstoolError
from mstool.core.options import AS_FLAGS

POLL_SECONDS = 0.1
"""The longest that a wait for a worker goes without checking the time limit."""

_ADVICE = "define the strategy at the top level of a module that workers can import, or use one job"


def pickle_call(
    function: Callable[[Any], Any], task: Any, dumps: Callable[[Any], bytes] = pickle.dumps
) -> bytes:
    """Pickle the call `function(task)` for a worker, with the setting that says how messages name options."""
    try:
        return dumps((function, task, AS_FLAGS.get()))
    except Exception as error:  # pickling runs the user's code, so it may raise anything
        raise InputError(f"the work cannot be sent to a worker: {quoted(str(error))}; {_ADVICE}") from error


def run_call(call: bytes) -> bytes:
    """Run a pickled call on a worker, and return a pickled reply that holds its result or its exception."""
    try:
        function, task, as_flags = _unpickle_call(call)
        # A forked worker inherits the time limit of the moment, which is not this task's.
        context = contextvars.Context()
        context.run(AS_FLAGS.set, as_flags)
        return pickle.dumps((context.run(function, task), None))
    except Exception as error:
        if not isinstance(error, MstoolError) or error.__cause__:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")  # pickling drops the traceback
        return pickle.dumps((None, error))


def read_reply(reply: bytes) -> Any:
    """Unpickle a worker's reply, and return the call's result or raise the call's exception."""
    value, error = pickle.loads(reply)
    if error is not None:
        raise error
    return value


def _unpickle_call(call: bytes) -> Any:
    try:
        return pickle.loads(call)
    except MstoolError:
        raise
    except Exception as error:
        raise InputError(f"a worker cannot load its work: {quoted(str(error))}; {_ADVICE}") from error
