"""Recognising a format by its content."""

import re
import struct
from itertools import dropwhile
from typing import BinaryIO

from mstool.core.checks import MAX_SIDE
from mstool.core.errors import InputError
from mstool.formats.limits import LINE_COST, MAX_CONTENT, line_too_large
from mstool.formats.lines import Lines, NumberedLine, is_filler, read_some

# These are compiled when first needed: JSON needs only its own, and start-up time is short.
MINE_HEADER = r"(?ai)\s*+(\d++)\s*+x\s*+\d++\s*+x\s*+\d++\s*+"
MATRIX_START = r"""\s*+([\w.]++\s*+=\s*+)?([\w.]++\()?\[\s*+([\["']|\]?\s*+$)"""

_ROW_OF_CELLS = r"""\s*+\[(\s*+["'][^"']\ufe0f?["']\s*+,?)++\],?\s*+"""
_ROW_IN_BRACES = r"""\s*+(\{[^:]*+$|(["'])[^"']*+\2\s*+[,}])"""  # as C and Go have them
_JSON = rf"""[\s\[]*+\{{(?!{_ROW_IN_BRACES})\s*+(["'}}]|\w++\s*+:|$)"""
HEADING = r"(?i)\s*+(layout|grid)\s*+:\s*+$"
_OPTIONS = r"(n\d++%?)?+a?+(x\d++)?+(y\d++)?+"
# "1:011" and "01x2#1" can be rows of a typed grid, so only an ID that shows more is known by one line.
_QUOTE = r"""(?ai)\s*+["'`]?"""
_GAME_ID = (
    rf"{_QUOTE}(\d++(x\d++)?+{_OPTIONS}:(r\d++,|(\d++,\d++,)?[mu][0-9a-f]{{3}}|\d++,\d++,[0-9a-f]{{3}})"
    rf"|<?https?://[^#]*+#\d++(x\d++)?+{_OPTIONS}(:|%3a|#|%23))"
)
_RAWVF = r"(?ai)\s*+(rawvf_version\s*+:|-?[\d.,]++\s++([lrm][cr]|mv|sc)\s[-\d\s]*+\()"
_LIKE_GAME_ID = (
    rf"{_QUOTE}(?!0)(\d++x\d++{_OPTIONS}:|\d++{_OPTIONS}:r\d"
    rf"|(\d++(x\d++)?+n\d++{_OPTIONS}|(9|\d\d++)x\d++a?)#[^#])"
)
GAME_ID_IN_WORDS = r"(?ai)\b\d++(?:x\d++)?+(?:n\d++)?+:(?:\d++,\d++,)?[mu][0-9a-f]{3,}+\b"
SAVED_GAME = r"(?i)\s*+SAVEFILE *+:\d"
CSV_START = r"""(?i)\s*+"?mstool"? *+[,;\t] *+"?\d"""
QUERY_IN_WORDS = r"(?a)[?#&](?:b=\d|m=\w*+&(?:amp;)?b=|analysis=)[\w&;=%]*+"
_SPOILER = r"\|\| ?(:\w++:|`?[^\x00-\x7f]{1,3}`?|\d\ufe0f?\u20e3|` ?. ?`) ?\|\||^(\|\|\w\|\| ?){2,}+$"
_QUERY = r"(?i)\s*+(\S*?[?#&;])?(b=\d|analysis=\w)"
PUZZLINK = (
    r"""(?a)\s*+[<"'`]?(\S*?/p(\.html)?\?(type=\w++&)?[\w.]++|\??mines(_edit|_play)?|pzprv3[.\d]*+)"""
    r"((/|%2[fF]|%0[aA])([a-z]++|v(:|%3[aA])\w*+))?(/|%2[fF]|%0[aA])\d++[/%]"  # a kind or variant, and a side
)
PENPA = r"(?i)penpa[\w./-]{0,40}+[?#]|[?#]m=(solve|edit)&(amp;)?p="
PZPR_FILE = r"\s*+pzprv3[.\d]*+\s*+$"
_LINK = r"(?i)\s*+<?https?://"
_PLAIN_WORD = r"(?i)\b(?![a-z]*?([a-z])\1\1)[a-z]{2,}+\b"
_WORD = r"(?i)[^\W\d_xfhumb]"
_TELLING = 2**12  # the characters of a line that are enough to tell its format by
_LONGEST_HEX = 2**20  # the largest mbf file, in hex on one line
_FIRST_LINES = (
    ("puzzlink", PUZZLINK),
    ("puzzlink", PZPR_FILE),
    ("rawvf", _RAWVF),
    ("json", _JSON),
    ("text", HEADING),
    ("tatham", _GAME_ID),
    ("tatham", SAVED_GAME),
    ("url", _QUERY),
    ("csv", CSV_START),
)
_AMONG_WORDS = (
    ("tatham", _LIKE_GAME_ID),
    ("tatham", GAME_ID_IN_WORDS),
    ("url", QUERY_IN_WORDS),
    ("url", PENPA),
)
_AS_PNG = "save it as PNG or JPEG"
_FOREIGN_FILES = {
    rb"PK\x03\x04": ("a zip archive, such as an npz or a workbook", "save a sheet as CSV"),
    rb"\0\0..ftyp(mif1.{4,24}?)?avi[fs]": ("an AVIF picture", _AS_PNG),
    rb"\0\0..ftyp(he[iv][cxms]|m[is]f1)": ("an HEIC picture", _AS_PNG),
    rb"GIF8[79]a": ("a GIF picture", _AS_PNG),
    rb"II\*\0.{3}\0": ("a TIFF picture", _AS_PNG),
}
_WRITTEN_ONLY = {
    "svg": r"<svg\b",
    "dimacs": r"(?m)^(p cnf |c 1 = \[)",
    "smt2": r"\(set-logic ",
    "pdf": r"\A%PDF-",
}


def is_inline(argument: str) -> bool:
    """Whether a FILE argument is itself a game ID or a URL."""
    patterns = (_GAME_ID, _LIKE_GAME_ID, _QUERY, _LINK, PUZZLINK, r"\d+x\d+#\d")
    return not set(":#=?").isdisjoint(argument) and any(re.match(pattern, argument) for pattern in patterns)


def read_head(stream: BinaryIO) -> bytes:
    """The first bytes of a stream, enough to tell a binary format from text.

    That is at least four bytes, and it goes on for as long as they could be an mbf file or a replay's header.
    """
    head = b""
    while (len(head) < 4 or _may_be_mbf(head) or _may_be_replay(head)) and (chunk := read_some(stream)):
        head += chunk
    return head


def replay_format(head: bytes) -> str | None:
    """The name of the binary replay format that these first bytes belong to, or None.

    AVF and EVF have no signature, so they are recognised by a plausible header.
    """
    if head.startswith((b"*rmv\0", b"\x11Minesweeper Clone")):
        return "rmv" if head[1:2] == b"r" else "mvf"
    if len(head) < 10 or _may_be_mbf(head):
        return None
    if _is_early_mvf(head):
        return "mvf"
    # A version such as 52, four bytes, a level from 3 to 6, the mines, and then a time stamp in brackets.
    if 3 <= head[5] <= 6 and (40 <= head[0] < 60 or re.search(rb"\[[0-3]\|\d", head)):
        return "avf"
    # A version, one or two bytes of switches, the size, the mines, the pixels of a cell, and the mode.
    rows, cols, mines, pixels, mode = struct.unpack_from(">BBHBB", head, 2 + (head[0] > 2))
    is_evf = head[0] < 8 and not head[1] & 7 and mines < rows * cols and pixels >= 5 and not mode
    return "evf" if is_evf else None


def _is_early_mvf(head: bytes) -> bool:
    """Whether the bytes begin an MVF replay from before version 0.97.

    Such a file begins as an mbf file does, but counts cells from 1 and goes on with events.
    """
    cols, rows, mines = struct.unpack_from(">BBH", head)
    is_level = (cols, rows, mines) in ((8, 8, 10), (16, 16, 40), (30, 16, 99))
    return is_level and len(head) > 20 + 2 * mines and all(head[4 : 4 + 2 * mines])


def refuse_foreign_file(head: bytes) -> None:
    """Raise `InputError` if the bytes begin a known kind of file that mstool does not read, such as a GIF."""
    for signature, (kind, advice) in _FOREIGN_FILES.items():
        if re.match(signature, head, re.DOTALL) and not is_mbf(head):
            raise InputError(f"this is {kind}, which mstool does not read; {advice}")


def _may_be_replay(head: bytes) -> bool:
    """Whether these few bytes could begin a binary replay, so that more must be read.

    Short text never does.
    """
    return len(head) < 32 and (head == b"*rmv" or min(head) < 9 or head[0] == 0x11) and b"\n" not in head[-2:]


def is_image(head: bytes) -> bool:
    """Whether the bytes begin a PNG, JPEG, WebP or BMP file.

    The test for BMP looks past `BM`, with which an mbf file of 77 rows and 66 columns also begins.
    """
    return re.match(rb"(?s)\x89PNG|\xff\xd8\xff|RIFF(.{4}WEBP|.{,7}\Z)|BM.{4}\0\0\0\0", head) is not None


def is_mbf(head: bytes) -> bool:
    if len(head) < 4 or 0 in head[:2]:
        return False
    whole = len(head) == 4 + 2 * int.from_bytes(head[2:4]) and _may_be_mbf(head)
    # No text has so low a third byte, so this is a damaged file, whose reader can say what is wrong.
    return whole or (head[2] < 9 and not head.startswith((b"\xff\xfe", b"\xfe\xff", b"PK\x03")))


def _may_be_mbf(head: bytes) -> bool:
    """Whether the bytes so far could be an mbf file: a header, and then distinct cells within the board."""
    cols, rows, mines = struct.unpack_from(">BBH", head)
    if mines >= rows * cols or len(head) > 4 + 2 * mines:
        return False
    places = list(zip(head[4::2], head[5::2], strict=False))
    return len(set(places)) == len(places) and all(x < cols and y < rows for x, y in places)


def detect_text(lines: Lines) -> str:
    """The name of the format that the text is in. Every line that this reads is put back for the reader."""
    seen: list[NumberedLine] = []
    name, size = None, 0
    for line in lines:
        seen.append(line)
        size += len(text := line[1]) + LINE_COST
        if len(text) > MAX_CONTENT and not re.match(
            _JSON, text.lstrip()[:_TELLING]
        ):  # only JSON may have so long a line
            raise line_too_large(line[0], MAX_CONTENT)
        if (len(text) > 4 or "{" in text or "=" in text) and (name := _told_by(text.lstrip()[:_TELLING])):
            if text.strip() != "{" or (below := next(lines, None)) is None:
                break
            lines.put_back([below])
            if not re.match(_ROW_IN_BRACES + r"""|\s*+"[^"]*+"\s*+$""", below[1]):
                break
            name = None
        if size > MAX_CONTENT:
            name = "typed"  # whose reader says which limit is passed
            break
    lines.put_back(seen)
    return name or _told_by_all([text[:_LONGEST_HEX] for _, text in seen if not is_filler(text)])


def _told_by(text: str) -> str | None:
    """The name of the format that this one line identifies, or None. Such formats can be read as streams."""
    for name, pattern in _FIRST_LINES:
        if re.match(pattern, text):
            return name
    return None


def _told_by_all(texts: list[str]) -> str:
    _refuse_unreadable("\n".join(texts[:20]))
    if {"width", "height", "events"} <= {text.partition(":")[0].strip().lower() for text in texts}:
        return "rawvf"  # without an event
    if "".join(texts[:3]).replace(" ", "") == "[]":
        return "json"
    if any(re.search(_SPOILER, text) for text in texts[:MAX_SIDE] if "||" in text):
        return "discord"
    # An ID or a link among words is the document, but above a grid it is a title.
    for name, pattern in _AMONG_WORDS:
        find = re.match if pattern == _LIKE_GAME_ID else re.search
        others = [text for text in texts[:MAX_SIDE] if not find(pattern, text)]
        if len(others) < len(texts[:MAX_SIDE]) and all(re.search(_PLAIN_WORD, text) for text in others):
            return name
    if _is_hex(list(dropwhile(is_title_of_hex, texts))):
        return "mbf"
    for at, text in enumerate(texts):
        if re.match(MATRIX_START, text):
            return "typed" if re.fullmatch(_ROW_OF_CELLS, text) else "matrix"
        if (header := re.fullmatch(MINE_HEADER, text)) and at + 1 < len(texts):
            # 1x2x1 is also a row with hidden cells, but then the next row is just as long.
            length = len(texts[at + 1].strip())
            return "mine" if length != len(text.strip()) or header.group(1) == str(length) else "typed"
        if not re.search(_WORD, text) and text.strip(" \t=-,;"):
            return "typed"  # the header of a matrix or of a mine file can follow only a title
    return "url" if len(texts) == 1 and re.match(_LINK, texts[0]) else "typed"


def _refuse_unreadable(beginning: str) -> None:
    if re.search(r"[\x00-\x08]", beginning):
        raise InputError("this is neither text, an mbf file, nor a PNG, JPEG, WebP or BMP picture")
    for name, pattern in _WRITTEN_ONLY.items():
        if re.search(pattern, beginning):
            raise InputError(f"this looks like the {name} format, which mstool writes but does not read")


def is_title_of_hex(text: str) -> bool:
    return re.search(r"(?i)[^\W\d_a-fxhum]", text) is not None


def _is_hex(texts: list[str]) -> bool:
    """Whether these lines are an mbf file's bytes in hex. Rows of only 0 and 1 are a layout instead."""
    text = " ".join(texts).strip()
    if not re.fullmatch(r"(?i)((0x)?[0-9a-f]{2}[\s,]*+){4,}+", text) or not re.search("[^01\\s,]", text):
        return False
    digits = re.sub(r"(?i)0x|[\s,]", "", text)
    return len(digits) == 8 + 4 * int(digits[4:8], 16) or re.match(r"(\w\w[\s,]+){2}0\w\s", text) is not None
