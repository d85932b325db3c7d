"""How a command answers one document of a stream."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from mstool.cli.claims import false_claims
from mstool.cli.console import say
from mstool.cli.output import Output
from mstool.cli.status import OK, OVER_BUDGET
from mstool.core.errors import InputError
from mstool.core.extra import with_extra
from mstool.core.position import Position, SeenPositions
from mstool.core.results import Analysis, Deduction, GuessStep, Result, Solution, Source, Step
from mstool.formats import json

Answerer = Callable[[Source, "Reply"], None]


class Placed(NamedTuple):
    """A document or a fault, with the place in the input where it was read."""

    place: str
    """A prefix for messages that says where the document is, such as "a.txt, line 3: "."""
    line: int
    """The line on which the document starts, or 0 if the input has no lines."""
    source: Source | InputError


class Reply:
    """Takes a command's answer to one document, writes it, and holds that document's exit `status`.

    `seen` holds the positions that have been written so far, for any document of the input.
    """

    def __init__(self, output: Output, index: int, placed: Placed, seen: SeenPositions) -> None:
        self.status = OK
        self.format = output.format
        self._output = output
        self._index = index
        self._place, self._source = placed.place, placed.source
        self._seen = seen

    def note(self, remark: str) -> None:
        self._output.note(remark)

    def write(self, document: Source | Result) -> None:
        self._note_false_claims(document)
        self._output.write(document, self._index)

    def write_with_steps(self, solution: Solution, steps: Iterator[Step | GuessStep]) -> None:
        """Write a solution with these steps. Nothing is written until every step has been found."""
        if self.format == "json":
            self._note_false_claims(solution)
            self._output.write_encoded(json.with_steps(solution, steps, self.note), self._index)
        else:
            self.write(replace(solution, steps=tuple(steps)))

    def write_each(self, positions: Iterable[Position], *, distinct: bool) -> None:
        """Write several positions as the answer to one document. With `distinct`, skip any written before.

        They cannot all take the document's `{index}` in a file name, so they are numbered as they are
        written.
        """
        for step, position in enumerate(positions):
            if distinct and not self._seen.is_new(position):
                continue
            if "game" in position.extra:
                self.note(
                    "the input has a key `game` of its own, which is kept in place of the game's number"
                )
            self._output.write(with_extra(position, {"game": self._index, "step": step, **position.extra}))

    def check_complete(self, result: Result) -> None:
        """If the result ran past its budget, tell the user, and set the status to `OVER_BUDGET`."""
        if isinstance(result, Analysis | Deduction) and not result.complete:
            missing = "the odds are missing, and " if isinstance(result, Analysis) else ""
            advice = "open more cells and ask again"
            self._over_budget(f"the work ran past its budget: {missing}more cells may be provable; {advice}")

    def _note_false_claims(self, answer: Source | Result) -> None:
        if not isinstance(self._source, InputError):
            for remark in false_claims(self._source, answer):
                say(self._place + remark)

    def _over_budget(self, message: str) -> None:
        say(self._place + message)
        self.status = OVER_BUDGET
