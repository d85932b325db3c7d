"""Documents of one size and kind as NumPy arrays, whose first axis is the document. Nothing is pickled."""

import io
import zipfile
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mstool.core.board import Board
from mstool.core.checks import as_integer, quoted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.optional import require_extra
from mstool.core.puzzle_keys import claims
from mstool.core.results import Analysis, Deduction, Document, Source
from mstool.core.shape import Cell
from mstool.formats.document import to_fields
from mstool.formats.reading import Note
from mstool.formats.writing import WriteOptions, note_losses, position_in, source_in

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_CELLS = 200_000_000
"""The most cells in all the documents of one file. They are held in memory at up to 8 bytes a cell."""
_LONGEST_TEXT = 200  # every value of a column takes the room of the longest
_COLUMNS = ("rule", "game", "step", "id")
_PUZZLE_COLUMNS = ("grade", "effort", "level")
_HELD = ("layout", "grid", *_COLUMNS)


def writer(note: Note, options: WriteOptions) -> "ArrayWriter":
    require_extra("images", "writing npz")
    return ArrayWriter(note)


class ArrayWriter:
    def __init__(self, note: Note) -> None:
        self._note = note
        self._first: dict[str, NDArray[Any]] = {}
        self._data: dict[str, bytearray] = {}
        self._columns: dict[str, list[Any]] = {key: [] for key in (*_COLUMNS, *_PUZZLE_COLUMNS)}
        self._solutions: dict[int, NDArray[Any]] = {}  # by the document's place, since some may have none
        self._count = 0
        self._noted: object = None

    def add(self, document: Document) -> bytes:
        source = source_in(document, "npz")
        if (self._count + 1) * source.rows * source.cols > MAX_CELLS:
            raise InputError(f"an npz file holds {MAX_CELLS:,} cells at most; split the input")
        arrays, values = _arrays(document, source), [_value(key, source.extra.get(key)) for key in _COLUMNS]
        puzzle = _puzzle_keys(document, source)
        values += [_value(key, puzzle.get(key)) for key in _PUZZLE_COLUMNS]
        self._first = self._first or arrays
        if _form(arrays) != _form(self._first):
            raise InputError(
                "an npz file holds documents of one size and kind, "
                f"but the first is {_described(self._first)} and this is {_described(arrays)}"
            )
        for name, array in arrays.items():
            self._data.setdefault(name, bytearray()).extend(array.tobytes())
        for column, value in zip(self._columns.values(), values, strict=True):
            column.append(value)
        if "solution" in puzzle:
            self._solutions[self._count] = Board(puzzle["solution"]).to_numpy() < 0
        self._count += 1
        if self._noted != (keys := [*source.extra, *puzzle]):
            self._noted = keys
            is_labelled = isinstance(document, Analysis | Deduction)
            # A result has checked the claims of its input, and so replaces them all.
            held = (*_HELD, *puzzle, *(claims(source.extra) if is_labelled else ()))
            note_losses(source if is_labelled else document, "npz", held, self._note)
        return b""

    def finish(self) -> bytes:
        import numpy as np

        arrays = {
            name: np.frombuffer(self._data[name], first.dtype).reshape(self._count, *first.shape)
            for name, first in self._first.items()
        }
        if self._solutions:
            arrays["solution"] = np.zeros_like(next(iter(arrays.values())), np.bool_)
            arrays["solution"][list(self._solutions)] = list(self._solutions.values())
        for key, values in self._columns.items():
            if any(isinstance(value, str) for value in values):
                arrays[key] = np.array(["" if value is None else str(value) for value in values])
            elif any(value is not None for value in values):
                arrays[key] = np.array([-1 if value is None else value for value in values], np.int64)
        # This is `savez_compressed`, at a level that takes a fraction of the time.
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, array in arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)
        return file.getvalue()


def _arrays(document: Document, source: Source) -> dict[str, "NDArray[Any]"]:
    import numpy as np

    def marked(cells: Sequence[Cell]) -> "NDArray[Any]":
        marks = bytearray(source.rows * (cols := source.cols))
        for row, col in cells:
            marks[row * cols + col] = 1
        return np.frombuffer(marks, np.bool_).reshape(-1, cols)

    arrays: dict[str, NDArray[Any]] = {}
    if not isinstance(source, Board):
        arrays["grid"] = position_in(document, "npz").to_numpy()
    if isinstance(source, Board | Game):
        arrays["layout"] = (source if isinstance(source, Board) else source.board).to_numpy() < 0
    arrays["mines"] = np.array(-1 if source.mines is None else source.mines, np.int32)
    if isinstance(document, Analysis | Deduction):
        arrays["safe_cells"], arrays["mine_cells"] = marked(document.safe_cells), marked(document.mine_cells)
        arrays["complete"] = np.array(document.complete)
    if isinstance(document, Analysis):
        odds = document.probabilities or np.full((source.rows, source.cols), np.nan)
        arrays["probabilities"] = np.array(odds, np.float32)  # None becomes NaN
    return arrays


def _puzzle_keys(document: Document, source: Source) -> dict[str, Any]:
    """The document's `solution`, `grade`, `effort` and `level`, where they have the shape
    that mstool writes.
    """
    fields = to_fields(document)
    found = {key: fields[key] for key in claims(fields) if key in ("solution", *_PUZZLE_COLUMNS)}
    if "solution" in found and list(map(len, found["solution"])) != [source.cols] * source.rows:
        del found["solution"]
    return found


def _value(key: str, value: object) -> int | str | None:
    """A key's value for a column of the file: an int if it fits in 64 bits, None for None, and else text."""
    if value is None or ((number := as_integer(value)) is not None and abs(number) < 2**63):
        return None if value is None else number
    if len(text := str(value)) > _LONGEST_TEXT:
        raise InputError(f"in npz, {key} may be {_LONGEST_TEXT} characters at most, not {quoted(text)}")
    return text


def _form(arrays: dict[str, "NDArray[Any]"]) -> list[tuple[str, tuple[int, ...]]]:
    return [(name, array.shape) for name, array in arrays.items()]


def _described(arrays: dict[str, "NDArray[Any]"]) -> str:
    rows, cols = next(iter(arrays.values())).shape
    return f"{rows} x {cols} ({', '.join(arrays)})"
