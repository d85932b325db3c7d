"""Workers on a Dask cluster."""

import logging
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any
from uuid import uuid4

from mstool.core.budget import check_clock
from mstool.core.checks import quoted
from mstool.core.errors import InputError, MstoolError, OutOfTimeError
from mstool.core.optional import require_extra
from mstool.core.options import option
from mstool.core.printable import one_line
from mstool.parallel import entry, remote
from mstool.parallel.calls import POLL_SECONDS, pickle_call, read_reply
from mstool.version import __version__

CONNECT_SECONDS = 3.0
NO_WORKERS_SECONDS = 10.0
"""How long to wait for a cluster that has no workers, since they may be starting or restarting."""
_RECOUNT_SECONDS = 1.0  # between two counts of the workers, each a round trip to the scheduler
_REPLY_SECONDS = 120.0  # generous, since it only has to tell a busy machine from a dead connection
_EXAMPLE = "tcp://127.0.0.1:8786"


class Cluster:
    """A `Backend` that runs tasks on a Dask cluster.

    When a worker is lost, Dask gives its tasks to another worker.
    """

    def __init__(self, address: str) -> None:
        if not isinstance(address, str) or not address.strip():
            raise InputError(f"the scheduler must be an address such as {_EXAMPLE}, not {quoted(address)}")
        require_extra("cluster", option("scheduler"))
        self._name = f"the Dask scheduler at {quoted(address)}"
        self._dumps = partial(remote.dumps, by_value=remote.modules_here())
        self.size = 0
        with ExitStack() as stack:
            self._dask = import_module("distributed")
            stack.enter_context(_silence(self._dask))
            self._client = self._connect(address)
            stack.callback(self._disconnect)
            self._await_workers()
            self._check_versions()
            self._cleanup = stack.pop_all()

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        call = pickle_call(function, task, self._dumps)
        with self._failure_reported():
            return self._client.submit(remote.entry_task(call), key=f"mstool-{uuid4()}")

    def wait(self, future: Any, seconds: float) -> bool:
        if time.monotonic() > self._next_recount:
            self._await_workers()
        if not future.done():
            with self._failure_reported(), suppress(TimeoutError):
                future.exception(seconds)
        return bool(future.done())

    def result(self, future: Any) -> Any:
        with self._failure_reported():
            address, versions, reply = _call_with_timeout(future.result)
            future.release()
        _check_worker(address, *versions)
        return read_reply(reply)

    def abandon(self, pending: Iterable[Any]) -> None:
        for future in pending:
            future.release()

    def close(self) -> None:
        self._cleanup.close()

    def _connect(self, address: str) -> Any:
        # Dask closes a client when it is garbage-collected. For a client that never connected, that stalls
        # and prints a traceback.
        client = type("Client", (self._dask.Client,), {"__del__": lambda _: None})
        try:
            connect = partial(client, address, timeout=CONNECT_SECONDS, set_as_default=False)
            return _call_with_timeout(connect, CONNECT_SECONDS + 1)
        except OutOfTimeError:
            raise
        except Exception as error:  # each transport, and each kind of bad address, raises a different error
            raise InputError(
                f"cannot reach {self._name}; give the address that `dask scheduler` prints, like {_EXAMPLE}"
            ) from error

    def _disconnect(self) -> None:
        """Close the connection and ignore any error. The scheduler then cancels this client's tasks."""
        with suppress(Exception):
            self._client.close(timeout=0.5)

    def _await_workers(self) -> None:
        """Wait until the cluster has a worker, and set `size` to its number of threads.

        Raises `InputError` if none comes.
        """
        give_up = time.monotonic() + NO_WORKERS_SECONDS
        while not (threads := self._count_threads()):
            if time.monotonic() > give_up:
                raise InputError(f"{self._name} has no workers; start some with `dask worker ADDRESS`")
            check_clock()
            time.sleep(POLL_SECONDS)
        self.size = threads
        self._next_recount = time.monotonic() + _RECOUNT_SECONDS

    def _count_threads(self) -> int:
        with self._failure_reported():
            return sum(_call_with_timeout(self._client.nthreads).values())

    def _check_versions(self) -> None:
        """Raise `InputError` if any worker has a different version of Python or mstool from this process.

        Each task checks again, for workers that join later.
        """
        with self._failure_reported():
            replies = _call_with_timeout(
                partial(self._client.run, remote.entry_task(None), on_error="ignore")
            )
        for address, (_, versions, _) in sorted(replies.items()):
            _check_worker(address, *versions)

    @contextmanager
    def _failure_reported(self) -> Iterator[None]:
        try:
            yield
        except OutOfTimeError:
            raise
        except self._dask.KilledWorker as error:
            raise MstoolError("one task ended every Dask worker that tried it; see their logs") from error
        except Exception as error:
            message = f"the work on {self._name} broke off with {quoted(error)}; is it still running?"
            raise MstoolError(message) from error


def _call_with_timeout(call: Callable[[], Any], seconds: float = _REPLY_SECONDS) -> Any:
    """Return the result of `call()`, or raise `TimeoutError` after `seconds`.

    The call runs in another thread, since Dask would wait for ever on a machine that does not answer.
    """
    reply: futures.Future[Any] = futures.Future()

    def ask() -> None:
        try:
            reply.set_result(call())
        except BaseException as error:
            reply.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    give_up = time.monotonic() + seconds
    while not futures.wait([reply], POLL_SECONDS).done:
        check_clock()
        if time.monotonic() > give_up:
            raise TimeoutError(f"no reply within {seconds:g} s")
    return reply.result()


def _check_worker(address: str, python: str, version: str | None) -> None:
    worker, (our_python, _) = f"the Dask worker at {quoted(address)}", entry.versions()
    if python != our_python:
        raise InputError(
            f"{worker} runs Python {one_line(python)}; restart it with Python {our_python}, as here"
        )
    if version != __version__:
        has = "no mstool" if version is None else f"mstool {quoted(version)}"
        raise InputError(f"{worker} has {has}; install mstool {__version__} and restart it")


@contextmanager
def _silence(dask: Any) -> Iterator[None]:
    """Within the block, turn off Dask's logging and its warning about versions.

    Dask logs tracebacks for faults that it recovers from, or that mstool reports itself.
    """
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", dask.versions.VersionMismatchWarning)
            yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
