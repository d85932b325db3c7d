"""The game on a screen: what it shows, and what each key and click does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from mstool.core.errors import MstoolError
from mstool.core.position import CLUES
from mstool.core.results import Analysis
from mstool.core.shape import Cell, select
from mstool.play.bindings import MOVING, Binding
from mstool.play.files import free_name
from mstool.play.game import messages
from mstool.play.game.coach import Advice
from mstool.play.game.score import Score
from mstool.play.game.session import Session
from mstool.play.game.sitting import GameSitting
from mstool.play.mode import Mode, Tick
from mstool.play.screen import Help, Screen
from mstool.play.stopwatch import PlayStats
from mstool.view.captions import Message
from mstool.view.marks import Marks, game_marks
from mstool.view.proof import clues_of, proof_of

if TYPE_CHECKING:
    from mstool.play.game.moments import Stop
    from mstool.view.story import Moment

_MOST_CELLS_FOR_LUCK = 1000  # on a larger board a review is slow, so it waits to be asked for

_HELP = Help(
    "Open every cell that is not a mine. A number counts the mines that touch it.",
    [
        {"flag": "flag", "wrong_flag": "wrong flag", "mine": "mine", "proved_safe": "safe"},
        {"move": "the move", "clue": "a clue of its proof"},
    ],
)


class GameMode(Mode):
    def __init__(self, sitting: GameSitting) -> None:
        super().__init__(sitting.session.start)
        self.sitting, self.session = sitting, sitting.session
        self.advice: Advice | None = None
        """The hint, or the move that a lost game had, whose cells are picked out."""
        self.odds: Analysis | None = None
        self.score: Score | None = None
        """Set once the game is over, as is `command`, which deals the board again."""
        self.command = ""
        self.moment: Moment | None = None
        """The moment of the review that is on the board, in place of the game's end."""
        self._is_nudge = False  # whether only the hint's clues are shown so far, and not its answer
        self._wants_odds = False
        self._stops: list[Stop] = []  # what is left of a review that is being stepped through
        self._own_file = sitting.resumed_from
        self.session.wait_for.hand_to(self._work_in_thread)

    def screen(self) -> Screen:
        session, score = self.session, self.score
        return Screen(
            self.state,
            messages.title(session),
            self._marks(),
            self.bindings,
            _HELP,
            messages.scoreboard(session),
            outcome=messages.outcome(session) if score else None,
            score=messages.score_words(score) if score else (),
            odds=self.odds,
            command=self.command,
            is_live=not session.over,
            is_about_cursor=self.moment is not None,
        )

    def _table(self) -> list[Binding]:
        # fmt: off
        return [
            MOVING,
            Binding("open", [" ", "enter", "left-click"], self._open,
                    "open; on a number that has its flags, chord",
                    spelling="Space, Enter", place=1, at_cursor=True),
            Binding("flag", ["f", "right-click"], self._flag, "put a flag on, or take it off",
                    place=2, at_cursor=True),
            Binding("chord", ["c", "middle-click"], partial(self._play, Session.chord),
                    "chord: open the other neighbours of a number", at_cursor=True),
            Binding("mouse", help="left opens, right flags, middle chords, the wheel scrolls",
                    spelling="mouse"),
            Binding("hint", ["t"], self._hint, "hint: lights the clues; again, gives the move and its reason",
                    place=3),
            Binding("odds", ["o"], self._toggle_odds, "show or hide the odds", place=4, place_after=5),
            Binding("auto", ["a"], self._auto, "make every proved move", place=5),
            Binding("undo", ["u"], self._undo, "take back a move, even a loss", place=6, place_after=4),
            Binding("review", ["v"], self._review, "after a game, step through the moments that mattered",
                    place_after=2),
            Binding("pause", ["p"], self._pause, "pause", place=7),
            Binding("retry", ["r"], self._retry, "try this board again", place_after=3),
            Binding("new", ["n"], self._new, "deal the next board", place=9, place_after=1),
            Binding("save", ["s"], self._save, "save; 'mstool play FILE' goes on from there",
                    place=8, place_after=6),
            *self._shared_bindings("quit; 'mstool play --resume' goes on with the game"),
        ]
        # fmt: on

    @property
    def size(self) -> tuple[int, int]:
        return self.session.game.rows, self.session.game.cols

    @property
    def stats(self) -> PlayStats:
        return self.session.stats

    def idle(self) -> Tick:
        self.sitting.keeper.keep_now_and_then()
        return super().idle()

    def hide(self) -> None:
        super().hide()
        self.sitting.keep()

    def act(self, binding: Binding) -> None:
        if self.moment and binding.name not in ("review", "more", "help", "quit"):
            self._attempt(self._show_position)
        with self._sounding():
            super().act(binding)

    def _begin(self) -> None:
        self._attempt(self._show_new_game)
        keeper = self.sitting.keeper
        if not self.session.over and not keeper.is_kept and keeper.has_other_game:
            opening = self.state.message or Message("")
            self.state.message = opening._replace(detail=messages.OTHER_GAME_KEPT)

    def _marks(self) -> Marks:
        if self.moment:
            return self.moment.marks
        move, steps = (self.advice.move, self.advice.steps) if self.advice else (None, ())
        if self._is_nudge and steps:
            return game_marks(self.session.game, self.odds, proof=clues_of(steps))
        show_layout = bool(self.score and not self.odds)
        return game_marks(self.session.game, self.odds, move, proof_of(steps), show_layout=show_layout)

    @contextmanager
    def _sounding(self) -> Iterator[None]:
        """Play the sound of whatever move is made."""
        session = self.session
        before, moves = session.game, session.moves
        yield
        if session.moves > moves:
            has_opened = select(session.game.grid, CLUES) != select(before.grid, CLUES)
            status = session.status
            self.front_end.play(status if status != "playing" else "open" if has_opened else "flag")

    def _open(self) -> None:
        row, col = self.state.cursor
        self._play(Session.chord if self.session.game.grid[row][col] in CLUES else Session.open)

    def _flag(self) -> None:
        # No flag is taken on trust, so the hint and the odds still hold.
        state = self.state
        if not self.session.over:
            self.session.flag(state.cursor)
            if not self.advice:
                state.message = None
            elif self.advice.move.cell == state.cursor:
                self.advice = self.advice._replace(is_flagged=not self.advice.is_flagged)
                self._tell_advice(self.advice)

    def _hint(self) -> None:
        state = self.state
        if self.session.over:
            self._show_position()
            return
        advice = self.advice or self.session.hint(state.cursor)
        self._is_nudge = bool(advice.steps) and not self.advice
        self.advice, state.by_mouse = advice, False
        # The cursor brings the cells into view. A nudge must not put it on the answer.
        state.cursor = (
            min(advice.steps[-1].clues, default=state.cursor) if self._is_nudge else advice.move.cell
        )
        self._tell_advice(advice)

    def _tell_advice(self, advice: Advice) -> None:
        if self._is_nudge:
            self.state.message = messages.nudge_message(advice)
        else:
            self.state.message = messages.hint_message(advice, lettered=True)

    def _toggle_odds(self) -> None:
        self._wants_odds = not self._wants_odds
        if not self.advice and not self.session.over:
            is_early = self._wants_odds and not self.session.dealt
            later = Message("The odds will show once the mines are laid.", "faint")
            self.state.message = later if is_early else None
        self._update_odds()

    def _auto(self) -> None:
        if not self.session.over:
            self.session.auto()
            self._show_position("No more is proved. Press t for the best guess.")

    def _undo(self) -> None:
        self.session.undo()
        self._show_position(messages.undo_words(self.session))

    def _review(self) -> None:
        from mstool.play.game.moments import review_stops

        state, session = self.state, self.session
        game = session.finished()
        (moment, message), *rest = self._stops or session.wait_for("Reviewing", lambda _: review_stops(game))
        if moment:
            state.cursor, state.by_mouse, self.odds, self._wants_odds = moment.played, False, None, False
        else:
            self._show_position()
        self.moment, state.message, self._stops = moment, message, rest

    def _retry(self) -> None:
        def retry() -> None:
            self.session.retry()
            self.sitting.keeper.discard()
            self._show_new_game()

        self._leave_game("Begin this board again?", retry)

    def _new(self) -> None:
        def new() -> None:
            self.session.new()
            self.sitting.keeper.discard()
            self._own_file = None
            self._show_new_game()

        self._leave_game("Give this game up for a new one?", new)

    def _save(self) -> None:
        def save_as(name: str) -> None:
            if self.sitting.file:
                self.sitting.file.check_replaceable(name)
            self._save_as(name, self.sitting.save)

        self.session.saved()  # refused, if at all, before a name is asked for
        self._ask("Save as:", self._own_file or free_name("game"), save_as)

    def _pause(self) -> None:
        if not self.session.over:
            self._open_page("pause")

    def _play(self, move: Callable[[Session, Cell], None]) -> None:
        if not self.session.over:  # one click too many must not wipe out the verdict
            move(self.session, self.state.cursor)
            self._show_position()

    def _show_new_game(self) -> None:
        self._show_new_board(self.session.start)
        self._show_position("" if self.session.dealt else "Open any cell: the first is never a mine.")

    def _show_position(self, remark: str = "") -> None:
        """Bring the state up to date with the session. `remark` is the message, unless the game is over."""
        state, session = self.state, self.session
        self.sitting.keeper.update()
        self.moment, self._stops = None, []
        state.message, self.advice, self.odds = Message(remark) if remark else None, None, None
        self._is_nudge = False
        self.score, self.command = (session.score(), self.sitting.command()) if session.over else (None, "")
        if self.score is None:
            self._update_odds()
            return
        self._wants_odds = False  # they would hide the mines
        if session.status == "won":
            remark = self.sitting.keeper.best_time_words or messages.help_words(self.score)
            state.message = Message("Cleared!", "good", f"{remark} {messages.BBBV}".strip())
            if session.game.rows * session.game.cols <= _MOST_CELLS_FOR_LUCK:
                self._add_luck(state.message)
        else:
            verdict = session.verdict()
            headline, particulars = messages.verdict_words(verdict, lettered=True)
            state.cursor, self.advice = verdict.hit, verdict.shown
            state.message = Message(headline, "warning", f"{particulars}\n{messages.BBBV}")

    def _add_luck(self, message: Message) -> None:
        from mstool.play.game.moments import luck_words

        game = self.session.finished()
        with suppress(MstoolError):  # the win is the news, whatever becomes of this
            luck = self.session.wait_for("Reviewing", lambda _: luck_words(game))
            self.state.message = message._replace(detail=f"{message.detail}\n{luck}")

    def _update_odds(self) -> None:
        self.odds = None
        if self._wants_odds and self.session.dealt and self.session.status != "won":
            self._wants_odds = False  # and so it stays, if they cannot be had
            self.odds = self.session.odds()
            self._wants_odds = True

    def _leave_game(self, question: str, action: Callable[[], None]) -> None:
        """Do the action, but ask first if a game is under way."""
        if self.session.dealt and self.session.stats.seconds and not self.session.over:
            self._confirm(question, action)
        else:
            action()
