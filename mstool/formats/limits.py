"""How much a reader accepts, and the errors past that. The limit on sides is `core.checks.MAX_SIDE`."""

from mstool.core.errors import InputError

MEGABYTE = 2**20

MAX_DOCUMENT = 256 * MEGABYTE
"""The most bytes in a document with its result keys. It has room for the steps of the largest board."""

MAX_CONTENT = 16 * MEGABYTE
"""The most bytes in a document without its result keys, or in all of an input that is not read
as a stream.
"""

MAX_PICTURE = 160 * MEGABYTE
"""The most bytes in a picture's file. It has room for the largest picture that is read, uncompressed."""

LINE_COST = 16
"""The bytes that each line adds to an input's size, so that millions of tiny lines cannot fill the memory."""

MAX_BLANK_RUN = 5000
"""The most blank lines in a row that reach a reader. More are dropped, since no grid has so many rows."""

MAX_PUZZLES = 10_000
"""The most puzzles in one book."""

MAX_FILES = 100_000
"""The most files in a folder of games."""

MAX_SCREEN_PUZZLE_SIDE = 100
"""The longest side of a puzzle that is played, or put on a web page. Every mark rechecks all its clues."""

MAX_NESTING = 100
"""The deepest nesting of lists and objects under a key that is kept."""


class LineError(InputError):
    """A fault whose message already begins with a line number, so callers must not add
    the document's line.
    """


def check_screen_puzzle(rows: int, cols: int) -> None:
    """Refuse a puzzle that is too large to play. Call this before solving it, which would take long."""
    if max(rows, cols) > MAX_SCREEN_PUZZLE_SIDE:
        raise InputError(
            f"this puzzle is {rows} x {cols}, but a puzzle to play on a screen may have "
            f"{MAX_SCREEN_PUZZLE_SIDE} cells a side at most"
        )


def line_too_large(line: int, limit: int) -> LineError:
    return LineError(too_large(f"line {line}", limit))


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is larger than the limit of {limit // MEGABYTE} MB")


def too_many_lines(count: int) -> InputError:
    return InputError(
        f"the input has too many lines: {count:,} pass the limit of {MAX_CONTENT // MEGABYTE} MB, "
        f"in which a line's end counts as {LINE_COST} bytes"
    )


def too_deep() -> InputError:
    return InputError(f"the document is nested more than {MAX_NESTING} levels deep")
