"""The editor in the window: a position with its analysis, and tiles to correct it with."""

from collections.abc import Callable

from pygame import Rect

from mstool.core.position import CLUES
from mstool.core.shape import Cell
from mstool.play.editor import keys as editor_keys
from mstool.play.editor.answer import cursor_words, title_words
from mstool.play.editor.editor import Editor
from mstool.play.menu import NAME
from mstool.view.marks import Marks
from mstool.view.picture import Tile, clashing, doubtful, tile_of
from mstool.window.board_screen import BoardScreen, message_spans
from mstool.window.display import PASTE_KEYS, Drop, clipboard_text
from mstool.window.loop import EventLoop
from mstool.window.painter import Painter, Span

_TYPING = (*CLUES, "f", " ")  # the keys that have a tile to click
_KEYS_WITH_TILES = ("0-8", "f", "Space")
_TILE, _PATIENCE = 30, 0.05  # units; seconds


class EditorScreen(BoardScreen[Editor]):
    _help_page = editor_keys.HELP_PAGE

    def __init__(self, loop: EventLoop, editor: Editor, to_menu: Callable[[], None] | None) -> None:
        super().__init__(loop, editor, to_menu)
        editor.keep_waiting = loop.keep_waiting

    @property
    def title(self) -> str:
        return f"{NAME} - {', '.join(title_words(self.controls.state.draft))}"

    def drop(self, drop: Drop) -> None:
        self.controls.open_file(drop.text) if drop.is_path else self.controls.paste(drop.text)

    def press(self, key: str) -> None:
        if self._state.prompt or self._is_covered or key not in (*PASTE_KEYS, "v"):
            super().press(key)
        elif "\n" in (text := clipboard_text()).strip():  # a grid, for which no other program is needed
            self.controls.paste(text)
        else:
            self.controls.act("read_clipboard")

    def idle(self) -> tuple[object, float]:
        is_answered = self.controls.refresh(_PATIENCE)
        return is_answered, 60 if is_answered else 0

    def _draw_middle_of_bar(self, painter: Painter, bar: Rect) -> None:
        state, (x, y) = self.controls.state, bar.center
        where = cursor_words(state.answer, self._pointed_at)
        title = painter.shortened(
            ", ".join(title_words(state.draft)), bar.width - painter.px(250), is_bold=True
        )
        painter.text(title, (x, y - painter.px(10)), anchor="center", bold=True)
        painter.text(where, (x, y + painter.px(12)), painter.theme.faint, 14, "center")

    def _draw_board(self, painter: Painter, area: Rect) -> None:
        def restyled(cell: Cell, tile: Tile) -> Tile:
            return doubtful(tile) if cell in state.draft.doubts else clashing(tile)

        state, side, gap = self.controls.state, painter.px(_TILE), painter.px(3)
        above = Rect(area.topleft, (area.width, area.height - side - 4 * gap))
        marks = state.answer.marks
        self.board.draw(
            painter,
            above,
            marks,
            state.cursor,
            follows_cursor=not state.by_mouse,
            shows_cursor=True,
            is_live=False,
            cut=state.draft.position.cut,
            restyled={
                cell: restyled(cell, tile_of(marks.at(*cell)))
                for cell in state.draft.doubts | state.answer.clashes
            },
        )
        symbols = Marks(["".join(editor_keys.SYMBOLS[key] for key in _TYPING)])
        for place, key in enumerate(_TYPING):
            rect = Rect(0, above.bottom - gap, side + 2 * gap, side + 2 * gap)
            rect.centerx = area.centerx + (place - len(_TYPING) // 2) * (rect.width + gap)
            fill = painter.target(f"type {key}", rect, key, painter.theme.grid, painter.theme.edge)
            painter.surface.blit(painter.tile(tile_of(symbols.at(0, place)), side, fill), rect.move(gap, gap))

    def _paragraphs(self, painter: Painter) -> list[list[Span]]:
        state = self.controls.state
        return [message_spans(painter, state.message or state.answer.message)]

    def _listed_keys(self) -> list[tuple[str, str]]:
        return [entry for entry in editor_keys.LISTED if entry[0] not in _KEYS_WITH_TILES]
