"""`mstool convert`."""

from collections.abc import Callable

from mstool.cli.options import Read, Write
from mstool.core.board import Board
from mstool.core.errors import OutOfWorkError
from mstool.core.game import Game
from mstool.core.results import Source

EXAMPLES = [
    (
        "A board as a game ID for Simon Tatham's Mines",
        "mstool generate --no-guess | mstool convert --format tatham",
    ),
    ("The extension names the format", "mstool convert game.mbf -o game.svg"),
    ("A file for each board", "mstool convert boards.jsonl -o 'board-{index}.mbf'"),
    ("See how a typed grid is read", "mstool convert grid.txt --format text"),
]


_MOST_CELLS_CHECKED = 10_000  # beyond this, checking a claim would take far longer than converting


def command(read: Read, write: Write) -> int:
    """Write boards and positions in another format."""
    from mstool.cli.streams import answer_each

    return answer_each(read, write, lambda source, reply: reply.write(_checked(source, reply.note)))


def _checked(source: Source, note: Callable[[str], None]) -> Source:
    """The source with a false `no_guess` removed and a wrong grade corrected.

    `note` is told of any change, and also if the board was too large or too hard to check.
    """
    board = source.board if isinstance(source, Game) else source
    if not isinstance(board, Board) or not board.no_guess:
        return source
    from mstool.api.solve import solve

    try:
        solved = solve(board) if board.rows * board.cols <= _MOST_CELLS_CHECKED else None
    except OutOfWorkError:
        solved = None
    if solved is None:
        note("no_guess is copied from the input, unchecked; 'mstool solve --strict' checks it")
        return source
    if not solved.source.board.no_guess:
        note("the input says no_guess of a board that needs a guess, so that claim is left out")
    elif solved.source.board.grade != board.grade:
        note("the input gives a board the wrong grade, so that is corrected")
    checked = solved.source.board
    return Game(checked, source.grid) if isinstance(source, Game) else checked
