"""Line play in plain text, made to be heard: the news comes first, and no meaning rests on punctuation."""

from collections.abc import Iterable, Iterator
from functools import partial

from mstool.core.board import MINE
from mstool.core.english import counted
from mstool.core.errors import BudgetError
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT
from mstool.core.printable import one_line, sentence
from mstool.core.shape import Cell, label, select
from mstool.play.game import messages
from mstool.play.game.session import Session
from mstool.play.game.sitting import GameSitting
from mstool.play.lines import Command, Narrator, board_lines
from mstool.play.screen import risk_words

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
review: tell the moments that mattered, once the game is over.
undo: take back a move.
retry: begin this board again.
new: deal the next board.
save FILE: save the game.
quit: leave."""


class GameNarrator(Narrator):
    def __init__(self, sitting: GameSitting) -> None:
        super().__init__(_HELP, sitting.session.start)
        self._sitting, self._session = sitting, sitting.session

    def opening(self) -> str:
        return f"{self._fresh_board()}\nType a command, such as open 3 4, or help."

    def _board(self) -> list[str]:
        return [self._counts(), *self._rows()]

    def _carry_out(self, command: Command) -> str:
        session = self._session
        match command.name:
            case "odds":
                return self._odds(self._focus)
            case "review":
                from mstool.play.game.moments import spoken_review

                game = session.finished()
                return session.wait_for("Reviewing", lambda _: spoken_review(game))
            case "hint":
                return f"Hint: {messages.hint_message(session.hint(self._focus)).text}"
        before = self._cells_open()
        self._sitting.execute(command)
        return self._report(command, self._cells_open() - before)

    def _report(self, command: Command, opened: int) -> str:
        cell = self._focus
        match command.name:
            case "save":
                return f"Saved to {one_line(command.file, 200)}."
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
        return "\n".join([news, *self._status_lines(), *self._rows()])

    def _fresh_board(self) -> str:
        session = self._session
        self._focus = session.start
        if session.is_part_played and self._sitting.keeper.is_on:
            # Play by lines cannot hide the board, so the clock must run while it is in view.
            session.stats.run(True)
        first = f"The start is {label(session.start)}." if session.dealt else "The first open is always safe."
        size = f"{counted(session.game.rows, 'row')}, {counted(session.game.cols, 'column')}"
        title = f"{messages.title(session)._replace(subject=size).text}. {first} H is hidden, F is a flag."
        return "\n".join([title, *self._status_lines(), *self._rows()])

    def _status_lines(self) -> Iterator[str]:
        session = self._session
        if not session.over:
            yield self._counts()
            return
        self._sitting.keeper.update()
        yield f"{messages.result_words(session)} {self._sitting.keeper.best_time_words}".strip()
        yield messages.BBBV
        if session.status == "lost":
            try:
                yield " ".join(messages.verdict_words(session.verdict()))
            except BudgetError as error:
                yield f"No verdict. {sentence(str(error))}"
            yield "X is the mine that was hit, M another mine, W a wrong flag."
        if command := self._sitting.command():
            yield messages.deal_again_words(command)

    def _counts(self) -> str:
        session = self._session
        safe = session.game.rows * session.game.cols - session.mines - self._cells_open()
        return f"{messages.scoreboard(session).counter_words}, {counted(safe, 'safe cell')} to open."

    def _rows(self) -> Iterable[str]:
        return board_lines(self._size, partial(_cell_letter, self._session), self._focus)

    @property
    def _size(self) -> tuple[int, int]:
        return self._session.game.rows, self._session.game.cols

    def _odds(self, cell: Cell) -> str:
        if self._session.game.grid[cell[0]][cell[1]] in CLUES:
            return f"{label(cell)} is already open."
        return f"{label(cell)}: {risk_words(self._session.odds(), cell)}."

    def _name(self, cell: Cell) -> str:
        symbol = self._session.game.grid[cell[0]][cell[1]]
        return _NAMES.get(symbol, symbol)

    def _cells_open(self) -> int:
        return select(self._session.game.grid, CLUES).bit_count()


def _cell_letter(session: Session, row: int, col: int) -> str:
    """The letter or digit for a cell in play by lines.

    Mines and wrong flags show only once the game is over.
    """
    symbol, truth = session.game.grid[row][col], session.game.layout[row][col] if session.over else None
    if symbol == HIDDEN:
        return "M" if truth == MINE else "H"
    if symbol == FLAG:
        return "F" if truth in (None, MINE) else "W"
    return "X" if symbol == HIT else symbol
