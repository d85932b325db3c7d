"""A second answer, for drawings only, which assumes that a board of a well-known size has its usual total."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from mstool.core.errors import ContradictionError, OutOfWorkError
from mstool.core.position import Position
from mstool.core.puzzle_keys import is_puzzle
from mstool.core.results import Analysis, Assumption, Deduction
from mstool.core.usual_totals import usual_total

Answer = TypeVar("Answer", Analysis, Deduction)


def with_assumption(result: Answer, answer_to: Callable[[Position], Answer]) -> Answer:
    """Return `result`, with a second answer attached that assumes the usual mine total for the board's size.

    `answer_to` works out the second answer. It is attached only if the total fits the clues and helps: it
    proves more cells safe or, where no cell is safe, it gives odds to guess by.
    """
    position = result.source
    if result._assumption or not isinstance(position, Position) or is_puzzle(position):
        return result
    if not (usual := usual_total(position)):
        return result
    try:
        assumed = answer_to(replace(position, mines=usual.mines))
    except (ContradictionError, OutOfWorkError):
        return result
    has_odds = isinstance(assumed, Analysis) and assumed.probabilities is not None
    if len(assumed.safe_cells) > len(result.safe_cells) or (has_odds and not result.safe_cells):
        return replace(
            result, _assumption=Assumption(usual.supposition, usual.mines, replace(assumed, source=position))
        )
    return result
