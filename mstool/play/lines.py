"""What every mode shares when it is played by lines: the commands, and a board in words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from mstool.core.checks import quoted
from mstool.core.errors import InputError, MstoolError
from mstool.core.shape import Cell, label, parse_cell, shape_of
from mstool.view.plain import around

LONGEST_LINE = 8192

_MOST_ROWS, _MOST_COLS = 24, 36
_TAKE_A_CELL = ("open", "flag", "chord", "look", "odds", "guess")


class Command(NamedTuple):
    """A command, with the cell or the file that it names."""

    name: str
    cell: Cell | None = None
    file: str = ""


class Responder(Protocol):
    """Answers the commands of a mode that is played by lines, in plain text or in the bytes of JSON lines."""

    @property
    def commands(self) -> Sequence[str]: ...

    def opening(self) -> str | bytes: ...

    def answer(self, command: Command) -> str | bytes:
        """Carry out a command and return the answer.

        If it cannot be done, raise `MstoolError` and change nothing.
        """

    def error(self, error: MstoolError) -> str | bytes: ...


class Narrator(ABC):
    """A `Responder` in sentences, for a screen reader. It answers `help`, `board` and `look` itself."""

    def __init__(self, help: str, focus: Cell = (0, 0)) -> None:
        """Take the mode's commands from its `help` text.

        Each line of `help` after its first begins with one of the mode's commands.
        """
        self.commands = ("help", *[line.split()[0].rstrip(":") for line in help.splitlines()[1:]])
        self._help = help
        self._focus = focus
        """The last cell that the player named. Of a large board, the part around that cell is given."""

    @abstractmethod
    def opening(self) -> str: ...

    def error(self, error: MstoolError) -> str:
        return f"Error: {error}."

    def answer(self, command: Command) -> str:
        if command.cell is not None:
            self._focus = shape_of(*self._size).checked(command.cell, "cell")
        match command.name:
            case "help":
                return self._help
            case "board":
                return "\n".join(self._board())
            case "look":
                return self._look()
        return self._carry_out(command)

    @property
    @abstractmethod
    def _size(self) -> tuple[int, int]:
        """The board's rows and columns."""

    @abstractmethod
    def _board(self) -> Iterable[str]:
        """The lines that answer the command `board`."""

    @abstractmethod
    def _name(self, cell: Cell) -> str:
        """What the cell shows, such as "hidden" or "3"."""

    @abstractmethod
    def _carry_out(self, command: Command) -> str:
        """Carry out one of the mode's own commands, and return the answer."""

    def _look(self) -> str:
        shape, cell = shape_of(*self._size), self._focus
        groups: dict[str, list[str]] = {}
        for near in map(shape.cell, shape.neighbours(shape.index(cell))):
            groups.setdefault(self._name(near), []).append(label(near))
        beside = [f"{name.capitalize()}: {', '.join(cells)}." for name, cells in groups.items()]
        return "\n".join([f"{label(cell)} is {self._name(cell)}. Its neighbours:", *beside])


class JsonResponder(ABC):
    """A `Responder` for a program. It opens with the position, and answers a fault with the position too."""

    def opening(self) -> bytes:
        return self._document()

    def error(self, error: MstoolError) -> bytes:
        return self._document(error=str(error))

    @abstractmethod
    def _document(self, **keys: Any) -> bytes:
        """A line of JSON with what the player may see, and with these keys."""


def board_lines(size: tuple[int, int], letter_at: Callable[[int, int], str], focus: Cell) -> Iterator[str]:
    """A board for a screen reader, a row a line. Of a large board it gives the part around `focus`."""
    rows, cols = around(focus[0], _MOST_ROWS, size[0]), around(focus[1], _MOST_COLS, size[1])
    if len(cols) < size[1]:
        yield f"Columns {cols[0]} to {cols[-1]}:"
    for row in rows:
        yield f"Row {row:>{len(str(rows[-1]))}}: {' '.join(letter_at(row, col) for col in cols)}"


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


def _usage(name: str) -> str:
    return f"{name} R C" if name in _TAKE_A_CELL else "save FILE" if name == "save" else name
