"""The messages that refuse a picture, each with the likely cause and what to try."""

from collections.abc import Sequence
from enum import IntEnum, auto

from mstool.core.english import joined

_SMALL_PITCH = 14
"""The cell width, in pixels, below which digits begin to look alike."""


class Rejection(IntEnum):
    """Why a picture gave no position. The later the member, the nearer the reader came to a position."""

    NO_GRID = auto()
    OTHER_SIGNS = auto()
    NO_CLUE = auto()
    LAID_BARE = auto()


REJECTION_WORDS = {
    Rejection.NO_GRID: (
        "found no Minesweeper board in the picture; if it has one, its cells may be too small, not square or "
        "seen at a steep angle: crop closer to it, or take a screenshot at full size"
    ),
    Rejection.OTHER_SIGNS: (
        "found no Minesweeper board in the picture, only a grid with other signs or numbers; if that is a "
        "game, switch it to a skin with plain digits, or type the grid"
    ),
    Rejection.NO_CLUE: (
        "found no Minesweeper board with an open cell in the picture, only a grid with no number; if the "
        "game has not begun, open any cell first, and otherwise crop closer to the board"
    ),
    Rejection.LAID_BARE: (
        "the picture shows a finished game: its mines are laid bare, and it does not show the position "
        "before the last click; send a picture from before that click, or type the grid"
    ),
}


def unclear_size(sides: Sequence[str]) -> str:
    return (
        f"cannot be sure where the board ends on the {joined(sides)}, perhaps as something lies over or "
        "beside it there: crop the picture to the board and its border"
    )


def much_in_doubt(doubtful: int, cells: int, pitch: float, obstructed: int) -> str:
    """Return the message that refuses a board with too many doubtful cells, with advice on what to try.

    `obstructed` counts the doubtful cells that something seems to lie over.
    """
    if pitch < _SMALL_PITCH:
        advice = f"which are only {pitch:.0f} pixels wide: zoom in, or take a screenshot at full size"
    elif 2 * obstructed > doubtful:
        advice = "as something seems to lie over them: take the picture again with nothing on the board"
    else:
        advice = "perhaps as the picture is blurred or the skin unusual: try a sharper one or a plainer skin"
    return f"cannot be sure of {doubtful} of the {cells} cells, {advice}"
