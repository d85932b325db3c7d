"""Line play in plain text, made to be heard: the news comes first, and no meaning rests on punctuation."""

from collections.abc import Iterator

from mstool.cli.game_files import GameFiles
from mstool.cli.line_play.commands import Command, execute
from mstool.cli.render.grid import around
from mstool.cli.render.parts import sentence
from mstool.core.board import MINE
from mstool.core.english import counted
from mstool.core.errors import BudgetError, MstoolError
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT
from mstool.core.printable import one_line
from mstool.core.shape import Cell, label, select, shape_of
from mstool.play import messages

_MOST_ROWS, _MOST_COLS = 24, 36  # of a larger board, the part around the last cell named is given
_NAMES = {HIDDEN: "hidden", FLAG: "flagged", HIT: "the mine that was hit"}

_HELP = """\
Rows and columns count from 0. The commands:
open R C: open a cell.
flag R C: put a flag on a cell, or take it off.
chord R C: open the other neighbours of a number that has its flags.
look R C: say what a cell and its neighbours show.
board: give the board again.
hint: name a move, and its reason.
odds R C: give a cell's risk of a mine.
auto: make every proved move.
undo: take back a move.
retry: begin this board again.
new: deal the next board.
save FILE: save the game.
quit: leave."""


class Narrator:
    commands = ("help", *[line.split()[0].rstrip(":") for line in _HELP.splitlines()[1:]])

    def __init__(self, game_files: GameFiles) -> None:
        self._sitting, self._session = game_files, game_files.session
        self._focus = self._session.start

    def opening(self) -> str:
        return f"{self._fresh_board()}\nType a command, such as open 3 4, or help."

    def refusal(self, error: MstoolError) -> str:
        return f"Error: {error}."

    def answer(self, order: Command) -> str:
        session = self._session
        if order.cell is not None:
            self._focus = shape_of(session.game.rows, session.game.cols).checked(order.cell, "cell")
        match order.name:
            case "help":
                return _HELP
            case "board":
                return "\n".join([self._counts(), *self._rows()])
            case "look":
                return self._look(self._focus)
            case "odds":
                return self._odds(self._focus)
            case "hint":
                return " ".join(["Hint:", *messages.hint_words(session.hint())])
        before = self._cells_open()
        execute(order, self._sitting)
        return self._report(order, self._cells_open() - before)

    def _report(self, order: Command, opened: int) -> str:
        cell = self._focus
        match order.name:
            case "save":
                return f"Saved to {one_line(order.file, 200)}."
            case "new" | "retry":
                return self._fresh_board()
            case "flag":
                return f"{label(cell)} is {self._name(cell)}. {self._counts()}"
            case "undo":
                news = messages.undo_words(self._session)
            case "open":
                more = f" Opened {counted(opened, 'cell')}." if opened > 1 else ""
                news = f"{label(cell)} is {self._name(cell)}.{more}"
            case _:
                news = f"Opened {counted(opened, 'cell')}."
        return "\n".join([news, *self._state(), *self._rows()])

    def _fresh_board(self) -> str:
        session = self._session
        self._focus = session.start
        first = f"The start is {label(session.start)}." if session.dealt else "The first open is always safe."
        size = f"{counted(session.game.rows, 'row')}, {counted(session.game.cols, 'column')}"
        title = f"{', '.join([size, *messages.board_words(session)[1:]])}. {first} H is hidden, F is a flag."
        return "\n".join([title, *self._state(), *self._rows()])

    def _state(self) -> Iterator[str]:
        session = self._session
        if not session.over:
            yield self._counts()
            return
        yield messages.result_words(session)
        if session.status == "lost":
            try:
                yield " ".join(messages.verdict_words(session.verdict()))
            except BudgetError as error:
                yield f"No verdict. {sentence(str(error))}"
            yield "X is the mine that was hit, M another mine, W a wrong flag."
        yield f"Deal it again: {self._sitting.command()}"

    def _counts(self) -> str:
        session = self._session
        safe = session.game.rows * session.game.cols - session.mines - self._cells_open()
        return f"{counted(session.mines_left, 'mine')} left, {counted(safe, 'safe cell')} to open."

    def _rows(self) -> Iterator[str]:
        game = self._session.game
        rows, cols = (
            around(self._focus[0], _MOST_ROWS, game.rows),
            around(self._focus[1], _MOST_COLS, game.cols),
        )
        if len(cols) < game.cols:
            yield f"Columns {cols[0]} to {cols[-1]}:"
        over = self._session.over
        for row in rows:
            letters = [_letter(game.grid[row][col], game.layout[row][col] if over else None) for col in cols]
            yield f"Row {row:>{len(str(rows[-1]))}}: {' '.join(letters)}"

    def _look(self, cell: Cell) -> str:
        shape = shape_of(self._session.game.rows, self._session.game.cols)
        groups: dict[str, list[str]] = {}
        for near in map(shape.cell, shape.neighbours(shape.index(cell))):
            groups.setdefault(self._name(near), []).append(label(near))
        beside = [f"{name.capitalize()}: {', '.join(cells)}." for name, cells in groups.items()]
        return "\n".join([f"{label(cell)} is {self._name(cell)}. Its neighbours:", *beside])

    def _odds(self, cell: Cell) -> str:
        if self._session.game.grid[cell[0]][cell[1]] in CLUES:
            return f"{label(cell)} is already open."
        return f"{label(cell)}: {messages.risk_words(self._session.odds(), cell)}."

    def _name(self, cell: Cell) -> str:
        symbol = self._session.game.grid[cell[0]][cell[1]]
        return _NAMES.get(symbol, symbol)

    def _cells_open(self) -> int:
        return select(self._session.game.grid, CLUES).bit_count()


def _letter(symbol: str, truth: str | None) -> str:
    """A cell as a screen reader will say it. `truth` is its symbol in the layout, once that may be told."""
    if symbol == HIDDEN:
        return "M" if truth == MINE else "H"
    if symbol == FLAG:
        return "F" if truth in (None, MINE) else "W"
    return "X" if symbol == HIT else symbol
