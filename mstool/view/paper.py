"""How a puzzle for paper is shown: whether a document is drawn as one, its rating and its verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mstool.core.doubtful import doubtful_cells
from mstool.core.english import counted
from mstool.core.errors import ContradictionError
from mstool.core.options import Grade
from mstool.core.position import CLUES, Position
from mstool.core.puzzle_keys import claims, is_puzzle
from mstool.core.results import Analysis, Deduction, cut_of, source_of
from mstool.core.shape import Cell, select, shape_of
from mstool.view.captions import Message, listed, one_solution, rating_words


class CheckedPuzzle(NamedTuple):
    """A position with its one solution, and with a rating that was worked out from its clues."""

    position: Position
    solution: Sequence[str]
    grade: Grade
    effort: int | None
    level: int | None
    """None if the puzzle is too tangled to rate, and `effort` is then None too."""


def is_drawn_on_paper(document: Position | Analysis | Deduction) -> bool:
    """Whether to draw the document in the style of a printed puzzle.

    That is so for a puzzle, unless its result has a move to show, or it has a cut side or a doubtful cell,
    which hides how many solutions it has.
    """
    has_move = isinstance(document, Analysis) and bool(document.asked or document.best)
    source = source_of(document)
    return is_puzzle(document) and not (has_move or cut_of(source) or doubtful_cells(source))


def checked_grade(puzzle: Position) -> str | None:
    """The puzzle's rating in words, worked out afresh, such as "easy (level 2), grade pair, effort 12".

    Returns None if the puzzle claims no rating, or does not have exactly one solution.
    """
    from mstool.api.uniqueness import uniqueness  # a picture of anything else needs no solver

    with suppress(ContradictionError):
        if {"grade", "level"} & {*claims(puzzle.extra)} and (found := uniqueness(puzzle)).grade:
            return rating_words(found.grade, found.effort, found.level)
    return None


def undecided_cells(result: Analysis | Deduction) -> tuple[Cell, ...]:
    source = result.source
    shape = shape_of(source.rows, source.cols)
    proved = shape.set_of(map(shape.index, result.safe_cells + result.mine_cells))
    return shape.cells(shape.full ^ (proved | select(source.grid, CLUES)))


def undecided_risks(result: Analysis | Deduction) -> dict[Cell, float]:
    """Each undecided cell's chance of a mine. Empty if the result has no odds."""
    odds = result.probabilities if isinstance(result, Analysis) else None
    return {(row, col): odds[row][col] or 0 for row, col in undecided_cells(result)} if odds else {}


def puzzle_verdict(result: Analysis | Deduction) -> Iterator[Message]:
    """The verdict on a puzzle: that it has one solution, or else which cells its clues leave undecided."""
    if result.solution:
        yield one_solution(result)
        return
    cells = undecided_cells(result)
    if result.complete:
        yield Message("More than one solution", "warning", f": {counted(len(cells), 'cell')} undecided.")
        yield Message(f"Undecided: {listed(cells, 40)}")
    else:
        yield Message("Cut short", "warning", f": {counted(len(cells), 'cell')} not decided so far.")
