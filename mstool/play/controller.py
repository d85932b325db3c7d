"""What each key and click does to a game, in any front end."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from functools import partial

from mstool.core.errors import MstoolError
from mstool.core.position import CLUES
from mstool.core.printable import one_line, sentence
from mstool.core.shape import Cell
from mstool.play import messages
from mstool.play.game_files import GameFiles
from mstool.play.keys import ACTIONS, BUTTON_ACTIONS, STEPS
from mstool.play.session import Answer, Session, Work
from mstool.play.state import Message, Page, Prompt, ScreenState

_CELLS_A_NOTCH = 3
_PATIENCE = 0.25  # seconds of work before its progress is shown, and then between showings
_LONGEST_ANSWER = 1000


class StoppedError(MstoolError):
    """The player would not wait."""


class Controller:
    """Turns input into changes of `state`. What cannot be done becomes its message, and is never raised.

    A front end calls `begin`; then it draws `state` and passes input on, until `has_quit`.
    """

    def __init__(self, files: GameFiles, keep_waiting: Callable[[], bool] = lambda: True) -> None:
        """`keep_waiting` is called during slow work. It should draw `state`, and return False to stop."""
        self.files, self.session = files, files.session
        self.state = ScreenState(self.session, self.session.start)
        self.has_quit = False
        self._keep_waiting = keep_waiting
        self._on_answer: Callable[[str], None] = lambda _: None
        self._wants_odds = False
        self._is_clock_paused = False
        self._own_file = files.resumed_from  # holds this game, so saving over it needs no question
        self.session.wait, files.note = self._work_in_thread, lambda _: None

    def begin(self) -> None:
        self._attempt(self._show_new_game)
        if not self.session.over and not self.files.keeper.is_kept and self.files.keeper.has_other_game:
            opening = self.state.message or Message("")
            self.state.message = opening._replace(detail=messages.OTHER_GAME_KEPT)

    def act(self, action: str) -> None:
        """Do one of the values of `keys.ACTIONS`, at the cursor. Each is the method `_do_` and its name."""
        self._attempt(getattr(self, f"_do_{action}"))

    def press(self, key: str) -> None:
        """A key, or a notch of the wheel, by its name in `keys`."""
        state, step = self.state, STEPS.get(key)
        if state.prompt:
            self._answer(state.prompt, key)
        elif state.page not in (None, "pause") and step:
            state.page_top += step[0]
        elif state.page:
            self._close_page()
        elif step:
            self._move_cursor(*step, by_wheel=key.startswith("wheel"))
        elif key in ACTIONS:
            self.act(ACTIONS[key])

    def click(self, button: str, cell: Cell | None) -> None:
        """The `left`, `right` or `middle` button on a cell, or with None beside the board."""
        if self.state.prompt or self.state.page:
            self.press("click")
        elif cell:
            self.state.cursor, self.state.by_mouse = cell, True
            self.act(BUTTON_ACTIONS[button])

    def paste(self, text: str) -> None:
        """Text for a question that wants some. It is never played as keys."""
        if (prompt := self.state.prompt) and prompt.answer is not None:
            answer = ("" if prompt.is_suggestion else prompt.answer) + "".join(text.splitlines())
            self.state.prompt = prompt._replace(answer=answer[:_LONGEST_ANSWER], is_suggestion=False)
        else:
            self.press("paste")

    def _do_open(self) -> None:
        row, col = self.state.cursor
        self._play(Session.chord if self.session.game.grid[row][col] in CLUES else Session.open)

    def _do_chord(self) -> None:
        self._play(Session.chord)

    def _do_flag(self) -> None:
        # Reasoning ignores flags, so the hint and the odds still hold.
        state = self.state
        if not self.session.over:
            self.session.flag(state.cursor)
            if not state.advice:
                state.message = None
            elif state.advice.move.cell == state.cursor:
                self._do_hint()

    def _do_hint(self) -> None:
        state = self.state
        if self.session.over:
            self._show_position()
            return
        state.advice = advice = self.session.hint()
        state.cursor, state.by_mouse = advice.move.cell, False
        headline, reason = messages.hint_words(advice)
        state.message = Message(headline, "warning" if advice.move.risk else "good", reason)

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
            if name != self._own_file and self.files.exists(name):
                self._confirm(f"{one_line(name)} already exists. Replace it?", partial(save, name))
            else:
                save(name)

        def save(name: str) -> None:
            self.files.save(name)
            self._own_file, self.state.message = name, Message(f"Saved to {one_line(name)}.")

        self.session.saved()  # refused, if at all, before a name is asked for
        self._ask("Save as:", self._own_file or self.files.free_name(), save_as)

    def _do_show_help(self) -> None:
        self._open_page("help")

    def _do_pause(self) -> None:
        if not self.session.over:
            self._open_page("pause")

    def _do_show_message(self) -> None:
        if self.state.message:
            self._open_page("message")

    def _do_quit(self) -> None:
        self.has_quit = True

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except MstoolError as error:
            self.state.message = Message(sentence(str(error)), "warning")

    def _play(self, move: Callable[[Session, Cell], None]) -> None:
        if not self.session.over:  # one click too many must not wipe out the verdict
            move(self.session, self.state.cursor)
            self._show_position()

    def _move_cursor(self, rows: int, cols: int, by_wheel: bool) -> None:
        state, game = self.state, self.session.game
        if by_wheel and state.corner:
            rows, cols = rows * _CELLS_A_NOTCH, cols * _CELLS_A_NOTCH
            state.corner = state.corner[0] + rows, state.corner[1] + cols
        row, col = state.cursor
        state.cursor = min(max(row + rows, 0), game.rows - 1), min(max(col + cols, 0), game.cols - 1)
        state.by_mouse = by_wheel

    def _open_page(self, page: Page) -> None:
        self.state.page, self.state.page_top = page, 0
        self._is_clock_paused |= self.session.stats.running
        self.session.stats.run(False)

    def _close_page(self) -> None:
        self.session.stats.run(self._is_clock_paused)
        self.state.page, self._is_clock_paused = None, False

    def _show_new_game(self) -> None:
        state = self.state
        state.cursor, state.corner, state.by_mouse = self.session.start, None, False
        self._show_position("" if self.session.dealt else "Open any cell: the first is never a mine.")

    def _show_position(self, remark: str = "") -> None:
        """Bring the state up to date with the session. `remark` is the message, unless the game is over."""
        state, session = self.state, self.session
        self.files.keeper.update()
        state.message, state.advice, state.odds = Message(remark) if remark else None, None, None
        state.score, state.command = (session.score(), self.files.command()) if session.over else (None, "")
        if state.score is None:
            self._update_odds()
            return
        self._wants_odds = False  # they would hide the mines
        if session.status == "won":
            state.message = Message(
                "Cleared!", "good", self.files.keeper.record or messages.help_words(state.score)
            )
        else:
            verdict = session.verdict()
            headline, particulars = messages.verdict_words(verdict)
            state.cursor, state.advice = verdict.hit, verdict.advice
            state.message = Message(headline, "warning", particulars)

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

    def _confirm(self, question: str, on_yes: Callable[[], None]) -> None:
        self.state.prompt = Prompt(Message(question, "warning"), {"y": "yes", "Esc": "no"})
        self._on_answer = lambda _: on_yes()

    def _ask(self, question: str, suggestion: str, on_answer: Callable[[str], None]) -> None:
        keys = {"Enter": "confirm", "Esc": "cancel"}
        self.state.prompt = Prompt(Message(question, "bold"), keys, suggestion, is_suggestion=True)
        self._on_answer = on_answer

    def _answer(self, prompt: Prompt, key: str) -> None:
        if prompt.answer is None:
            self._close_prompt(key if key in ("y", "Y") else "")
        elif key in ("enter", "escape"):
            self._close_prompt(prompt.answer.strip() if key == "enter" else "")
        elif key in ("backspace", "c-u"):
            answer = prompt.answer[:-1] if key == "backspace" else ""
            self.state.prompt = prompt._replace(answer=answer, is_suggestion=False)
        elif len(key) == 1:
            self.paste(key)

    def _close_prompt(self, answer: str) -> None:
        """An empty answer cancels."""
        self.state.prompt = None
        if answer:
            self._attempt(partial(self._on_answer, answer))

    def _work_in_thread(self, doing: str, work: Work[Answer]) -> Answer:
        """The session's `Wait`, which lets the player watch the work and stop it."""
        future: Future[Answer] = Future()
        began, detail, is_dropped = time.monotonic(), "", False

        def progress(words: str) -> None:
            nonlocal detail
            detail = words
            if is_dropped:
                raise StoppedError

        def run() -> None:
            try:
                future.set_result(work(progress))
            except BaseException as error:
                future.set_exception(error)

        # A daemon, since work that reports no progress goes on to the end of its budget.
        # The context says how its errors are to name options.
        threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
        try:
            while not wait([future], _PATIENCE).done:
                words = f"{doing}... {time.monotonic() - began:.0f} s  {detail}".strip()
                self.state.prompt = Prompt(Message(words), {"Esc": "stop"})
                if not self._keep_waiting():
                    raise StoppedError("stopped")
        finally:
            is_dropped, self.state.prompt = True, None
        return future.result()
