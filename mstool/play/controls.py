"""What the game and the editor share of their input: the cursor, questions, pages, and slow work."""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextvars import copy_context
from functools import partial
from typing import ClassVar, Generic, TypeVar

from mstool.core.errors import MstoolError
from mstool.core.printable import one_line, sentence
from mstool.core.shape import Cell
from mstool.play.game.keys import STEPS
from mstool.play.game.session import T, Work
from mstool.play.game.sitting import is_file
from mstool.play.state import Page, Prompt, ViewState
from mstool.view.captions import Message

_CELLS_A_NOTCH = 3
_PATIENCE = 0.25  # seconds of work before its progress is shown, and then between showings
_LONGEST_ANSWER = 1000

State = TypeVar("State", bound=ViewState)


class StoppedError(MstoolError):
    """The player would not wait."""


class Controls(Generic[State]):
    """Turns input into changes of `state`. What cannot be done becomes its message, and is never raised."""

    actions: ClassVar[Mapping[str, str]]
    """The action of each key."""

    def __init__(self, state: State, keep_waiting: Callable[[], bool]) -> None:
        """`keep_waiting` is called during slow work. It should draw `state`, and return False to stop."""
        self.state = state
        self.has_quit = False
        self.keep_waiting = keep_waiting
        self._on_answer: Callable[[str], None] = lambda _: None
        self._own_file: str | None = None  # holds this very work, so saving over it needs no question

    def act(self, action: str) -> None:
        """Do one of the values of `actions`, at the cursor. Each is the method `_do_` and its name."""
        self._attempt(getattr(self, f"_do_{action}"))

    def press(self, key: str) -> None:
        """A key, or a notch of the wheel, by its name in `keys`."""
        state, step = self.state, STEPS.get(key)
        if state.prompt:
            self._answer(state.prompt, key)
        elif state.page not in (None, "pause") and step and (step[0] or state.page != "message"):
            state.page_top += step[0]
        elif state.page == "message" and self.actions.get(key) == "show_message":
            state.page_top += 1
        elif state.page == "message":  # the board is in view, so the key is meant for it
            self._close_page()
            self.press(key)
        elif state.page:
            self._close_page()
        elif step:
            self._move_cursor(*step, by_wheel=key.startswith("wheel"))
        elif key in self.actions:
            self.act(self.actions[key])

    def click(self, button: str, cell: Cell | None) -> None:
        """The `left`, `right` or `middle` button on a cell, or with None beside the board."""
        if self.state.page == "message":
            self._close_page()
        if self.state.prompt or self.state.page:
            self.press("click")
        elif cell:
            self._click_cell(button, cell)

    def paste(self, text: str) -> None:
        """Text for a question that wants some. It is never played as keys."""
        if (prompt := self.state.prompt) and prompt.answer is not None:
            answer = ("" if prompt.is_suggestion else prompt.answer) + "".join(text.splitlines())
            self.state.prompt = prompt._replace(answer=answer[:_LONGEST_ANSWER], is_suggestion=False)
        else:
            self.press("paste")

    def _click_cell(self, button: str, cell: Cell) -> None:
        raise NotImplementedError

    def _do_show_help(self) -> None:
        self._open_page("help")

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

    def _move_cursor(self, rows: int, cols: int, by_wheel: bool) -> None:
        state, (height, width) = self.state, self.state.size
        if by_wheel and state.corner:
            rows, cols = rows * _CELLS_A_NOTCH, cols * _CELLS_A_NOTCH
            state.corner = state.corner[0] + rows, state.corner[1] + cols
        row, col = state.cursor
        state.cursor = min(max(row + rows, 0), height - 1), min(max(col + cols, 0), width - 1)
        state.by_mouse = by_wheel

    def _open_page(self, page: Page) -> None:
        self.state.page, self.state.page_top = page, 0

    def _close_page(self) -> None:
        self.state.page = None

    def _confirm(self, question: str, on_yes: Callable[[], None]) -> None:
        self.state.prompt = Prompt(Message(question, "warning"), {"y": "yes", "Esc": "no"})
        self._on_answer = lambda _: on_yes()

    def _ask(self, question: str, suggestion: str, on_answer: Callable[[str], None]) -> None:
        keys = {"Enter": "confirm", "Esc": "cancel"}
        self.state.prompt = Prompt(Message(question, "bold"), keys, suggestion, is_suggestion=True)
        self._on_answer = on_answer

    def _save_as(self, name: str, write: Callable[[str], None]) -> None:
        """Ask first, if that would replace a file other than its own."""

        def save() -> None:
            write(name)
            self._own_file, self.state.message = name, Message(f"Saved to {one_line(name)}.")

        if name != self._own_file and is_file(name):
            self._confirm(f"{one_line(name)} already exists. Replace it?", save)
        else:
            save()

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

    def _work_in_thread(self, doing: str, work: Work[T]) -> T:
        """A session's `Wait`, which lets the player watch the work and stop it."""
        began, detail, is_dropped = time.monotonic(), "", False

        def progress(words: str) -> None:
            nonlocal detail
            detail = words
            if is_dropped:
                raise StoppedError

        future = in_thread(partial(work, progress))
        try:
            while not wait([future], _PATIENCE).done:
                words = f"{doing}... {time.monotonic() - began:.0f} s  {detail}".strip()
                self.state.prompt = Prompt(Message(words), {"Esc": "stop"})
                if not self.keep_waiting():
                    raise StoppedError("stopped")
        finally:
            is_dropped, self.state.prompt = True, None
        return future.result()


def in_thread(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    # A daemon, since work that reports no progress goes on to the end of its budget.
    # The context says how its errors are to name options.
    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future
