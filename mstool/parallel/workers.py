"""Hands tasks to this process, to local processes or to a Dask cluster, and takes the results in order."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from mstool.core.budget import check_clock
from mstool.core.checks import whole_number
from mstool.core.errors import MstoolError
from mstool.parallel.calls import POLL_SECONDS

MAX_JOBS = 1024
# Results are returned in order, so a worker needs more tasks to go on with while a slow task holds up the
# line.
_TASKS_PER_WORKER = 4
# Long enough to hide the cost of handing a chunk over, short enough that progress stays fresh.
_CHUNK_SECONDS = 0.2

Task = TypeVar("Task")
Answer = TypeVar("Answer")


class Batch(NamedTuple, Generic[Answer]):
    """What a worker returns for a chunk of tasks: their `results` in order, and the `seconds` that they took.

    If a task failed, `error` is its error, and `results` holds only the tasks before it.
    """

    results: list[Answer]
    error: MstoolError | None
    seconds: float


class Backend(Protocol):
    """A place outside this process that runs tasks: local processes or a cluster.

    A *future* is a handle on one task.
    """

    @property
    def size(self) -> int:
        """How many tasks the backend runs at once."""

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        """Queue `function(task)` and return its future."""

    def wait(self, future: Any, seconds: float) -> bool:
        """Wait up to `seconds` for the task to end, and return whether it has ended."""

    def result(self, future: Any) -> Any:
        """Return what the ended task returned, or raise what it raised."""

    def abandon(self, pending: Iterable[Any]) -> None:
        """Drop these tasks: their results are not wanted, and any that have not started will not start."""

    def close(self) -> None:
        """Stop all work at once."""


class Workers:
    """Runs a function on many tasks, on a backend or, without one, in this process.

    Get an instance from `workers`.
    """

    def __init__(self, backend: Backend | None) -> None:
        self._backend = backend

    @property
    def size(self) -> int:
        """How many tasks run at once. A cluster's size may change as workers come and go."""
        return 1 if self._backend is None else self._backend.size

    def map(self, function: Callable[[Task], Answer], tasks: Iterable[Task]) -> Generator[Answer, None, None]:
        """Yield `function(task)` for each task, in order.

        If a task fails, its error is raised when its turn comes.

        Tasks are drawn only a few ahead of the results, so they may be endless. The function, the tasks
        and the results must be picklable. The caller's time limit is checked while waiting.
        """
        if (backend := self._backend) is None:
            for task in tasks:
                check_clock()
                yield function(task)
            return
        pending: deque[Any] = deque()
        try:
            for task in tasks:
                pending.append(backend.submit(function, task))
                while len(pending) >= _TASKS_PER_WORKER * backend.size:
                    yield _take_first(backend, pending)
            while pending:
                yield _take_first(backend, pending)
        finally:
            backend.abandon(pending)

    def batches(self, function: Callable[[int], Answer], numbers: range) -> Iterator[Batch[Answer]]:
        """Yield the results of `function` on `numbers`, in order, in batches. This suits tasks too quick to
        send singly.

        A task's `MstoolError` is not raised but stored in its batch, and the caller must raise it.
        """
        size = 1

        def chunks(rest: range) -> Iterator[range]:
            while rest:
                # Chunks shrink towards the end, so that no worker is left with much more than the others.
                length = min(size, -((rest.start - rest.stop) // self.size))
                yield rest[:length]
                rest = rest[length:]

        for batch in self.map(partial(_run_chunk, function), chunks(numbers)):
            # The clock decides only how the numbers are grouped, which no result depends on.
            done = len(batch.results)
            size = max(1, min(int(done * _CHUNK_SECONDS / max(batch.seconds, 1e-6)), 4 * done))
            yield batch


def job_count(jobs: object) -> int:
    return whole_number(jobs, "jobs", 1, MAX_JOBS)


@contextmanager
def workers(jobs: int = 1, scheduler: str | None = None, *, apart: bool = False) -> Iterator[Workers]:
    """Provide `Workers` for a `with` block: `jobs` local processes, or the Dask cluster at the address
    `scheduler`.

    Leaving the block stops all work. A single job runs in this process, unless `apart` is true.
    """
    jobs = job_count(jobs)
    if jobs == 1 and scheduler is None and not apart:
        yield Workers(None)
        return
    with closing(_start(jobs, scheduler)) as backend:
        yield Workers(backend)


def _start(jobs: int, scheduler: str | None) -> Backend:
    # Imported here because each takes longer to load than a small command takes to run.
    if scheduler is None:
        from mstool.parallel.processes import Processes

        return Processes(jobs)
    from mstool.parallel.cluster import Cluster

    return Cluster(scheduler)


def _run_chunk(function: Callable[[int], Answer], numbers: range) -> Batch[Answer]:
    began, results, error = time.perf_counter(), [], None
    try:
        for number in numbers:
            check_clock()
            results.append(function(number))
    except MstoolError as fault:
        error = fault
    return Batch(results, error, time.perf_counter() - began)


def _take_first(backend: Backend, pending: deque[Any]) -> Any:
    check_clock()
    while not backend.wait(pending[0], POLL_SECONDS):
        check_clock()
    return backend.result(pending.popleft())
