"""How a game is going: the time, the help that was taken, and the share of the 3BV that is done."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from mstool.core import metrics
from mstool.core.board import mine_set
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG
from mstool.core.record import as_seconds, play_keys
from mstool.core.shape import select, shape_of

HELPS = ("hints", "odds", "auto", "undo", "retry")


class PlayStats:
    """A stopwatch, and the kinds of help taken."""

    def __init__(self, extra: Mapping[str, Any] | None = None) -> None:
        """Goes on from a saved game's keys. The key may be a user's own, so nonsense in it is ignored."""
        saved = play_keys(extra or {})
        helps = saved.get("help")
        self.helps = {kind for kind in HELPS if isinstance(helps, list) and kind in helps}
        self._earlier_seconds = as_seconds(saved.get("seconds")) or 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._earlier_seconds + (0 if self._since is None else time.monotonic() - self._since)

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def help_taken(self) -> list[str]:
        return [kind for kind in HELPS if kind in self.helps]

    def run(self, running: bool) -> None:
        """Start or stop the clock."""
        self._earlier_seconds, self._since = self.seconds, time.monotonic() if running else None

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_running = self.running
        self.run(False)
        yield
        self.run(was_running)

    def saved(self) -> dict[str, Any]:
        return {"seconds": round(self.seconds, 3), "help": self.help_taken}


@dataclass(frozen=True)
class Score:
    """`solved` is the part of the 3BV that is open."""

    seconds: float
    solved: int
    bbbv: int
    wrong_flags: int
    helps: list[str]

    @property
    def rate(self) -> float | None:
        """3BV a second, or None if the clock never ran."""
        return self.solved / self.seconds if self.seconds else None


def score_of(game: Game, stats: PlayStats) -> Score:
    shape, mines, opened = shape_of(game.rows, game.cols), mine_set(game.board), select(game.grid, CLUES)
    return Score(
        stats.seconds,
        solved=metrics.bbbv_solved(shape, mines, opened),
        bbbv=metrics.bbbv(shape, mines),
        wrong_flags=(select(game.grid, FLAG) & ~mines).bit_count(),
        helps=stats.help_taken,
    )
