"""The menu's list of past games, each of which opens its playback."""

from functools import partial

from pygame import Rect

from mstool.play import menu as words
from mstool.window.display import Button, Motion, Wheel
from mstool.window.menu_panes import MenuPage
from mstool.window.painter import Painter, Span

_ROW, _GAP, _AROUND = 36, 6, 150  # units; the last is for the heading, the remark and the buttons
_MOST_ROWS = 10


class PastGamesPane(MenuPage):
    _first = 0  # the first game in view
    _rows = _MOST_ROWS

    @property
    def title(self) -> str:
        return f"{words.NAME} - {words.PAST_GAMES}"

    def press(self, key: str) -> None:
        if key in ("pageup", "pagedown"):
            self._turn(1 if key == "pagedown" else -1)
        else:
            super().press(key)

    def point(self, event: Button | Motion | Wheel) -> bool:
        self._first += round(event.down) if isinstance(event, Wheel) else 0
        return isinstance(event, Wheel)

    def draw(self, painter: Painter) -> None:
        px, theme, count = painter.px, painter.theme, len(self._menu.past_games)
        column = self._column(painter, 600, _AROUND + (_ROW + _GAP) * min(max(count, 1), _MOST_ROWS))
        top = self._draw_heading(painter, words.PAST_GAMES, column)
        self._rows = max(round((column.height - px(_AROUND)) / px(_ROW + _GAP)), 1)
        self._first = max(min(self._first, count - self._rows), 0)
        for place in range(self._first, min(self._first + self._rows, count)):
            choice, rect = self._menu.playback_choice(place), Rect(column.left, top, column.width, px(_ROW))
            painter.target(
                f"game {place}", rect, partial(self._parent.begin, choice), theme.panel, theme.edge
            )
            date = painter.text(
                choice.remark, (rect.right - px(14), rect.centery), theme.faint, 14, "midright"
            )
            name = painter.text(choice.name, (rect.left + px(14), rect.centery), size=14, bold=True)
            about = painter.shortened(choice.about, date.left - name.right - px(24), 14)
            painter.line([Span(about, theme.faint)], (name.right + px(12), rect.centery), 14)
            top += px(_ROW + _GAP)
        back = Rect(0, 0, column.width // 3 - px(_GAP), px(40)).move_to(midbottom=column.midbottom)
        remark = Rect(column.left, top, column.width, back.top - top)
        self._draw_remark(painter, remark, words.PICK_A_GAME if count else words.NO_PAST_GAMES)
        if self._first:
            painter.button("Later", back.move_to(left=column.left), partial(self._turn, -1), fill=theme.panel)
        painter.button(words.BACK, back, self._back, "Esc", fill=theme.panel)
        if self._first + self._rows < count:
            painter.button(
                "Earlier", back.move_to(right=column.right), partial(self._turn, 1), fill=theme.panel
            )

    def _turn(self, pages: int) -> None:
        self._first += pages * self._rows
