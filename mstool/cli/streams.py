"""Answering each document of the input in turn, so that a bad one costs only its own answer."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING

from mstool.cli.inputs import read_documents
from mstool.cli.options import Read, Write
from mstool.cli.output import Output, OutputError
from mstool.cli.progress import ProgressLine
from mstool.cli.reply import Answerer, Placed, Reply
from mstool.cli.status import FAULTS, OK, UNSOLVED, report, worst
from mstool.core.errors import InputError
from mstool.core.position import SeenPositions
from mstool.core.results import Result, Source

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas


def answer_each(read: Read | Source, write: Write, answer: Answerer, jobs: int = 1) -> int:
    """Call `answer` on every document that is read, or on the one given, and return the exit status.

    With several `jobs`, `answer` runs in workers, so it must be picklable.
    """
    if jobs == 1:
        return _answer_each(read, write, lambda documents, _: zip(documents, repeat(answer)))
    from mstool.cli.jobs import answered_ahead, quiet_workers

    with quiet_workers(jobs) as pool:
        return _answer_each(read, write, partial(answered_ahead, pool, answer))


def _answer_each(
    read: Read | Source,
    write: Write,
    with_answers: Callable[[Iterable[Placed], str], Iterable[tuple[Placed, Answerer]]],
) -> int:
    status, seen = OK, SeenPositions()

    def draw(document: Source | Result, canvas: "Canvas") -> list["Text"]:
        from mstool.cli.render.documents import draw_document

        assert not isinstance(source, InputError)
        return draw_document(document, source, canvas)

    with Output(write, draw) as output, ProgressLine("documents") as progress:
        progress.idle = True
        documents = read_documents(read, output.note) if isinstance(read, Read) else [("", read)]
        for index, ((place, source), answer) in enumerate(with_answers(documents, output.format)):
            progress.idle = False
            reply = Reply(output, index, place, seen)
            try:
                if isinstance(source, InputError):
                    raise source
                answer(source, reply)
            except OutputError:
                raise
            except BrokenPipeError:  # the reader has had enough, but what it was shown still counts
                return worst(status, reply.status)
            except FAULTS as fault:
                reply.status = report(fault, place)
            if reply.status != OK:
                status = worst(status, reply.status)
            progress.advance()
            progress.idle = True
        if status not in (OK, UNSOLVED):
            output.fail()
    return status
