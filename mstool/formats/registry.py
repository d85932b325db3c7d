"""Every format by name, and the functions that read and write them.

A format is the module of that name in this package, loaded when first used. It offers some of the
functions of `_FormatModule`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import BinaryIO, Literal, Protocol, cast, get_args

from mstool.core.checks import check_switches, one_of
from mstool.core.english import joined
from mstool.core.errors import InputError
from mstool.core.options import option
from mstool.core.results import Document, Source
from mstool.formats.detect import detect_text, is_image, is_mbf, read_head, refuse_foreign_file, replay_format
from mstool.formats.limits import MAX_CONTENT, MAX_PICTURE, MAX_PUZZLES
from mstool.formats.lines import Lines, read_rest
from mstool.formats.reading import (
    Note,
    NumberedOutcome,
    Outcome,
    ReadOptions,
    attempt,
    with_options,
    without_doubts,
)
from mstool.formats.writing import StreamWriter, WriteOptions, Writer


class _FormatModule(Protocol):
    """The functions that a format's module may have. The format's entry in `FORMATS` says which it
    does have.
    """

    def read(self, lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
        """Yield each document of a text, or its fault, with the number of its first line."""

    def read_bytes(self, data: bytes, options: ReadOptions, note: Note) -> Outcome:
        """Read the one document in a binary file."""

    def write(self, document: Document, note: Note) -> bytes:
        """The bytes of one document."""

    def writer(self, note: Note, options: WriteOptions) -> Writer:
        """A `Writer`, for a format that needs all its documents at once or that takes `options`."""


Content = Literal["board", "game", "position", "simulation", "statistics"]
"""A kind of thing that a command writes."""

_LAYOUTS: tuple[Content, ...] = ("board", "game")
_GRIDS: tuple[Content, ...] = ("position", "game")
_SOURCES: tuple[Content, ...] = ("board", "game", "position")


@dataclass(frozen=True)
class Format:
    extensions: tuple[str, ...] = ()
    readable: bool = True
    holds: tuple[Content, ...] = ()
    """The kinds of content that can be written in this format. It is empty if the format is only read."""
    separator: bytes | None = None
    """What is written between two documents, or None if the format holds only one."""
    gathers: bool = False
    """Whether the format needs all its documents at once, so that its module has `writer` and not `write`."""
    options: tuple[str, ...] = ()
    """The names of the `WriteOptions` that the format uses. If there are any, its module has `writer`."""
    most_documents: int | None = None
    """The most documents that one file can hold, for a format that gathers them."""
    binary: bool = False
    recognises: Callable[[bytes], bool] | None = None
    """A test of a file's first bytes. The first format whose test passes reads the file with `read_bytes`."""
    limit: int = MAX_CONTENT
    """The most bytes that `read_bytes` is given."""
    module: str | None = None
    """The name of a module that several formats share.

    It gets any input that the user says is in this format.
    """


def _binary_replay(name: str) -> Format:
    return Format(
        binary=True,
        recognises=lambda head: replay_format(head) == name,
        module="binary_replay",
    )


FORMATS = {
    "json": Format((".json", ".jsonl", ".ndjson"), separator=b"", holds=get_args(Content)),
    "text": Format((".txt", ".text"), separator=b"\n", holds=get_args(Content)),
    "typed": Format(),
    "mine": Format((".mine",), holds=_GRIDS),
    "image": Format(recognises=is_image, limit=MAX_PICTURE),
    **{name: _binary_replay(name) for name in ("avf", "rmv", "evf", "mvf")},
    "rawvf": Format((".rawvf",), holds=_LAYOUTS),
    "mbf": Format((".mbf", ".abf"), binary=True, recognises=is_mbf, holds=_LAYOUTS),
    "tatham": Format((".tatham",), separator=b"", holds=_LAYOUTS),
    "url": Format((".url",), separator=b"", holds=_LAYOUTS),
    "tathamlink": Format((".tathamlink",), readable=False, separator=b"", holds=_LAYOUTS),
    "puzzlink": Format((".puzzlink",), separator=b"", holds=_GRIDS),
    "discord": Format((".discord",), holds=_LAYOUTS),
    "matrix": Format((".matrix",), separator=b"", holds=_SOURCES),
    "csv": Format((".csv",), separator=b"", holds=_SOURCES),
    "npz": Format((".npz",), readable=False, gathers=True, binary=True, holds=_SOURCES),
    "svg": Format((".svg",), readable=False, options=("bare",), holds=(*_SOURCES, "simulation")),
    "png": Format((".png",), readable=False, options=("bare",), binary=True, holds=(*_SOURCES, "simulation")),
    "pdf": Format(
        (".pdf",),
        readable=False,
        gathers=True,
        options=("title", "page", "per_page", "bound", "keep_order"),
        most_documents=MAX_PUZZLES,
        binary=True,
        holds=("position",),
    ),
    "html": Format(
        (".html", ".htm"),
        readable=False,
        gathers=True,
        options=("title", "keep_order"),
        most_documents=MAX_PUZZLES,
        holds=("position",),
    ),
    "dimacs": Format((".cnf", ".dimacs"), readable=False, holds=_GRIDS),
    "smt2": Format((".smt2",), readable=False, holds=_GRIDS),
}
READABLE = tuple(name for name, entry in FORMATS.items() if entry.readable)
WRITABLE = tuple(name for name, entry in FORMATS.items() if entry.holds)

TextFormat = Literal[
    "json",
    "text",
    "mine",
    "tatham",
    "tathamlink",
    "url",
    "puzzlink",
    "rawvf",
    "discord",
    "matrix",
    "csv",
    "svg",
    "html",
    "dimacs",
    "smt2",
]


_FOREIGN_EXTENSIONS = re.compile(
    r"\.(xml|ya?ml|toml|md|tex|rtf|docx?|xlsx?|pptx?|od[tsp]|tsv|npy|pkl|pickle|parquet|sqlite"
    r"|jpe?g|gif|webp|bmp|tiff?|avif|heic|e?ps|mp4|zip|tar|gz|bz2|xz|zst|avf|rmv|evf|mvf)$"
)


def formats_for(content: Content | None) -> list[str]:
    """The names of the formats that can hold this kind of content. For None, all that can be written."""
    return [name for name in WRITABLE if content is None or content in FORMATS[name].holds]


def format_of_path(path: object) -> str | None:
    """The format to write to a file of this name, or None if its extension means nothing.

    The extension of a format that mstool does not write is refused, since JSON there would only mislead.
    """
    lowered = str(path).lower()
    if foreign := _FOREIGN_EXTENSIONS.search(lowered):
        ours = ", ".join(FORMATS[name].extensions[0] for name in WRITABLE if FORMATS[name].extensions)
        raise InputError(f"mstool does not write {foreign[0]} files; end the name in one of {ours}")
    return next((name for name, entry in FORMATS.items() if lowered.endswith(entry.extensions)), None)


@cache
def _module(name: str) -> _FormatModule:
    return cast(_FormatModule, import_module(f"mstool.formats.{FORMATS[name].module or name}"))


def writer(format: str, note: Note, options: WriteOptions | None = None) -> Writer:
    """A `Writer` for one file in this format. `note` is told of anything that the format leaves out."""
    entry, module = FORMATS[one_of(format, "the format to write", WRITABLE)], _module(format)
    options = options or WriteOptions()
    check_switches(bound=options.bound, keep_order=options.keep_order, bare=options.bare)
    note_unused(options, format, note)
    if entry.gathers or entry.options:
        return module.writer(note, options)
    return StreamWriter(format, lambda document: module.write(document, note), entry.separator)


def note_unused(options: WriteOptions, format: str, note: Note) -> None:
    for name, value in options._asdict().items():
        heeding = [each for each, entry in FORMATS.items() if name in entry.options]
        if value is not WriteOptions._field_defaults[name] and format not in heeding:
            note(f"{option(name)} has no effect on any format but {joined(heeding)}")


def encode(document: Document, format: str, note: Note) -> bytes:
    """The bytes of a file that holds just this document. A text format ends with a newline."""
    file = writer(format, note)
    return file.add(document) + file.finish()


def read_stream(
    stream: BinaryIO, options: ReadOptions, note: Note
) -> Iterator[tuple[int, Source | InputError]]:
    """The same as `read_with_doubts`, except that a doubtful reading becomes its sure part or its fault."""
    return (
        (line, without_doubts(outcome, note)) for line, outcome in read_with_doubts(stream, options, note)
    )


def read_with_doubts(stream: BinaryIO, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    """Each document, doubtful reading or fault, with the line on which it starts, or 0 in a binary file.

    An empty stream yields nothing. Options that make no sense raise at once. If a fault stops the reading,
    that fault is the last item yielded.
    """
    if options.format is not None:
        one_of(options.format, "the format to read", READABLE)
    if options.symbols is not None:
        from mstool.formats.symbols import parse_symbols

        parse_symbols(options.symbols)
    entries = _entries(stream, options, note)
    if options.start is None and options.total(0) is None and not (options.cut or options.puzzle):
        return entries

    def applied(source: Source) -> Source:
        return with_options(source, options, note)

    return ((line, attempt(applied, item) if isinstance(item, Source) else item) for line, item in entries)


def _entries(stream: BinaryIO, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    head, name = read_head(stream), None
    lines = Lines(stream, head)
    try:
        refuse_foreign_file(head)
        for format, entry in FORMATS.items():
            is_forced = head and entry.module and options.format == format
            if is_forced or (
                entry.recognises and options.format in (None, format) and entry.recognises(head)
            ):
                data = read_rest(stream, head, entry.limit)
                yield 0, attempt(_module(format).read_bytes, data, options, note)
                return
        name = options.format or detect_text(lines)
        if options.format == "text" and detect_text(lines) != "text":
            name = "typed"  # bare rows
        if options.symbols is not None and name not in ("typed", "text", "matrix", "discord"):
            note(f"{option('symbols')} has no effect on the {name} format")
        yield from _module(name).read(lines, options, note)
    except InputError as fault:
        yield max(lines.count, 1) if name else 1, fault
    except MemoryError:  # within the limits, one emoji still makes a whole line take four bytes a character
        if is_image(head):
            raise  # no fault of the picture: the work on it needs the memory
        yield max(lines.count, 1), InputError("the document is too large for this machine's memory")
