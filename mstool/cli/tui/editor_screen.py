"""The full-screen editor: what it shows, and its loop."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport
from mstool.cli.render.palette import FAINT, Look, Palette
from mstool.cli.tui.layout import Content, Frame, lay_out, more_words
from mstool.cli.tui.loop import TICK, EventLoop
from mstool.cli.tui.terminal import Terminal
from mstool.cli.tui.tiles import clashing, doubtful, marked_looks, under_cursor
from mstool.core.shape import label
from mstool.play.editor import keys as editor_keys
from mstool.play.editor.answer import cursor_words, title_words
from mstool.play.editor.editor import Editor, EditorState
from mstool.play.game import keys


def edit_on_screen(editor: Editor) -> None:
    with Terminal() as terminal:
        _EditorLoop(editor, terminal).run()


def draw_editor(state: EditorState, canvas: Canvas) -> Frame:
    content = Content(
        partial(_title, state, canvas),
        partial(_looks, state, canvas.palette),
        lambda has_more: [keys.MORE] * has_more + editor_keys.LISTED,
        editor_keys.HELP_PAGE,
        Text(),
        Text(),
        state.draft.position.cut,
    )
    return lay_out(state, content, canvas)


def _title(state: EditorState, canvas: Canvas, view: Viewport) -> Text:
    size, total = title_words(state.draft)
    # The cursor's part keeps its width, or the centred line would jitter.
    where = cursor_words(state.answer, state.cursor).ljust(len(f"{label(state.size)} 99.9% risk"))
    return canvas.phrases(Text(size, "bold"), total, where, Text(more_words(state, view), FAINT))[0]


def _looks(state: EditorState, palette: Palette, width: int) -> Callable[[int, int], Look]:
    marked = marked_looks(state.answer.marks, None, palette, width)

    def look_at(row: int, col: int) -> Look:
        look, cell = marked(row, col), (row, col)
        if cell in state.draft.doubts:
            look = doubtful(look)
        elif cell in state.answer.clashes:
            look = clashing(look)
        return under_cursor(look, palette, width) if cell == state.cursor else look

    return look_at


class _EditorLoop(EventLoop):
    def __init__(self, editor: Editor, terminal: Terminal) -> None:
        super().__init__(terminal)
        self._editor = editor
        editor.keep_waiting = self._keep_waiting

    def run(self) -> None:
        self._serve(self._editor)

    def _draw(self) -> Frame:
        return draw_editor(self._editor.state, self._terminal.canvas)

    def _idle(self) -> tuple[object, float]:
        is_answered = self._editor.refresh()
        return is_answered, TICK if is_answered else 0
