"""Playing a board by machine: the ladder, and a guess wherever it is stuck."""

from dataclasses import replace

from mstool.core.board import Board, mine_set, start_of, without_claim
from mstool.core.game import Game
from mstool.core.position import CLUES, grid_rows
from mstool.core.results import Guess, GuessStep, Move, Solution, Step
from mstool.core.shape import CellSet, Shape, select, shape_of
from mstool.guessing.strategy import Strategy
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds


class Player:
    """Plays one game by machine: it opens the cells that the ladder proves safe, and guesses when stuck.

    No choice depends on the hidden mines. `guess` looks at them only to learn whether it hit a mine.
    """

    def __init__(self, shape: Shape, mines: CellSet, opened: CellSet) -> None:
        self.known = Knowledge.of_layout(shape, mines, opened)
        self.ladder = Ladder(self.known)
        self.guesses: list[Move] = []
        self.proved_at_guesses: list[CellSet] = []
        self.hit: CellSet = 0  # the mine that a guess opened, if any
        self._mines, self._first_opened = mines, opened

    @classmethod
    def of_game(cls, game: Game) -> "Player":
        """Return a player that continues `game`, or that begins at the board's start cell if nothing is open
        yet.
        """
        shape = shape_of(game.rows, game.cols)
        opened = select(game.grid, CLUES) or 1 << shape.index(start_of(game.board))
        return cls(shape, mine_set(game.board), opened)

    def play(self, strategy: Strategy) -> bool:
        """Play until the game is won, lost or stuck, and say whether it is won."""
        while not self.ladder.climb():
            if not self.guess(strategy):
                return False
        return True

    def guess(self, strategy: Strategy) -> bool:
        """Open the cell that the strategy chooses. Call this only when the ladder is stuck.

        Returns False if the cell was a mine, or if the strategy never guesses.
        """
        if strategy.rank is None:
            return False
        move = strategy.rank(PositionOdds(self.ladder), 1)[0]
        self.guesses.append(move)
        self.proved_at_guesses.append(self.known.safe | self.known.mines)
        cell = 1 << self.known.shape.index(move.cell)
        self.hit = cell & self._mines
        if not self.hit:
            self.known.prove(safe=cell)
        return not self.hit

    def solution(self, board: Board, steps: tuple[Step | GuessStep, ...] | None = None) -> Solution:
        known, shape = self.known, self.known.shape
        flags = shape.full ^ known.opened if known.cleared else known.mines & ~self.hit
        if board.no_guess and (self.guesses or not known.cleared):
            board = without_claim(board)  # the file's claim was false, or held for another position
        elif board.grade and board.start and self._first_opened == 1 << shape.index(board.start):
            board = replace(board, grade=self.ladder.grade)  # the layout may have been edited since
        return Solution(
            Game(board, grid_rows(shape, known.numbers, known.opened, flags, self.hit)),
            "solved" if known.cleared else "lost" if self.hit else "stuck",
            tuple(Guess(move.cell, move.risk) for move in self.guesses),
            steps,
        )
