"""What each key and click does to a game, in any front end."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from mstool.core.errors import MstoolError
from mstool.core.position import CLUES
from mstool.core.shape import Cell
from mstool.play.controls import Controls
from mstool.play.game import messages
from mstool.play.game.coach import Advice
from mstool.play.game.keys import ACTIONS, BUTTON_ACTIONS
from mstool.play.game.session import Session
from mstool.play.game.sitting import GameFiles
from mstool.play.state import Page, ScreenState
from mstool.view.captions import Message

if TYPE_CHECKING:
    from mstool.play.game.moments import Stop

_MOST_CELLS_FOR_LUCK = 1000  # on a larger board a review is slow, so it waits to be asked for


class Controller(Controls[ScreenState]):
    """A front end calls `begin`; then it draws `state` and passes input on, until `has_quit`."""

    actions = ACTIONS

    def __init__(self, files: GameFiles, keep_waiting: Callable[[], bool] = lambda: True) -> None:
        self.files, self.session = files, files.session
        super().__init__(ScreenState(self.session, cursor=self.session.start), keep_waiting)
        self._wants_odds = False
        self._is_clock_paused = False
        self._stops: list[Stop] = []  # what is left of a review that is being stepped through
        self._own_file = files.resumed_from
        self.session.wait, files.note = self._work_in_thread, lambda _: None

    def begin(self) -> None:
        self._attempt(self._show_new_game)
        if not self.session.over and not self.files.keeper.is_kept and self.files.keeper.has_other_game:
            opening = self.state.message or Message("")
            self.state.message = opening._replace(detail=messages.OTHER_GAME_KEPT)

    def act(self, action: str) -> None:
        if self.state.moment and action not in ("review", "show_message", "show_help", "quit"):
            self._attempt(self._show_position)
        super().act(action)

    def _click_cell(self, button: str, cell: Cell) -> None:
        self.state.cursor, self.state.by_mouse = cell, True
        self.act(BUTTON_ACTIONS[button])

    def _do_open(self) -> None:
        row, col = self.state.cursor
        self._play(Session.chord if self.session.game.grid[row][col] in CLUES else Session.open)

    def _do_chord(self) -> None:
        self._play(Session.chord)

    def _do_flag(self) -> None:
        # No flag is taken on trust, so the hint and the odds still hold.
        state = self.state
        if not self.session.over:
            self.session.flag(state.cursor)
            if not state.advice:
                state.message = None
            elif state.advice.move.cell == state.cursor:
                state.advice = state.advice._replace(is_flagged=not state.advice.is_flagged)
                self._tell_advice(state.advice)

    def _do_hint(self) -> None:
        state = self.state
        if self.session.over:
            self._show_position()
            return
        advice = state.advice or self.session.hint(state.cursor)
        state.is_nudge = bool(advice.steps) and not state.advice
        state.advice, state.by_mouse = advice, False
        # The cursor brings the cells into view. A nudge must not put it on the answer.
        state.cursor = (
            min(advice.steps[-1].clues, default=state.cursor) if state.is_nudge else advice.move.cell
        )
        self._tell_advice(advice)

    def _tell_advice(self, advice: Advice) -> None:
        if self.state.is_nudge:
            self.state.message = messages.nudge_message(advice)
        else:
            self.state.message = messages.hint_message(advice, lettered=True)

    def _do_toggle_odds(self) -> None:
        self._wants_odds = not self._wants_odds
        if not self.state.advice and not self.session.over:
            is_early = self._wants_odds and not self.session.dealt
            later = Message("The odds will show once the mines are laid.", "faint")
            self.state.message = later if is_early else None
        self._update_odds()

    def _do_auto(self) -> None:
        if not self.session.over:
            self.session.auto()
            self._show_position("No more is proved. Press t for the best guess.")

    def _do_undo(self) -> None:
        self.session.undo()
        self._show_position(messages.undo_words(self.session))

    def _do_review(self) -> None:
        from mstool.play.game.moments import review_stops

        state, session = self.state, self.session
        game = session.finished()
        (moment, message), *rest = self._stops or session.wait_for("Reviewing", lambda _: review_stops(game))
        if moment:
            state.cursor, state.by_mouse, state.odds, self._wants_odds = moment.played, False, None, False
        else:
            self._show_position()
        state.moment, state.message, self._stops = moment, message, rest

    def _do_retry(self) -> None:
        def retry() -> None:
            self.session.retry()
            self.files.keeper.discard()
            self._show_new_game()

        self._leave_game("Begin this board again?", retry)

    def _do_new(self) -> None:
        def new() -> None:
            self.session.new()
            self.files.keeper.discard()
            self._own_file = None
            self._show_new_game()

        self._leave_game("Give this game up for a new one?", new)

    def _do_save(self) -> None:
        def save_as(name: str) -> None:
            self.files.check_replaceable(name)
            self._save_as(name, self.files.save)

        self.session.saved()  # refused, if at all, before a name is asked for
        self._ask("Save as:", self._own_file or self.files.free_name(), save_as)

    def _do_pause(self) -> None:
        if not self.session.over:
            self._open_page("pause")

    def _play(self, move: Callable[[Session, Cell], None]) -> None:
        if not self.session.over:  # one click too many must not wipe out the verdict
            move(self.session, self.state.cursor)
            self._show_position()

    def _open_page(self, page: Page) -> None:
        super()._open_page(page)
        if page != "message":
            self._is_clock_paused |= self.session.stats.running
            self.session.stats.run(False)

    def _close_page(self) -> None:
        if self._is_clock_paused:
            self.session.stats.run(True)
        self._is_clock_paused = False
        super()._close_page()

    def _show_new_game(self) -> None:
        state = self.state
        state.cursor, state.corner, state.by_mouse = self.session.start, None, False
        self._show_position("" if self.session.dealt else "Open any cell: the first is never a mine.")

    def _show_position(self, remark: str = "") -> None:
        """Bring the state up to date with the session. `remark` is the message, unless the game is over."""
        state, session = self.state, self.session
        self.files.keeper.update()
        state.moment, self._stops = None, []
        state.message, state.advice, state.odds = Message(remark) if remark else None, None, None
        state.is_nudge = False
        state.score, state.command = (session.score(), self.files.command()) if session.over else (None, "")
        if state.score is None:
            self._update_odds()
            return
        self._wants_odds = False  # they would hide the mines
        if session.status == "won":
            remark = self.files.keeper.best_time_words or messages.help_words(state.score)
            state.message = Message("Cleared!", "good", f"{remark} {messages.BBBV}".strip())
            if session.game.rows * session.game.cols <= _MOST_CELLS_FOR_LUCK:
                self._add_luck(state.message)
        else:
            verdict = session.verdict()
            headline, particulars = messages.verdict_words(verdict, lettered=True)
            state.cursor, state.advice = verdict.hit, verdict.shown
            state.message = Message(headline, "warning", f"{particulars}\n{messages.BBBV}")

    def _add_luck(self, message: Message) -> None:
        from mstool.play.game.moments import luck_words

        game = self.session.finished()
        with suppress(MstoolError):  # the win is the news, whatever becomes of this
            luck = self.session.wait_for("Reviewing", lambda _: luck_words(game))
            self.state.message = message._replace(detail=f"{message.detail}\n{luck}")

    def _update_odds(self) -> None:
        self.state.odds = None
        if self._wants_odds and self.session.dealt and self.session.status != "won":
            self._wants_odds = False  # and so it stays, if they cannot be had
            self.state.odds = self.session.odds()
            self._wants_odds = True

    def _leave_game(self, question: str, action: Callable[[], None]) -> None:
        """Do the action, but ask first if a game is under way."""
        if self.session.dealt and self.session.stats.seconds and not self.session.over:
            self._confirm(question, action)
        else:
            action()
