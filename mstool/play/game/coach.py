"""What a player is told: a hint, the odds, and whether a loss could have been helped.

Advice is given a position, so it cannot see the mines. It takes no flag on trust.
"""

from typing import NamedTuple

from mstool.api.analyze import analyze
from mstool.api.solve import solve
from mstool.api.steps import hint, with_proved_flags
from mstool.core.board import mine_set
from mstool.core.errors import OutOfWorkError
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position, without_flags
from mstool.core.record import Record
from mstool.core.results import Analysis, Hint, Move, Step
from mstool.core.shape import Cell, lowest, select, shape_of
from mstool.explain.shortest_proof import proof_of_cell
from mstool.solver.odds import SolvedPosition, safest


class Advice(NamedTuple):
    """A move, the steps that prove it safe if it is, and whether the player has a flag on its cell."""

    move: Move
    steps: tuple[Step, ...]
    is_flagged: bool


class WrongChord(NamedTuple):
    """The clue of a chord that lost, and the flags around it that were on no mine."""

    clue: Cell
    flags: tuple[Cell, ...]


class LossVerdict(NamedTuple):
    """The facts of a loss: the mine that was hit, its risk, and the best move. None means past the budget."""

    hit: Cell
    risk: float | None
    advice: Advice | None
    proof: Advice | None = None
    """The proof that the cell was a mine, if the clues proved it."""
    least_risk: float | None = None
    """The risk of the safest cell before the losing move."""
    chord: WrongChord | None = None

    @property
    def shown(self) -> Advice | None:
        """The advice to draw on the board: the best move, with the proof of the mine that was hit if there is
        one.
        """
        if self.advice and self.proof:
            return self.advice._replace(steps=self.proof.steps)
        return self.advice


def advise(position: Position, start: Cell, near: Cell | None = None, *, as_analysis: bool = False) -> Advice:
    """The move to make, which is `start` while no cell is open. Raises `OutOfWorkError` if none is found.

    With `as_analysis`, the move is the `best` of `analyze`, with its chance to win, and its proof ignores
    flags.
    """
    if not select(position.grid, CLUES):
        found = Hint(Move(start, 0.0, None, "The start of a game is never a mine."))
    elif as_analysis:
        analysis = analyze(position)
        found = Hint(analysis.best, hint(without_flags(position)).steps if analysis.safe_cells else ())
    else:
        found = hint(position, near=near)
    if (move := found.move) is None:
        raise OutOfWorkError("no safe cell was found, and the position is too tangled to count the odds")
    row, col = move.cell
    return Advice(move, found.steps, position.grid[row][col] == FLAG)


def odds_of(position: Position) -> Analysis:
    """The proved cells and the odds, without the search for a guess."""
    return analyze(position, strategy="logic")


def verdict_on_loss(position: Position, start: Cell, chord: WrongChord | None = None) -> LossVerdict:
    """Judge a lost position by what the player could have known before the losing move."""
    shape, solved = shape_of(position.rows, position.cols), SolvedPosition(position)
    hit = shape.cell(index := lowest(select(position.grid, HIT)))
    risk = least_risk = proof = None
    if odds := solved.odds:
        risk, least_risk = odds.risk(index), min((move.risk for move in safest(odds, 1)), default=None)
    if solved.proved.mines >> index & 1:
        given = with_proved_flags(solved, position)
        risk, proof = 1.0, Advice(*proof_of_cell(given, solved.proved, index), is_flagged=False)
    try:
        advice = advise(position, start, hit)
    except OutOfWorkError:
        advice = None
    return LossVerdict(hit, risk, advice, proof, least_risk, chord)


def wrong_chord(lost: Game, record: Record) -> WrongChord | None:
    """The chord that lost this game, with its wrong flags, or None if the last move was not
    a recorded chord.
    """
    if not record.moves or record.moves[-1].action != "chord":
        return None
    shape, clue = shape_of(lost.rows, lost.cols), record.moves[-1].cell
    wrong = shape.around(1 << shape.index(clue)) & select(lost.grid, FLAG) & ~mine_set(lost.board)
    return WrongChord(clue, shape.cells(wrong))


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
