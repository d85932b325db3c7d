"""Playing by lines: a command in, an answer out."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mstool.cli.files import open_sink
from mstool.cli.play.narrator import Narrator
from mstool.cli.play.orders import LONGEST_LINE, Order, carry_out, parse_order
from mstool.cli.play.sitting import Sitting
from mstool.cli.terminal import printable, say
from mstool.core.errors import MstoolError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.formats.registry import encode
from mstool.jobs.sitting.match import Match


def play_by_lines(sitting: Sitting, *, plain: bool) -> None:
    voice = Narrator(sitting) if plain else _Documents(sitting)
    with open_sink(None) as sink:

        def write(answer: str | bytes) -> None:
            if isinstance(answer, str):
                answer = f"{printable(answer)}\n".encode(sys.stdout.encoding, "backslashreplace")
            sink.write(answer)

        write(voice.opening())
        for line in _commands():
            try:
                order = parse_order(line, voice.commands)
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

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def opening(self) -> bytes:
        return _document(self._sitting.match)

    def answer(self, order: Order) -> bytes:
        match = self._sitting.match
        if order.name == "hint":
            return _document(match, hint=match.hint(as_analysis=True).move)
        carry_out(order, self._sitting)
        return _document(match)

    def refusal(self, error: MstoolError) -> bytes:
        return _document(self._sitting.match, error=str(error))


def _document(match: Match, **keys: Any) -> bytes:
    game = match.game
    extra = {**game.extra, "status": match.status, **keys}
    if match.over:
        return encode(Game(replace(game.board, extra=extra), game.grid), "json", say)
    return encode(Position(game.grid, match.mines, extra=extra), "json", say)
