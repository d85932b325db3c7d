"""A route through a board: a game's moves or ZiNi's, with the grid after any number of them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from mstool.core.board import Board, mine_set
from mstool.core.game import Game
from mstool.core.record import MutableGame, Record, TimedMove
from mstool.core.shape import shape_of
from mstool.core.zini import zini_route

_MOST_SAVED_GRIDS = 100
_FEWEST_MOVES_BETWEEN = 32  # between two saved grids


class Route:
    """Gives the game and the time at any *place*, which is a number of moves from 0 to `len(route)`."""

    def __init__(self, board: Board, record: Record) -> None:
        self.board, self.record = board, record
        # A file's times may run backwards, but a clock does not.
        self._times = list(accumulate((move.seconds for move in record.moves), max, initial=0.0))
        self._current, self._place = MutableGame(Game(board, record.before)), 0
        # Moves cannot be taken back, so going back plays on from the last grid that was saved on the way.
        self._interval = max(len(self) // _MOST_SAVED_GRIDS, _FEWEST_MOVES_BETWEEN)
        self._saved_grids: list[Sequence[str]] = [self._current.grid]

    def __len__(self) -> int:
        return len(self.record.moves)

    def seconds_at(self, place: int) -> float:
        return self._times[place]

    def place_at(self, seconds: float) -> int:
        return max(bisect_right(self._times, seconds) - 1, 0)

    def game_at(self, place: int) -> Game:
        saved = min(place // self._interval, len(self._saved_grids) - 1)
        if not saved * self._interval <= self._place <= place:
            self._current = MutableGame(Game(self.board, self._saved_grids[saved]))
            self._place = saved * self._interval
        for move in self.record.moves[self._place : place]:
            self._current.play(move.action, move.cell)
            self._place += 1
            if self._place == len(self._saved_grids) * self._interval:
                self._saved_grids.append(self._current.grid)
        return Game(self.board, self._current.grid)


def route_of_zini(board: Board, seconds_a_click: float) -> Route:
    clicks = zini_route(shape_of(board.rows, board.cols), mine_set(board))
    moves = [TimedMove(place * seconds_a_click, action, *cell) for place, (action, cell) in enumerate(clicks)]
    return Route(board, Record(moves))
