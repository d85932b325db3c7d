"""Converts boards, positions, games and results to and from the keys and values of JSON and headed text."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mstool.core.board import Board
from mstool.core.checks import one_of, quoted, whole_number
from mstool.core.cut import is_cut
from mstool.core.deal import MAX_INDEX
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.optional_keys import optional_keys
from mstool.core.options import FIRST_CLICKS, GRADES, METHODS
from mstool.core.position import Position
from mstool.core.puzzle_keys import claims
from mstool.core.results import BoardAnalysis, Document, Result, Simulation, Source, source_of
from mstool.core.shape import shape_of
from mstool.formats.frozen_keys import FROZEN_KEYS, RESULT_KEYS, EarlierResult, earlier_result
from mstool.formats.reading import Note

VERSION = 1

Fields = dict[str, Any]

GENERATE_KEYS = ("seed", "index", "first_click", "method", "no_guess", "grade")
_CORE_KEYS = ("mstool", "rows", "cols", "mines", "start", "layout", "grid")
OWN_KEYS = frozenset(_CORE_KEYS + GENERATE_KEYS)
_WHOLE_KEYS = frozenset({"mstool", "rows", "cols", "mines", "start", "index"})
_WRITTEN_AT_DEFAULT = frozenset({"guesses", "unique"})


def to_fields(document: Document) -> Fields:
    """A document's keys and values, in the order of writing. Moves and steps are left as dataclasses."""
    if isinstance(document, Simulation):
        return {"mstool": VERSION, **_result_fields(document)}
    source = source_of(document)
    fields = _source_fields(source)
    if not isinstance(document, Result):
        return fields
    found = _result_fields(document)
    for name, key in optional_keys(type(document)).items():
        if name in source.extra and not key.has_our_shape(source.extra[name]):
            found.pop(name, None)
    if isinstance(source, Position):
        # A result repeats no claim of its input. Beside `no_guess`, a grade is that of the position's board.
        for name in claims(source.extra):
            if not (name == "grade" and "no_guess" in fields):
                del fields[name]
    return fields | found


def note_replaced(document: Document, note: Note) -> None:
    """Tell `note` of each key of the user's that the result overwrites, such as `status` for `solve`."""
    if isinstance(document, Result) and (extra := document.source.extra):
        optional = optional_keys(type(document))
        claimed = () if isinstance(document.source, Board) else claims(extra)  # which are checked instead
        for name in filter(extra.__contains__, _result_fields(document)):
            if name not in optional or (optional[name].has_our_shape(extra[name]) and name not in claimed):
                note(f"the result's `{name}` takes the place of the input's own key of that name")


def _result_fields(result: Result | Simulation) -> Fields:
    """A result's own keys and values, without its source and without most fields that are
    at their default.
    """
    fields = {}
    for name, field in result.__dataclass_fields__.items():
        value = getattr(result, name)
        if name not in ("source", "_assumption") and (
            value is not field.default or name in _WRITTEN_AT_DEFAULT
        ):
            fields[name] = value
    return fields


def _source_fields(source: Source) -> Fields:
    fields: Fields = {"mstool": VERSION, "rows": source.rows, "cols": source.cols, "mines": source.mines}
    board = source.board if isinstance(source, Game) else source
    if isinstance(board, Board):
        for key in ("start", *GENERATE_KEYS, "layout"):
            if (value := getattr(board, key)) is not None:
                fields[key] = value
    if isinstance(source, Position) and source.cut:
        fields["cut"] = source.cut
    if not isinstance(source, Board):
        fields["grid"] = source.grid
    for key, value in source.extra.items():
        fields.setdefault(key, value)
    return fields


def check_extra(source: Source) -> None:
    """Raise `InputError` if a user's key in `source.extra` has a name that mstool uses, such as `mines`, and
    so would be lost or changed when the document is written and read again.
    """
    ours = [key for key in source.extra if str(key).strip().lower() in OWN_KEYS | RESULT_KEYS]
    if not ours:
        return
    try:
        back = _source_fields(from_fields(_source_fields(source)))
    except InputError:
        back = {}
    for key in ours:
        if key not in back or _as_json(back[key]) != _as_json(source.extra[key]):
            raise InputError(
                f"extra has the key {quoted(key)}, which is one of mstool's own and would not be read back; "
                "rename it, or put it inside 'meta'"
            )


def _as_json(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(value) if isinstance(value, tuple) else value


def from_fields(fields: Mapping[str, Any]) -> Source:
    """The board, position or game in a document, without the result keys of earlier commands."""
    own, extra = _sort_keys(fields)
    for key in own.keys() & _WHOLE_KEYS:
        own[key] = _whole(own[key])
    _check_version(own.get("mstool"))
    if own.get("layout") is None and "no_guess" not in own and own.get("grade") is not None:
        extra = {"grade": own.pop("grade")} | extra  # this is a puzzle's grade, or else a key of the user's
    earlier = earlier_result(fields)
    for key in _stale_keys(fields, earlier):
        extra.pop(key, None)
    origin = _origin(own, analyzed=earlier.kind is BoardAnalysis)
    layout, grid, start = _rows(own.get("layout")), _rows(own.get("grid")), own.get("start")
    source: Source
    if layout is not None:
        board = Board(layout, start, **origin, extra=extra)
        source = board if grid is None else Game(board, grid)
    elif grid is not None:
        # A position has no fields for these keys, so they travel as unknown ones do.
        kept = origin | extra if start is None else {"start": start} | origin | extra
        cut = kept.pop("cut") if is_cut(kept.get("cut")) else ()
        source = Position(grid, own.get("mines"), cut=cut, extra=kept)
        if start is not None:
            shape_of(source.rows, source.cols).checked(start, "start")
    elif "win_rate" in extra:
        raise InputError("this is the result of a simulation, which holds no board")
    else:
        raise InputError("the document has neither a layout nor a grid")
    _check_counts(own, source)
    return source


def _stale_keys(fields: Mapping[str, Any], earlier: EarlierResult) -> set[str]:
    """The keys of a document that an earlier command's result added, and that reading should drop."""
    if earlier.kind is None:
        return earlier.keys
    is_unrated = fields.keys().isdisjoint(("layout", "grade"))  # so a `level` is the user's
    return earlier.keys | {
        name
        for name, key in optional_keys(earlier.kind).items()
        if name in fields
        and name not in FROZEN_KEYS.get(earlier.kind, ())
        and key.has_our_shape(fields[name])
        and not (key.is_claim and (earlier.keeps_claims or is_unrated))
    }


class _SortedKeys(NamedTuple):
    own: Fields
    extra: Fields


def _sort_keys(fields: Mapping[str, Any]) -> _SortedKeys:
    """The keys split into two dicts: those that make a board or a position, and all the others."""
    own, extra = {}, {}
    for key, value in fields.items():
        if key in OWN_KEYS:
            own[key] = value
        # Passing "Mines" through as an unknown key would quietly lose the total.
        elif (plain := key.strip().lower()) in _CORE_KEYS and plain not in fields and plain not in own:
            own[plain] = value
        else:
            extra[key] = value
    return _SortedKeys(own, extra)


def _whole(value: Any) -> Any:
    """The value with whole floats turned into ints, also inside a list, since data frames write
    10 as 10.0.
    """
    if type(value) is list:
        return [_whole(part) if type(part) is float else part for part in value]
    return int(value) if type(value) is float and value.is_integer() and abs(value) < 2**53 else value


def _rows(rows: Any) -> Any:
    """The rows with stray spaces stripped and `f` turned into `F`.

    Anything but a list of strings is unchanged.
    """
    if isinstance(rows, list) and all(isinstance(row, str) for row in rows):
        return [row.strip().replace("f", "F") for row in rows]
    return rows


def _check_version(version: object) -> None:
    if version is not None and whole_number(version, "mstool (the format version)", 1) > VERSION:
        raise InputError(
            f"the document has format version {quoted(version)}, but this release reads only "
            f"version {VERSION}; upgrade mstool"
        )


def _origin(own: Fields, analyzed: bool) -> Fields:
    """The checked values of the keys that say how a board was dealt, such as `seed`,
    `method` and `no_guess`.
    """
    origin: Fields = {}
    if (seed := own.get("seed")) is not None:
        if isinstance(seed, bool) or not isinstance(seed, str | int):
            raise InputError(f"seed must be text, not {quoted(seed)}")
        origin["seed"] = str(seed)
    if (index := own.get("index")) is not None:
        origin["index"] = whole_number(index, "index", 0, MAX_INDEX)
    for key, choices in ("first_click", FIRST_CLICKS), ("method", METHODS), ("grade", GRADES):
        if (word := own.get(key)) is not None:
            origin[key] = one_of(word.strip().lower() if isinstance(word, str) else word, key, choices)
    claim, grade = own.get("no_guess"), origin.pop("grade", None)
    if not isinstance(claim, bool | None):
        raise InputError(f"no_guess must be true or false, not {quoted(claim)}")
    # `analyze` writes these two keys as well, and its keys are dropped. A claim also lapses with its start.
    if claim and own.get("start") is not None and ("method" in origin or not analyzed):
        origin["no_guess"] = True
        if grade is not None:
            origin["grade"] = grade
    return origin


def _check_counts(own: Fields, source: Source) -> None:
    for key in ("rows", "cols", "mines"):
        if (stated := own.get(key)) is not None and whole_number(stated, key) != getattr(source, key):
            holder = "grid" if isinstance(source, Position) else "layout"
            raise InputError(f"{key} is {quoted(stated)}, but the {holder} has {getattr(source, key)}")
