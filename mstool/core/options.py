"""The options' fixed values, and their names in messages: keywords in Python, flags on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, get_args

Grade = Literal["single", "pair", "chain", "count"]
FirstClick = Literal["opening", "safe"]
Method = Literal["uniform", "repair"]

GRADES: tuple[Grade, ...] = get_args(Grade)
"""From the weakest reasoning to the strongest."""
LEVELS = (1, 2, 3, 4, 5)
"""How hard a person will find a puzzle, from very easy to very hard."""
RULES: tuple[str, ...] = (*GRADES, "guess")
"""What the next step of a game may take."""
FIRST_CLICKS: tuple[FirstClick, ...] = get_args(FirstClick)
METHODS: tuple[Method, ...] = get_args(Method)


AS_FLAGS: ContextVar[bool] = ContextVar("as_flags", default=False)
"""Whether options are named as flags. Whoever hands work to a thread or a process passes it on."""

_IRREGULAR_FLAGS = {"bbbv": "--3bv", "format": "--from"}


def flag(keyword: str) -> str:
    """The flag of a keyword of the library. `format` is the reader's."""
    return _IRREGULAR_FLAGS.get(keyword) or "--" + keyword.replace("_", "-")


def option(keyword: str, value: str | None = None) -> str:
    """Such as `--first-click safe` on the command line, and `first_click='safe'` in Python."""
    if AS_FLAGS.get():
        return flag(keyword) if value is None else f"{flag(keyword)} {value}"
    return f"`{keyword}`" if value is None else f"{keyword}={value!r}"


@contextmanager
def options_as_flags() -> Iterator[None]:
    token = AS_FLAGS.set(True)
    try:
        yield
    finally:
        AS_FLAGS.reset(token)
