"""`mstool play`."""

import os
import sys
from typing import Annotated

from mstool.cli.options import Deal, Timeout, argument, number_option, switch, text_option
from mstool.core.checks import one_of
from mstool.core.errors import InputError

EXAMPLES = [
    ("A first game; ? shows the keys", "mstool play"),
    ("Expert, and never a forced guess", "mstool play expert --no-guess"),
    ("The same board as a friend's", "mstool play medium --seed friday"),
    ("Go on with a saved game", "mstool play game.json"),
    ("One command a line, for a screen reader", "mstool play beginner --plain"),
    ("The same, for a bot", "printf 'open 4 4\\nhint\\n' | mstool play beginner --json"),
]


def command(
    what: Annotated[
        str | None,
        argument(
            "PRESET | FILE",
            "beginner, easy (the default), medium or intermediate, hard or expert, evil; "
            "or a board or saved game: a file, a game ID or a URL.",
        ),
    ] = None,
    *,
    deal: Deal,
    index: Annotated[
        int, number_option("--index", metavar="I", help="Begin at board I of the seed or file (default 0).")
    ] = 0,
    plain: Annotated[bool, switch("--plain", "Read a command a line, and answer in plain text.")] = False,
    json: Annotated[bool, switch("--json", "Read a command a line, and answer in JSON.")] = False,
    format: Annotated[
        str | None,
        text_option(
            "--format", metavar="F", help="The format for -o. Without -o: json, or text for --plain."
        ),
    ] = None,
    path: Annotated[
        str | None, text_option("--output", "-o", metavar="FILE", help="Write the game here when you leave.")
    ] = None,
    timeout: Timeout = None,
) -> None:
    """Play, with a coach that explains every move."""
    from mstool.cli.game_files import GameFiles

    if format is not None and path is None:
        answers = one_of(format.lower(), "without -o, --format", ("rich", "text", "json"))
        plain, json = plain or answers == "text", json or answers == "json"
    if plain and json:
        raise InputError("--plain and --json ask for different answers; give one of them")
    on_terminal = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
    game_files = GameFiles(what, deal, index, timeout)
    with game_files.written_on_leaving(path, format):
        if on_terminal and not plain and not json and os.environ.get("TERM") not in ("dumb", "unknown"):
            from mstool.cli.tui.screen import play_on_screen

            play_on_screen(game_files)
        else:
            from mstool.cli.line_play.loop import play_by_lines

            play_by_lines(game_files, plain=plain or (on_terminal and not json))
    if game_files.session.refusal:
        raise game_files.session.refusal
