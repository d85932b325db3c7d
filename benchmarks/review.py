"""How long a review of an expert game takes, and whether its ZiNi is ms_toollib's."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import ms_toollib

import mstool
from benchmarks.measure import timed
from benchmarks.report import Table, check, milliseconds
from mstool.core.board import MINE, mine_set, number_rows
from mstool.core.shape import Cell, shape_of
from mstool.core.zini import zini
from mstool.view.story import Story

_BOARDS = 1000
_GAMES = 30
_PLAYERS = {"follows the hints": 0.0, "guesses needlessly at one move in ten, and survives": 0.1}


def run() -> Iterator[Table]:
    for index in range(_BOARDS):
        board = mstool.generate(("beginner", "intermediate", "expert")[index % 3], seed="zini", index=index)
        numbers = [[-1 if cell == MINE else int(cell) for cell in row] for row in number_rows(board)]
        ours = zini(shape_of(board.rows, board.cols), mine_set(board))
        check(ours == ms_toollib.cal_zini(numbers), f"the ZiNi of board {index} is ms_toollib's")
    rows = []
    for player, rashness in _PLAYERS.items():
        boards = mstool.generate("expert", seed="review", count=_GAMES)
        told = [timed(partial(_guesses_told, played(board, rashness))) for board in boards]
        guesses = sum(count for count, _ in told) / _GAMES
        rows.append([player, f"{guesses:.1f}", milliseconds([seconds for _, seconds in told]), "1,000"])
    note = (
        f"The mean (worst) of {_GAMES} expert games, with the three moments and their proofs. "
        f"ZiNi equals ms_toollib's on {_BOARDS:,} boards of the three presets."
    )
    yield Table("Review", ["a player who", "guesses a game", "ms", "target ms"], rows, note)


def _guesses_told(game: mstool.Game) -> int:
    review = mstool.review(game)
    Story(review).moments()
    return len(review.guesses)


def played(board: mstool.Board, rashness: float) -> mstool.Game:
    rng, game = random.Random(board.index), mstool.Game(board)
    moves: list[list[object]] = []
    waiting: list[Cell] = [board.start] if board.start else []
    safe = shape_of(board.rows, board.cols).cells(shape_of(board.rows, board.cols).full ^ mine_set(board))
    while game.status == "playing":
        if moves and rng.random() < rashness:
            waiting.append(rng.choice([(row, col) for row, col in safe if game.grid[row][col] == "?"]))
        if not waiting:
            analysis = mstool.analyze(game)
            assert isinstance(analysis, mstool.Analysis) and analysis.best
            waiting = [*analysis.safe_cells] or [analysis.best.cell]
        row, col = waiting.pop()
        if game.grid[row][col] == "?":
            game = game.open(row, col)
            moves.append([len(moves) * 2 + rng.random(), "open", row, col])
    return mstool.Game(replace(board, extra={"play": {"moves": moves}}), game.grid)
