"""A mode's table of keys, buttons and help, and the keys that move the cursor in every mode.

A key is its character, or a name such as `enter`, `escape`, `left`, `s-left` (Shift), `c-u` (Ctrl) or
`right-click`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mstool.core.checks import MAX_SIDE

_SPELLINGS = {" ": "Space", "escape": "Esc"}
_LEAP = 10


class Binding(NamedTuple):
    """One row of a mode's table. A row without keys only explains something."""

    name: str
    keys: Sequence[str] = ()
    action: Callable[[], object] = lambda: None
    help: str = ""
    """Its line on the help page. Without one, the page leaves it out."""
    label: str = ""
    """Its word in the terminal's line of keys and on its button, if that is not its name."""
    place: int = 0
    """Its place among the keys that are offered, the most useful being 1. With 0 it is not offered."""
    place_after: int = 0
    """The same, once the screen shows an outcome."""
    at_cursor: bool = False
    """Whether it acts on a cell. The mouse does that on the board, so it needs no button."""
    spelling: str = ""
    """How the help page names its keys, if not by the first alone. Commas part several."""
    symbol: str = ""
    """A symbol of the grid that it types, which a window offers as a tile to click."""

    @property
    def key_names(self) -> str:
        return self.spelling or spelled(self.keys[0])


class Offer(NamedTuple):
    """A key that a front end offers, in a line of keys or as a button."""

    key: str
    label: str
    key_name: str
    at_cursor: bool = False


def spelled(key: str) -> str:
    """A key's name as a player reads it, such as `Space` or `Enter`."""
    return _SPELLINGS.get(key) or (key if len(key) == 1 else key.capitalize())


def offer(key: str, label: str) -> Offer:
    return Offer(key, label, spelled(key))


def offer_of(binding: Binding) -> Offer:
    key, key_name = next(iter(binding.keys), ""), binding.key_names.split(", ")[0]
    return Offer(key, binding.label or binding.name, key_name, binding.at_cursor)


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
"""The rows and columns by which each key, or a notch of the wheel, moves the cursor.

A mode that binds one of these keys takes it for itself.
"""

MOVING = Binding(
    "move", help="move; with Shift, by ten; Home, End, g and G go to an edge", spelling="arrows, h j k l"
)
