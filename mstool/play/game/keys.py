"""The keys of the game: what each does, and the words that list and explain them.

A key is its character, or a name such as `enter`, `escape`, `left`, `s-left` (Shift) or `c-u` (Ctrl).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mstool.core.checks import MAX_SIDE
from mstool.play.state import ScreenState


class HelpPage(NamedTuple):
    aim: str
    keys: Mapping[str, str]
    legend: Sequence[Mapping[str, str]]
    """Groups of marks, each by its name and with its meaning."""


ACTIONS = {
    " ": "open",
    "enter": "open",
    "f": "flag",
    "c": "chord",
    "t": "hint",
    "o": "toggle_odds",
    "a": "auto",
    "u": "undo",
    "v": "review",
    "p": "pause",
    "r": "retry",
    "n": "new",
    "s": "save",
    "m": "show_message",
    "?": "show_help",
    "f1": "show_help",
    "q": "quit",
}
"""The action of each key, for `Controller.act`."""

BUTTON_ACTIONS = {"left": "open", "right": "flag", "middle": "chord"}

_LEAP = 10

STEPS = {
    name: (rows, cols)
    for names, rows, cols in [
        ("left h wheel-left", 0, -1),
        ("down j wheel-down", 1, 0),
        ("up k wheel-up", -1, 0),
        ("right l wheel-right", 0, 1),
        ("s-left H", 0, -_LEAP),
        ("s-down J pagedown", _LEAP, 0),
        ("s-up K pageup", -_LEAP, 0),
        ("s-right L", 0, _LEAP),
        ("home", 0, -MAX_SIDE),
        ("end", 0, MAX_SIDE),
        ("g", -MAX_SIDE, 0),
        ("G", MAX_SIDE, 0),
    ]
    for name in names.split()
}
"""The rows and columns by which each key, or a notch of the wheel, moves the cursor."""

_IN_PLAY = "Space open, f flag, t hint, o odds, a auto, u undo, p pause, s save, n new"
_AFTER_PLAY = "n new, v review, r retry, u undo, o odds, s save"
MORE = ("m", "more")
ALWAYS_LISTED = {"?": "help", "q": "quit"}

_AIM = "Open every cell that is not a mine. A number counts the mines that touch it."
_HELP = {
    "arrows, h j k l": "move; with Shift, by ten; Home, End, g and G go to an edge",
    "Space, Enter": "open; on a number that has its flags, chord",
    "f": "put a flag on, or take it off",
    "c": "chord: open the other neighbours of a number",
    "mouse": "left opens, right flags, middle chords, the wheel scrolls",
    "t": "hint: lights the clues; again, gives the move and its reason",
    "o": "show or hide the odds",
    "a": "make every proved move",
    "u": "take back a move, even a loss",
    "v": "after a game, step through the moments that mattered",
    "p": "pause",
    "r": "try this board again",
    "n": "deal the next board",
    "s": "save; 'mstool play FILE' goes on from there",
    "m": "read on in a long message",
    "q": "quit; 'mstool play --resume' goes on with the game",
}
WINDOW_HELP = {
    "+, -, Ctrl-wheel": "zoom; Ctrl-0 fits the board to the window",
    "Ctrl-V, or a drop": "analyze a screenshot or a position",
}
MENU_HELP = {"Esc": "go to the menu"}
_LEGEND = (
    {"flag": "flag", "wrong_flag": "wrong flag", "mine": "mine", "proved_safe": "safe"},
    {"move": "the move", "clue": "a clue of its proof"},
)
HELP_PAGE = HelpPage(_AIM, _HELP, _LEGEND)


def listed_keys(state: ScreenState, has_more: bool = False) -> list[tuple[str, str]]:
    """The keys to offer beside `ALWAYS_LISTED`, each with its meaning, the most useful first.

    `has_more` says that only a part of the message is shown.
    """
    entries = (_AFTER_PLAY if state.score else _IN_PLAY).split(", ")
    return [MORE] * has_more + [(key, meaning) for key, meaning in map(str.split, entries)]
