"""The commands of line play."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mstool.cli.game_files import GameFiles
from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.shape import Cell

LONGEST_LINE = 8192

_TAKE_A_CELL = ("open", "flag", "chord", "look", "odds")
_CELL = re.compile(r"[\[(]?\s*(-?[0-9]{1,18})[\s,]+(-?[0-9]{1,18})\s*[\])]?")


class Command(NamedTuple):
    """A command, with the cell or the file that it names."""

    name: str
    cell: Cell | None = None
    file: str = ""


def parse_command(line: str, commands: Sequence[str]) -> Command:
    if len(line) >= LONGEST_LINE:
        raise InputError("the line is too long to be a command")
    word, *more = line.split(maxsplit=1)
    name, rest = word.lower(), "".join(more)
    if name not in commands:
        raise InputError(f"{quoted(word)} is not a command; they are {', '.join(map(_usage, commands))}")
    if name in _TAKE_A_CELL:
        if cell := _CELL.fullmatch(rest):
            return Command(name, (int(cell[1]), int(cell[2])))
        given = f", not {quoted(rest)}" if rest else ""
        raise InputError(f"{name} takes a row and a column, as in '{name} 3 4'{given}")
    if name == "save":
        if not rest:
            raise InputError("save takes the name of a file, as in 'save game.json'")
        is_quoted = len(rest) > 2 and rest[0] == rest[-1] and rest[0] in "'\""
        return Command(name, file=rest[1:-1] if is_quoted else rest)
    if rest:
        raise InputError(f"{name} takes nothing after it, not {quoted(rest)}")
    return Command(name)


def execute(order: Command, game_files: GameFiles) -> None:
    """Make a move, or save. But for that, each of these commands is the session's method of its name."""
    if order.name == "save":
        game_files.save(order.file)
    else:
        getattr(game_files.session, order.name)(*filter(None, [order.cell]))


def _usage(name: str) -> str:
    return f"{name} R C" if name in _TAKE_A_CELL else "save FILE" if name == "save" else name
