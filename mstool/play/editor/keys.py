"""The keys of the editor: what each does, and the words that list and explain them.

Keys are named as in `keys`, whose `STEPS` move the cursor here too.
"""

from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.play.game.keys import HelpPage

SYMBOLS = {clue: clue for clue in CLUES} | {".": "0", "f": FLAG, "F": FLAG, " ": HIDDEN}
"""What each key types into the cursor's cell, before the cursor moves on."""

ACTIONS = {
    "backspace": "erase",
    "delete": "hide",
    "enter": "next",
    "y": "accept_doubts",
    "t": "total",
    "c": "cut",
    "z": "size",
    "v": "read_clipboard",
    "c-v": "read_clipboard",
    "o": "toggle_answer",
    "u": "undo",
    "r": "redo",
    "n": "clear",
    "s": "save",
    "m": "show_message",
    "?": "show_help",
    "f1": "show_help",
    "q": "quit",
}
"""The action of each other key, for `Editor.act`."""

LISTED = [
    ("0-8", "number"),
    ("f", "flag"),
    ("Space", "hidden"),
    ("t", "total"),
    ("v", "clipboard"),
    ("u", "undo"),
    ("c", "cut"),
    ("s", "save"),
    ("z", "size"),
    ("Enter", "go to the move"),
]
"""The keys to offer beside `keys.ALWAYS_LISTED`, each with its meaning, the most useful first."""

_AIM = "Copy in what your game shows. The proofs, the odds and the move follow at once."
_HELP = {
    "arrows, h j k l": "move; with Shift, by ten; Home, End, g and G go to an edge",
    "0-8, f, Space": "type a number, a flag or a hidden cell, and move on",
    "Delete": "hide this cell; Backspace hides the one before",
    "mouse": "left picks a cell, then counts up; right flags; middle hides",
    "Enter": "go to the move or a clash; accept a doubtful cell",
    "y": "accept every doubtful cell of a screenshot",
    "t": "set the mine total, or the game's counter",
    "c": "set the cut sides, past which the board goes on",
    "z": "set the size, or add or take away a line",
    "v": "read the clipboard: a screenshot, or a grid as text",
    "o": "hide or show the answer",
    "u, r": "undo, redo",
    "n": "hide every cell, for a new game",
    "s": "save",
    "m": "read all of a long message",
    "q": "quit",
}
_LEGEND = (
    {"proved_safe": "safe", "proved_mine": "mine", "wrong_flag": "wrong flag"},
    {"move": "the move", "clue": "a clue of its proof", "odds": "% risk"},
    {"clash": "clashes", "doubt": "doubtful", "cut": "a cut side"},
)
HELP_PAGE = HelpPage(_AIM, _HELP, _LEGEND)
