"""`mstool drill`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from mstool.cli.console import say
from mstool.cli.front_ends import (
    STANDARD_INPUT,
    Notes,
    choose_front_end,
    print_lines,
    run_mode,
    with_progress,
)
from mstool.cli.options import argument, number_option, switch, text_option
from mstool.cli.status import OK, report, worst
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.formats.files import is_terminal

if TYPE_CHECKING:
    from mstool.play.drill.sitting import DrillSitting

EXAMPLES = [
    ("Your own mistakes first; for a new player, the tutorial", "mstool drill"),
    ("One pattern", "mstool drill --pattern 1-2-1"),
    ("The harder rules, in a window", "mstool drill --rule chain:count --window"),
    ("The mistakes in a folder of replays", "mstool drill replays"),
    ("For a bot", "printf 'open 4 4\\n' | mstool drill --count 1 --json"),
]


class _GivenGames(NamedTuple):
    games: list[Game]
    status: int


def command(
    files: Annotated[
        list[str] | None,
        argument(
            "FILE | FOLDER ...", "Saved games or replays to learn from. Left out, they are your history."
        ),
    ] = None,
    *,
    rule: Annotated[
        str | None,
        text_option(
            "--rule",
            metavar="G|LO:HI",
            help="The reasoning needed: single, pair, chain or count.",
            values_of="--grade",
        ),
    ] = None,
    pattern: Annotated[
        str | None,
        text_option("--pattern", metavar="NAME", help="The pattern needed: 1-1, 1-2, 1-2-1 or 1-2-2-1."),
    ] = None,
    count: Annotated[
        int, number_option("--count", metavar="N", help="How many questions in a round (default 10).")
    ] = 10,
    seed: Annotated[
        str | None, text_option("--seed", metavar="TEXT", help="The same text asks the same questions.")
    ] = None,
    window: Annotated[bool, switch("--window", "Play in a window.")] = False,
    plain: Annotated[bool, switch("--plain", "Read a command a line, and answer in plain text.")] = False,
    json: Annotated[bool, switch("--json", "Read a command a line, and answer in JSON.")] = False,
) -> int:
    """Learn and practise: find the safe cell, starting from your own mistakes."""
    from mstool.play.drill.messages import summary_lines
    from mstool.play.drill.plan import make_request
    from mstool.play.drill.sitting import DrillSitting
    from mstool.play.waiting import Waiter

    request = make_request(rule, pattern, count, seed)
    front_end, notes = choose_front_end(window=window, plain=plain, json=json), Notes()
    games, status = _read_games(files or ())
    if status != OK and not games:
        return status
    sitting = DrillSitting(
        request,
        games if files or request.rules or seed is not None else None,
        adapts=seed is None and front_end.name != "json",
        is_remembered=front_end.is_remembered,
        wait_for=Waiter(with_progress),
        note=notes,
    )
    if games and sitting.question.origin in ("fresh", "missed"):
        say("these games hold no new mistake or long pause to ask about")
    if front_end.name in ("plain", "json"):
        _drill_by_lines(sitting, plain=front_end.name == "plain")
    else:
        from mstool.play.drill.mode import DrillMode

        run_mode(DrillMode(sitting), notes, "drill", window=window)
        if is_terminal(sys.stdout):
            print_lines(summary_lines(sitting))
    return status


def _read_games(names: Sequence[str]) -> _GivenGames:
    """The games in these files and folders, and the exit status. A bad file is reported and skipped."""
    from mstool.cli.inputs import read_games
    from mstool.play.drill.mistakes import MOST_CELLS

    if any(name in STANDARD_INPUT for name in names):
        raise InputError("drill takes its answers from standard input, so the games must be in files")
    games, status = [], OK
    for place, game in read_games(names, say) if names else ():
        if isinstance(game, InputError):
            status = worst(status, report(game, place))
        elif game.rows * game.cols > MOST_CELLS:
            fault = InputError(f"a game to drill may have {counted(MOST_CELLS, 'cell')} at most")
            status = worst(status, report(fault, place))
        else:
            games.append(game)
    return _GivenGames(games, status)


def _drill_by_lines(sitting: "DrillSitting", *, plain: bool) -> None:
    from mstool.cli.line_play import run_by_lines
    from mstool.play.drill.responders import DrillJsonResponder, DrillNarrator

    responder = DrillNarrator(sitting) if plain else DrillJsonResponder(sitting)
    run_by_lines(responder, is_done=lambda: sitting.is_round_over)
