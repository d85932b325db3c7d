"""`mstool review`."""

import sys
from typing import TYPE_CHECKING, Annotated

from mstool.cli.console import open_output, say
from mstool.cli.options import Read, Timeout, Write, argument, text_option
from mstool.core.errors import InputError
from mstool.core.results import Source

if TYPE_CHECKING:
    from mstool.view.story import Summary

EXAMPLES = [
    ("The game that you last played", "mstool review"),
    ("A replay from Arbiter, Viennasweeper, Metasweeper or the web", "mstool review game.avf"),
    ("The kind of each guess", "mstool review game.json --json | jq '.guesses[].kind'"),
]


def command(
    file: Annotated[
        str | None,
        argument("FILE", "Saved games or a replay. Left out, it is standard input, or else your last game."),
    ] = None,
    *,
    source_format: Annotated[
        str | None, text_option("--from", metavar="F", help="The input's format, if its content misleads.")
    ] = None,
    write: Annotated[Write, "game"],
    timeout: Timeout = None,
) -> int:
    """Go over a game: its guesses, its luck and its pauses."""
    from mstool.api.review import review
    from mstool.cli.output import DRAWING, named_format
    from mstool.cli.reply import Reply
    from mstool.cli.streams import answer_each
    from mstool.formats.files import STANDARD_OUTPUT, is_terminal
    from mstool.view.story import Summary, caveat

    summary = Summary()
    on_terminal = write.path in STANDARD_OUTPUT and is_terminal(sys.stdout)
    is_drawn = (named_format(write) or (DRAWING if on_terminal else None)) == DRAWING

    def answer(source: Source, reply: Reply) -> None:
        result = review(source, timeout=timeout)
        reply.write(result)
        summary.add(result)
        if not is_drawn:
            if limit := caveat(result):
                reply.note(limit.text.lower().rstrip("."))
            for key in (vars(result).keys() - {"source"}) & result.source.extra.keys():
                reply.note(f"the review's `{key}` takes the place of the input's own key of that name")

    wants_last = file is None and is_terminal(sys.stdin)
    read = _last_game() if wants_last else Read(file, source_format, None, None, None, None)
    status = answer_each(read, write, answer)
    if is_drawn and write.path in STANDARD_OUTPUT and summary.games > 1:
        _show(summary)
    return status


def _last_game() -> Source:
    from mstool.play.store.history import last_game

    if (game := last_game(say)) is None:
        raise InputError("no finished game is remembered: play one, or give a saved game or a replay")
    return game


def _show(summary: "Summary") -> None:
    from mstool.cli.render.canvas import Canvas
    from mstool.cli.render.palette import styled

    with open_output(None) as sink:
        sink.write(b"\n" + Canvas(standard_output=True).encode(map(styled, summary.lines())))
