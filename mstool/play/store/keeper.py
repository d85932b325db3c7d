"""Remembering a session's games: each one that ends goes into the history, and any other is kept."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from mstool.core.board import start_of
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.formats.files import cause_of
from mstool.formats.reading import Note
from mstool.play.game import messages
from mstool.play.game.pending_deal import PendingDeal
from mstool.play.game.session import Session
from mstool.play.store import history, unfinished
from mstool.play.store.home import data_folder, is_history_on
from mstool.play.store.unfinished import Unfinished

_WELL_UNDER_WAY = 4  # moves
_SECONDS_BETWEEN_WRITES = 1.0


class Keeper:
    """Watches a session. It writes nothing until `switch_on`, and no fault of the disk reaches the game."""

    _file: Path | None
    _name: str
    _seen: Game
    _is_won: bool

    def __init__(self, session: Session, resumed: tuple[Path, Unfinished] | None = None) -> None:
        self._session = session
        self._note: Note | None = None
        self._has_noted = False
        self._written_at = 0.0
        self._follow_new_game()
        if resumed:
            self._file, (_, self._id, self._is_from_start, _) = resumed
            self._was_well_under_way = unfinished.is_well_under_way(self._file)

    def switch_on(self, note: Note) -> None:
        """Keep games from now on, unless that is turned off. `note` hears the first fault alone."""
        self._note = note if is_history_on() else None

    @property
    def is_kept(self) -> bool:
        """Whether the game can be resumed."""
        return self._file is not None

    @property
    def file(self) -> Path | None:
        """Where it is kept."""
        return self._file

    @property
    def has_other_game(self) -> bool:
        """Whether another game, well under way, waits to be resumed."""
        paths = unfinished.unfinished_files() if self._note else []
        return any(path != self._file and unfinished.is_well_under_way(path) for path in paths)

    def update(self) -> None:
        """Call it after anything that may have changed the session."""
        session = self._session
        if session.stats is not self._stats:
            self._follow_new_game()
        if session.game is self._seen:
            return
        self._seen, self._is_played, self.best_time_words = session.game, True, ""
        if session.over and self._note and not self._is_won:
            self._is_won = session.status == "won"  # a win stands, even if it is taken back
            self._add_to_history()
            self.discard()

    def keep_now_and_then(self) -> None:
        """Call it while waiting for the player, so that not even a crash loses more than a moment."""
        if (
            self._session.game is not self._kept
            and time.monotonic() > self._written_at + _SECONDS_BETWEEN_WRITES
        ):
            self.keep()

    def keep(self) -> None:
        """Write the game down, if it is under way. A won one never is again, or it could replace its win."""
        self.update()
        session = self._session
        self._kept, self._written_at = session.game, time.monotonic()
        is_under_way = session.dealt and not session.over and not self._is_won
        if not self._note or not is_under_way or not (self._is_played or self._file):
            return
        deal = session.origin if isinstance(session.origin, PendingDeal) else None
        with self._faults_noted():
            path = unfinished.keep(
                Unfinished(session.saved(), self._id, self._is_from_start, deal),
                self._name,
                is_well_under_way=self._was_well_under_way or len(session.record.moves) >= _WELL_UNDER_WAY,
            )
            if path != self._file:
                self.discard()
            self._file = path

    def discard(self) -> None:
        """Stop keeping the game as it was, since it is over or the player has given it up."""
        if self._file and self._note:
            with self._faults_noted():
                self._file.unlink(missing_ok=True)
        self._file = None

    def _follow_new_game(self) -> None:
        session = self._session
        game, self._stats = session.game, session.stats
        self._seen = self._kept = game
        # The file's name is not the id, since two players may resume one game.
        self._id, self._name = os.urandom(6).hex(), os.urandom(6).hex()
        self._file = None
        self._is_played, self._is_won = False, session.status == "won"
        is_at_start = not session.dealt or game.grid == Game(game.board).open(start_of(game.board)).grid
        self._is_from_start = is_at_start or session.stats.seconds > 0
        self._was_well_under_way = not is_at_start
        self.best_time_words = ""
        """What the end screen says of a best time."""

    def _add_to_history(self) -> None:
        session, stats = self._session, self._session.stats
        game = session.saved()
        entry = history.Entry(
            self._id,
            datetime.now(UTC).isoformat(timespec="seconds"),
            game.rows,
            game.cols,
            game.mines,
            bool(game.board.no_guess),
            won=session.status == "won",
            seconds=round(stats.seconds, 3),
            unaided=self._is_from_start and not stats.helps,
        )
        if entry.won and entry.unaided:
            tally = history.tallies(history.read_entries(self._note_once)).get(entry.kind)
            self.best_time_words = messages.best_time_words(
                entry.seconds, tally.best_seconds if tally else None
            )
        with self._faults_noted():
            history.add_game(game, entry)

    def _note_once(self, remark: str) -> None:
        if self._note and not self._has_noted:
            self._has_noted = True
            self._note(remark)

    @contextmanager
    def _faults_noted(self) -> Iterator[None]:
        try:
            yield
        except (OSError, InputError) as error:
            self._note_once(f"games are not being kept in {data_folder()}: {cause_of(error)}")
