"""A mode's table of keys, buttons and help, and the keys that move the cursor in every mode.

A key is its character, or a name such as `enter`, `escape`, `left`, `s-left` (Shift), `c-u` (Ctrl) or
`right-click`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mstool.core.checks import MAX_SIDE

_SPELLINGS = {" ": "Space", "escape": "Esc"}
_LEAP = 10
# Only these keys with Ctrl may be bound, since a terminal or the window keeps the others for itself.
_NAMED_KEY = re.compile(
    "enter|tab|backspace|delete|home|end|pageup|pagedown|left|right|up|down|f[1-9]|f10|f12|c-[abd-gknopr-uxy]"
)
# What the letter keys of a Russian or a Greek keyboard type, over what a US keyboard has in those places.
_OTHER_LETTERS = "йцукенгшщзфывапролдячсмитьіςερτυθιοπασδφγηξκλζχψωβνμ"
_US_LETTERS = "qwertyuiopasdfghjklzxcvbnmswertyuiopasdfghjklzxcvbnm"

ACTIONS = {
    *("left", "right", "up", "down", "more", "help", "settings", "swap", "quit"),
    *("open", "flag", "chord", "hint", "odds", "auto", "undo", "review", "pause", "retry", "new", "resume"),
    *("save", "check", "hidden", "hide", "erase", "next", "accept", "total", "cut", "size", "clipboard"),
    *("answer", "redo", "clear", "guess", "lesson", "back", "next game", "watch", "step", "step back"),
    *("leap", "leap back", "start", "end", "moment before", "speed", "take over", "zini", "picture"),
}
"""The names of the bindings, in all modes, to which a player can give keys."""


class Binding(NamedTuple):
    """One action of a mode, with its keys and its help. A binding without keys is only a line of help."""

    name: str
    keys: Sequence[str] = ()
    action: Callable[[], object] = lambda: None
    help: str = ""
    """The binding's line on the help page. If it is empty, the page leaves the binding out."""
    label: str = ""
    """The word on the binding's button and in the terminal's line of keys. If it is empty, `name` is used."""
    rank: int = 0
    """The binding's rank among the keys that are offered, from 1 for the most useful. 0 means not offered."""
    rank_at_end: int = 0
    """The rank that replaces `rank` once the screen shows an outcome, such as a win."""
    at_cursor: bool = False
    """Whether the action applies to the cursor's cell.

    It then needs no button, as a click on a cell does it.
    """
    spelling: str = ""
    """How the help page names the keys, such as "Space, Enter". If it is empty, the first key is named."""
    symbol: str = ""
    """The grid's symbol that this binding types in the editor. The window offers it as a tile to click."""

    acts_in_pause: bool = False
    """Whether the key also does its action during a pause. Other keys only end the pause."""

    @property
    def key_names(self) -> str:
        return self.spelling or spelled(self.keys[0])


class OwnTable(NamedTuple):
    """A mode's bindings with the player's own keys, and a note on each choice of key that was refused."""

    bindings: Sequence[Binding]
    notes: Sequence[str]


class Offer(NamedTuple):
    """A key that a front end offers, in a line of keys or as a button."""

    key: str
    label: str
    key_name: str
    at_cursor: bool = False


def spelled(key: str) -> str:
    """A key's name as a player reads it, such as `Space` or `Enter`."""
    if key.startswith("c-"):
        return f"Ctrl-{key[2:].upper()}"
    return _SPELLINGS.get(key) or (key if len(key) == 1 else key.capitalize())


def key_named(name: object) -> str:
    """The key that a player's settings name, such as "d", "Space" or "Ctrl-D"; empty if it is no key."""
    if not isinstance(name, str) or not name.isprintable():
        return ""
    key = name if len(name) == 1 else re.sub("^ctrl[-+]", "c-", re.sub("^space$", " ", name.lower()))
    return key if len(key) == 1 or _NAMED_KEY.fullmatch(key) else ""


def us_letter(key: str) -> str:
    """The US letter on the same physical key as a Russian or Greek letter. Any other key is unchanged."""
    if len(key) != 1 or (place := _OTHER_LETTERS.find(key.lower())) < 0:
        return key
    return _US_LETTERS[place].upper() if key.isupper() else _US_LETTERS[place]


def with_own_keys(table: Sequence[Binding], own: Mapping[str, Sequence[str]]) -> OwnTable:
    """Put the player's keys in place of the usual ones.

    A key is taken from another action only if that action keeps some key.
    """
    own, notes = {each.name: own[each.name] for each in table if each.name in own}, []
    while clash := _clash(table, own):
        name, key, other = clash
        notes.append(f"{name} cannot have the key {spelled(key)}, which {other} needs")
        del own[name]
    taken = {key for keys in own.values() for key in keys}

    def rebound(binding: Binding) -> Binding:
        clicks = [key for key in binding.keys if key.endswith("-click")]
        keys = own.get(binding.name) or [key for key in _keyboard_keys(binding) if key not in taken]
        if list(keys) == _keyboard_keys(binding):
            return binding
        return binding._replace(keys=[*keys, *clicks], spelling=", ".join(map(spelled, keys)))

    return OwnTable([*map(rebound, table)], notes)


class _Clash(NamedTuple):
    action: str
    key: str
    needed_by: str


def _clash(table: Sequence[Binding], own: Mapping[str, Sequence[str]]) -> _Clash | None:
    """A key that `own` gives to one action though another action needs it, or None if there is
    no such key.
    """
    taken = {key for keys in own.values() for key in keys}
    for name, keys in reversed(list(own.items())):
        for other in table:
            usual = _keyboard_keys(other)
            needed = own.get(other.name) or (usual if taken.issuperset(usual) else [])
            if other.name != name and (shared := [key for key in keys if key in needed]):
                return _Clash(name, shared[0], other.name)
    return None


def _keyboard_keys(binding: Binding) -> list[str]:
    return [key for key in binding.keys if not key.endswith("-click")]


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

If a mode has a binding for one of these keys, the binding wins.
"""

MOVING = Binding(
    "move", help="move; with Shift, by ten; Home, End, g and G go to an edge", spelling="arrows, h j k l"
)
