"""A puzzle as it is shown: which positions count as one, and what is said of them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from mstool.core.english import counted
from mstool.core.errors import ContradictionError
from mstool.core.position import CLUES, FLAG, HIT, Position
from mstool.core.puzzle_keys import claims
from mstool.core.results import Analysis, Deduction, Result, Source
from mstool.core.shape import Cell, connected_groups, select, shape_of
from mstool.view.captions import GRADE_WORDS, Message, listed

_SPARSEST = 6  # cells to a clue; a published puzzle has about three


def is_puzzle(document: Source | Result) -> bool:
    """Whether it is for paper, where nothing is clicked: it carries a solution, or looks like no game.

    A game's open cells lie together. A puzzle's are many, but scattered in small groups.
    """
    if isinstance(document, Analysis) and document.asked:
        return False  # the question is about a click
    source = document.source if isinstance(document, Result) else document
    if not isinstance(source, Position) or source.cut or select(source.grid, HIT):
        return False
    if "solution" in claims(source.extra):
        return True
    shape, clues = shape_of(source.rows, source.cols), select(source.grid, CLUES)
    if select(source.grid, FLAG) or clues.bit_count() * _SPARSEST < shape.size:
        return False
    ones, twos, fours, eights = shape.counts(clues)
    crowded = clues & (eights | fours & (ones | twos))  # four or more of their neighbours are clues too
    groups = 2 if getattr(document, "solution", None) else 3
    is_split = len(list(islice(connected_groups(shape, clues), groups))) == groups
    return is_split and 2 * crowded.bit_count() < clues.bit_count()


def checked_grade(puzzle: Position) -> str | None:
    """Such as "grade pair, effort 12", worked out afresh, if the puzzle claims a grade and has one."""
    from mstool.api.uniqueness import uniqueness  # a picture of anything else needs no solver

    with suppress(ContradictionError):
        if "grade" in claims(puzzle.extra) and (found := uniqueness(puzzle)).grade:
            return _grade_words(found.grade, found.effort)
    return None


def undecided_cells(result: Analysis | Deduction) -> tuple[Cell, ...]:
    source = result.source
    shape = shape_of(source.rows, source.cols)
    proved = shape.set_of(map(shape.index, result.safe_cells + result.mine_cells))
    return shape.cells(shape.full ^ (proved | select(source.grid, CLUES)))


def one_solution(result: Analysis | Deduction) -> Message:
    if result.grade is None:
        return Message("One solution", "good", f", with {counted(len(result.mine_cells), 'mine')}.")
    words = _grade_words(result.grade, result.effort)
    return Message(f"One solution, {words}", "good", f": {GRADE_WORDS[result.grade]}.")


def puzzle_verdict(result: Analysis | Deduction) -> Iterator[Message]:
    """Whether there is one solution, or else where a setter should add a clue."""
    if result.solution:
        yield one_solution(result)
        return
    cells = undecided_cells(result)
    if result.complete:
        yield Message("More than one solution", "warning", f": {counted(len(cells), 'cell')} undecided.")
        yield Message(f"Undecided: {listed(cells, 40)}")
    else:
        yield Message("Cut short", "warning", f": {counted(len(cells), 'cell')} not decided so far.")


def _grade_words(grade: str, effort: int | None) -> str:
    return f"grade {grade}" + f", effort {effort:,}" * (effort is not None)
