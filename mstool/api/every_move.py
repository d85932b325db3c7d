"""A game in which the user's function makes every move, with no help from the solver."""

from mstool.core import metrics
from mstool.core.board import Board, mine_set, start_of
from mstool.core.budget import check_clock
from mstool.core.game import Game
from mstool.core.position import Position, grid_rows
from mstool.core.results import Guess, Solution
from mstool.core.shape import CellIndex, CellSet, flood, shape_of
from mstool.guessing.strategy import Bot, chosen_cell
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds


class UnaidedGame:
    """Lets a bot play every move of a board, from the start cell until the game is won or lost.

    The constructor plays the whole game. The bot is shown no flags, since they would give proved mines away.
    """

    def __init__(self, board: Board, bot: Bot, name: str) -> None:
        self._board = board
        self._shape = shape = shape_of(board.rows, board.cols)
        mines, total = mine_set(board), board.mines
        self._numbers, zeros = shape.counts(mines), metrics.zeros(shape, mines)
        self._start = opened = flood(shape, zeros, 1 << shape.index(start_of(board)))
        self._moves: list[CellIndex] = []
        self._hit: CellSet = 0
        while not self._hit and opened | mines != shape.full:
            check_clock()
            cell = chosen_cell(bot, name, Position(grid_rows(shape, self._numbers, opened), total))
            self._moves.append(shape.index(cell))
            target = 1 << self._moves[-1]
            self._hit = target & mines
            if not self._hit:
                opened |= flood(shape, zeros, target)
        self._opened, self._zeros = opened, zeros

    @property
    def won(self) -> bool:
        return not self._hit

    def blundered(self) -> bool:
        """Whether the bot lost the game while some other hidden cell was proved safe."""
        return not self.won and self._deduced(self._opened).known.safe != self._opened

    def solution(self) -> Solution:
        """Return the finished game as a `Solution`, whose `guesses` are the bot's moves that were not proved
        safe.
        """
        shape, opened, safe, guesses = self._shape, self._start, self._start, []
        for cell in self._moves:
            if not safe >> cell & 1:  # a proof still holds after more cells are opened
                ladder = self._deduced(opened)
                safe = ladder.known.safe
                if not safe >> cell & 1:
                    guesses.append(Guess(shape.cell(cell), PositionOdds(ladder).risk(cell)))
            opened |= flood(shape, self._zeros, 1 << cell)
        flags = shape.full ^ self._opened if self.won else 0
        game = Game(self._board, grid_rows(shape, self._numbers, self._opened, flags, self._hit))
        return Solution(game, "solved" if self.won else "lost", tuple(guesses))

    def _deduced(self, opened: CellSet) -> Ladder:
        ladder = Ladder(Knowledge(self._shape, self._numbers, self._board.mines, opened, opened).visible())
        ladder.deduce()
        return ladder
