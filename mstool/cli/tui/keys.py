"""The keys of the full-screen game: what they do, the line that lists them, and the page of help."""

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import FAINT
from mstool.cli.render.parts import key, lit
from mstool.cli.tui.state import ScreenState
from mstool.core.checks import MAX_SIDE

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
"""The rows and columns by which each key moves the cursor."""

# The first of each are the last to be dropped from a narrow screen.
_PLAYING = "Space open, f flag, t hint, o odds, a auto, u undo, s save, n new"
_OVER = "n new, r retry, u undo, o odds, s save"

_HELP = [
    ("arrows, h j k l", "move; with Shift, by ten; Home, End, g and G go to an edge"),
    ("Space, Enter", "open; on a number that has its flags, chord"),
    ("f", "put a flag on, or take it off"),
    ("c", "chord: open the other neighbours of a number"),
    ("mouse", "left opens, right flags, middle chords, the wheel scrolls"),
    ("t", "hint: a move and its reason, with the clues lit"),
    ("o", "show or hide the odds"),
    ("a", "make every proved move"),
    ("u", "take back a move, even a loss"),
    ("r", "try this board again"),
    ("n", "deal the next board"),
    ("s", "save; 'mstool play FILE' goes on from there"),
    ("m", "read all of a long message"),
    ("q", "quit"),
]


def key_line(scene: ScreenState, width: int, has_more: bool) -> Text:
    if scene.keys:
        return _keys(scene.keys.split(", "))
    usual = ["m more"] * has_more + (_OVER if scene.score else _PLAYING).split(", ")
    while len(line := _keys([*usual, "? help", "q quit"])) > width and usual:
        usual.pop()
    return line


def _keys(entries: list[str]) -> Text:
    pairs = [entry.split(" ", 1) for entry in entries]
    return Text("  ").join([Text.assemble((name, "bold"), (f" {meaning}", FAINT)) for name, meaning in pairs])


def help_lines(canvas: Canvas, indent: int) -> list[Text]:
    palette, margin = canvas.palette, " " * indent
    aim = "Open every cell that is not a mine. A number counts the mines that touch it."
    lines = [*canvas.hanging(margin, aim), Text()]
    for name, meaning in _HELP:
        lines += canvas.hanging(Text(f"{margin}{name:>15}  ", "bold"), meaning)
    marks = canvas.phrases(
        key(palette.flag, "flag"),
        key(palette.wrong_flag, "wrong flag"),
        key(palette.mine, "mine"),
        key(palette.proved_safe, "safe"),
    ) + canvas.phrases(
        key(palette.move, "the move"), key(lit(palette.shown("2"), palette, 3), "a clue of its proof")
    )
    return [*lines, Text(), *[Text.assemble(margin, line) for line in marks]]
