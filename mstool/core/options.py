"""Naming an option in a message: as a keyword to a Python caller, and as a flag on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
