"""The clock of a game or a puzzle, and the help that was taken while it ran."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from mstool.core.record import as_seconds, play_keys

HELPS = ("hints", "odds", "auto", "undo", "retry", "check", "seen")
"""The kinds of help. `seen` is a board that the player had played before."""


class PlayStats:
    """A stopwatch, and the kinds of help taken."""

    def __init__(self, extra: Mapping[str, Any] | None = None) -> None:
        """Start from the time and help in a saved game's `extra` keys.

        Values of the wrong shape are ignored.
        """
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

    def catch_up_with(self, later: "PlayStats") -> None:
        """Take over the time and the help of a later copy of the same game."""
        self._earlier_seconds = max(self._earlier_seconds, later.seconds)
        self.helps |= later.helps

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_running = self.running
        self.run(False)
        yield
        self.run(was_running)

    def saved(self) -> dict[str, Any]:
        return {"seconds": round(self.seconds, 3), "help": self.help_taken}
