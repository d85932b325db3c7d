"""A game by lines, answered in JSON."""

from dataclasses import replace
from typing import Any

from mstool.core.game import Game
from mstool.core.position import Position
from mstool.formats.registry import encode
from mstool.play.game.sitting import GameSitting
from mstool.play.lines import Command, JsonResponder


class GameJsonResponder(JsonResponder):
    commands = ("open", "flag", "chord", "hint", "auto", "undo", "retry", "new", "save", "quit")

    def __init__(self, sitting: GameSitting) -> None:
        self._sitting = sitting

    def answer(self, command: Command) -> bytes:
        if command.name == "hint":
            advice = self._sitting.session.hint(as_analysis=True)
            return self._document(hint=advice.move, steps=advice.steps)
        self._sitting.execute(command)
        return self._document()

    def _document(self, **keys: Any) -> bytes:
        session, note = self._sitting.session, self._sitting.note
        game = session.game
        extra = {**game.extra, "status": session.status, **keys}
        if session.over:
            return encode(Game(replace(game.board, extra=extra), game.grid), "json", note)
        return encode(Position(game.grid, session.mines, extra=extra), "json", note)
