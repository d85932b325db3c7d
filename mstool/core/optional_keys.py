"""The keys that results have gained since release 1.0, whose names users may have taken for their own.

Such a key is declared once, as a field of its result: `effort: int | None = optional_key(is_count)`.
The formats then leave it out while it is None, drop it when they read that kind of result, and never touch
a key of that name whose value has another shape, which is the user's.
"""

from collections.abc import Callable, Mapping
from dataclasses import field, fields
from functools import cache
from typing import Any, NamedTuple

from mstool.core.options import GRADES, LEVELS


class OptionalKey(NamedTuple):
    has_our_shape: Callable[[Any], bool]
    """Tells whether a JSON value under this key looks like what mstool writes there."""
    is_claim: bool
    """Whether a puzzle's file may also state this key, which then goes out of date if the clues are edited.
    """


def optional_key(has_our_shape: Callable[[Any], bool], *, is_claim: bool = False) -> Any:
    """Declare a keyword-only field of a result, which is None by default and is then left out of files.

    `has_our_shape` tells mstool's values from a user's key of the same name. `is_claim` says that a puzzle's
    file may state the key too.
    """
    metadata = {OptionalKey: OptionalKey(has_our_shape, is_claim)}
    return field(default=None, kw_only=True, hash=False, metadata=metadata)  # its value may be a dict


def _declared_keys(result_type: Any) -> Mapping[str, OptionalKey]:
    return {each.name: each.metadata[OptionalKey] for each in fields(result_type) if each.metadata}


optional_keys: Callable[[Any], Mapping[str, OptionalKey]] = cache(_declared_keys)
"""The fields of a kind of result that were declared with `optional_key`, by name."""


def is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def is_cell(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(map(is_count, value))


def is_true_false_or_null(value: Any) -> bool:
    return isinstance(value, bool | None)


def is_grade(value: Any) -> bool:
    return isinstance(value, str) and value in GRADES


def is_level(value: Any) -> bool:
    return type(value) is int and value in LEVELS


def is_layout(value: Any) -> bool:
    is_rows = isinstance(value, list | tuple) and len(value) > 0
    return is_rows and all(isinstance(row, str) and row and not row.strip("*.") for row in value)
