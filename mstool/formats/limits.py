"""How much a reader accepts, and the errors past that. The limit on sides is `core.checks.MAX_SIDE`."""

from mstool.core.errors import InputError

MEGABYTE = 2**20

MAX_DOCUMENT = 256 * MEGABYTE
"""A document with its result keys: room for the steps through a board of the largest size."""

MAX_CONTENT = 16 * MEGABYTE
"""What is kept of a document, and the whole input of a format that is not read as a stream."""

MAX_PICTURE = 160 * MEGABYTE
"""A screenshot's file: room for the most pixels that are read, uncompressed."""

LINE_COST = 16
"""What a line counts for beyond its characters, so that millions of tiny ones cannot fill the memory."""

MAX_BLANK_RUN = 5000
"""Blank lines in a row that reach a reader. No grid has so many rows, so the rest can mean nothing."""

MAX_PUZZLES = 10_000
"""In one book."""

MAX_SCREEN_PUZZLE_SIDE = 100
"""The longest side of a puzzle that is played, or put on a web page. Every mark rechecks all its clues."""

MAX_NESTING = 100
"""Levels of lists and objects under a key that is kept."""


class LineError(InputError):
    """A fault whose message begins with its own line, which may lie within a longer document."""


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
