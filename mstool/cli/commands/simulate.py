"""`mstool simulate`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from os.path import realpath
from typing import TYPE_CHECKING, Annotated

from mstool.api.simulate import USUAL_GAMES, GameId, SimulationRun
from mstool.cli import options
from mstool.cli.bots import import_strategy
from mstool.cli.console import say
from mstool.cli.options import Deal, Index, Jobs, Preset, Scheduler, Write, timeout_option
from mstool.cli.output import DRAWING, Output
from mstool.cli.progress import ProgressLine
from mstool.cli.signals import uninterrupted
from mstool.cli.status import INTERRUPTED, OK, report
from mstool.core.budget import time_limit
from mstool.core.english import counted
from mstool.core.errors import InputError, MstoolError
from mstool.core.intervals import wilson
from mstool.core.results import Simulation, Solution
from mstool.formats import registry
from mstool.formats.files import STANDARD_OUTPUT
from mstool.parallel.workers import Workers, workers
from mstool.play.deal_again import deal_again

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas

EXAMPLES = [
    ("The win rate on classic expert, in four processes", "mstool simulate hard --first-click safe --jobs 4"),
    ("Which first click wins most?", "mstool simulate beginner --first-click safe --games 5000 --heat-map"),
    ("Is best better than safest, on the same boards?", "mstool simulate medium --against safest"),
    (
        "Measure choose() in bot.py, and keep its games",
        "mstool simulate --strategy bot:choose --records g.jsonl",
    ),
]

Games = Annotated[
    int, options.number_option("--games", metavar="N", help=f"How many games (default {USUAL_GAMES}).")
]
Records = Annotated[
    str | None,
    options.text_option("--records", metavar="FILE", help="Write each game here, as solve --guess would."),
]
Against = Annotated[
    str | None,
    options.text_option("--against", metavar="S", help="Compare with this strategy, on the same boards."),
]
EveryMove = Annotated[
    bool, options.switch("--every-move", "Ask your function for every move, and count its blunders.")
]
HeatMap = Annotated[bool, options.switch("--heat-map", "Play N games from every start cell.")]


def command(
    preset: Preset = None,
    *,
    deal: Deal,
    games: Games = USUAL_GAMES,
    index: Index = 0,
    strategy: options.Strategy = "best",
    against: Against = None,
    every_move: EveryMove = False,
    records: Records = None,
    heat_map: HeatMap = False,
    write: Annotated[Write, "simulation"],
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    timeout: Annotated[float | None, timeout_option("Give up on the whole run after this long.")] = None,
) -> int:
    """Measure how often a strategy wins. Ctrl-C reports the games finished so far."""
    _check_distinct(records, write.path)
    chosen = import_strategy(strategy)
    rival = None if against is None else import_strategy(against)
    has_bot = chosen.is_own or (rival is not None and rival.is_own)
    if every_move and not has_bot:
        say("--every-move changes only the play of your own strategy, module:function")
    boards = {"preset": preset} | deal.keywords()
    run = SimulationRun(boards, chosen, games, index, heat_map, rival, every_move)
    with Output(write, _draw) as output:
        if output.format != DRAWING:  # refuse a format that cannot hold the result before any game is played
            registry.encode(run.summary(), output.format, lambda _: None)
        try:
            with (
                _game_writer(records, by_board=not heat_map) as write_game,
                time_limit(timeout),
                redirect_stdout(sys.stderr),  # what a bot prints is no part of the result
                # In a process of its own, a bot can be stopped even if it hangs.
                workers(jobs, scheduler, apart=has_bot) as pool,
            ):
                _play(run, pool, write_game)
        except KeyboardInterrupt:
            output.fail()
            say(f"interrupted after {run.played:,} of {counted(run.total, 'game')}")
            if run.played:
                output.write(run.summary())
            return INTERRUPTED
        except MstoolError as error:
            output.fail()
            status = report(error)
            if run.failed is not None:
                say(f"deal it again: {_deal_command(preset, deal, run.summary(), run.failed)}")
            return status
        output.write(run.summary())
    return OK


def _play(run: SimulationRun, pool: Workers, write_game: Callable[[Solution], None] | None) -> None:
    with ProgressLine("games", run.total) as progress:
        for batch in run.play(pool, recorded=write_game is not None):
            with uninterrupted():  # so that the score and the records agree
                run.count(batch, write_game)
            low, high = wilson(run.won, run.played)
            progress.done = run.played
            progress.detail = f"{run.won / run.played:.1%} won +/-{50 * (high - low):.1f}"


@contextmanager
def _game_writer(path: str | None, *, by_board: bool) -> Iterator[Callable[[Solution], None] | None]:
    """Give a function that writes a game to the `--records` file, or None if there is no `path`.

    With `by_board`, `{index}` in the name is the board's index. Otherwise it counts the games written.
    """
    if path is None:
        yield None
        return
    with Output(Write(format=None, json=False, path=path), _draw, several=True) as output:
        yield lambda game: output.write(game, game.index if by_board else None)


def _check_distinct(records: str | None, path: str | None) -> None:
    if records and path and path not in STANDARD_OUTPUT and realpath(records) == realpath(path):
        raise InputError("--records and -o name the same file; give each its own")


def _deal_command(preset: str | None, deal: Deal, simulation: Simulation, game: GameId) -> str:
    exact = {"seed": simulation.seed, "start": game.start, "first_click": simulation.first_click}
    return deal_again("generate", {"preset": preset, **deal.keywords(), **exact}, game.board)


def _draw(document: Simulation | Solution, canvas: "Canvas") -> list["Text"]:
    from mstool.cli.render.documents import draw_document
    from mstool.cli.render.simulation import draw_simulation

    if isinstance(document, Simulation):
        return draw_simulation(document, canvas)
    return draw_document(document, document.source, canvas)
