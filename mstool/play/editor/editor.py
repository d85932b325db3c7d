"""What each key and click does to a position that is being edited, in any front end."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mstool.core.errors import InputError
from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.core.printable import one_line
from mstool.core.shape import Cell
from mstool.formats.reading import ReadOptions
from mstool.play.controls import Controls, in_thread
from mstool.play.editor import files as editor_files
from mstool.play.editor.answer import Answer, answer_to, awaited
from mstool.play.editor.draft import Draft
from mstool.play.editor.keys import ACTIONS, SYMBOLS
from mstool.play.state import ViewState
from mstool.view.captions import Message

_MOST_UNDONE = 1000
_PATIENCE = 0.15  # seconds that a frame waits for its answer, so that a quick one does not flicker
_COUNTING_UP = HIDDEN + CLUES + HIDDEN


@dataclass
class EditorState(ViewState):
    """`message` is a remark on the last key, if there is one, and else that of the `answer`."""

    draft: Draft
    answer: Answer

    @property
    def size(self) -> tuple[int, int]:
        return self.draft.position.rows, self.draft.position.cols


class Editor(Controls[EditorState]):
    """A front end calls `refresh`, draws `state` and passes input on, until `has_quit`.

    While `refresh` returns False the answer is still being worked out, so it should be called again soon.
    """

    actions = ACTIONS

    def __init__(
        self,
        draft: Draft,
        options: ReadOptions | None = None,
        *,
        file_name: str | None = None,
    ) -> None:
        """Later readings use the symbols of `options`. Saving suggests `file_name`, and may replace it.

        The front end sets `keep_waiting`.
        """
        cursor = min(draft.doubts, default=(0, 0))
        super().__init__(EditorState(draft, awaited(draft), cursor=cursor), lambda: True)
        self._options = ReadOptions(symbols=options.symbols if options else None)
        self._own_file, self._saved = file_name, draft.position
        self._earlier: deque[tuple[Draft, Cell]] = deque(maxlen=_MOST_UNDONE)
        self._undone: list[tuple[Draft, Cell]] = []
        self._wants_answer = True
        self._answered: Draft | None = None
        self._work: tuple[Draft, Future[Answer]] | None = None

    @property
    def is_saved(self) -> bool:
        """Whether the position is as it was opened or last saved."""
        return self.state.draft.position == self._saved

    def refresh(self, patience: float = _PATIENCE) -> bool:
        """Bring the answer up to date if that takes under `patience` seconds, and say whether it did.

        Keys never wait for it, and of several quick changes only the last is worked out.
        """
        state = self.state
        while self._wants_answer and self._answered is not state.draft:
            self._work = self._work or (state.draft, in_thread(partial(answer_to, state.draft)))
            draft, future = self._work
            if not wait([future], patience).done:
                break
            self._work = None
            if draft is state.draft:
                if state.message is state.answer.message:
                    state.message = None
                self._answered, state.answer = draft, future.result()
        state.message = state.message or state.answer.message
        return self._answered is state.draft or not self._wants_answer

    def press(self, key: str) -> None:
        state = self.state
        if not (state.prompt or state.page or ACTIONS.get(key) == "show_message"):
            state.message = None
            if key in SYMBOLS:
                self._type(SYMBOLS[key])
                self._step(1)
                return
        super().press(key)

    def paste(self, text: str) -> None:
        """Unless a question wants the text, it is read as a position."""
        if self.state.prompt or self.state.page == "help":
            super().paste(text)
        else:
            self.state.page = None
            self._attempt(partial(self._take, "the pasted text", text.encode(errors="replace")))

    def open_file(self, name: str) -> None:
        """Read the position or the screenshot in a file, whatever question or page was open."""
        self.state.prompt = self.state.page = None
        self._attempt(partial(self._take, one_line(Path(name).name), Path(name)))

    def _click_cell(self, button: str, cell: Cell) -> None:
        state = self.state
        is_again, symbol = (
            state.by_mouse and cell == state.cursor,
            state.draft.position.grid[cell[0]][cell[1]],
        )
        state.cursor, state.by_mouse, state.message = cell, True, None
        if button == "right":
            self._type(HIDDEN if symbol == FLAG else FLAG)
        elif button == "middle":
            self._type(HIDDEN)
        elif is_again:
            self._type(_COUNTING_UP[_COUNTING_UP.find(symbol) + 1])

    def _do_hide(self) -> None:
        self._type(HIDDEN)

    def _do_erase(self) -> None:
        self._step(-1)
        self._type(HIDDEN)

    def _do_next(self) -> None:
        state = self.state
        if state.cursor in state.draft.doubts:
            self._change(state.draft._replace(doubts=state.draft.doubts - {state.cursor}))
        self.refresh()
        move = state.answer.marks.move
        if cells := sorted(state.draft.doubts or state.answer.clashes or ([move] if move else [])):
            state.cursor = next((cell for cell in cells if cell > state.cursor), cells[0])
            state.by_mouse = False

    def _do_accept_doubts(self) -> None:
        self._change(Draft(self.state.draft.position))

    def _do_total(self) -> None:
        total = self.state.draft.position.mines
        question = "Mine total, or the counter as in '12 left', or none:"
        self._ask_to_change(question, "" if total is None else str(total), Draft.with_total)

    def _do_cut(self) -> None:
        question = "Cut sides (top, bottom, left, right), or none:"
        self._ask_to_change(question, " ".join(self.state.draft.position.cut), Draft.with_cut)

    def _do_size(self) -> None:
        self._ask_to_change(
            "Rows x columns, a preset, or such as +top:", "{} x {}".format(*self.state.size), Draft.with_size
        )

    def _do_clear(self) -> None:
        self._change(self.state.draft.cleared())
        self.state.cursor, self.state.message = (0, 0), Message("Every cell is hidden; u brings them back.")

    def _do_read_clipboard(self) -> None:
        self._take("the clipboard", None)

    def _do_toggle_answer(self) -> None:
        self._wants_answer = not self._wants_answer
        self._show(self.state.draft, self.state.cursor)

    def _do_undo(self) -> None:
        if not self._earlier:
            raise InputError("there is nothing to undo")
        self._undone.append((self.state.draft, self.state.cursor))
        self._show(*self._earlier.pop())

    def _do_redo(self) -> None:
        if not self._undone:
            raise InputError("there is nothing to redo")
        self._earlier.append((self.state.draft, self.state.cursor))
        self._show(*self._undone.pop())

    def _do_save(self) -> None:
        def write(name: str) -> None:
            if editor_files.save(self.state.draft.position, name):
                self._saved = self.state.draft.position

        self._ask("Save as:", self._own_file or "position.txt", lambda name: self._save_as(name, write))

    def _ask_to_change(self, question: str, now: str, change: Callable[[Draft, str], Draft]) -> None:
        self._ask(question, now, lambda answer: self._change(change(self.state.draft, answer)))

    def _take(self, source: str, data: bytes | Path | None) -> None:
        state, read = self.state, partial(editor_files.read_draft, data, self._options)
        draft = state.draft.followed_by(self._work_in_thread(f"Reading {source}", lambda _: read()))
        if draft == state.draft:
            raise InputError(f"{source} holds this very position")
        self._change(draft)
        state.cursor, state.by_mouse = min(draft.doubts, default=state.cursor), False

    def _type(self, symbol: str) -> None:
        self._change(self.state.draft.with_symbol(self.state.cursor, symbol))

    def _step(self, cells: int) -> None:
        """Move the cursor in reading order."""
        state, (rows, cols) = self.state, self.state.size
        place = min(max(state.cursor[0] * cols + state.cursor[1] + cells, 0), rows * cols - 1)
        state.cursor, state.by_mouse = divmod(place, cols), False

    def _change(self, draft: Draft) -> None:
        state = self.state
        if draft != state.draft:
            self._earlier.append((state.draft, state.cursor))
            self._undone.clear()
            self._show(draft, state.cursor)

    def _show(self, draft: Draft, cursor: Cell) -> None:
        state = self.state
        state.draft, state.message, self._answered = draft, None, None
        state.answer = awaited(draft, is_wanted=self._wants_answer)
        state.cursor = min(cursor[0], state.size[0] - 1), min(cursor[1], state.size[1] - 1)
