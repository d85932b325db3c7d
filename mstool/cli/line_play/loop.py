"""Playing by lines: a command in, an answer out."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mstool.cli.console import open_output, say
from mstool.cli.game_files import GameFiles
from mstool.cli.line_play.commands import LONGEST_LINE, Command, execute, parse_command
from mstool.cli.line_play.narrator import Narrator
from mstool.core.errors import MstoolError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.printable import printable
from mstool.formats.registry import encode
from mstool.play.session import Session


def play_by_lines(game_files: GameFiles, *, plain: bool) -> None:
    voice = Narrator(game_files) if plain else _Documents(game_files)
    with open_output(None) as sink:

        def write(answer: str | bytes) -> None:
            if isinstance(answer, str):
                answer = f"{printable(answer)}\n".encode(sys.stdout.encoding, "backslashreplace")
            sink.write(answer)

        write(voice.opening())
        for line in _commands():
            try:
                order = parse_command(line, voice.commands)
                if order.name == "quit":
                    break
                answer = voice.answer(order)
            except MstoolError as error:
                answer = voice.refusal(error)
            write(answer)


def _commands() -> Iterator[str]:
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


class _Documents:
    """Answers in JSON."""

    commands = ("open", "flag", "chord", "hint", "auto", "undo", "retry", "new", "save", "quit")

    def __init__(self, game_files: GameFiles) -> None:
        self._sitting = game_files

    def opening(self) -> bytes:
        return _document(self._sitting.session)

    def answer(self, order: Command) -> bytes:
        session = self._sitting.session
        if order.name == "hint":
            return _document(session, hint=session.hint(as_analysis=True).move)
        execute(order, self._sitting)
        return _document(session)

    def refusal(self, error: MstoolError) -> bytes:
        return _document(self._sitting.session, error=str(error))


def _document(session: Session, **keys: Any) -> bytes:
    game = session.game
    extra = {**game.extra, "status": session.status, **keys}
    if session.over:
        return encode(Game(replace(game.board, extra=extra), game.grid), "json", say)
    return encode(Position(game.grid, session.mines, extra=extra), "json", say)
