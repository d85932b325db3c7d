"""Remembering a session's games: each one that ends goes into the history, and any other is kept."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path

from mstool.core.board import start_of
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.formats.files import cause_of
from mstool.formats.reading import Note
from mstool.play.game import messages
from mstool.play.game.pending_deal import PendingDeal
from mstool.play.game.session import Session
from mstool.play.store import history, seen, unfinished
from mstool.play.store.home import data_folder, is_history_on
from mstool.play.store.unfinished import Unfinished

_WELL_UNDER_WAY = 4  # moves
_SECONDS_BETWEEN_WRITES = 1.0


class Keeper:
    """Stores a session's games in the data folder, once `switch_on` is called.

    A failure to write never raises.
    """

    _file: Path | None
    _name: str
    _latest: Game
    _is_won: bool
    _best_time_words: Callable[[], str]

    def __init__(self, session: Session, resumed: tuple[Path, Unfinished] | None = None) -> None:
        self._session = session
        self._note: Note | None = None
        self._has_noted = False
        self._written_at = 0.0
        self._follow_new_game()
        self._visited: set[str] = set()
        """The ids of the games that `go_back` has left since the last restart."""
        self.has_history = False
        """Whether the player had finished any game before this sitting."""
        if resumed:
            self._go_on_with(*resumed)

    def switch_on(self, note: Note) -> None:
        """Start keeping games, unless MSTOOL_HISTORY is off. `note` is told of the first failure only."""
        was_on, self._note = self.is_on, note if is_history_on() else None
        if self.is_on and not was_on:
            with self._faults_noted():
                self.has_history = history.history_file().exists()
                seen.add_earlier_boards()
            self._recognise_board()

    @property
    def is_on(self) -> bool:
        return self._note is not None

    @property
    def best_time_words(self) -> str:
        """The words that compare an unaided win with the best time, or "".

        The first use reads the whole history.
        """
        return self._best_time_words()

    @property
    def is_kept(self) -> bool:
        """Whether the game can be resumed."""
        return self._file is not None

    @property
    def file(self) -> Path | None:
        """The file of the data folder in which the unfinished game is kept, or None."""
        return self._file

    @property
    def has_other_game(self) -> bool:
        """Whether another game, well under way, waits to be resumed."""
        paths = unfinished.unfinished_files() if self._note else []
        return any(path != self._file and unfinished.is_well_under_way(path) for path in paths)

    def update(self) -> None:
        """Catch up with the session: note its board as seen, and add a game that has ended to the history.

        Call this after anything that may have changed the session.
        """
        session = self._session
        if session.stats is not self._stats:
            self._follow_new_game()
            self._recognise_board()
        has_changed = session.game is not self._latest
        self._is_played |= has_changed
        # An untouched start shows nothing that the next game on this board would not show anyway.
        if self._is_played or self._was_well_under_way or session.stats.helps - {"retry", "seen"}:
            self._log_board()
        if not has_changed:
            return
        self._latest, self._best_time_words = session.game, str
        if session.over and self._note and not self._is_won:
            self._is_won = session.status == "won"  # a win stands, even if it is taken back
            self._add_to_history()
            self.discard()

    def keep_now_and_then(self) -> None:
        """Keep the game if it has changed, at most once a second.

        Call this while idle, so a crash loses little.
        """
        self.update()
        if (
            self._session.game is not self._kept
            and time.monotonic() > self._written_at + _SECONDS_BETWEEN_WRITES
        ):
            self.keep()

    def keep(self) -> None:
        """Write the game to the data folder if it is under way.

        A won game is never kept again, even after undo.
        """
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
                is_well_under_way=self._is_well_under_way,
            )
            if path != self._file:
                self.discard()
            self._file = path

    def restart(self, begin: Callable[[], None]) -> bool:
        """Call `begin`, which gives the session another game.

        Return whether the game that it replaced was kept.
        """
        is_kept = self._leave_for(begin)
        self._visited.clear()
        self.update()
        return is_kept

    def go_back(self) -> None:
        """Switch the session to the latest other kept game that is well under way.

        Each call goes one further back.
        """
        kept = dict(unfinished.unfinished_games(self._note_once)) if self._note else {}
        paths = [path for path in kept if path != self._file and unfinished.is_well_under_way(path)]
        if not paths:
            raise InputError("there is no earlier game to go back to")
        if all(kept[path].id in self._visited for path in paths):
            self._visited.clear()
        path = next(path for path in paths if kept[path].id not in self._visited)
        self._visited.add(self._id)
        self._leave_for(partial(self._session.resume, kept[path].game, kept[path].deal))
        self._follow_new_game()
        self._go_on_with(path, kept[path])
        self._recognise_board()
        self.keep()  # leaving the other game may have pushed this game's file out

    def _leave_for(self, begin: Callable[[], None]) -> bool:
        self.update()
        if is_worth_keeping := self._is_well_under_way:
            self.keep()
        begin()  # if it raises, the game goes on
        if not (is_worth_keeping and self._file and self._note):
            self.discard()
            return False
        if self._is_played or self._was_restarted:  # a game that was quit, and only looked at since, stays
            with self._faults_noted():
                unfinished.mark_restarted(self._file)
        return True

    def discard(self) -> None:
        """Delete the game's file from the data folder, since the game is over or has been given up."""
        if self._file and self._note:
            with self._faults_noted():
                self._file.unlink(missing_ok=True)
        self._file = None

    def _follow_new_game(self) -> None:
        session = self._session
        game, self._stats = session.game, session.stats
        self._latest = self._kept = game
        # The file's name is not the id, since two players may resume one game.
        self._id, self._name = os.urandom(6).hex(), os.urandom(6).hex()
        self._file = None
        self._is_played, self._is_won = False, session.status == "won"
        is_at_start = not session.dealt or game.grid == Game(game.board).open(start_of(game.board)).grid
        self._is_from_start = is_at_start or session.stats.seconds > 0
        self._was_well_under_way, self._was_restarted = not is_at_start, False
        self._is_logged = False  # whether the board is among those that were seen
        self._best_time_words = str

    @property
    def _is_well_under_way(self) -> bool:
        return self._was_well_under_way or len(self._session.record.moves) >= _WELL_UNDER_WAY

    def _go_on_with(self, path: Path, kept: Unfinished) -> None:
        self._file, self._id, self._is_from_start = path, kept.id, kept.is_from_start
        self._was_well_under_way = unfinished.is_well_under_way(path)
        self._was_restarted = unfinished.is_restarted(path)

    def _recognise_board(self) -> None:
        """Check whether the board was seen before.

        A saved game that matches a kept game counts as that same game.
        """
        session = self._session
        if not self._note or not session.dealt or session.over:
            return
        if self._file is None and session.stats.seconds:
            for path, kept in unfinished.unfinished_games(self._note_once):
                if (kept.game.layout, kept.game.grid) == (session.game.layout, session.game.grid):
                    self._go_on_with(path, kept)
                    session.catch_up_with(kept.game)
                    break
        self._check_seen()

    def _check_seen(self) -> None:
        helps = self._session.stats.helps
        if "retry" not in helps and seen.is_seen(self._session.game.board, self._id):
            helps.add("seen")

    def _log_board(self) -> None:
        if self._note and self._session.dealt and not self._is_logged:
            self._is_logged = True
            with self._faults_noted():
                seen.add_board(self._session.game.board, self._id)

    def _add_to_history(self) -> None:
        session, stats = self._session, self._session.stats
        if session.status == "won":
            self._check_seen()  # another window may have played the board meanwhile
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
            self._best_time_words = cache(partial(self._compare_with_best, entry))
        with self._faults_noted():
            history.add_game(game, entry)

    def _compare_with_best(self, win: history.Entry) -> str:
        earlier = [entry for entry in history.read_entries(self._note_once) if entry.id != win.id]
        tally = history.tallies(earlier).get(win.kind)
        return messages.best_time_words(win.seconds, tally.best_seconds if tally else None)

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
