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
    """Let a strategy play `games` seeded boards, from board number `index` on, and return how often it won.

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
    """Identifies one game of a simulation: the board's index in the seed's series, and the start cell."""

    board: int
    start: Cell


@dataclass
class _Schedule:
    """Gives each game of a simulation a number, and can play the game with any number. Workers get a copy.

    The games are numbered board by board, and within a board start by start. So however early a heat map is
    cut short, no start is more than one game ahead of another.
    """

    options: dict[str, Any]
    dealer: Dealer
    strategy: Strategy
    first_board: int
    heat_map: bool
    against: Strategy | None
    every_move: bool
    # The last game's spec, reused for the same start.
    _spec: BoardSpec | None = field(default=None, init=False)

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
    """A simulation in progress.

    The caller passes each batch of games that `play` yields to `count`, and may call `summary` between
    batches for the score so far.
    """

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
        """Prepare a simulation. `options` holds the keywords for `make_spec`, which choose the boards."""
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
        """The game that raised an error, or None if no game has."""

    def play(self, pool: Workers, *, recorded: bool) -> Iterator[Batch[GameResult]]:
        return pool.batches(partial(self._schedule.play, recorded=recorded), range(self.total))

    def count(self, batch: Batch[GameResult], record: Callable[[Solution], object] | None) -> None:
        """Add a batch of games to the score, and pass each finished game to `record`, if that is given.

        If the batch ended with an error, the error is raised afterwards.
        """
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
        if not isinstance(error, OutOfTimeError):  # a timeout is no single game's fault
            self.failed = index, start = self._schedule.game_id(self.played)
            where = f"game {index} of seed {quoted(self._dealer.seed)}, from {label(start)}"
            error = error.reworded(f"{where}: {error}")
        raise error

    def summary(self) -> Simulation:
        """Return the score so far.

        Games from a heat map's other start cells count only towards `win_rates`.
        """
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
    """Check the keywords for `make_spec`, and return them with the seed, start and first-click rule filled
    in.
    """
    no_guess = options.get("no_guess") is True or options.get("grade") is not None
    if options.get("start") is None and not no_guess:
        options = options | _strong_start(options)
    dealer = make_spec(**options).dealer
    return options | {"seed": dealer.seed, "start": dealer.start, "first_click": dealer.first_click}


def _strong_start(options: dict[str, Any]) -> dict[str, Any]:
    """Return the options `start` and `first_click` with which strong players would begin.

    The start is [3, 3] (or nearer the corner on a small board) if the first click is sure to be an opening,
    and otherwise the corner. Without a given rule, an opening is used if the mines leave room for it.
    """
    rows, cols, mines = resolve_size(
        options.get("preset"), options.get("rows"), options.get("cols"), options.get("mines")
    )
    inner = min(3, rows // 2), min(3, cols // 2)
    dealer = make_dealer(
        rows=rows, cols=cols, mines=mines, start=inner, first_click=options.get("first_click")
    )
    return {"start": inner if dealer.first_click == "opening" else (0, 0), "first_click": dealer.first_click}


def canonical_cell(rows: int, cols: int, cell: Cell) -> Cell:
    """Return the cell that represents `cell` and all its mirror images: the first of them in row order.

    For example, all four corners give [0, 0].
    """
    row, col = min(cell[0], rows - 1 - cell[0]), min(cell[1], cols - 1 - cell[1])
    return (col, row) if rows == cols and col < row else (row, col)


@lru_cache(maxsize=1)
def _distinct_starts(dealer: Dealer) -> tuple[Cell, ...]:
    """Return the start cells that a heat map must play, with the dealer's own start first.

    Mirror images have the same win rate, so only one of each set is listed. A start that leaves too little
    room for the mines is left out.
    """
    rows, cols = dealer.rows, dealer.cols
    own = canonical_cell(rows, cols, dealer.start)
    quarter = [(row, col) for row in range((rows + 1) // 2) for col in range((cols + 1) // 2)]
    others = [cell for cell in quarter if own != cell == canonical_cell(rows, cols, cell)]
    return dealer.start, *(cell for cell in others if _mines_fit(dealer, cell))


def _mines_fit(dealer: Dealer, start: Cell) -> bool:
    shape = dealer.shape
    kept = 1 + len(shape.neighbours(shape.index(start))) if dealer.first_click == "opening" else 1
    return dealer.mines <= shape.size - kept
