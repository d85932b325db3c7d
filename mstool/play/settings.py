"""The player's settings, which every mode and both front ends share, as `settings.json` remembers them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.play.bindings import ACTIONS, key_named
from mstool.play.store.home import read_settings, save_settings

SwitchName = Literal["question_marks", "easy_flags", "flag_mode", "rulers", "panel", "full_screen", "sound"]


class Switch(NamedTuple):
    """A setting that is on or off."""

    name: SwitchName
    label: str
    default: bool
    needs_window: bool = False


SWITCHES = (
    Switch("question_marks", "Question marks, after a flag", False),
    Switch("easy_flags", "A click on a number flags its sure mines", False),
    Switch("flag_mode", "Flag mode: left flags, and right opens", False),
    Switch("rulers", "Rulers beside the board", True),
    Switch("panel", "The coach's panel, in a game", True),
    Switch("full_screen", "Full screen", False, needs_window=True),
    Switch("sound", "Sound", True, needs_window=True),
)


class Settings:
    def __init__(self, stored: Mapping[str, object] | None = None, *, has_window: bool = False) -> None:
        """Take the settings from `stored`. A bad entry keeps its default, and adds a line to `notes`."""
        stored = stored or {}
        self.notes: list[str] = []
        self.switches = [switch for switch in SWITCHES if has_window or not switch.needs_window]
        """The switches that apply in this front end.

        On the settings page, the key 1 toggles the first, and so on.
        """
        self._is_on = {switch.name: self._checked(switch, stored) for switch in SWITCHES}
        self.keys: dict[str, Sequence[str]] = dict(self._own_keys(stored.get("keys", {})))
        """The player's own keys, by the name of their action."""

    @classmethod
    def load(cls, *, has_window: bool = False) -> "Settings":
        try:
            return cls(read_settings(), has_window=has_window)
        except InputError as error:
            settings = cls(has_window=has_window)
            settings.notes.append(str(error))
            return settings

    def __getitem__(self, name: SwitchName) -> bool:
        return self._is_on[name]

    def toggle(self, name: SwitchName) -> None:
        self._is_on[name] = not self._is_on[name]
        save_settings(**{name: self._is_on[name]})

    def _checked(self, switch: Switch, stored: Mapping[str, object]) -> bool:
        if isinstance(value := stored.get(switch.name, switch.default), bool):
            return value
        self.notes.append(f"{switch.name} must be true or false, not {quoted(value)}")
        return switch.default

    def _own_keys(self, entries: object) -> Iterator[tuple[str, Sequence[str]]]:
        if not isinstance(entries, dict):
            self.notes.append('keys must give each action its keys, as in {"flag": "d"}')
            return
        for action, names in entries.items():
            keys = [key_named(name) for name in (names if isinstance(names, list) else [names])]
            if action not in ACTIONS:
                self.notes.append(f"{quoted(action)} under keys is not an action")
            elif not keys or not all(keys):
                self.notes.append(f"{quoted(names)} is not a key that {action} can have")
            else:
                yield action, keys
