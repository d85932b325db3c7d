"""A byte stream as numbered lines of text, whatever its encoding, line ends and code fences."""

import codecs
import re
from collections import deque
from collections.abc import Iterable
from typing import BinaryIO

from mstool.core.budget import check_clock
from mstool.core.errors import InputError
from mstool.formats.limits import (
    LINE_COST,
    MAX_BLANK_RUN,
    MAX_CONTENT,
    MAX_DOCUMENT,
    line_too_large,
    too_large,
    too_many_lines,
)

FENCE = "```"
"""The line that readers get in place of any kind of code fence."""

_OPENING = re.compile(
    r"(?i)[\s>]*+(?:`{3,}+|~{3,4}+(?=[a-z ]*+$)|(?:<(?:pre|code)\b[^<>]*+>)++|\[code\]"
    r"""|(?:\w++ *+= *+)?(?:"{3}|'{3})\\?)"""
)
_CLOSING = re.compile(r"""(?i)(?:`{3,}+|^[\s>]*+~{3,4}+|(?:</(?:pre|code)>)++|\[/code\]|"{3}|'{3})$""")
_LONGEST_OPENING, _LONGEST_CLOSING = 4000, 40
# A language's name, as in ```text, has a letter that is no cell's symbol, and is not one letter repeated.
# Nor is it the first line of a pzprv3 file.
_LANGUAGE = re.compile(
    r"(?i)\s*+(?!pzprv3)(?=[xfhumb]*+[a-z])(?!(.)\1++\s*+$)[a-z+#_-]++\d?(\s++\S+=.*+)?\s*+"
)


class Fences:
    """Splits code fences off the lines of text, since in chats a fence may share a line with a row."""

    def __init__(self) -> None:
        self._is_open = False

    def split(self, text: str) -> list[str]:
        if self._is_open and (parts := self._closed(text)):
            return parts
        if not (opening := _OPENING.match(text, 0, _LONGEST_OPENING)):
            return [text]
        self._is_open, rest = True, text[opening.end() :]
        if not _may_be_row(rest) or _LANGUAGE.fullmatch(rest):
            return [FENCE]
        return [FENCE, *(self._closed(rest) or [rest])]

    def _closed(self, text: str) -> list[str]:
        """If this line closes the code block, any row before the fence and then `FENCE`. Otherwise []."""
        bare = text.rstrip()
        if not (closing := _CLOSING.search(bare, max(0, len(bare) - _LONGEST_CLOSING))):
            return []
        self._is_open, rest = False, bare[: closing.start()]
        return [rest, FENCE] if _may_be_row(rest) else [FENCE]


def _may_be_row(text: str) -> bool:
    """Whether the text that shares a line with a code fence could be a row of a grid.

    Three or more spaces could be a row of blank cells, but fewer are taken for stray spaces.
    """
    return bool(text.strip("> ")) or len(text) > 2


NumberedLine = tuple[int, str]
"""A line's number, counted from 1, and its text without the line end."""

_CHUNK = 2**16
_LINE_MARKS = ("``", "~~", "<", "[c", "[C", "[/", '"""', "'''", "\ufeff")  # of fences, and of byte order
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_some(stream: BinaryIO) -> bytes:
    """The bytes that have arrived on the stream, without waiting for a full buffer. Empty at its end."""
    chunk: bytes = getattr(stream, "read1", stream.read)(_CHUNK)
    return chunk


def read_rest(stream: BinaryIO, head: bytes, limit: int) -> bytes:
    """`head` and all the rest of the stream. Raises `InputError` past `limit` bytes."""
    data = bytearray(head)
    while chunk := read_some(stream):
        data += chunk
        if len(data) > limit:
            raise too_large("the input", limit)
    return bytes(data)


def encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of its first character.
    if head[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if head[:1] == b"\0" else "utf-8"


def check_decoded(text: str) -> None:
    """Raise `InputError` if the text came from bytes that were not valid UTF-8."""
    if not text.isascii() and (stray := re.search("[\udc80-\udcff]", text)):
        raise InputError(f"byte 0x{ord(stray.group()) & 255:02x} is not UTF-8; save the file as UTF-8")


class Lines:
    """An iterator of numbered lines. It reads no further than it must, so a live pipe is answered at once."""

    def __init__(self, stream: BinaryIO, head: bytes) -> None:
        """Prepare to read the lines of `stream`, in the encoding that its first bytes show.

        `head` is what was already read of the stream: four bytes or more, if it has so many.
        """
        encoding = encoding_of(head)
        # A stray byte in UTF-8 spoils only its own document, and in a title it spoils nothing.
        errors = "surrogateescape" if encoding == "utf-8" else "strict"
        self._decoder = codecs.getincrementaldecoder(encoding)(errors)
        self._stream = stream
        self._ready: deque[NumberedLine] = deque()
        self._parts: list[str] = []  # of the line that has not ended yet
        self._length = 0
        self._blank_run = 0
        self._after_return = False
        self._ended = False
        self._head = head
        self._fences = Fences()
        self.count = 0

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> NumberedLine:
        while not self._ready:
            if self._ended:
                raise StopIteration
            self._read()
        return self._ready.popleft()

    def put_back(self, lines: Iterable[NumberedLine]) -> None:
        self._ready.extendleft(reversed(list(lines)))

    def would_wait(self) -> bool:
        """Whether asking for another line might block."""
        return not (self._ready or self._ended or self._stream.seekable())

    def _read(self) -> None:
        check_clock()
        chunk, self._head = self._head or read_some(self._stream), b""
        self._ended = not chunk
        *whole, rest = self._decode(chunk).split("\n")
        if whole:
            self._end_line(whole[0])
            self._add_whole(whole[1:])
        self._length += len(rest)
        self._parts.append(rest)
        if self._length > MAX_DOCUMENT:
            raise line_too_large(self.count + 1, MAX_DOCUMENT)
        if self._ended and self._length:
            self._end_line("")

    def _add_whole(self, texts: list[str]) -> None:
        """Queue complete lines for the reader.

        They go in bulk, unless some may hold a fence or a byte-order mark.
        """
        joined = "".join(texts)
        self._blank_run = 0 if joined.strip() else self._blank_run + len(texts)
        if self._blank_run > MAX_CONTENT:
            raise InputError(f"the input has more than {MAX_CONTENT:,} blank lines in a row")
        if self._blank_run > MAX_BLANK_RUN:
            room = max(MAX_BLANK_RUN + len(texts) - self._blank_run, 0)
            self._ready.extend(enumerate(texts[:room], self.count + 1))
        elif any(mark in joined for mark in _LINE_MARKS):
            for text in texts:
                self._end_line(text)
            return
        else:
            self._ready.extend(enumerate(texts, self.count + 1))
        self.count += len(texts)

    def _decode(self, chunk: bytes) -> str:
        try:
            text = self._decoder.decode(chunk, final=not chunk)
        except UnicodeError:
            raise InputError("the input starts like UTF-16 or UTF-32 text, but is not that") from None
        if text:
            # A CRLF may be cut in two by the end of a chunk.
            was_after_return, self._after_return = self._after_return, text.endswith("\r")
            text = text.removeprefix("\n") if was_after_return else text
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def _end_line(self, text: str) -> None:
        if self._parts:
            self._parts.append(text)
            text, self._parts, self._length = "".join(self._parts), [], 0
        self.count += 1
        # Files joined by `cat` keep a byte-order mark at the start of each.
        for part in self._fences.split(text.lstrip("\ufeff")):
            self._ready.append((self.count, part))


def is_filler(text: str) -> bool:
    """Whether a line is blank or a code fence."""
    return not text.strip() or text == FENCE


def content(lines: Lines, *, filler: bool = False) -> list[NumberedLine]:
    """All the remaining lines, without blank lines and fences unless `filler` is set.

    Raises `InputError` if they pass the size limit. It is for formats that are not read as a stream.
    """
    kept, size = [], 0
    for line in lines:
        if (size := size + len(line[1]) + LINE_COST) > MAX_CONTENT:
            is_large = size > 10 * LINE_COST * line[0]
            raise too_large("the input", MAX_CONTENT) if is_large else too_many_lines(line[0])
        if filler or not is_filler(line[1]):
            kept.append(line)
    return kept
