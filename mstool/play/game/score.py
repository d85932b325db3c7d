"""A game's score: its time, the help that was taken, and the share of the 3BV that is done."""

from dataclasses import dataclass

from mstool.core import metrics
from mstool.core.board import mine_set
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG
from mstool.core.record import Record
from mstool.core.shape import select, shape_of
from mstool.play.stopwatch import PlayStats


@dataclass(frozen=True)
class Score:
    """The figures of a game. `solved` is how much of the board's 3BV, `bbbv`, has been opened."""

    seconds: float
    solved: int
    bbbv: int
    wrong_flags: int
    helps: list[str]
    clicks: int | None
    """The number of clicks, or None if the game's first moves were not recorded."""

    @property
    def rate(self) -> float | None:
        """3BV a second, or None if the clock never ran."""
        return self.solved / self.seconds if self.seconds else None


def score_of(game: Game, stats: PlayStats, record: Record) -> Score:
    shape, mines, opened = shape_of(game.rows, game.cols), mine_set(game.board), select(game.grid, CLUES)
    return Score(
        stats.seconds,
        solved=metrics.bbbv_solved(shape, mines, opened),
        bbbv=metrics.bbbv(shape, mines),
        wrong_flags=(select(game.grid, FLAG) & ~mines).bit_count(),
        helps=stats.help_taken,
        clicks=record.clicks if record.before is None else None,
    )
