"""`simulate`: how often a strategy wins."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from mstool.api.every_move import UnaidedGame
from mstool.api.generate import make_board
from mstool.api.player import Player
from mstool.core.board import Board, mine_set, start_of
from mstool.core.budget import time_limit
from mstool.core.checks import check_switches, quoted
from mstool.core.deal import Dealer, index_range, make_dealer, resolve_size
from mstool.core.errors import InputError, OutOfTimeError
from mstool.core.intervals import paired_interval, wilson
from mstool.core.results import Comparison, Simulation, Solution
from mstool.core.shape import Cell, label
from mstool.generator.spec import BbbvOption, BoardSpec, GradeOption, make_spec
from mstool.guessing.strategy import Bot, Strategy, resolve_strategy
from mstool.parallel.workers import Batch, Workers, workers

USUAL_GAMES = 1000


class GameResult(NamedTuple):
    won: bool
    blundered: bool = False
    record: Solution | None = None
    rival_won: bool = False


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
    against: str | Bot | None = None,
    every_move: bool = False,
    heat_map: bool = False,
    records: Callable[[Solution], object] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Simulation:
    """Play `games` of the seed's boards, from board `index` on, and count the wins.

    `against` is a second strategy, which plays the same boards. With `every_move`, a user's function is
    asked for every move after the start, and not just for the guesses. `heat_map` plays as many games from
    every other start cell too, and adds `win_rates`. `records` is called with each finished game of
    `strategy`, in order. `timeout` bounds the whole run. The result does not depend on `jobs` or `scheduler`.
    """
    if records is not None and not callable(records):
        raise InputError(f"records must be a function, such as a list's append, not {quoted(records)}")
    size = {"preset": preset, "rows": rows, "cols": cols, "mines": mines}
    deal = {"seed": seed, "start": start, "first_click": first_click}
    filters = {"no_guess": no_guess, "grade": grade, "bbbv": bbbv, "method": method}
    run = SimulationRun(size | deal | filters, strategy, games, index, heat_map, against, every_move)
    with time_limit(timeout), workers(jobs, scheduler) as pool:
        for batch in run.play(pool, recorded=records is not None):
            run.count(batch, records)
    return run.summary()


class GameId(NamedTuple):
    """One game: which of the seed's boards, dealt for which start."""

    board: int
    start: Cell


@dataclass
class _Schedule:
    """Numbers the games, and plays any of them. This is what a worker is sent.

    They go board by board, and within a board start by start. So however early a heat map is cut short,
    no start is more than one game ahead of another.
    """

    options: dict[str, Any]
    dealer: Dealer
    strategy: Strategy
    first_board: int
    heat_map: bool
    against: Strategy | None
    every_move: bool
    _spec: BoardSpec | None = field(default=None, init=False)  # the last game's, kept while the start stays

    @property
    def starts(self) -> tuple[Cell, ...]:
        return _distinct_starts(self.dealer) if self.heat_map else (self.dealer.start,)

    def game_id(self, number: int) -> GameId:
        board, place = divmod(number, len(self.starts))
        return GameId(self.first_board + board, self.starts[place])

    def play(self, number: int, recorded: bool) -> GameResult:
        index, start = self.game_id(number)
        if self._spec is None or self._spec.dealer.start != start:
            options: dict[str, Any] = self.options | {"start": start}
            self._spec = make_spec(**options)
        board = make_board(self._spec, index)
        result = self._play_board(board, self.strategy, recorded)
        if self.against is None or start != self.dealer.start:
            return result
        return result._replace(rival_won=self._play_board(board, self.against, False).won)

    def _play_board(self, board: Board, strategy: Strategy, recorded: bool) -> GameResult:
        if self.every_move and strategy.bot is not None:  # mstool's own strategies make the proved moves
            game = UnaidedGame(board, strategy.bot, strategy.name)
            return GameResult(game.won, game.blundered(), game.solution() if recorded else None)
        shape = self.dealer.shape
        player = Player(shape, mine_set(board), 1 << shape.index(start_of(board)))
        won = player.play(strategy)
        return GameResult(won, record=player.solution(board) if recorded else None)


class SimulationRun:
    """Pass each batch from `play` to `count`. Between two batches, `summary` is the score so far."""

    def __init__(
        self,
        options: dict[str, Any],
        strategy: str | Bot | Strategy,
        games: int,
        index: int,
        heat_map: bool,
        against: str | Bot | Strategy | None = None,
        every_move: bool = False,
    ) -> None:
        """`options` are those of `make_spec`."""
        boards = index_range(index, games, "games")
        check_switches(heat_map=heat_map, every_move=every_move)
        options = _with_defaults(options)
        self._dealer = make_spec(**options).dealer
        ours, theirs = resolve_strategy(strategy), None if against is None else resolve_strategy(against)
        self._schedule = _Schedule(options, self._dealer, ours, boards.start, heat_map, theirs, every_move)
        self._starts = self._schedule.starts
        self._wins = [0] * len(self._starts)
        self._blunders = self._only_ours = self._only_theirs = 0
        self.total = (boards.stop - boards.start) * len(self._starts)
        self.played = 0
        self.won = 0
        self.failed: GameId | None = None
        """The game that raised an error, if one did."""

    def play(self, pool: Workers, *, recorded: bool) -> Iterator[Batch[GameResult]]:
        return pool.batches(partial(self._schedule.play, recorded=recorded), range(self.total))

    def count(self, batch: Batch[GameResult], record: Callable[[Solution], object] | None) -> None:
        """Add a batch to the score and the records, and then raise its error if it has one."""
        for won, blundered, game, rival_won in batch.results:
            if record is not None and game is not None:
                record(game)
            place = self.played % len(self._starts)
            self._wins[place] += won
            if place == 0:
                self._blunders += blundered
                self._only_ours += won and not rival_won
                self._only_theirs += rival_won and not won
            self.won += won
            self.played += 1
        if (error := batch.error) is None:
            return
        if not isinstance(error, OutOfTimeError):  # for which no one game is to blame
            self.failed = index, start = self._schedule.game_id(self.played)
            where = f"game {index} of seed {quoted(self._dealer.seed)}, from {label(start)}"
            error = error.reworded(f"{where}: {error}")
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
            strategy=self._schedule.strategy.name,
            start=dealer.start,
            first_click=dealer.first_click,
            seed=dealer.seed,
            win_rates=self._win_rates() if self._schedule.heat_map else None,
            against=self._comparison(games),
            blunders=self._blunders if self._schedule.every_move else None,
        )

    def _comparison(self, games: int) -> Comparison | None:
        if self._schedule.against is None:
            return None
        ours, theirs = self._only_ours, self._only_theirs
        return Comparison(
            strategy=self._schedule.against.name,
            wins=self._wins[0] - ours + theirs,
            only_ours=ours,
            only_theirs=theirs,
            difference=(ours - theirs) / max(games, 1),
            interval=paired_interval(ours, theirs, games),
        )

    def _games_from(self, place: int) -> int:
        return len(range(place, self.played, len(self._starts)))

    def _win_rates(self) -> tuple[tuple[float | None, ...], ...]:
        rows, cols = self._dealer.rows, self._dealer.cols
        rates = {
            canonical_cell(rows, cols, start): self._wins[place] / self._games_from(place)
            for place, start in enumerate(self._starts[: self.played])
        }
        return tuple(
            tuple(rates.get(canonical_cell(rows, cols, (row, col))) for col in range(cols))
            for row in range(rows)
        )


def _with_defaults(options: dict[str, Any]) -> dict[str, Any]:
    """`make_spec`'s options, checked, with the seed, the start and the first-click rule filled in."""
    no_guess = options.get("no_guess") is True or options.get("grade") is not None
    if options.get("start") is None and not no_guess:
        options = options | _strong_start(options)
    dealer = make_spec(**options).dealer
    return options | {"seed": dealer.seed, "start": dealer.start, "first_click": dealer.first_click}


def _strong_start(options: dict[str, Any]) -> dict[str, Any]:
    """Where strong players begin. The default rule is chosen as if for the start of an opening."""
    rows, cols, mines = resolve_size(
        options.get("preset"), options.get("rows"), options.get("cols"), options.get("mines")
    )
    inner = min(3, rows // 2), min(3, cols // 2)
    dealer = make_dealer(
        rows=rows, cols=cols, mines=mines, start=inner, first_click=options.get("first_click")
    )
    return {"start": inner if dealer.first_click == "opening" else (0, 0), "first_click": dealer.first_click}


def canonical_cell(rows: int, cols: int, cell: Cell) -> Cell:
    """The first, in row order, of the cells that flipping or turning the board takes `cell` to."""
    row, col = min(cell[0], rows - 1 - cell[0]), min(cell[1], cols - 1 - cell[1])
    return (col, row) if rows == cols and col < row else (row, col)


@lru_cache(maxsize=1)
def _distinct_starts(dealer: Dealer) -> tuple[Cell, ...]:
    """The dealer's own start, then one cell for each other set of mirror images where the mines fit."""
    rows, cols = dealer.rows, dealer.cols
    own = canonical_cell(rows, cols, dealer.start)
    quarter = [(row, col) for row in range((rows + 1) // 2) for col in range((cols + 1) // 2)]
    others = [cell for cell in quarter if own != cell == canonical_cell(rows, cols, cell)]
    return dealer.start, *(cell for cell in others if _mines_fit(dealer, cell))


def _mines_fit(dealer: Dealer, start: Cell) -> bool:
    shape = dealer.shape
    kept = 1 + len(shape.neighbours(shape.index(start))) if dealer.first_click == "opening" else 1
    return dealer.mines <= shape.size - kept
