"""Where documents go: the choice of format, and one stream or a file for each."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from mstool.cli.console import open_output, say
from mstool.cli.options import Write
from mstool.core.checks import one_of
from mstool.core.english import joined
from mstool.core.errors import InputError
from mstool.core.position import Position
from mstool.core.printable import printable
from mstool.core.results import Document
from mstool.formats import registry
from mstool.formats.files import STANDARD_OUTPUT, write_file
from mstool.formats.in_memory import dumps
from mstool.formats.writing import SeveralDocumentsError, StreamWriter, WriteOptions, Writer

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas

DRAWING = "rich"
"""The name of the format that is drawn for a terminal. It is the only format that is not in the registry."""

Draw = Callable[[Any, "Canvas"], Iterable["Text"]]

_INDEX = re.compile(r"\{index(?::0(\d\d?)d?)?\}")
_REMARKS_KEPT = 1000  # so that memory stays flat on any stream


class OutputError(InputError):
    """Writing the output failed, so there is no use in going on to the next document."""


class Output:
    """Writes documents where and how the user asked. A file is put in place when the `with` block ends.

    `draw` makes the lines of the `rich` format; it should import rich only when it is called.
    """

    def __init__(self, options: Write, draw: Draw, *, several: bool = False) -> None:
        """Open the output.

        Pass `several` if more than one document will come, to refuse an unfit format early.
        """
        self._draw = draw
        self._path = options.path
        self._options = WriteOptions(*(getattr(options, name) for name in WriteOptions._fields))
        self._written = 0
        self._noted: set[str] = set()
        named = named_format(options)
        with ExitStack() as self._stack:
            self._sink = (
                None
                if _INDEX.search(self._path or "")
                else self._stack.enter_context(open_output(self._path))
            )
            self._on_terminal = self._sink is not None and self._sink.is_terminal
            self.format = named or (DRAWING if self._on_terminal else "json")
            traits = registry.FORMATS.get(self.format) or registry.Format(separator=b"\n")
            self._writer = self._new_writer()
            self._is_binary = traits.binary
            if self._on_terminal and traits.binary:
                raise InputError(f"{self.format} is binary, which a terminal cannot show; give -o FILE")
            if several and self._sink is not None and traits.separator is None and not traits.gathers:
                raise self._refusal()
            self._stack = self._stack.pop_all()

    def expect(self, count: int, content: registry.Content) -> None:
        """Raise `InputError` now, before any work, if the format cannot hold `count` documents
        of this kind.
        """
        traits = registry.FORMATS.get(self.format)
        if traits and content not in traits.holds:
            fitting = joined(registry.formats_for(content), "or")
            raise InputError(f"the {self.format} format cannot hold a {content}; use {fitting}")
        if traits and self._sink is not None and count > (most := traits.most_documents or count):
            raise InputError(f"one {self.format} file holds {most:,} at most; lower --count")

    def write(self, document: Document, index: int | None = None) -> None:
        """Write a document.

        `index` fills in `{index}` in the file's name, and by default counts the documents.
        """
        file = self._new_writer() if self._sink is None else self._writer
        try:
            data = file.add(document)
        except SeveralDocumentsError:
            raise self._refusal() from None
        self.write_encoded([data, file.finish()] if self._sink is None else [data], index)

    def write_encoded(self, pieces: Sequence[bytes], index: int | None = None) -> None:
        """The same as `write`, for a document that is already encoded in the output's format."""
        try:
            if self._sink is None:
                write_file(self._numbered(self._written if index is None else index), b"".join(pieces))
            else:
                for piece in pieces:
                    self._send(piece)
        except InputError as error:
            raise OutputError(error) from None
        self._written += 1

    def fail(self) -> None:
        """Mark the output as incomplete, so that it will not replace an existing file."""
        if self._sink is not None:
            self._sink.whole = False

    def note(self, remark: str) -> None:
        """Print a note on standard error, unless the same note has been printed before."""
        if remark not in self._noted:
            say(remark)
            if len(self._noted) < _REMARKS_KEPT:
                self._noted.add(remark)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if kind is not None:
            self.fail()
        elif not self._written and self._is_binary and self._sink is not None and self._sink.whole:
            self.fail()  # an empty file would not be valid in a binary format
            say(f"there is no document to write, so no {self.format} file is made")
        with self._stack:
            if self._written and self._sink is not None:
                self._send(self._writer.finish())

    @cached_property
    def _canvas(self) -> "Canvas":
        from mstool.cli.render.canvas import Canvas

        return Canvas(standard_output=self._path in STANDARD_OUTPUT)

    def _new_writer(self) -> Writer:
        if self.format != DRAWING:
            return registry.writer(self.format, self.note, self._options)
        registry.note_unused(self._options, DRAWING, self.note)
        return StreamWriter(DRAWING, lambda each: self._canvas.encode(self._draw(each, self._canvas)), b"\n")

    def _send(self, data: bytes) -> None:
        if data and self._sink is not None:
            is_raw = self._on_terminal and self.format != DRAWING
            self._sink.write(printable(data.decode()).encode() if is_raw else data)

    def _numbered(self, index: int) -> str:
        return _INDEX.sub(lambda match: str(index).zfill(int(match[1] or 0)), self._path or "")

    def _refusal(self) -> OutputError:
        return OutputError(
            f"{self.format} holds one document, but there are several; "
            f"for a file each, put {{index}} in the name: -o 'board-{{index}}.{self.format}'"
        )


def print_unsaved(position: Position) -> None:
    """Print an editor's position on standard output as text, so that work which is in no file is not lost."""
    with suppress(InputError, OSError), open_output(None) as sink:  # the terminal may be gone
        sink.write(printable(dumps(position, format="text")).encode())


def named_format(options: Write) -> str | None:
    if options.json and options.format not in (None, "json"):
        raise InputError("--json and --format ask for different formats; give one of them")
    if options.format is not None:
        return one_of(options.format.lower(), "--format", [DRAWING, *registry.WRITABLE])
    return "json" if options.json else registry.format_of_path(options.path or "")
