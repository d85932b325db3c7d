"""Worker processes on this machine.

The standard pools will not do. `Pool` hangs when a worker dies, `ProcessPoolExecutor` cannot stop a
running task, and the workers of both outlive a parent that is killed.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any

from mstool.core.errors import InputError, MstoolError
from mstool.core.options import option
from mstool.parallel.calls import pickle_call, read_reply, run_call
from mstool.parallel.process_group import end_group, lead_group

_MOST_ON_WINDOWS = 60  # Windows cannot wait on more pipes at once


@dataclass(eq=False)
class _Future:
    """A pickled call, and its reply once that has come."""

    call: bytes
    reply: bytes | None = None


class _Worker:
    """A worker process and the pipe to it.

    It gets one task at a time, so both ends never block on writing at once.
    """

    def __init__(self) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self.future: _Future | None = None
        self.ready = False
        arguments = far_end, sys.stdout is sys.stderr
        self._process = _context().Process(target=_serve, args=arguments, daemon=True)
        with far_end:
            self._process.start()

    def send(self, future: _Future) -> None:
        self.future = future
        with self._death_reported():
            self.pipe.send_bytes(future.call)

    def receive(self) -> None:
        with self._death_reported():
            message = self.pipe.recv_bytes()
        if self.future is not None:
            self.future.reply, self.future = message, None
        self.ready = True

    def kill(self) -> None:
        self._process.kill()
        end_group(self._process.pid)

    def join(self) -> None:
        self._process.join()
        self._process.close()
        self.pipe.close()

    @contextmanager
    def _death_reported(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):
            self._process.join(1)
            raise MstoolError(_exit_message(self._process.exitcode or 0, self.ready)) from None


class Processes:
    """A `Backend` that runs tasks in worker processes on this machine."""

    def __init__(self, jobs: int) -> None:
        self.size = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._queue: deque[_Future] = deque()
        self._workers: list[_Worker] = []
        if multiprocessing.current_process().daemon:
            raise InputError("a worker process cannot start workers of its own; use one job here")
        try:
            with _interrupts_held():
                for _ in range(self.size):
                    self._workers.append(_Worker())
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                message = f"cannot start {jobs} processes: {error.strerror}; lower {option('jobs')}"
                raise InputError(message) from error
            raise

    def submit(self, function: Callable[[Any], Any], task: Any) -> _Future:
        future = _Future(pickle_call(function, task))
        self._queue.append(future)
        self._dispatch()
        return future

    def wait(self, future: _Future, seconds: float) -> bool:
        readable = wait([worker.pipe for worker in self._workers], seconds if future.reply is None else 0)
        for worker in self._workers:
            if worker.pipe in readable:
                worker.receive()
        self._dispatch()
        return future.reply is not None

    def result(self, future: _Future) -> Any:
        assert future.reply is not None
        return read_reply(future.reply)

    def abandon(self, pending: Iterable[_Future]) -> None:
        unwanted = set(pending)
        self._queue = deque(future for future in self._queue if future not in unwanted)

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        while self._workers:
            self._workers.pop().join()

    def _dispatch(self) -> None:
        for worker in self._workers:
            if self._queue and worker.ready and worker.future is None:
                worker.send(self._queue.popleft())


def _exit_message(exit_code: int, had_started: bool) -> str:
    how = f"was killed by signal {-exit_code}" if exit_code < 0 else f"exited with status {exit_code}"
    if had_started or exit_code < 0:
        return f"a worker process {how} before its work was done; if memory ran out, lower {option('jobs')}"
    return (
        f"a worker process {how} as it started; a script that uses several jobs "
        'must keep its work under `if __name__ == "__main__":`'
    )


def _context() -> Any:
    """Return the `multiprocessing` context for workers: `fork` if that is the set start method, and otherwise
    `spawn`.

    `forkserver` is avoided because its server is shared with the caller's own pools, which would inherit our
    blocking of Ctrl-C.
    """
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return multiprocessing.get_context("fork" if method == "fork" else "spawn")


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Within the block, delay Ctrl-C.

    A process started there inherits the delay, so it is not interrupted while loading.
    """
    if sys.platform == "win32":
        yield
        return
    if _context().get_start_method() != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # if it started later, it would unblock Ctrl-C
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, diverted: bool) -> None:
    """Run calls from `pipe` and send back the replies, until the parent is gone. This is a worker's main
    loop.

    If `diverted` is true, whatever the worker prints goes to standard error, as it does in the parent.
    """
    if diverted:
        sys.stdout = sys.stderr
        with suppress(OSError):
            os.dup2(2, 1)  # for compiled code and other programs
    lead_group()
    # The parent still treats this process as a daemon, and ends it on exit. Inside the process, the daemon
    # flag would only forbid child processes.
    multiprocessing.current_process().daemon = False
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=pipe.close)  # a child that kept the pipe open would hide our death
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send_bytes(b"ready")
        while True:
            reply = run_call(pipe.recv_bytes())
            print(end="", flush=True)  # a worker ends by being killed, which would lose what a task printed
            pipe.send_bytes(reply)
    end_group(os.getpid())  # the parent is gone


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    end_group(os.getpid())
    os._exit(1)
