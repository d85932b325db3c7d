"""Answering each document of the input in turn, so that a bad document does not stop the others."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING

from mstool.cli.inputs import read_with_lines
from mstool.cli.options import Read, Write
from mstool.cli.output import Output, OutputError, named_format
from mstool.cli.progress import ProgressLine
from mstool.cli.reply import Answerer, Placed, Reply
from mstool.cli.status import FAULTS, OK, UNSOLVED, message_of, report, worst
from mstool.core.errors import InputError
from mstool.core.position import SeenPositions
from mstool.core.printable import printable
from mstool.core.results import Result, Source
from mstool.formats.reading import Note, without_doubts
from mstool.formats.values import dump_value

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas

Reader = Callable[[Note], Iterable[tuple[str, Source | InputError]]]
"""A command's own function for reading. It yields each document or fault, with a prefix that says where."""


def answer_each(
    read: Read | Reader,
    write: Write,
    answer: Answerer,
    jobs: int = 1,
    scheduler: str | None = None,
    *,
    error_lines: bool = False,
) -> int:
    """Call `answer` on every document that is read, and return the exit status.

    With several `jobs` or a `scheduler`, `answer` runs in workers, so it must be picklable. With
    `error_lines`, a document that gets no answer gets a line of JSON that says why.
    """
    if error_lines:
        if (format := named_format(write)) not in (None, "json"):
            raise InputError(f"--error-lines writes JSON, so it cannot go with the {format} format")
        write = write._replace(json=True)
    if jobs == 1 and scheduler is None:
        return _answer_each(read, write, error_lines, lambda documents, _: zip(documents, repeat(answer)))
    from mstool.cli.jobs import answered_ahead, quiet_workers

    with quiet_workers(jobs, scheduler) as pool:
        return _answer_each(read, write, error_lines, partial(answered_ahead, pool, answer))


def _documents(read: Read | Reader, note: Note, is_awaited: bool) -> Iterable[Placed]:
    if not isinstance(read, Read):
        return (Placed(place, 0, each) for place, each in read(note))
    outcomes = read_with_lines(read, note, is_awaited=is_awaited)
    return (Placed(place, line, without_doubts(each, note)) for place, line, each in outcomes)


def _answer_each(
    read: Read | Reader,
    write: Write,
    error_lines: bool,
    with_answers: Callable[[Iterable[Placed], str], Iterable[tuple[Placed, Answerer]]],
) -> int:
    status, seen = OK, SeenPositions()

    def draw(document: Source | Result, canvas: "Canvas") -> list["Text"]:
        from mstool.cli.render.documents import draw_document

        assert not isinstance(source, InputError)
        return draw_document(document, source, canvas)

    with Output(write, draw) as output, ProgressLine("documents") as progress:
        progress.idle = True
        documents = _documents(read, output.note, error_lines)
        for index, ((place, line, source), answer) in enumerate(with_answers(documents, output.format)):
            progress.idle = False
            reply = Reply(output, index, Placed(place, line, source), seen)
            try:
                if isinstance(source, InputError):
                    raise source
                answer(source, reply)
            except OutputError:
                raise
            # The next program has closed the pipe, but the status so far still counts.
            except BrokenPipeError:
                return worst(status, reply.status)
            except FAULTS as fault:
                reply.status = report(fault, place)
                if error_lines:
                    error = {"error": printable(message_of(fault)), "line": line or None}
                    try:
                        output.write_encoded([dump_value(error) + b"\n"], index)
                    except BrokenPipeError:
                        return worst(status, reply.status)
            if reply.status != OK:
                status = worst(status, reply.status)
            progress.advance()
            progress.idle = True
        if status not in (OK, UNSOLVED):
            output.fail()
    return status
