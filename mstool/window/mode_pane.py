"""Any mode in the window: a bar, the board or a page, a message, and buttons."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from mstool.core.shape import Cell
from mstool.play.bindings import STEPS
from mstool.play.menu import NAME
from mstool.play.mode import Mode, Tick
from mstool.play.screen import Screen
from mstool.view.marks import Marks
from mstool.view.picture import tile_of
from mstool.window.board import BoardView
from mstool.window.display import NOWHERE, PASTE_KEYS, Button, Drop, Motion, Wheel, clipboard_text
from mstool.window.loop import Pane, WindowLoop
from mstool.window.menu_panes import draw_settings
from mstool.window.pages import draw_help, draw_pause, draw_settings_page
from mstool.window.painter import Painter
from mstool.window.panel import draw_panel
from mstool.window.picture_view import PictureView
from mstool.window.timeline import TimelineView
from mstool.window.top_bar import draw_scoreboard, draw_title

_BAR, _TILE = 60, 30  # units


class ModePane(Pane):
    def __init__(
        self,
        loop: WindowLoop,
        mode: Mode,
        to_menu: Callable[[], None] | None = None,
        analyze: Callable[[Drop | str], None] | None = None,
    ) -> None:
        """Set up the pane that shows `mode`.

        `analyze` opens the editor on a drop or the paste key. Without it, those go to the mode.
        """
        self.first_mode, self.board = mode, BoardView(self._click)
        self._timeline, self.picture = TimelineView(), PictureView()
        self._loop, self._to_menu, self._analyze = loop, to_menu, analyze
        self._uses_keys = False
        self._title = NAME

    @property
    def mode(self) -> Mode:
        return self.first_mode.in_view

    @property
    def title(self) -> str:
        return self._title

    def show(self) -> None:
        self.mode.show(self._loop)

    def hide(self) -> None:
        self.mode.hide()

    def pause(self) -> None:
        self.let_go()
        self.mode.pause()

    def wants_as_typed(self, key: str) -> bool:
        return self.mode.is_typing or self.mode.binding_of(key) is not None

    def quits_on(self, key: str) -> bool:
        return self.mode.quits_on(key)

    def press_button(self, key: str) -> None:
        if self.mode.binding_of(key) or not self.board.press(key):
            self.mode.press_button(key)
        if self.mode.has_quit:
            self._loop.close()

    def idle(self) -> Tick:
        return self.mode.idle()

    def drop(self, drop: Drop) -> None:
        if self._analyze:
            self._analyze(drop)
        elif drop.is_path:
            self.mode.open_file(drop.text)
        else:
            self.mode.paste(drop.text)

    def press(self, key: str) -> None:
        state, binding = self.mode.state, self.mode.binding_of(key)
        is_busy = state.prompt or state.is_covered
        if key in PASTE_KEYS and self._analyze and not state.prompt:
            self._analyze(key)
        elif key in PASTE_KEYS and is_busy:
            self.mode.paste(clipboard_text())
        elif key == "escape" and self._to_menu and not is_busy and not binding:
            self._to_menu()
        elif is_busy or binding or not self.board.press(key):
            self.mode.press(key)
            is_at_pointer = state.by_mouse and state.cursor == self.board.hovered
            if not is_busy and not is_at_pointer and (binding.at_cursor if binding else key in STEPS):
                self._uses_keys = True
                self.board.point(NOWHERE)  # the cursor is what the player is looking at now
        if self.mode.has_quit:
            self._loop.close()

    def point(self, event: Button | Motion | Wheel) -> bool:
        state = self.mode.state
        if isinstance(event, Wheel) and state.is_covered:
            state.page_top += 2 * event.whole_notches
        elif isinstance(event, Button) and (state.prompt or state.is_covered):
            self.board.let_go()
            if not event.is_down:
                self.mode.click(event.name, None)
        elif not (self._timeline.point(event) or self.picture.point(event)):
            looks_different, cursor = self.board.point(event), state.cursor
            if not isinstance(event, Button) and (cell := self.board.hovered):
                self.mode.point(cell)
                self._uses_keys &= not state.by_mouse
            return looks_different or state.cursor != cursor or isinstance(event, Button)
        return True

    def let_go(self) -> None:
        self.board.let_go()
        self._timeline.let_go()
        self.picture.let_go()

    def draw(self, painter: Painter) -> None:
        screen, (width, height) = self.mode.screen(), painter.surface.get_size()
        self._title = " - ".join(
            [NAME, screen.title.text, *([screen.outcome.headline] if screen.outcome else [])]
        )
        bar = Rect(0, 0, width, painter.px(_BAR))
        self._draw_bar(painter, bar, screen)
        area = Rect(0, bar.bottom, width, height - bar.bottom)
        if screen.state.page == "help":
            draw_help(painter, area, screen, has_menu=self._to_menu is not None)
        elif screen.state.page == "pause":
            draw_pause(painter, area)
        elif screen.state.page == "settings":
            draw_settings_page(painter, area, screen)
        else:
            wanted = self.board.height_wanted(painter, width, screen.size)
            panel = partial(draw_panel, painter, area.copy(), screen, self._pointed_at(screen), wanted)
            area.height -= panel() if screen.has_panel else 0
            area.height -= self._timeline.draw(painter, area, screen.timeline)
            if area := self.picture.draw(painter, area, screen, self._pointed_at(screen)):
                self._draw_board(painter, area, screen)
            if screen.shows_message and not screen.has_panel:
                panel()  # over the board, which must not move

    def _draw_bar(self, painter: Painter, bar: Rect, screen: Screen) -> None:
        painter.bar(bar)
        if screen.scoreboard:
            is_pressing = self.board.gesture in ("left", "middle")
            draw_scoreboard(painter, bar, screen, screen.scoreboard, is_pressing=is_pressing)
        else:
            draw_title(painter, bar, screen, self._pointed_at(screen))
        if self._to_menu:
            rect = Rect(0, 0, painter.px(36), painter.px(36)).move_to(midleft=(painter.px(10), bar.centery))
            painter.icon_button("menu", rect, self._to_menu, painter.theme.panel)
        draw_settings(painter, self._loop, bar, screen.key_of("help"), screen.key_of("settings"))

    def _draw_board(self, painter: Painter, area: Rect, screen: Screen) -> None:
        """Draw the board and, under it, a tile to click for each key that types a symbol."""
        state, side, gap = screen.state, painter.px(_TILE), painter.px(3)
        typing = [binding for binding in screen.bindings if binding.symbol]
        above = Rect(area.topleft, (area.width, area.height - (side + 4 * gap if typing else 0)))
        self.board.draw(
            painter,
            above,
            screen.marks,
            state.cursor,
            follows_cursor=not state.by_mouse,
            shows_cursor=self._uses_keys or screen.is_about_cursor,
            is_live=screen.is_live and not state.prompt,
            has_rulers=state.settings["rulers"],
            cut=screen.cut,
        )
        state.corner = self.board.corner
        for place, binding in enumerate(typing):
            key, tile = binding.keys[0], tile_of(Marks([binding.symbol]).at(0, 0))
            rect = Rect(0, above.bottom - gap, side + 2 * gap, side + 2 * gap)
            rect.centerx = area.centerx + (place - len(typing) // 2) * (rect.width + gap)
            fill = painter.target(f"type {key}", rect, key, painter.theme.grid, painter.theme.edge)
            painter.surface.blit(painter.tile(tile, side, fill), rect.move(gap, gap))

    def _pointed_at(self, screen: Screen) -> Cell:
        """The cell under the pointer, or the cursor's cell if the pointer is not on the board as
        it now is.
        """
        cell, (rows, cols) = self.board.hovered, screen.size
        return cell if cell and cell[0] < rows and cell[1] < cols else screen.state.cursor

    def _click(self, button: str, cell: Cell) -> None:
        self._uses_keys = False
        self.mode.click(button, cell)
