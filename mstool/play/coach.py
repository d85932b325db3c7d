"""What a player is told: a hint, the odds, and whether a loss could have been helped.

Advice is given a position, so it cannot see the mines. It takes no flag on trust.
"""

from typing import NamedTuple

from mstool.api.analyze import analyze
from mstool.api.solve import solve
from mstool.api.steps import hint
from mstool.core.errors import OutOfWorkError
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position
from mstool.core.results import Analysis, Hint, Move, Step
from mstool.core.shape import Cell, lowest, select, shape_of


class Advice(NamedTuple):
    """A move, the steps that prove it safe if it is, and whether the player has a flag on its cell."""

    move: Move
    steps: tuple[Step, ...]
    is_flagged: bool


class LossVerdict(NamedTuple):
    """The mine that lost a game, its risk then, and the move that there was; past the budget, None."""

    hit: Cell
    risk: float | None
    advice: Advice | None


def advise(position: Position, start: Cell, near: Cell | None = None, *, as_analysis: bool = False) -> Advice:
    """The move to make, which is `start` while no cell is open. Raises `OutOfWorkError` if none is found.

    With `as_analysis` it is the `best` of `analyze`, with its chance to win, and there are no steps.
    """
    if not select(position.grid, CLUES):
        found = Hint(Move(start, 0.0, None, "The start of a game is never a mine."))
    else:
        found = Hint(analyze(position).best) if as_analysis else hint(position, near=near)
    if (move := found.move) is None:
        raise OutOfWorkError("no safe cell was found, and the position is too tangled to count the odds")
    row, col = move.cell
    return Advice(move, found.steps, position.grid[row][col] == FLAG)


def odds_of(position: Position) -> Analysis:
    """The proved cells and the odds, without the search for a guess."""
    return analyze(position, strategy="logic")


def verdict_on_loss(position: Position, start: Cell) -> LossVerdict:
    """What the player could have known before the losing move: the mine that was hit is read as hidden."""
    row, col = hit = shape_of(position.rows, position.cols).cell(lowest(select(position.grid, HIT)))
    odds = odds_of(position)
    risk = odds.probabilities[row][col] if odds.probabilities else 1.0 if hit in odds.mine_cells else None
    try:
        return LossVerdict(hit, risk, advise(position, start))
    except OutOfWorkError:
        return LossVerdict(hit, risk, None)


def play_proved(game: Game) -> Game:
    """The game with all that can be proved opened or flagged. The player's flags on other cells stay.

    This is where opening the safe cells of one analysis after another would end. `solve` gets there in
    one pass, and learns a number only by opening its cell.
    """
    solved = solve(game).grid
    return Game(game.board, [_with_flags(*rows) for rows in zip(solved, game.grid, strict=True)])


def _with_flags(row: str, flagged: str) -> str:
    if FLAG not in flagged:
        return row
    return "".join([old if new == HIDDEN else new for new, old in zip(row, flagged, strict=True)])
