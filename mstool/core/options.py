"""The options' fixed values, and their names in messages: keywords in Python, flags on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, get_args

Grade = Literal["single", "pair", "chain", "count"]
FirstClick = Literal["opening", "safe"]
Method = Literal["uniform", "repair"]

GRADES: tuple[Grade, ...] = get_args(Grade)
"""The grades, in order from the weakest reasoning to the strongest."""
LEVELS = (1, 2, 3, 4, 5)
"""How hard a person will find a puzzle, from very easy to very hard."""
RULES: tuple[str, ...] = (*GRADES, "guess")
"""The kinds of reasoning that the next step of a game may need: a rung of the ladder, or a guess."""
FIRST_CLICKS: tuple[FirstClick, ...] = get_args(FirstClick)
METHODS: tuple[Method, ...] = get_args(Method)


AS_FLAGS: ContextVar[bool] = ContextVar("as_flags", default=False)
"""Whether messages name options as command-line flags, and not as Python keywords.

Code that hands work to another thread or process must set the same value there.
"""

_IRREGULAR_FLAGS = {"bbbv": "--3bv", "format": "--from"}


def flag(keyword: str) -> str:
    """Return the command-line flag for a Python keyword, such as `--first-click` for `first_click`.

    `format` gives `--from`, the flag for the input's format.
    """
    return _IRREGULAR_FLAGS.get(keyword) or "--" + keyword.replace("_", "-")


def option(keyword: str, value: str | None = None) -> str:
    """Return an option, and perhaps its value, as an error message should spell it for this user.

    That is `--first-click safe` on the command line, and `first_click='safe'` in Python.
    """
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
