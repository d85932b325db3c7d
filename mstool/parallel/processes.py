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
from mstool.parallel import calls

_MOST_ON_WINDOWS = 60  # it cannot wait on more pipes at once


@dataclass(eq=False)
class _Ticket:
    call: bytes
    outcome: bytes | None = None


class _Worker:
    """A process and its pipe. It has one task at a time, so the two ends never both wait to write."""

    def __init__(self) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self.ticket: _Ticket | None = None
        self.ready = False
        arguments = far_end, sys.stdout is sys.stderr
        self._process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
        with far_end:
            self._process.start()

    def send(self, ticket: _Ticket) -> None:
        self.ticket = ticket
        with self._death_reported():
            self.pipe.send_bytes(ticket.call)

    def receive(self) -> None:
        with self._death_reported():
            message = self.pipe.recv_bytes()
        if self.ticket is not None:
            self.ticket.outcome, self.ticket = message, None
        self.ready = True

    def kill(self) -> None:
        self._process.kill()

    def reap(self) -> None:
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
    """The `Backend` of local processes. They start by the method that `multiprocessing` is set to."""

    def __init__(self, jobs: int) -> None:
        self.size = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._queue: deque[_Ticket] = deque()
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
                raise InputError(f"cannot start {jobs} processes: {error.strerror}; lower --jobs") from error
            raise

    def submit(self, function: Callable[[Any], Any], task: Any) -> _Ticket:
        ticket = _Ticket(calls.pack(function, task))
        self._queue.append(ticket)
        self._hand_out()
        return ticket

    def wait(self, ticket: _Ticket, seconds: float) -> bool:
        readable = wait([worker.pipe for worker in self._workers], seconds if ticket.outcome is None else 0)
        for worker in self._workers:
            if worker.pipe in readable:
                worker.receive()
        self._hand_out()
        return ticket.outcome is not None

    def result(self, ticket: _Ticket) -> Any:
        assert ticket.outcome is not None
        return calls.result(ticket.outcome)

    def abandon(self, tickets: Iterable[_Ticket]) -> None:
        unwanted = set(tickets)
        self._queue = deque(ticket for ticket in self._queue if ticket not in unwanted)

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        while self._workers:
            self._workers.pop().reap()

    def _hand_out(self) -> None:
        for worker in self._workers:
            if self._queue and worker.ready and worker.ticket is None:
                worker.send(self._queue.popleft())


def _exit_message(exit_code: int, had_started: bool) -> str:
    how = f"was killed by signal {-exit_code}" if exit_code < 0 else f"exited with status {exit_code}"
    if had_started or exit_code < 0:
        return f"a worker process {how} before its work was done; if memory ran out, lower --jobs"
    return (
        f"a worker process {how} as it started; a script that uses several jobs "
        'must keep its work under `if __name__ == "__main__":`'
    )


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C. A new process inherits that, so it cannot be caught while it is still loading."""
    if sys.platform == "win32":
        yield
        return
    if multiprocessing.get_start_method() != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # left to start later, it would lift the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, diverted: bool) -> None:
    """The life of a worker. If the parent has `diverted` its printing to standard error, so does this."""
    if diverted:
        sys.stdout = sys.stderr
        with suppress(OSError):
            os.dup2(2, 1)  # for compiled code and other programs
    # Ctrl-C reaches every process of the terminal, but only the parent is to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send_bytes(b"ready")
        while True:
            outcome = calls.run(pipe.recv_bytes())
            print(end="", flush=True)  # a worker ends by being killed, which would lose what a task printed
            pipe.send_bytes(outcome)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
