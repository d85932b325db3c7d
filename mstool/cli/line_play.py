"""Playing by lines: a command in, an answer out."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mstool.cli.console import open_output, say
from mstool.core.errors import MstoolError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.printable import printable
from mstool.core.shape import Cell
from mstool.formats.registry import encode
from mstool.play.game.line_commands import LONGEST_LINE, Command, execute, parse_command
from mstool.play.game.narrator import Narrator, cell_letter
from mstool.play.game.session import Session
from mstool.play.game.sitting import GameFiles

_MOST_ROWS, _MOST_COLS = 24, 36  # of a larger board, the part around the last cell named is given


def play_by_lines(files: GameFiles, *, plain: bool) -> None:
    responder = Narrator(files, _board_lines) if plain else _JsonResponder(files)
    with open_output(None) as sink:

        def write(answer: str | bytes) -> None:
            if isinstance(answer, str):
                answer = f"{printable(answer)}\n".encode(sys.stdout.encoding, "backslashreplace")
            sink.write(answer)

        write(responder.opening())
        for line in _input_lines():
            try:
                command = parse_command(line, responder.commands)
                if command.name == "quit":
                    break
                answer = responder.answer(command)
            except MstoolError as error:
                answer = responder.error(error)
            files.keeper.keep()
            write(answer)


def _input_lines() -> Iterator[str]:
    """The lines of standard input that are not blank, each as soon as it ends."""
    while sys.stdin is not None and (line := sys.stdin.buffer.readline(LONGEST_LINE)):
        rest = line
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE)
        # Decoded as a file name is, since it may hold one. A byte-order mark is no part of a command.
        text = line.decode(sys.getfilesystemencoding(), "surrogateescape").removeprefix("\ufeff").strip()
        if rest is not line:
            yield text.ljust(LONGEST_LINE)  # so that it is refused, and not obeyed in part
        elif text:
            yield text


def _board_lines(session: Session, focus: Cell) -> Iterator[str]:
    from mstool.cli.render.grid import around

    game = session.game
    rows, cols = around(focus[0], _MOST_ROWS, game.rows), around(focus[1], _MOST_COLS, game.cols)
    if len(cols) < game.cols:
        yield f"Columns {cols[0]} to {cols[-1]}:"
    for row in rows:
        yield f"Row {row:>{len(str(rows[-1]))}}: {' '.join(cell_letter(session, row, col) for col in cols)}"


class _JsonResponder:
    """Answers in JSON."""

    commands = ("open", "flag", "chord", "hint", "auto", "undo", "retry", "new", "save", "quit")

    def __init__(self, files: GameFiles) -> None:
        self._files = files

    def opening(self) -> bytes:
        return _document(self._files.session)

    def answer(self, command: Command) -> bytes:
        session = self._files.session
        if command.name == "hint":
            return _document(session, hint=session.hint(as_analysis=True).move)
        execute(command, self._files)
        return _document(session)

    def error(self, error: MstoolError) -> bytes:
        return _document(self._files.session, error=str(error))


def _document(session: Session, **keys: Any) -> bytes:
    game = session.game
    extra = {**game.extra, "status": session.status, **keys}
    if session.over:
        return encode(Game(replace(game.board, extra=extra), game.grid), "json", say)
    return encode(Position(game.grid, session.mines, extra=extra), "json", say)
