"""The game on a screen: what it shows, and what each key and click does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from mstool.core.position import CLUES, FLAG
from mstool.core.results import Analysis
from mstool.core.shape import Cell, select
from mstool.play.bindings import MOVING, Binding
from mstool.play.files import free_name
from mstool.play.game import messages
from mstool.play.game.coach import Advice
from mstool.play.game.ending import Ending, ending_work, first_words
from mstool.play.game.score import Score
from mstool.play.game.session import Session
from mstool.play.game.sitting import GameSitting
from mstool.play.mode import Mode, Tick
from mstool.play.screen import Help, Screen
from mstool.play.stopwatch import PlayStats
from mstool.play.waiting import Deferred
from mstool.view.captions import Message
from mstool.view.marks import Marks, game_marks
from mstool.view.nudge import nudge_message
from mstool.view.proof import clues_of, proof_of

_POLL = 0.01  # seconds between looks at whether the words on the end are ready

_HELP = Help(
    "Open every cell that is not a mine. A number counts the mines that touch it. "
    f"{messages.BBBV} Efficiency is the 3BV that you cleared, over your clicks.",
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
        """The advice that is drawn on the board: a hint, or the move that a lost game should have made."""
        self.odds: Analysis | None = None
        self.score: Score | None = None
        """The score, once the game is over.

        `command`, which deals the board again, is set once that is known.
        """
        self.command = ""
        self._is_nudge = False  # whether only the hint's clues are shown so far, and not its answer
        self._wants_odds = False
        self._own_file = sitting.resumed_from
        self._ending: Deferred[Ending] | None = None  # the words on a game's end, while they are worked out
        self._first_words: Message | None = None  # what stands in for them until then
        self._has_defined_bbbv = False
        self._is_drawn = True  # whether the front end has had its chance to draw the last move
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
            score=messages.end_screen_words(score) if score else (),
            odds=self.odds,
            command=self.command,
            is_live=not session.over,
            needs_words=False,
        )

    def _table(self) -> list[Binding]:
        # fmt: off
        return [
            MOVING,
            Binding("open", [" ", "enter", "left-click"], self._open,
                    "open; on a number that has its flags, chord",
                    spelling="Space, Enter", rank=1, at_cursor=True),
            Binding("flag", ["f", "right-click"], self._flag, "put a flag on, or take it off",
                    rank=2, at_cursor=True),
            Binding("chord", ["c", "middle-click"], self._chord,
                    "chord: open the other neighbours of a number", at_cursor=True),
            Binding("mouse", help="left opens, right flags, middle chords, the wheel scrolls",
                    spelling="mouse"),
            Binding("hint", ["t"], self._hint, "hint: lights the clues; again, gives the move and its reason",
                    rank=3),
            Binding("odds", ["o"], self._toggle_odds, "show or hide the odds", rank=4, rank_at_end=5),
            Binding("auto", ["a"], self._auto, "make every proved move", rank=5),
            Binding("undo", ["u"], self._undo, "take back a move, even a loss", rank=6, rank_at_end=4),
            Binding("review", ["v"], self._review, "after a game, play it back, and see what mattered",
                    rank_at_end=2),
            Binding("pause", ["p"], self._pause, "pause", rank=7),
            Binding("retry", ["r"], self._retry, "try this board again", rank_at_end=3),
            Binding("new", ["n", "f2"], self._new, "deal the next board", spelling="n, F2",
                    rank=9, rank_at_end=1, acts_in_pause=True),
            Binding("resume", ["b"], self._go_back_to_game,
                    "go back to an unfinished game; again, to the game before that", acts_in_pause=True),
            Binding("save", ["s"], self._save, "save; 'mstool play FILE' goes on from there",
                    rank=8, rank_at_end=6),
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
        """Do the work that can wait, such as keeping the game, but only after the last move
        has been drawn.
        """
        version, seconds = super().idle()
        if not self._is_drawn:
            self._is_drawn, seconds = True, 0
        else:
            self.sitting.keeper.keep_now_and_then()
            if self._ending and self._ending.is_done():
                self._attempt(self._show_ending)
        return Tick((version, self._ending), min(seconds, _POLL) if self._ending else seconds)

    def hide(self) -> None:
        super().hide()
        self.sitting.keep()

    def act(self, binding: Binding) -> None:
        self._is_drawn = False
        with self._sounding():
            super().act(binding)

    def _begin(self) -> None:
        keeper = self.sitting.keeper
        self._show_new_game(has_other_game=not keeper.is_kept and keeper.has_other_game)

    def _marks(self) -> Marks:
        move, steps = (self.advice.move, self.advice.steps) if self.advice else (None, ())
        marks = partial(game_marks, self.session.game, self.odds, questioned=self.session.question_marks)
        if self._is_nudge and steps:
            return marks(proof=clues_of(steps))
        return marks(move, proof_of(steps), show_layout=bool(self.score and not self.odds))

    @contextmanager
    def _sounding(self) -> Iterator[None]:
        """After the block, play the sound of the move that was made in it, if any."""
        session = self.session
        before, moves = session.game, session.moves
        yield
        if session.moves > moves:
            has_opened = select(session.game.grid, CLUES) != select(before.grid, CLUES)
            status = session.status
            self.front_end.play(status if status != "playing" else "open" if has_opened else "flag")

    def _open(self) -> None:
        row, col = self.state.cursor
        if self.session.game.grid[row][col] in CLUES:
            self._chord()
        else:
            self._play(Session.open)

    def _chord(self) -> None:
        def flag_or_chord(session: Session, cell: Cell) -> None:
            if not (self.state.settings["easy_flags"] and session.flag_around(cell)):
                session.chord(cell)

        self._play(flag_or_chord)

    def _flag(self) -> None:
        # No flag is taken on trust, so the hint and the odds still hold.
        state = self.state
        if not self.session.over:
            (Session.flag_or_question if state.settings["question_marks"] else Session.flag)(
                self.session, state.cursor
            )
            if not self.advice:
                state.message = None
            elif self.advice.move.cell == state.cursor:
                row, col = state.cursor
                self.advice = self.advice._replace(is_flagged=self.session.game.grid[row][col] == FLAG)
                self._tell_advice(self.advice)

    def _hint(self) -> None:
        state = self.state
        if self.session.over:
            self._show_position()
            return
        advice = self.advice or self.session.hint(state.cursor)
        self._is_nudge = bool(advice.steps) and not self.advice
        self.advice = advice
        if self._is_nudge:
            self._look_at_clues(advice.steps)
        else:
            state.cursor, state.by_mouse = advice.move.cell, False
        self._tell_advice(advice)

    def _tell_advice(self, advice: Advice) -> None:
        if self._is_nudge:
            self.state.message = nudge_message(advice.steps)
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
            self._show_position(f"No more is proved. Press {self._key_name('hint')} for the best guess.")

    def _undo(self) -> None:
        self.session.undo()
        self._show_position(messages.undo_words(self.session))

    def _review(self) -> None:
        from mstool.play.playback.mode import PlaybackMode  # it opens a game in turn

        timeout = self.session.wait_for.timeout
        self._open_mode(PlaybackMode(self.session.finished(), self.sitting.note, timeout=timeout))

    def _retry(self) -> None:
        self._show_new_game(has_other_game=self.sitting.keeper.restart(self.session.retry))

    def _new(self) -> None:
        is_kept = self.sitting.keeper.restart(self.session.new)
        self._own_file = None
        self._show_new_game(has_other_game=is_kept)

    def _go_back_to_game(self) -> None:
        self.sitting.keeper.go_back()
        self._own_file = None
        self._show_new_game()

    def _save(self) -> None:
        def save_as(name: str) -> None:
            if self.sitting.file:
                self.sitting.file.check_replaceable(name)
            self._save_as(name, self.sitting.save)

        self.session.saved()  # raises now if there is nothing to save, before a name is asked for
        self._ask("Save as:", self._own_file or free_name("game"), save_as)

    def _pause(self) -> None:
        if not self.session.over:
            self._open_page("pause")

    def _play(self, move: Callable[[Session, Cell], None]) -> None:
        if not self.session.over:  # one click too many must not wipe out the verdict
            move(self.session, self.state.cursor)
            self._show_position()

    def _show_new_game(self, *, has_other_game: bool = False) -> None:
        state, session = self.state, self.session
        # A blank board has no start to show, so the cursor stays under the pointer.
        if session.dealt or not (state.by_mouse and self._is_on_board(state.cursor)):
            self._show_new_board(session.start)
        if session.is_part_played:
            self._cover_until_clock_runs()
        remark = "" if session.dealt else "Open any cell: the first is never a mine."
        self._show_position(messages.SEEN if "seen" in session.stats.helps else remark)
        if has_other_game and not session.over:
            words = messages.other_game_words(self._key_name("resume"))
            state.message = state.message._replace(detail=words) if state.message else Message(words)

    def _show_position(self, remark: str = "") -> None:
        """Bring the state up to date with the session. `remark` is the message, unless the game is over."""
        state, session = self.state, self.session
        self.sitting.keeper.update()
        self._ending, self.command = None, ""
        state.message, self.advice, self.odds = Message(remark) if remark else None, None, None
        self._is_nudge = False
        self.score = session.score() if session.over else None
        if self.score is None:
            self._update_odds()
            return
        self._wants_odds = False  # they would hide the mines
        defines_bbbv = not (self._has_defined_bbbv or self.sitting.keeper.has_history)
        self._has_defined_bbbv = True
        state.message = self._first_words = first_words(self.score, session.status)
        self._ending = Deferred(ending_work(self.sitting, self.score, defines_bbbv=defines_bbbv))
        if not self.front_end.is_watched:
            self._show_ending()

    def _show_ending(self) -> None:
        work, self._ending, state = self._ending, None, self.state
        assert work
        message, self.command, verdict = work.result()
        if state.message is self._first_words:  # or else the player has asked for something since
            state.message = message
            if verdict:
                self.advice = verdict.shown
                state.cursor = state.cursor if state.by_mouse else verdict.hit

    def _update_odds(self) -> None:
        self.odds = None
        if self._wants_odds and self.session.dealt and self.session.status != "won":
            self._wants_odds = False  # it stays off if the next line raises
            self.odds = self.session.odds()
            self._wants_odds = True
