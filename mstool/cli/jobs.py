"""`--jobs` and `--scheduler`: workers answer a stream, and this process replays their replies in order."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import methodcaller
from typing import NamedTuple

from mstool.cli.reply import Answerer, Placed, Reply
from mstool.cli.status import FAULTS, OK
from mstool.core.errors import InputError
from mstool.core.position import Position
from mstool.core.results import GuessStep, Result, Solution, Source, Step
from mstool.parallel.workers import Workers, workers

# Documents go to workers in chunks, which take long enough to hide the cost of handing them over.
_CHUNK_SECONDS = 0.05
_MOST_IN_A_CHUNK = 64


@contextmanager
def quiet_workers(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    """Workers whose printing goes to standard error. Start them before anything is written."""
    with ExitStack() as stack:
        with redirect_stdout(sys.stderr):
            pool = stack.enter_context(workers(jobs, scheduler))
        yield pool


def answered_ahead(
    pool: Workers, answer: Answerer, documents: Iterable[Placed], format: str
) -> Iterator[tuple[Placed, Answerer]]:
    """Run `answer` on the documents in workers, and yield each document with a stand-in for `answer`.

    The stand-in does no work: it repeats, on the real reply, the calls that `answer` made in the worker.
    """
    waiting: deque[list[Placed]] = deque()
    rest, size = iter(documents), 1

    def chunks() -> Iterator[list[Source | None]]:
        while chunk := list(islice(rest, size)):
            waiting.append(chunk)
            yield [None if isinstance(source, InputError) else source for _, _, source in chunk]

    for recordings, seconds in pool.map(partial(_record, answer, format), chunks()):
        chunk = waiting.popleft()
        size = min(2 * len(chunk), _MOST_IN_A_CHUNK) if seconds < _CHUNK_SECONDS else len(chunk) // 2 + 1
        for document, recording in zip(chunk, recordings, strict=True):
            yield document, recording.replay


class _Recording(Reply):
    """A `Reply` for use in a worker. It writes nothing, but records each call and any fault, for `replay`."""

    def __init__(self, format: str) -> None:
        self.status, self.format = OK, format
        self.fault: Exception | None = None
        self._calls: list[Callable[[Reply], None]] = []

    def note(self, remark: str) -> None:
        self._calls.append(methodcaller("note", remark))

    def write(self, document: Source | Result) -> None:
        self._calls.append(methodcaller("write", document))

    def write_with_steps(self, solution: Solution, steps: Iterator[Step | GuessStep]) -> None:
        self.write(replace(solution, steps=tuple(steps)))

    def write_each(self, positions: Iterable[Position], *, distinct: bool) -> None:
        found: list[Position] = []
        self._calls.append(methodcaller("write_each", found, distinct=distinct))
        found.extend(positions)  # if a fault comes, the positions before it are kept

    def _over_budget(self, message: str) -> None:
        self._calls.append(methodcaller("_over_budget", message))

    def replay(self, _: Source, reply: Reply) -> None:
        reply.status = self.status
        for call in self._calls:
            call(reply)
        if self.fault is not None:
            raise self.fault


class _RecordedChunk(NamedTuple):
    recordings: list[_Recording]
    seconds: float
    """How long the worker took over the whole chunk."""


def _record(answer: Answerer, format: str, sources: list[Source | None]) -> _RecordedChunk:
    """Run `answer` on each source in a worker, and record what it does. A source that is None is skipped."""
    began, recordings = time.perf_counter(), [_Recording(format) for _ in sources]
    for source, recording in zip(sources, recordings, strict=True):
        try:
            if source is not None:
                answer(source, recording)
        except FAULTS as fault:
            recording.fault = fault
    return _RecordedChunk(recordings, time.perf_counter() - began)
