"""A mode is one thing to do on a board, such as a game, a puzzle or the editor, in any front end.

The front end calls `show`. Then it draws the `screen()` of the mode `in_view`, and passes it the input, until
`has_quit`. This module has what all modes share: the cursor, questions, pages, the clock and slow work.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from typing import Literal, NamedTuple

from mstool.core.errors import MstoolError
from mstool.core.position import CLUES
from mstool.core.printable import one_line, sentence
from mstool.core.results import Step
from mstool.core.shape import Cell, select
from mstool.play.bindings import STEPS, Binding, OwnTable, offer, offer_of, us_letter, with_own_keys
from mstool.play.files import is_file
from mstool.play.screen import Page, Prompt, Screen, ViewState
from mstool.play.settings import Settings
from mstool.play.stopwatch import PlayStats
from mstool.play.waiting import StoppedError, T, Work, in_thread
from mstool.view.captions import Message

_CELLS_A_NOTCH = 3
_PATIENCE = 0.25  # seconds of work before its progress is shown, and then between showings
_LONGEST_ANSWER = 1000
_SWAPPED = {"left": "right", "right": "left"}
_LAST = 99  # a rank among the offered keys

Sound = Literal["open", "flag", "won", "lost"]


class FrontEnd:
    """What a mode may ask of its front end. This base class draws nothing, so tests can use it as it is."""

    is_watched = False
    """Whether a player sees each frame. If so, slow messages are worked out after the move has been drawn."""

    @cached_property
    def settings(self) -> Settings:
        return Settings.load()

    def keep_waiting(self) -> bool:
        """Called during slow work. It draws the screen, and returns False if the player wants to stop."""
        return True

    def play(self, sound: Sound) -> None:
        """Make the sound, if this front end has any."""

    def clipboard_text(self) -> str:
        """The text on the clipboard, if this front end can read it without another program."""
        return ""


class Tick(NamedTuple):
    """What a mode tells its front end about redrawing while no input comes."""

    version: object = None
    """A value that changes whenever the screen must be drawn again."""
    seconds: float = 60
    """How long the front end may wait before `version` could change."""


class Mode(ABC):
    """The base of every mode, which turns input into a `Screen`. An action's error becomes the message."""

    def __init__(self, cursor: Cell) -> None:
        self.state = ViewState(cursor=cursor)
        self.has_quit = False
        self.front_end = FrontEnd()
        self._opener: Mode | None = None  # the mode that opened this mode, to which Escape goes back
        self._opened: Mode | None = None
        self._has_begun = self._is_clock_paused = False
        self._on_answer: Callable[[str], None] = lambda _: None
        # The file that holds this very work, which may be saved over without asking.
        self._own_file: str | None = None

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    def _table(self) -> Sequence[Binding]:
        """The mode's keys, buttons and help, in the order of the help page."""

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""

    @property
    def stats(self) -> PlayStats | None:
        """The clock, if the mode has one. It stops while the board is out of sight."""
        return None

    @property
    def in_view(self) -> "Mode":
        """The mode that the player sees: this mode, or the mode that it has opened."""
        return self._opened.in_view if self._opened else self

    @property
    def bindings(self) -> Sequence[Binding]:
        return self._own_table.bindings

    @cached_property
    def _own_table(self) -> OwnTable:
        """The mode's bindings, with those for flag mode and for moving, and with the player's own keys put
        in.
        """
        table, settings = list(self._table()), self.front_end.settings
        if {"left-click", "right-click"} <= {key for binding in table for key in binding.keys}:
            swap = partial(settings.toggle, "flag_mode")
            table.append(Binding("swap", ["F"], swap, "flag mode, on or off: left flags, and right opens"))
        for way in ("left", "down", "up", "right"):  # these rows have no key until the player gives them one
            move = partial(self._move_cursor, *STEPS[way], by_wheel=False)
            table.append(Binding(way, [], move, f"move {way}", at_cursor=True))
        return with_own_keys(table, settings.keys)

    @property
    def is_typing(self) -> bool:
        """Whether a prompt is waiting for a line of text."""
        return self.state.prompt is not None and self.state.prompt.answer is not None

    def binding_of(self, key: str) -> Binding | None:
        return next((binding for binding in self.bindings if key in binding.keys), None)

    def quits_on(self, key: str) -> bool:
        binding = self.binding_of(key)
        return binding is not None and binding.name == "quit"

    def show(self, front_end: FrontEnd) -> None:
        """Start the mode, or go on after `hide`. This may be slow, so call it once the front end can draw."""
        self.front_end, self.state.settings = front_end, front_end.settings
        if not self._has_begun:
            self._has_begun = True
            self._attempt(self._begin)
            self._tell_bad_settings()
        elif self.state.is_covered:
            self._close_page()

    def hide(self) -> None:
        """Called when the mode goes out of sight. It cancels any prompt, and pauses."""
        self.state.prompt = None
        self.pause()

    def pause(self) -> None:
        """Cover the board and stop the clock, if it is running.

        An open prompt stays for the player's return.
        """
        if not self.state.is_covered and self.stats and self.stats.running:
            self._open_page("pause")

    def suspended(self) -> AbstractContextManager[None]:
        """A context that stops the clock, for as long as Ctrl-Z has stopped the program."""
        return self.stats.paused() if self.stats else nullcontext()

    def idle(self) -> Tick:
        """Called while no input waits. The `Tick` says when the screen must be drawn again."""
        if not (stats := self.stats):
            return Tick()
        return Tick(int(stats.seconds), 1.001 - stats.seconds % 1 if stats.running else 1)

    def act(self, binding: Binding) -> None:
        self._attempt(binding.action)

    def press(self, key: str) -> None:
        """Handle a key or a notch of the wheel, given by its name as in `play.bindings`."""
        if not (self.is_typing or self.binding_of(key)):
            key = us_letter(key)
        state, step, binding = self.state, STEPS.get(key), self.binding_of(key)
        switches = {str(number): each.name for number, each in enumerate(state.settings.switches, 1)}
        if state.prompt and not state.is_covered:
            self._answer(state.prompt, key)
        elif state.page == "settings" and key in switches:
            state.settings.toggle(switches[key])
        elif state.page not in (None, "pause") and step and (step[0] or state.page != "message"):
            state.page_top += step[0]
        elif state.page == "message" and binding and binding.name == "more":
            state.page_top += 1
        elif state.page == "message":  # the board is in view, so the key is meant for it
            self._close_page()
            self.press(key)
        elif state.page:
            acts = state.page == "pause" and not state.prompt and binding and binding.acts_in_pause
            self._close_page()
            if acts:
                self.press(key)
        elif binding:
            self.act(binding)
        elif step:
            self._move_cursor(*step, by_wheel=key.startswith("wheel"))

    def press_button(self, key: str) -> None:
        """Handle a click on the button for this key.

        An open prompt is cancelled, unless the button answers it.
        """
        state, binding = self.state, self.binding_of(key)
        if state.is_covered:
            # A page's own buttons are Escape, the digits of the settings, and the button that opened it.
            if binding and binding.name != state.page and key != "escape" and not key.isdigit():
                state.prompt = None
                self._close_page()
        elif state.prompt and key not in [each.key for each in state.prompt.offers]:
            state.prompt = None
        self.press(key)

    def point(self, cell: Cell) -> None:
        """Move the cursor to the cell under the pointer, unless the message is about the cursor's present
        cell.
        """
        state = self.state
        if cell != state.cursor and not self.screen().is_about_cursor and self._is_on_board(cell):
            state.cursor, state.by_mouse = cell, True

    def click(self, button: str, cell: Cell | None) -> None:
        """Handle a click of the `left`, `right` or `middle` button.

        `cell` is None for a click off the board.
        """
        if self.state.page == "message":
            self._close_page()
        if self.state.prompt or self.state.page:
            self.press("click")
        elif cell and self._is_on_board(cell):
            self._click_cell(button, cell)

    def paste(self, text: str) -> None:
        """Add pasted text to the answer of a prompt that wants text. Pasted text is never played as keys."""
        if (prompt := self.state.prompt) and prompt.answer is not None:
            answer = ("" if prompt.is_suggestion else prompt.answer) + "".join(text.splitlines())
            self.state.prompt = prompt._replace(answer=answer[:_LONGEST_ANSWER], is_suggestion=False)
        else:
            self.press("paste")

    def open_file(self, name: str) -> None:
        """Handle a file that was dropped on the window. By default, say that it cannot be opened here."""
        self.state.message = Message(
            "A file cannot be opened here; 'mstool edit --window' takes one.", "warning"
        )

    def _begin(self) -> None:
        """Called when the mode is first shown."""
        return

    def _click_cell(self, button: str, cell: Cell) -> None:
        self.state.cursor, self.state.by_mouse = cell, True
        if self.state.settings["flag_mode"] and (screen := self.screen()).is_in_flag_mode:
            # A number still chords, and the first click of a game still opens.
            grid = screen.marks.grid
            if grid[cell[0]][cell[1]] not in CLUES and select(grid, CLUES):
                button = _SWAPPED.get(button, button)
        if binding := self.binding_of(f"{button}-click"):
            self.act(binding)

    def _shared_bindings(self, quit_help: str = "quit") -> list[Binding]:
        """The bindings with which every mode's table ends: back, more, help, settings and quit."""
        back = Binding("back", ["escape"], self._go_back, "go back", rank=_LAST, rank_at_end=_LAST)
        return [
            *([back] if self._opener else []),
            Binding("more", ["m"], self._show_more, "read on in a long message"),
            Binding("help", ["?", "f1"], partial(self._open_page, "help")),
            Binding("settings", ["S"], partial(self._open_page, "settings"), "the settings"),
            Binding("quit", ["q"], self._quit, quit_help),
        ]

    def _open_mode(self, mode: "Mode") -> None:
        """Show a new mode in place of this mode, until the player comes back with Escape."""
        self.hide()
        self._opened, mode._opener = mode, self
        mode.show(self.front_end)

    def _go_back(self) -> None:
        if opener := self._opener:
            self.hide()
            opener._opened = None
            opener.show(self.front_end)

    def _tell_bad_settings(self) -> None:
        """Show a warning about any bad entries in settings.json, and any keys that clash in this mode."""
        notes = self.state.settings.notes
        if told := [*notes, *self._own_table.notes]:
            notes.clear()
            detail = f"{one_line('; '.join(told), 400)}. The default is used instead."
            if opening := self.state.message:  # it may be a lesson, which is given only once
                detail += f"\n{opening.text}"
            self.state.message = Message("In settings.json:", "warning", detail)
            if not self.state.page and not self.screen().has_panel:
                self._show_more()

    def _key_name(self, action: str) -> str:
        """The name of this action's key for a message, such as "Space".

        The player may have chosen the key.
        """
        return next(offer_of(binding).key_name for binding in self.bindings if binding.name == action)

    def _is_on_board(self, cell: Cell) -> bool:
        return cell[0] < self.size[0] and cell[1] < self.size[1]

    def _show_more(self) -> None:
        if self.state.message:
            self._open_page("message")

    def _quit(self) -> None:
        self.has_quit = True

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except MstoolError as error:
            self.state.message = Message(sentence(str(error)), "warning")

    def _move_cursor(self, rows: int, cols: int, by_wheel: bool) -> None:
        state, (height, width) = self.state, self.size
        if by_wheel and state.corner:
            rows, cols = rows * _CELLS_A_NOTCH, cols * _CELLS_A_NOTCH
            state.corner = state.corner[0] + rows, state.corner[1] + cols
        row, col = state.cursor
        state.cursor = min(max(row + rows, 0), height - 1), min(max(col + cols, 0), width - 1)
        state.by_mouse = by_wheel

    def _open_page(self, page: Page) -> None:
        self.state.page, self.state.page_top = page, 0
        if self.state.is_covered and self.stats:
            self._is_clock_paused |= self.stats.running
            self.stats.run(False)

    def _cover_until_clock_runs(self) -> None:
        """Cover the board as in a pause, and start the clock when it is uncovered, so it cannot be studied
        for free.
        """
        self._open_page("pause")
        self._is_clock_paused = True

    def _close_page(self) -> None:
        if self._is_clock_paused and self.stats:
            self.stats.run(True)
        self.state.page, self._is_clock_paused = None, False

    def _show_new_board(self, cursor: Cell) -> None:
        self.state.cursor, self.state.corner, self.state.by_mouse = cursor, None, False

    def _look_at_clues(self, steps: Sequence[Step]) -> None:
        """Move the cursor to a clue of the hint, which scrolls it into view without giving
        the answer away.
        """
        self.state.cursor, self.state.by_mouse = min(steps[-1].clues, default=self.state.cursor), False

    def _confirm(self, question: str, on_yes: Callable[[], None]) -> None:
        self.state.prompt = Prompt(Message(question, "warning"), [offer("y", "yes"), offer("escape", "no")])
        self._on_answer = lambda _: on_yes()

    def _ask(self, question: str, suggestion: str, on_answer: Callable[[str], None]) -> None:
        offers = [offer("enter", "confirm"), offer("escape", "cancel")]
        self.state.prompt = Prompt(Message(question, "bold"), offers, suggestion, is_suggestion=True)
        self._on_answer = on_answer

    def _save_as(self, name: str, write: Callable[[str], None]) -> None:
        """Save by calling `write(name)`.

        Ask first if that would replace a file that is not the mode's own.
        """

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
        """Close the prompt and act on the answer. An empty answer cancels it."""
        self.state.prompt = None
        if answer:
            self._attempt(partial(self._on_answer, answer))

    def _work_in_thread(self, doing: str, work: Work[T]) -> T:
        """Run slow work in a thread and return its result, while showing its progress and letting the player
        stop it.
        """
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
                self.state.prompt = Prompt(Message(words), [offer("escape", "stop")])
                if not self.front_end.keep_waiting():
                    raise StoppedError("stopped")
        finally:
            is_dropped, self.state.prompt = True, None
        return future.result()
