"""Telling the user when an answer does not bear out what the input claimed."""

from collections.abc import Iterator

from mstool.core.board import Board
from mstool.core.game import Game
from mstool.core.puzzle_keys import claims
from mstool.core.results import Analysis, BoardAnalysis, Deduction, Result, Solution, Source


def false_claims(source: Source, answer: Source | Result) -> Iterator[str]:
    """A remark on each claim of `source`, such as its `grade`, that the answer corrects or leaves out."""
    if isinstance(source, Board) and source.no_guess and isinstance(answer, BoardAnalysis | Solution):
        found = answer if isinstance(answer, BoardAnalysis) else answer.source.board
        if not found.no_guess:
            yield "the input says `no_guess`, but logic alone did not clear the board"
        elif source.grade not in (None, found.grade):
            yield f"the input's `grade` is {source.grade}, but the board's is {found.grade}"
    elif isinstance(answer, Analysis | Deduction) and not isinstance(source, Board | Game):
        for name in claims(source.extra):
            # In a position that has `no_guess`, the `grade` is about the board that it came from.
            if name != "unique" and not (name == "grade" and "no_guess" in source.extra):
                yield from _puzzle_claim(name, source.extra[name], answer)


def _puzzle_claim(name: str, claimed: object, answer: Analysis | Deduction) -> Iterator[str]:
    found = getattr(answer, name, None)
    if answer.solution is None and answer.complete:
        yield f"the input's `{name}` is left out, since the clues do not fix a single solution"
    elif found is None:
        yield f"the input's `{name}` is left out, since it could not be checked"
    elif isinstance(claimed, list | tuple):
        if tuple(claimed) != found:
            yield f"the input's `{name}` is false, and the true one takes its place"
    elif claimed != found:
        yield f"the input's `{name}` is {claimed}, but the puzzle's is {found}"
