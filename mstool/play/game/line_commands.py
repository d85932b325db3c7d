"""The commands of line play."""

from collections.abc import Sequence
from typing import NamedTuple

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.shape import Cell, parse_cell
from mstool.play.game.sitting import GameFiles

LONGEST_LINE = 8192

_TAKE_A_CELL = ("open", "flag", "chord", "look", "odds")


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
        if cell := parse_cell(rest):
            return Command(name, cell)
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


def execute(command: Command, files: GameFiles) -> None:
    """Save, or else call the session's method that has the command's name."""
    if command.name == "save":
        files.save(command.file)
    else:
        getattr(files.session, command.name)(*filter(None, [command.cell]))


def _usage(name: str) -> str:
    return f"{name} R C" if name in _TAKE_A_CELL else "save FILE" if name == "save" else name
