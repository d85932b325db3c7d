"""Packing tasks to send to a Dask worker, and running them there so that they can be cancelled."""

import ctypes
import inspect
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from mstool.guessing.strategy import Strategy
from mstool.parallel import entry
from mstool.parallel.calls import run_call


def entry_task(call: bytes | None) -> Callable[[], Any]:
    """Return a function that runs `entry.respond` for `call` on a worker, and that can be pickled without
    bytecode.
    """
    names = {"source": _entry_source(), "wanted": entry.versions(), "call": call}
    return partial(eval, "exec(source) or respond(wanted, call)", names)


@cache
def _entry_source() -> str:
    return inspect.getsource(entry)


def modules_here() -> list[ModuleType]:
    """The user's modules and packages that were imported from the current folder.

    Their code travels with each task: a worker may lack the files, or have read them before the last edit.
    """
    found = []
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec is not None and "." not in name and name != "mstool":
            places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
            if spec.name == name and any(Path(place).absolute().parent == Path.cwd() for place in places):
                found.append(module)
    return found


def dumps(value: object, by_value: list[ModuleType]) -> bytes:
    """Pickle a value.

    Functions and classes from the modules in `by_value` are stored with their code, not by name.
    """
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, part: object) -> Any:
            if isinstance(part, Strategy) and part.is_own:  # which would otherwise go by name
                return Strategy, tuple(getattr(part, field.name) for field in fields(part))
            return super().reducer_override(part)

    registered = cloudpickle.list_registry_pickle_by_value()
    modules = [module for module in by_value if module.__name__ not in registered]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        Pickler(buffer := io.BytesIO()).dump(value)
        return buffer.getvalue()
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


class _Cancelled(BaseException):
    """Raised inside a task to cancel it. Like `KeyboardInterrupt`, it is not caught by `except Exception`."""


def run_until_cancelled(worker: Any, call: bytes) -> bytes | None:
    """Run a pickled call on a Dask worker and return the reply, but interrupt the call if its task is
    cancelled.

    Dask itself lets a cancelled task run on, which would keep the cluster busy after Ctrl-C or a timeout.
    """
    state = worker.state.tasks.get(worker.get_current_task())
    try:
        with _interrupted_when(lambda: state is None or state.state == "cancelled"):
            return run_call(call)
    except _Cancelled:
        from distributed import Reschedule

        raise Reschedule from None  # in case the scheduler wants the task again by now


@contextmanager
def _interrupted_when(condition: Callable[[], bool]) -> Iterator[None]:
    thread, finished, lock = ctypes.c_ulong(threading.get_ident()), threading.Event(), threading.Lock()

    def watch() -> None:
        while not finished.wait(0.1):
            with lock:  # so that no exception is sent once the block has been left
                if not finished.is_set() and condition():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Cancelled))
                    return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with lock:
            finished.set()
