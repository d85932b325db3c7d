"""How to tell the keys that releases 1.0 and 1.1 added to a result from the user's own.

A document does not name the command that wrote it, so that is worked out here from the keys that the command
wrote then, and still writes. Stored files depend on these rules: never add a key or change a shape here.
They repeat some names and shapes that the rest of the package also has, so that no change there reaches them.
A new key is declared with `core.optional_keys` instead.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mstool.core.results import Analysis, BoardAnalysis, Deduction, Result, Review, Solution

_Shape = Callable[[Any], bool]


def _of_type(kind: type) -> _Shape:
    return lambda value: type(value) is kind


def _one_of(*words: str) -> _Shape:
    return lambda value: isinstance(value, str) and value in words


def _list_of(is_item: _Shape) -> _Shape:
    """A test for a list whose first item passes `is_item`. The rest is not tested, so it need not be read."""
    return lambda value: isinstance(value, list | tuple) and all(map(is_item, value[:1]))


def _object_with(*keys: str) -> _Shape:
    return lambda value: isinstance(value, dict) and (not value or value.keys() >= set(keys))


def _is_cell(value: Any) -> bool:
    return isinstance(value, list | tuple) and list(map(type, value)) == [int, int]


def _is_layout(value: Any) -> bool:
    is_rows = isinstance(value, list | tuple) and len(value) > 0
    return is_rows and all(isinstance(row, str) and row and not row.strip("*.") for row in value)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)  # a data frame with a gap in it turns 10 into 10.0


def _is_layout_count(value: Any) -> bool:
    return isinstance(value, str) and value.isdigit()


_is_move = _object_with("cell", "risk")

_SHAPES_ANYWHERE: dict[str, _Shape] = {
    "status": _one_of("solved", "progress", "stuck", "lost", "playing", "won"),
    "guesses": _list_of(_is_move),
    "safe_cells": _list_of(_is_cell),
    "mine_cells": _list_of(_is_cell),
    "steps": _list_of(_object_with("rule", "text")),
    "bbbv": _is_number,
    "openings": _is_number,
    "islands": _is_number,
    "wrong_flags": _list_of(_is_cell),
    "layout_count": _is_layout_count,
    "probabilities": _list_of(_list_of(lambda chance: chance is None or _is_number(chance))),
    "best": _is_move,
    "candidates": _list_of(_is_move),
    "complete": _of_type(bool),
    "hint": _is_move,
    "error": _of_type(str),
}
RESULT_KEYS = frozenset(_SHAPES_ANYWHERE)
"""The result keys of release 1.0. In any document, a value of mstool's shape under them is mstool's."""

_PUZZLE_SHAPES: dict[str, _Shape] = {
    "grade": _one_of("single", "pair", "chain", "count"),
    "effort": lambda value: type(value) is int and value >= 0,
    "solution": _is_layout,
}
_ANSWER_SHAPES: dict[str, _Shape] = {
    "asked": lambda value: isinstance(value, dict) and value.keys() == {"cell", "risk", "win", "why"},
    "before_hit": _is_cell,
}
_UNIQUE_SHAPE: dict[str, _Shape] = {"unique": lambda value: isinstance(value, bool | None)}
_REVIEW_KEYS = frozenset({"seconds", "clicks", "bbbv_solved", "ioe", "zini", "survival", "pauses"})

FROZEN_KEYS: Mapping[type[Result], frozenset[str]] = {
    Analysis: frozenset(_PUZZLE_SHAPES | _ANSWER_SHAPES | _UNIQUE_SHAPE),
    Deduction: frozenset(_PUZZLE_SHAPES),
}
"""The optional keys of release 1.1, by kind of result.

Only the rules in this module decide when to drop them.
"""


class EarlierResult(NamedTuple):
    """Which keys of a document are the output of an earlier command, such as `analyze`, and not input.

    It holds the kind of that result, the names of the keys to drop on reading, and whether claims such as
    `solution` are to be kept.
    """

    kind: type[Result] | None
    """The kind of result. None if there is none, or for an analysis from 1.0, which had no optional keys."""
    keys: set[str]
    """The keys to drop."""
    keeps_claims: bool = False
    """Whether keys such as `solution` came with the input, as they do with a puzzle from a seed."""


def is_result_value(key: str, value: Any) -> bool:
    """Whether the key is in `RESULT_KEYS`, and its value is null or has the shape that
    mstool writes there.
    """
    return key in RESULT_KEYS and (value is None or _SHAPES_ANYWHERE[key](value))


def earlier_result(fields: Mapping[str, Any]) -> EarlierResult:
    keys = {key for key in RESULT_KEYS.intersection(fields) if is_result_value(key, fields[key])}
    if not keys:
        return EarlierResult(None, keys)
    kind = _kind(fields, keys)
    came_with_input = "layout" in fields or ("seed" in fields and "no_guess" not in fields)
    keeps_claims = came_with_input and kind in (Analysis, Deduction)
    shapes = dict(_ANSWER_SHAPES) if "layout_count" in keys else {}
    if kind is Analysis or (kind is Deduction and fields["status"] == "solved"):
        shapes |= _UNIQUE_SHAPE if keeps_claims else _UNIQUE_SHAPE | _PUZZLE_SHAPES
    keys.update(key for key, has_our_shape in shapes.items() if key in fields and has_our_shape(fields[key]))
    return EarlierResult(kind, keys | _REVIEW_KEYS if kind is Review else keys, keeps_claims)


def _kind(fields: Mapping[str, Any], keys: set[str]) -> type[Result] | None:
    if {"guesses", "bbbv"} <= keys and fields.keys() >= _REVIEW_KEYS:
        return Review
    if "layout_count" in keys:
        return Analysis if "unique" in fields else None
    if {"safe_cells", "status"} <= keys:
        return Deduction
    if "guesses" in keys:
        return Solution
    return BoardAnalysis if "bbbv" in keys else None
