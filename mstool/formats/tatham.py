"""A game ID of Mines, in Simon Tatham's Puzzles: `4x3:0,0,m383`; or a saved game that holds one.

It puts the width, and x, first.
"""

import re
from collections.abc import Iterator
from hashlib import sha1
from urllib.parse import unquote

from mstool.core.board import Board
from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.results import Document
from mstool.formats.detect import GAME_ID_IN_WORDS, SAVED_GAME
from mstool.formats.limits import LineError
from mstool.formats.lines import Lines, NumberedLine, content
from mstool.formats.reading import (
    Note,
    NumberedOutcome,
    ReadOptions,
    attempt,
    checked_size,
    layout_of,
    line_by_line,
    number,
    skip_title,
)
from mstool.formats.writing import board_in, layout_bits, note_losses

_FEWEST_CELLS = 10
_MOST_TITLES = 100
_SIZE = r"(\d++)(?:x(\d++))?+(?:n\d++%?)?+a?+(?:x\d++)?+(?:y\d++)?+"
_ID = re.compile(rf"{_SIZE}:(?:(\d++),(\d++),)?([mu]?)([0-9a-f]*+)(?:\+\d++)?", re.ASCII)
_RECIPE = re.compile(rf"{_SIZE}(#|:r)", re.ASCII)


def write(document: Document, note: Note) -> bytes:
    board = board_in(document, "tatham")
    size = board.rows * board.cols
    if size < _FEWEST_CELLS:
        raise InputError(f"Mines refuses a board of under {_FEWEST_CELLS} cells, and this one has {size}")
    note_losses(document, "tatham", ("layout", "start"), note)
    first, second = _halves(layout_bits(board))
    first = _masked(first, second)
    second = _masked(second, first)
    digits = -(-size // 4)
    masked = int((first + second).ljust(4 * digits, "0"), 2)
    start = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
    return f"{board.cols}x{board.rows}:{start}m{masked:0{digits}x}\n".encode()


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    seen: list[NumberedLine] = []
    for line in lines:
        seen.append(line)
        if re.search(r"\w *+:\d|\d[:#]\S|://", line[1]) or len(seen) > _MOST_TITLES:
            break
    lines.put_back(seen)
    if seen and re.match(SAVED_GAME, seen[-1][1]):
        return _saved_games(content(lines), note)
    return line_by_line(lines, _board, note)


def _saved_games(lines: list[NumberedLine], note: Note) -> Iterator[NumberedOutcome]:
    starts = [at for at, (_, text) in enumerate(lines) if re.match(SAVED_GAME, text)]
    for line in lines[: starts[0]]:
        skip_title(line, note)
    for first, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield lines[first][0], attempt(_saved_board, lines[first:end], note)


def _saved_board(lines: list[NumberedLine], note: Note) -> Board:
    """The board in the lines of a game that Mines saved, each of which is `KEY:LENGTH:VALUE`."""
    records = {}
    for line, text in lines:
        if found := re.fullmatch(r"(?a)\s*+(\w++) *+:\d++:(.*)", text):
            records[found[1].upper()] = line, found[2].strip()
    if (game := records.get("GAME", (0, "Mines"))[1]).lower() != "mines":
        raise InputError(f"this is a saved game of {quoted(game)}, not of Mines")
    if missing := [key for key in ("CPARAMS", "DESC") if key not in records]:
        raise InputError(f"the saved game is cut short: it has no {missing[0]} line")
    line, description = records["DESC"]
    if description.lower().startswith("r"):
        raise LineError(f"line {line}: the game has no layout yet; open a cell in Mines, and save it again")
    if "MOVE" in records:
        note("the saved game's moves are left out: this is its board")
    try:
        return _board(f"{records['CPARAMS'][1]}:{description}")
    except InputError as fault:
        raise LineError(f"line {line}: {fault}") from None


def _board(text: str) -> Board:
    if "://" in text:  # a link to the game's web version
        text = unquote(text.strip("<>").partition("#")[2])
    plain = "".join(text.lower().split())
    if not _ID.fullmatch(plain) and (ids := set(re.findall(GAME_ID_IN_WORDS, text.lower()))):
        if len(ids) > 1:
            raise InputError("this line holds several game IDs; put each on a line of its own")
        plain = ids.pop()
    if _RECIPE.match(plain):
        raise InputError(
            "this game ID holds a random seed, not a layout; open a cell in Mines, "
            "then copy the ID under Game > Specific"
        )
    if not (found := _ID.fullmatch(plain)):
        raise InputError(f"expected a game ID such as 4x3:0,0,m383, not {quoted(text)}")
    width, height, x, y, masking, digits = found.groups()
    rows, cols = checked_size(height or width, width)
    if len(digits) != (needed := -(-rows * cols // 4)):
        raise InputError(
            f"a game ID of {cols}x{rows} has {needed} hex digits, but this one has {len(digits)}"
        )
    bits = f"{int(digits, 16):0{4 * needed}b}"[: rows * cols]
    if masking == "m":
        first, second = _halves(bits)
        second = _masked(second, first)
        bits = _masked(first, second) + second
    start = None if x is None else (number(y, "the start's y"), number(x, "the start's x"))
    return Board(layout_of(bits, rows, cols), start)


def _halves(bits: str) -> tuple[str, str]:
    middle = 8 * (-(-len(bits) // 8) // 2)
    return bits[:middle], bits[middle:]


def _masked(bits: str, key: str) -> str:
    """`bits` xor a stream of SHA-1 hashes of `key`, as Mines hides a layout.

    Masking twice restores the bits.
    """
    if not bits:
        return bits
    length = -(-len(key) // 8)
    keyed = sha1(int(key.ljust(8 * length, "0") or "0", 2).to_bytes(length), usedforsecurity=False)
    stream = bytearray()
    for block in range(-(-len(bits) // 160)):
        numbered = keyed.copy()  # hashing the key anew for each block would take quadratic time
        numbered.update(str(block).encode())
        stream += numbered.digest()
    mask = int.from_bytes(stream) >> 8 * len(stream) - len(bits)
    return f"{int(bits, 2) ^ mask:0{len(bits)}b}"
