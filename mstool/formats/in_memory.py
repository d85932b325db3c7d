"""The public `loads`, `loads_all` and `dumps`, which read and write documents in memory."""

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, overload

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.results import Document, Simulation, Source, source_of
from mstool.core.shape import Cell
from mstool.formats.document import check_extra
from mstool.formats.limits import LineError
from mstool.formats.reading import ReadOptions
from mstool.formats.registry import FORMATS, TextFormat, read_stream, writer
from mstool.formats.writing import WriteOptions


def loads_all(
    data: str | bytes,
    *,
    format: str | None = None,
    symbols: str | Mapping[str, str] | None = None,
    start: Cell | None = None,
    mines: int | None = None,
    mines_left: int | None = None,
    cut: Sequence[str] = (),
    puzzle: bool = False,
) -> list[Source]:
    """Read every board, position or game in `data`.

    A bad document raises `InputError`, which names its line.
    """
    return _load(data, ReadOptions(format, symbols, start, mines, mines_left, cut, puzzle))


def loads(
    data: str | bytes,
    *,
    format: str | None = None,
    symbols: str | Mapping[str, str] | None = None,
    start: Cell | None = None,
    mines: int | None = None,
    mines_left: int | None = None,
    cut: Sequence[str] = (),
    puzzle: bool = False,
) -> Source:
    """Read the one board, position or game in `data`. The format is recognised, unless `format` names it.

    Raises `InputError` if `data` is bad, or holds no document or several. Remarks that the command line would
    print, such as how a typed grid was read, are given as Python warnings.
    """
    sources = _load(data, ReadOptions(format, symbols, start, mines, mines_left, cut, puzzle))
    if not sources:
        raise InputError("the input holds no document")
    if len(sources) > 1:
        raise InputError(f"the input holds {len(sources)} documents; `loads_all` reads several")
    return sources[0]


def _load(data: str | bytes, options: ReadOptions) -> list[Source]:
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    elif not isinstance(data, bytes | bytearray | memoryview):
        raise InputError(f"expected text or bytes to read, not {quoted(data)}")
    notes: list[str] = []
    sources = []
    for line, item in read_stream(io.BytesIO(data), options, notes.append):
        if isinstance(item, InputError):
            if line > 1 and not isinstance(item, LineError):
                raise item.reworded(f"line {line}: {item}")
            raise item
        sources.append(item)
    _warn(notes, stacklevel=3)
    return sources


def _warn(notes: list[str], stacklevel: int) -> None:
    for remark in dict.fromkeys(notes):
        warnings.warn(remark, stacklevel=stacklevel + 1)


@overload
def dumps(
    document: Document | Iterable[Document],
    *,
    format: TextFormat = "json",
    title: str | None = None,
    page: str | None = None,
    per_page: int | None = None,
    bound: bool = False,
    keep_order: bool = False,
    bare: bool = False,
) -> str: ...
@overload
def dumps(
    document: Document | Iterable[Document],
    *,
    format: Literal["mbf", "png", "pdf", "npz"],
    title: str | None = None,
    page: str | None = None,
    per_page: int | None = None,
    bound: bool = False,
    keep_order: bool = False,
    bare: bool = False,
) -> bytes: ...
@overload
def dumps(
    document: Document | Iterable[Document],
    *,
    format: str,
    title: str | None = None,
    page: str | None = None,
    per_page: int | None = None,
    bound: bool = False,
    keep_order: bool = False,
    bare: bool = False,
) -> str | bytes: ...
def dumps(
    document: Document | Iterable[Document],
    *,
    format: str = "json",
    title: str | None = None,
    page: str | None = None,
    per_page: int | None = None,
    bound: bool = False,
    keep_order: bool = False,
    bare: bool = False,
) -> str | bytes:
    """Write a document, or several, in a format. Returns text, or bytes for a binary format such as png.

    `title`, `page` (such as "a4" or "6x9in"), `per_page`, `bound` and `keep_order` are for a book of puzzles.
    `bare` leaves just the grid in an svg or a png. Remarks that the command line would print, such as that
    the format cannot hold the start, are given as Python warnings.
    """
    notes: list[str] = []
    file = writer(format, notes.append, WriteOptions(title, page, per_page, bound, keep_order, bare))
    several = isinstance(document, Iterable) and not isinstance(document, str | bytes | Mapping)
    documents: Any = document if several else [document]
    parts: list[bytes] = []
    for each in documents:
        if not isinstance(each, Simulation) and (extra := source_of(each).extra):
            from mstool.formats.values import dump_exactly

            # Only a program can put a NaN there, which orjson would quietly write as null.
            dump_exactly(dict(extra))
            if format in ("json", "text"):
                check_extra(source_of(each))
        parts.append(file.add(each))
    data = b"".join([*parts, file.finish()])
    _warn(notes, stacklevel=2)
    return data if FORMATS[format].binary else data.decode()
