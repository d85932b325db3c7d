"""The values that a shell offers on Tab."""

from collections.abc import Callable, Iterable
from importlib import import_module

from mstool.core.cut import SIDES
from mstool.core.deal import PRESETS
from mstool.core.options import FIRST_CLICKS, GRADES, METHODS, RULES
from mstool.formats.registry import READABLE, WRITABLE

_VALUES: dict[str, Callable[[], Iterable[str]]] = {
    "PRESET": lambda: PRESETS,
    "--cut": lambda: SIDES,
    "--first-click": lambda: FIRST_CLICKS,
    "--format": lambda: ("rich", *WRITABLE),
    "--from": lambda: READABLE,
    "--grade": lambda: GRADES,
    "--method": lambda: ("auto", *METHODS),
    "--page": lambda: ("a4", "letter"),
    "--pattern": lambda: import_module("mstool.explain.patterns").PATTERN_NAMES,  # slow to load
    "--rule": lambda: RULES,
    **dict.fromkeys(("--strategy", "--against"), lambda: ("best", "safest", "logic")),
    "--symmetry": lambda: ("none", "turn", "mirror"),
}


def completer(name: str) -> Callable[[], list[str]] | None:
    """A function that lists the values of this flag or argument for the shell, or None if they
    are not fixed.
    """
    values = _VALUES.get(name.partition(" ")[0])
    return None if values is None else lambda: list(values())
