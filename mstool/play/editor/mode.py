"""What each key and click does to a position that is being edited, in any front end."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path

from mstool.core.errors import InputError
from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.core.printable import one_line
from mstool.core.shape import Cell
from mstool.formats.reading import ReadOptions, UnreadPicture
from mstool.play.bindings import MOVING, Binding
from mstool.play.editor import files as editor_files
from mstool.play.editor.answer import DraftAnswer, answer_to, awaited, title_of
from mstool.play.editor.draft import Draft
from mstool.play.mode import Mode, Tick
from mstool.play.screen import Help, Screen, SourcePicture
from mstool.play.waiting import in_thread
from mstool.view.captions import Message
from mstool.vision.reading import PixelBox

_MOST_UNDONE = 1000
_PATIENCE = 0.1  # seconds that a frame waits for its answer, so that a quick one does not flicker
_COUNTING_UP = HIDDEN + CLUES + HIDDEN


SYMBOLS = {clue: clue for clue in CLUES} | {"f": FLAG, " ": HIDDEN}
"""What each key types into the cursor's cell, before the cursor moves on."""

_HELP = Help(
    "Copy in what your game shows. The proofs, the odds and the move follow at once.",
    [
        {"proved_safe": "safe", "proved_mine": "mine", "wrong_flag": "wrong flag"},
        {"move": "the move", "clue": "a clue of its proof", "odds": "% risk"},
        {"clash": "clashes", "doubt": "doubtful", "cut": "a cut side"},
    ],
)


class Editor(Mode):
    """The mode in which a position is typed or repaired, while its answer is kept up to date."""

    def __init__(
        self,
        draft: Draft,
        options: ReadOptions | None = None,
        *,
        file_name: str | None = None,
        in_window: bool = False,
    ) -> None:
        """Open the editor on a draft. Anything that is read later uses the symbols of `options`.

        Saving suggests `file_name`, and replaces it without asking. A picture in which no board is found is
        kept only `in_window`, since a terminal cannot show it.
        """
        super().__init__(min(draft.doubts, default=(0, 0)))
        self.draft, self.answer = draft, awaited(draft)
        self._options = ReadOptions(symbols=options.symbols if options else None)
        self._own_file, self._saved = file_name, draft.document
        self._in_window = in_window
        self._earlier: deque[tuple[Draft, Cell]] = deque(maxlen=_MOST_UNDONE)
        self._undone: list[tuple[Draft, Cell]] = []
        self._wants_answer = self._wants_picture = True
        self._answered: Draft | None = None
        self._work: tuple[Draft, Future[DraftAnswer]] | None = None

    def screen(self) -> Screen:
        draft, bindings = self.draft, self.bindings
        if draft.doubts or draft.unclear:  # only then is there a reading to confirm
            bindings = [each._replace(rank=1) if each.name == "accept" else each for each in bindings]
        has_picture = draft.awaits_box or (draft.picture and self._wants_picture)
        return Screen(
            self.state,
            title_of(draft),
            self.answer.marks,
            bindings,
            _HELP,
            odds=self.answer.odds,
            cut=draft.position.cut,
            is_about_cursor=True,
            picture=SourcePicture(draft.picture, draft.box, self._read_box) if has_picture else None,
        )

    def _table(self) -> list[Binding]:
        def typing(name: str, *keys: str, rank: int = 0) -> Binding:
            symbol = SYMBOLS[keys[0]]
            action = partial(self._type_and_move_on, symbol)
            return Binding(name, keys, action, rank=rank, at_cursor=True, symbol=symbol)

        # fmt: off
        return [
            MOVING,
            Binding("number", help="type a number, a flag or a hidden cell, and move on",
                    spelling="0-8, f, Space", rank=1, at_cursor=True),
            typing("0", "0", "."),
            *[typing(clue, clue) for clue in CLUES[1:]],
            typing("flag", "f", "F", rank=2),
            typing("hidden", " ", rank=3),
            Binding("hide", ["delete"], self._hide_cell, "hide this cell; Backspace hides the one before"),
            Binding("erase", ["backspace"], self._erase),
            Binding("mouse", help="left picks a cell, then counts up; right flags; middle hides",
                    spelling="mouse"),
            Binding("next", ["enter"], self._go_to_next, "go to the move or a clash; accept a doubtful cell",
                    label="go to the move", rank=10),
            Binding("accept", ["y"], self._accept_doubts, "accept every doubtful cell of a screenshot",
                    label="accept the reading"),
            Binding("total", ["t"], self._ask_total, "set the mine total, or the game's counter", rank=4),
            Binding("cut", ["c"], self._ask_cut, "set the cut sides, past which the board goes on", rank=7),
            Binding("size", ["z"], self._ask_size, "set the size, or add or take away a line", rank=9),
            Binding("clipboard", ["v", "c-v", "s-insert"], self._read_clipboard,
                    "read the clipboard: a screenshot, or a grid as text", rank=5),
            Binding("answer", ["o"], self._toggle_answer, "hide or show the answer"),
            Binding("picture", ["i"], self._toggle_picture,
                    "hide or show the screenshot, to give the board more room" if self._in_window else ""),
            Binding("undo", ["u"], self._undo, "undo, redo", spelling="u, r", rank=6),
            Binding("redo", ["r"], self._redo),
            Binding("clear", ["n"], self._clear, "hide every cell, for a new game"),
            Binding("save", ["s"], self._save, "save", rank=8),
            *self._shared_bindings(),
        ]
        # fmt: on

    @property
    def size(self) -> tuple[int, int]:
        return self.draft.position.rows, self.draft.position.cols

    def idle(self) -> Tick:
        return Tick(True) if self.refresh() else Tick(False, seconds=0)

    @property
    def is_saved(self) -> bool:
        """Whether the position is as it was opened or last saved."""
        return self.draft.document == self._saved

    def refresh(self, patience: float = _PATIENCE) -> bool:
        """Wait up to `patience` seconds for the draft's answer, and return whether the answer is up to date.

        The work goes on in a thread, so keys never wait for it. Of several quick changes, only the last is
        answered.
        """
        state = self.state
        while self._wants_answer and self._answered is not self.draft:
            self._work = self._work or (self.draft, in_thread(partial(answer_to, self.draft, self._key_name)))
            draft, future = self._work
            if not wait([future], patience).done:
                break
            self._work = None
            if draft is self.draft:
                if state.message is self.answer.message:
                    state.message = None
                self._answered, self.answer = draft, future.result()
        state.message = state.message or self.answer.message
        return self._answered is self.draft or not self._wants_answer

    def press(self, key: str) -> None:
        state, binding = self.state, self.binding_of(key)
        if not (state.prompt or state.page or (binding and binding.name == "more")):
            state.message = None
        super().press(key)
        state.message = state.message or self.answer.message

    def paste(self, text: str) -> None:
        """Read pasted text as a position, unless a prompt is open, which then gets the text."""
        if self.state.prompt or self.state.page == "help":
            super().paste(text)
        else:
            self.state.page = None
            self._attempt(partial(self._take, "the pasted text", text.encode(errors="replace")))

    def open_file(self, name: str) -> None:
        """Read the position or the screenshot in a file, closing any prompt or page."""
        self.state.prompt = self.state.page = None
        self._attempt(partial(self._take, one_line(Path(name).name), Path(name)))

    def _click_cell(self, button: str, cell: Cell) -> None:
        if self.draft.awaits_box:  # the board is not in view
            return
        state = self.state
        is_again, symbol = (
            state.by_mouse and cell == state.cursor,
            self.draft.position.grid[cell[0]][cell[1]],
        )
        state.cursor, state.by_mouse, state.message = cell, True, None
        if button == "right":
            self._type(HIDDEN if symbol == FLAG else FLAG)
        elif button == "middle":
            self._type(HIDDEN)
        elif is_again:
            self._type(_COUNTING_UP[_COUNTING_UP.find(symbol) + 1])

    def _hide_cell(self) -> None:
        self._type(HIDDEN)

    def _erase(self) -> None:
        self._step(-1)
        self._type(HIDDEN)

    def _go_to_next(self) -> None:
        state = self.state
        if state.cursor in self.draft.doubts:
            self._change(self.draft._replace(doubts=self.draft.doubts - {state.cursor}))
        self.refresh()
        move = self.answer.marks.move
        if cells := sorted(self.draft.doubts or self.answer.marks.clashes or ([move] if move else [])):
            state.cursor = next((cell for cell in cells if cell > state.cursor), cells[0])
            state.by_mouse = False

    def _accept_doubts(self) -> None:
        self._change(self.draft.accepted())

    def _ask_total(self) -> None:
        total = self.draft.position.mines
        question = "Mine total, or the counter as in '12 left', or none:"
        self._ask_to_change(question, "" if total is None else str(total), Draft.with_total)

    def _ask_cut(self) -> None:
        question = "Cut sides (top, bottom, left, right), or none:"
        self._ask_to_change(question, " ".join(self.draft.position.cut), Draft.with_cut)

    def _ask_size(self) -> None:
        self._ask_to_change(
            "Rows x columns, a preset, or such as +top:", "{} x {}".format(*self.size), Draft.with_size
        )

    def _clear(self) -> None:
        self._change(self.draft.cleared())
        self.state.cursor = 0, 0
        self.state.message = Message(f"Every cell is hidden; {self._key_name('undo')} brings them back.")

    def _read_clipboard(self) -> None:
        if "\n" in (text := self.front_end.clipboard_text()).strip():  # a grid, which needs no other program
            self.paste(text)
        else:
            self._take("the clipboard", None)

    def _toggle_answer(self) -> None:
        self._wants_answer = not self._wants_answer
        self._show(self.draft, self.state.cursor)

    def _toggle_picture(self) -> None:
        self._wants_picture = not self._wants_picture

    def _undo(self) -> None:
        if not self._earlier:
            raise InputError("there is nothing to undo")
        self._undone.append((self.draft, self.state.cursor))
        self._show(*self._earlier.pop())

    def _redo(self) -> None:
        if not self._undone:
            raise InputError("there is nothing to redo")
        self._earlier.append((self.draft, self.state.cursor))
        self._show(*self._undone.pop())

    def _save(self) -> None:
        def write(name: str) -> None:
            if editor_files.save(self.draft.document, name):
                self._saved = self.draft.document

        self._ask("Save as:", self._own_file or "position.txt", lambda name: self._save_as(name, write))

    def _ask_to_change(self, question: str, now: str, change: Callable[[Draft, str], Draft]) -> None:
        self._ask(question, now, lambda answer: self._change(change(self.draft, answer)))

    def _take(self, source: str, data: bytes | Path | None) -> None:
        self._read(source, partial(editor_files.read_draft, data, self._options))

    def _read_box(self, box: PixelBox) -> None:
        self._attempt(partial(self._read, "the box", partial(editor_files.read_box, self.draft.picture, box)))

    def _read(self, source: str, read: Callable[[], Draft | UnreadPicture]) -> None:
        state, found = self.state, self._work_in_thread(f"Reading {source}", lambda _: read())
        if isinstance(found, UnreadPicture):
            if self._in_window and found.data != self.draft.picture:  # a box that missed changes nothing
                self._change(self.draft.awaiting_box(found.data))
            raise found.fault
        draft = self.draft.followed_by(found)
        if draft == self.draft:
            raise InputError(f"{source} holds this very position")
        self._change(draft)
        state.cursor, state.by_mouse = min(draft.doubts, default=state.cursor), False

    def _type(self, symbol: str) -> None:
        self._change(self.draft.with_symbol(self.state.cursor, symbol))

    def _type_and_move_on(self, symbol: str) -> None:
        self._type(symbol)
        self._step(1)

    def _step(self, cells: int) -> None:
        """Move the cursor by this many cells in reading order, or backwards if the number is negative."""
        state, (rows, cols) = self.state, self.size
        place = min(max(state.cursor[0] * cols + state.cursor[1] + cells, 0), rows * cols - 1)
        state.cursor, state.by_mouse = divmod(place, cols), False

    def _change(self, draft: Draft) -> None:
        state = self.state
        if draft != self.draft:
            self._earlier.append((self.draft, state.cursor))
            self._undone.clear()
            self._show(draft, state.cursor)

    def _show(self, draft: Draft, cursor: Cell) -> None:
        state = self.state
        self.draft, state.message, self._answered = draft, None, None
        hidden = f"The answer is hidden; {self._key_name('answer')} shows it."
        self.answer = awaited(draft) if self._wants_answer else awaited(draft, hidden)
        state.cursor = min(cursor[0], self.size[0] - 1), min(cursor[1], self.size[1] - 1)
