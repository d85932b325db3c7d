"""Answering each document of the input in turn, so that a bad one costs only its own answer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from mstool.cli.console import say
from mstool.cli.inputs import read_documents
from mstool.cli.options import Read, Write
from mstool.cli.output import Output, OutputError
from mstool.cli.progress import ProgressLine
from mstool.cli.status import FAULTS, OK, OVER_BUDGET, UNSOLVED, report, worst
from mstool.core.errors import InputError
from mstool.core.position import Position
from mstool.core.results import Analysis, Deduction, GuessStep, Result, Solution, Source, Step
from mstool.formats import json

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas


class Reply:
    """How a command answers one document of the input."""

    def __init__(self, output: Output, index: int, place: str) -> None:
        self.status = OK
        self.note = output.note
        self._output = output
        self._index = index
        self._place = place

    def write(self, document: Source | Result) -> None:
        self._output.write(document, self._index)

    def write_with_steps(self, solution: Solution, steps: Iterator[Step | GuessStep]) -> None:
        """Nothing is written until every step is found."""
        if self._output.format == "json":
            self._output.write_encoded(json.with_steps(solution, steps), self._index)
        else:
            self.write(replace(solution, steps=tuple(steps)))

    def write_each(self, positions: Iterable[Position]) -> None:
        """Several answers to one document. They cannot share its `{index}`, so they are counted instead."""
        for position in positions:
            self._output.write(position)

    def check_complete(self, result: Result) -> None:
        """Say so, if the answer was cut short."""
        if isinstance(result, Analysis | Deduction) and not result.complete:
            missing = "the odds are missing, and " if isinstance(result, Analysis) else ""
            advice = "open more cells and ask again"
            say(f"{self._place}the work ran past its budget: {missing}more cells may be provable; {advice}")
            self.status = OVER_BUDGET


def answer_each(read: Read | Source, write: Write, answer: Callable[[Source, Reply], None]) -> int:
    """Call `answer` on every document that is read, or on the one given, and return the exit status."""
    status = OK

    def draw(document: Source | Result, canvas: "Canvas") -> list["Text"]:
        from mstool.cli.render.documents import draw_document

        assert not isinstance(source, InputError)
        return draw_document(document, source, canvas)

    with Output(write, draw) as output, ProgressLine("documents") as progress:
        progress.idle = True
        documents = read_documents(read, output.note) if isinstance(read, Read) else [("", read)]
        for index, (place, source) in enumerate(documents):
            progress.idle = False
            reply = Reply(output, index, place)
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
