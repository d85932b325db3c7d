"""`simulate`: how often a strategy wins."""

from collections.abc import Callable

from mstool.core.budget import time_limit
from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.results import Simulation, Solution
from mstool.core.shape import Cell
from mstool.jobs.dealing.recipe import BbbvOption, GradeOption
from mstool.jobs.strategy import Bot
from mstool.jobs.trial import USUAL_GAMES, Trial
from mstool.jobs.workers.parallel import workers


def simulate(
    preset: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: str | int | None = None,
    start: Cell | None = None,
    first_click: str | None = None,
    no_guess: bool = False,
    grade: GradeOption | None = None,
    bbbv: BbbvOption | None = None,
    method: str = "auto",
    games: int = USUAL_GAMES,
    index: int = 0,
    strategy: str | Bot = "best",
    heat_map: bool = False,
    records: Callable[[Solution], object] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Simulation:
    """Play `games` of the seed's boards, from board `index` on, and count the wins.

    `heat_map` plays as many from every other start cell too, and adds `win_rates`. `records` is called with
    each finished game, in order. `timeout` bounds the whole run. The result does not depend on `jobs` or
    `scheduler`.
    """
    if records is not None and not callable(records):
        raise InputError(f"records must be a function, such as a list's append, not {quoted(records)}")
    size = {"preset": preset, "rows": rows, "cols": cols, "mines": mines}
    deal = {"seed": seed, "start": start, "first_click": first_click}
    filters = {"no_guess": no_guess, "grade": grade, "bbbv": bbbv, "method": method}
    trial = Trial(size | deal | filters, strategy, games, index, heat_map)
    with time_limit(timeout), workers(jobs, scheduler) as pool:
        for batch in trial.play(pool, recorded=records is not None):
            trial.count(batch, records)
    return trial.summary()
