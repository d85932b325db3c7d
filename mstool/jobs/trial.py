"""A simulation in progress: its games, cut into chunks for workers, and the score so far."""

import time
from collections.abc import Callable, Iterator
from functools import cache
from math import sqrt
from typing import Any, NamedTuple

from mstool.core.board import mine_set
from mstool.core.budget import check_clock
from mstool.core.checks import quoted, whole_number
from mstool.core.deal import MAX_INDEX
from mstool.core.errors import MstoolError, OutOfTimeError
from mstool.core.results import Simulation, Solution
from mstool.core.shape import Cell, label
from mstool.jobs.generate import make_board
from mstool.jobs.parallel import Workers
from mstool.jobs.recipe import make_recipe
from mstool.jobs.solve import play_out, wins
from mstool.jobs.starts import distinct_starts, first_image, settle
from mstool.jobs.strategy import Bot, Strategy, resolve_strategy

USUAL_GAMES = 1000

# Long enough to hide the cost of handing a chunk over, short enough that the score stays fresh.
_CHUNK_SECONDS = 0.2
_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations of its mean


class Seat(NamedTuple):
    """One game: which of the seed's boards, dealt for which start."""

    board: int
    start: Cell


class _Chunk(NamedTuple):
    options: dict[str, Any]
    strategy: Strategy
    recorded: bool
    seats: list[Seat]


class Batch(NamedTuple):
    """The games of a chunk, up to the first that ended in an `error`."""

    won: list[bool]
    records: list[Solution]
    error: MstoolError | None
    seconds: float


class Trial:
    """Pass each batch from `play` to `count`. Between two batches, `summary` is the score so far.

    Games go board by board, and within a board start by start. So however early a heat map is cut short,
    no start is more than one game ahead of another.
    """

    def __init__(
        self,
        options: dict[str, Any],
        strategy: str | Bot | Strategy,
        games: int,
        index: int,
        heat_map: bool,
    ) -> None:
        """`options` are those of `make_recipe`."""
        self._index = whole_number(index, "index", 0, MAX_INDEX)
        whole_number(index + whole_number(games, "games", 1) - 1, "the last game's index", 0, MAX_INDEX)
        self._options = settle(options)
        self._dealer = make_recipe(**self._options).dealer
        self._strategy = resolve_strategy(strategy)
        self._heat_map = heat_map
        self._starts = distinct_starts(self._dealer) if heat_map else [self._dealer.start]
        self._wins = [0] * len(self._starts)
        self._chunk_size = 1
        self.total = games * len(self._starts)
        self.played = 0
        self.won = 0
        self.failed: Seat | None = None
        """The game that raised an error, if one did."""

    def play(self, pool: Workers, *, recorded: bool) -> Iterator[Batch]:
        for batch in pool.map(_play_chunk, self._chunks(pool, recorded)):
            # The clock decides only how games are grouped, which no result depends on.
            fitting = int(len(batch.won) * _CHUNK_SECONDS / max(batch.seconds, 1e-6))
            self._chunk_size = max(1, min(fitting, 4 * len(batch.won)))
            yield batch

    def count(self, batch: Batch, record: Callable[[Solution], object] | None) -> None:
        """Add a batch to the score and the records, and then raise its error if it has one."""
        for place, won in enumerate(batch.won):
            if record is not None:
                record(batch.records[place])
            self._wins[self.played % len(self._starts)] += won
            self.won += won
            self.played += 1
        if (error := batch.error) is not None:
            self.failed = seat = self._seat(self.played)
            game = f"game {seat.board} of seed {quoted(self._dealer.seed)}, from {label(seat.start)}"
            error.args = (f"{game}: {error}",)
            raise error

    def summary(self) -> Simulation:
        """Only `win_rates` speaks of other starts than the simulation's own."""
        dealer, games, won = self._dealer, self._games_from(0), self._wins[0]
        return Simulation(
            rows=dealer.rows,
            cols=dealer.cols,
            mines=dealer.mines,
            games=games,
            wins=won,
            win_rate=won / max(games, 1),
            interval=wilson(won, games),
            strategy=self._strategy.name,
            start=dealer.start,
            first_click=dealer.first_click,
            seed=dealer.seed,
            win_rates=self._win_rates() if self._heat_map else None,
        )

    def _chunks(self, pool: Workers, recorded: bool) -> Iterator[_Chunk]:
        first = 0
        while first < self.total:
            # Chunks shrink towards the end, so that no worker is left with much more than the others.
            size = min(self._chunk_size, -((first - self.total) // pool.size))
            seats = [self._seat(number) for number in range(first, first + size)]
            yield _Chunk(self._options, self._strategy, recorded, seats)
            first += size

    def _seat(self, number: int) -> Seat:
        board, place = divmod(number, len(self._starts))
        return Seat(self._index + board, self._starts[place])

    def _games_from(self, place: int) -> int:
        return len(range(place, self.played, len(self._starts)))

    def _win_rates(self) -> tuple[tuple[float | None, ...], ...]:
        rows, cols = self._dealer.rows, self._dealer.cols
        rates = {
            first_image(rows, cols, start): self._wins[place] / self._games_from(place)
            for place, start in enumerate(self._starts[: self.played])
        }
        return tuple(
            tuple(rates.get(first_image(rows, cols, (row, col))) for col in range(cols))
            for row in range(rows)
        )


def wilson(won: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of winning."""
    centre = (won + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(won * (games - won) / max(games, 1) + _Z**2 / 4) / (games + _Z**2)
    # The ends are exactly 0 and 1 in these cases, but rounding would miss them.
    return (centre - reach if won else 0.0, centre + reach if won < games else 1.0)


def _play_chunk(chunk: _Chunk) -> Batch:
    """This is the worker's side."""
    began, won, records, error = time.perf_counter(), [], [], None
    recipe_for = cache(lambda start: make_recipe(**chunk.options | {"start": start}))
    try:
        for index, start in chunk.seats:
            check_clock()
            recipe = recipe_for(start)
            board, shape = make_board(recipe, index), recipe.dealer.shape
            if chunk.recorded:
                records.append(play_out(board, chunk.strategy))
                won.append(records[-1].status == "solved")
            else:
                won.append(wins(shape, mine_set(board), shape.index(start), chunk.strategy))
    except OutOfTimeError:
        raise  # no one game is to blame
    except MstoolError as fault:
        error = fault
    return Batch(won, records, error, time.perf_counter() - began)
