"""Finding a strategy: a built-in strategy by its name, or a function of the user's own."""

import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from mstool.core.checks import quoted
from mstool.core.english import risk_text
from mstool.core.errors import InputError, OutOfTimeError
from mstool.core.position import CLUES, Position
from mstool.core.results import Move
from mstool.core.shape import Cell, label, shape_of
from mstool.solver.odds import PositionOdds, SolvedPosition, safest

Bot = Callable[[Position], Cell]
"""A user's strategy. It is given the position with the proved mines flagged, and returns a cell to open."""

Ranking = Callable[[PositionOdds, int], list[Move]]
"""A function that takes a position's odds and a count, and returns up to that many guesses, best first.

The first guess must not depend on the count.
"""


@dataclass(frozen=True)
class Strategy:
    """A way of choosing guesses. Get a strategy from `resolve_strategy`.

    `rank` returns the best guesses, and is None for the strategy that never guesses. `given` is the name or
    function that the user passed, and `bot` is the user's function, if there is one.
    """

    name: str
    rank: Ranking | None
    given: str | Bot
    bot: Bot | None = None

    @property
    def is_own(self) -> bool:
        """Whether the strategy is the user's own function, and not a built-in strategy."""
        return self.name not in _BUILT_IN

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker imports the user's function anew, and so also looks in its own current folder.
        return resolve_strategy, (self.given,)


def resolve_strategy(strategy: str | Bot | Strategy) -> Strategy:
    if isinstance(strategy, Strategy):
        return strategy
    if callable(strategy):
        function = getattr(strategy, "__name__", type(strategy).__name__)
        name = f"{getattr(strategy, '__module__', '')}:{function}"
        return Strategy(name, partial(_ask, strategy, name), strategy, strategy)
    if isinstance(strategy, str) and ":" in strategy:
        bot = _load(strategy)
        return Strategy(strategy, partial(_ask, bot, strategy), strategy, bot)
    if not isinstance(strategy, str) or strategy not in _BUILT_IN:
        raise InputError(
            f"the strategy must be {', '.join(_BUILT_IN)} or module:function, not {quoted(strategy)}"
        )
    return Strategy(strategy, _BUILT_IN[strategy], strategy)


def _best(odds: PositionOdds, wanted: int) -> list[Move]:
    from mstool.guessing.best import best  # most commands never guess, and need not load it

    return best(odds, wanted)


_BUILT_IN: dict[str, Ranking | None] = {"best": _best, "safest": safest, "logic": None}


def _load(name: str) -> Bot:
    module_name, _, path = name.partition(":")
    # An installed command does not look in the current folder, as `python -m` does.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        importlib.invalidate_caches()
        bot: Any = importlib.import_module(module_name.removesuffix(".py"))
    except (Exception, SystemExit) as error:
        raise InputError(f"the strategy {quoted(name)} cannot be imported: {_describe(error)}") from error
    for attribute in path.split("."):
        bot = getattr(bot, attribute, None)
    if not callable(bot):
        raise InputError(f"the strategy's module {quoted(module_name)} has no function {quoted(path)}")
    return bot  # type: ignore[no-any-return]


def chosen_cell(bot: Bot, name: str, position: Position) -> Cell:
    """Ask a bot for its move, and return the cell that it chooses.

    If the bot raises an error, or returns anything but an unopened cell, an `InputError` is raised that calls
    the bot `name`.
    """
    try:
        answer = bot(position)
    except OutOfTimeError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"the strategy {quoted(name)} raised {_describe(error)}") from error
    fault = f"the strategy {quoted(name)} returned a bad cell"
    row, col = cell = shape_of(position.rows, position.cols).checked(answer, f"{fault}: its answer")
    if position.grid[row][col] in CLUES:
        raise InputError(f"{fault}: {label(cell)} is already open")
    return cell


def _ask(bot: Bot, name: str, odds: PositionOdds, _wanted: int) -> list[Move]:
    index = odds.known.shape.index(chosen_cell(bot, name, odds.known.position()))
    return [odds.move(index, f"The choice of {name}: {risk_text(odds.risk(index))}.")]


def _describe(error: BaseException) -> str:
    """Return the error's type and message as text, with the file and line where it was raised."""
    place, frame = "", error.__traceback__
    while frame := frame and frame.tb_next:
        file = Path(frame.tb_frame.f_code.co_filename)
        if not file.name.startswith("<") and file.parent.name != "importlib":
            place = f" ({file.name}, line {frame.tb_lineno})"
    return f"{type(error).__name__}: {error}{place}"


def best_guesses(solved: SolvedPosition, strategy: Strategy, wanted: int) -> list[Move]:
    """Return up to `wanted` of the strategy's guesses, best first.

    The list is empty if no guess is needed, if the strategy never guesses, or if the position has no odds.
    """
    if solved.safe or not solved.proved.unknown or strategy.rank is None or solved.odds is None:
        return []
    return strategy.rank(solved.odds, wanted)
