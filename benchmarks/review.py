"""The speed of a review, of playback and of `stats` on replays, and whether ZiNi is ms_toollib's."""

import gc
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import ms_toollib

import mstool
from benchmarks.measure import MSTOOL, run_command, timed
from benchmarks.report import Table, check, figure, milliseconds
from mstool.cli.render.canvas import Canvas
from mstool.cli.tui.layout import lay_out
from mstool.core.board import MINE, mine_set, number_rows
from mstool.core.shape import Cell, shape_of
from mstool.core.zini import zini
from mstool.play.mode import FrontEnd
from mstool.play.playback.mode import PlaybackMode
from mstool.view.story import Story
from tests.formats.replays import evf

_BOARDS = 1000
_GAMES = 30
_REPLAYS, _WATCHED = 200, 5
_MOTIONS = 25  # events between two clicks, so that an expert replay has about 7,000, as a real one does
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
    yield _practice()


def _practice() -> Table:
    games = [played(board, 0.02) for board in mstool.generate("expert", seed="replays", count=_GAMES)]
    gc.freeze()  # as the front ends do
    steps = [1000 * seconds for game in games[:_WATCHED] for seconds in _steps(game)]
    with TemporaryDirectory() as folder:
        for index in range(_REPLAYS):
            Path(folder, f"{index}.evf").write_bytes(_as_replay(games[index % _GAMES]))
        counted = run_command(*MSTOOL, "stats", folder)
        check(json.loads(counted.output)["games"] == _REPLAYS, "`stats` counts every replay")
        runs = [run_command(*MSTOOL, "stats", folder, "--format", "text").seconds for _ in range(3)]
    rows = [
        ["a step of playback, ms", figure(median(steps)), figure(max(steps)), "16"],
        [f"`stats` on {_REPLAYS} binary replays, s", figure(median(runs)), figure(max(runs)), "10"],
    ]
    note = "Expert games. A step, forward or back, includes laying out and encoding the terminal's frame."
    return Table("Playback and statistics", ["", "median", "worst", "target"], rows, note)


def _steps(game: mstool.Game) -> list[float]:
    mode, canvas = PlaybackMode(game, print), Canvas(standard_output=False)
    mode.show(FrontEnd())
    mode.press("home")

    def step(key: str) -> None:
        mode.press(key)
        canvas.encode(lay_out(mode.screen(), canvas).lines)

    moves = len(game.extra["play"]["moves"])
    return [timed(partial(step, key))[1] for key in ["right"] * moves + ["left"] * moves]


def _as_replay(game: mstool.Game) -> bytes:
    events = [
        (seconds, name, row, col)
        for seconds, _, row, col in game.extra["play"]["moves"]
        for name in ["mv"] * _MOTIONS + ["lc", "lr"]
    ]
    return bytes(evf(game.layout, events))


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
