"""The menu, the custom size and the best times: a column of buttons, for the mouse or the arrows."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pygame import Rect

from mstool.play import menu as words
from mstool.play.menu import Choice, Menu, Size
from mstool.play.store import statistics
from mstool.play.store.history import Kind, Tally
from mstool.window.display import PASTE_KEYS, Button, Drop, Motion, Wheel
from mstool.window.icons import face
from mstool.window.loop import Pane, WindowLoop
from mstool.window.painter import LINE, Action, Painter, Span
from mstool.window.theme import DARK, mixed

_GAP, _ROW = 10, 40  # units
_STEPS = {"tab": 1, "right": 1, "s-tab": -1, "left": -1}


def draw_settings(
    painter: Painter, loop: WindowLoop, bar: Rect, help_key: str = "", settings_key: str = ""
) -> None:
    """Draw the icon buttons at the right of a bar: the theme and, for a mode, the sound,
    settings and help.
    """
    buttons: list[tuple[str, Action]] = [
        ("sound" if loop.settings["sound"] else "muted", loop.toggle_sound),
        ("light" if loop.theme is DARK else "dark", loop.toggle_theme),
        ("settings", settings_key),
        ("help", help_key),
    ]
    side = painter.px(34)
    for place, (name, action) in enumerate(reversed(buttons if help_key else buttons[1:2])):
        rect = Rect(0, 0, side, side).move_to(
            midright=(bar.right - painter.px(10) - place * side, bar.centery)
        )
        painter.icon_button(name, rect, action, painter.theme.panel if help_key else painter.theme.ground)


class MenuPage(Pane):
    def __init__(self, loop: WindowLoop, menu: Menu, parent: "MenuPane") -> None:
        self._loop, self._menu, self._parent = loop, menu, parent

    @property
    def title(self) -> str:
        return words.NAME

    def drop(self, drop: Drop) -> None:
        self._parent.analyze(drop)

    def press(self, key: str) -> None:
        loop = self._loop
        loop.paint()  # a key that had to wait may find other buttons
        place = next((at for at, target in enumerate(loop.targets) if target.name == loop.focus), None)
        if key in PASTE_KEYS:
            self._parent.analyze(key)
        elif key == "q":
            loop.close()
        elif key == "escape":
            self._back()
        elif place is None:
            loop.focus = loop.targets[0].name if key in (*_STEPS, "up", "down", "enter", " ") else ""
        elif key in _STEPS:
            loop.focus = loop.targets[(place + _STEPS[key]) % len(loop.targets)].name
        elif key in ("up", "down"):
            (x, y), sign = loop.targets[place].rect.center, 1 if key == "down" else -1
            beyond = [each for each in loop.targets if sign * (each.rect.centery - y) > 0]
            if beyond:
                loop.focus = min(
                    beyond, key=lambda to: (sign * to.rect.centery, abs(to.rect.centerx - x))
                ).name
        elif key in ("enter", " "):
            loop.handle(loop.targets[place].action)

    def _back(self) -> None:
        self._menu.message = None
        self._loop.show(self._parent)

    def _column(self, painter: Painter, width: int, height: int) -> Rect:
        """A rectangle in the middle of the window, `width` by `height` units, or smaller if the window is."""
        whole = painter.surface.get_rect()
        size = (
            min(painter.px(width), whole.width - painter.px(32)),
            min(painter.px(height), whole.height - painter.px(24)),
        )
        return Rect((0, 0), size).move_to(center=whole.center)

    def _draw_heading(self, painter: Painter, heading: str, column: Rect) -> int:
        """Draw a heading at the top of the column, and return the y at which the content below it starts."""
        painter.text(
            heading, (column.centerx, column.top + painter.px(20)), size=26, anchor="center", bold=True
        )
        return column.top + painter.px(56)

    def _draw_remark(self, painter: Painter, area: Rect, usual: str = "") -> None:
        message, theme = self._menu.message, painter.theme
        span = Span(message.headline, theme.tone(message.tone)) if message else Span(usual, theme.faint)
        painter.block(painter.wrapped([span], area.width, 13)[:3], area, 13, centred=True)


class MenuPane(MenuPage):
    def __init__(
        self,
        loop: WindowLoop,
        menu: Menu,
        begin: Callable[[Choice], None],
        analyze: Callable[[Drop | str | None], None],
    ) -> None:
        """Set up the pane that shows the menu.

        `begin` starts a choice. `analyze` opens the editor, given a drop, the paste key, or None.
        """
        super().__init__(loop, menu, self)
        self.begin, self.analyze = begin, analyze

    def draw(self, painter: Painter) -> None:
        px, theme, menu, loop = painter.px, painter.theme, self._menu, self._loop
        column = self._column(painter, 600, 476 + (_ROW + _GAP) * bool(menu.resumable))
        width = max(painter.width_of(words.SUBTITLE, 14), painter.width_of(words.NAME, 32, True))
        left = column.centerx - (width + px(72)) // 2
        painter.figures(face("playing"), (left + px(29), column.top + px(32)), 58, theme.ground)
        painter.text(words.NAME, (left + px(72), column.top + px(20)), size=32, bold=True)
        painter.text(words.SUBTITLE, (left + px(72), column.top + px(50)), theme.faint, 14)
        top = column.top + px(84)

        def row(count: int, height: int) -> list[Rect]:
            nonlocal top
            rects = _side_by_side(painter, Rect(column.left, top, column.width, px(height)), count)
            top += px(height + _GAP)
            return rects

        if menu.resumable:
            for place, (choice, rect) in enumerate(
                zip(menu.resumable, row(len(menu.resumable), _ROW), strict=True)
            ):
                about = painter.shortened(
                    choice.about, rect.width - painter.button_width(choice.name, " "), 14
                )
                painter.button(
                    choice.name,
                    rect,
                    partial(self.begin, choice),
                    about,
                    is_on=not place,
                    name=f"{choice.name} {place}",
                )
        cards = [(choice, partial(self.begin, choice)) for choice in menu.presets]
        cards.append((menu.custom_choice, partial(self._open, CustomPane)))
        for (choice, action), rect in zip(cards, [*row(3, 84), *row(3, 84)], strict=True):
            _draw_card(painter, choice, rect, action)
        no_guess, sound = row(2, _ROW)
        draw_switch(painter, words.NO_GUESS, no_guess, menu.toggle_no_guess, is_on=menu.no_guess)
        draw_switch(painter, words.SOUND, sound, loop.toggle_sound, is_on=loop.settings["sound"])
        drill, puzzle, analyze = row(3, _ROW)
        past_games, best_times = row(2, _ROW)
        painter.button(menu.drill.name, drill, partial(self.begin, menu.drill), fill=theme.panel)
        painter.button(menu.puzzle.name, puzzle, partial(self.begin, menu.puzzle), fill=theme.panel)
        painter.button(words.ANALYZE, analyze, partial(self.analyze, None), fill=theme.panel)
        painter.button(words.PAST_GAMES, past_games, self._open_past_games, fill=theme.panel)
        painter.button(words.BEST_TIMES, best_times, partial(self._open, BestTimesPane), fill=theme.panel)
        self._draw_remark(
            painter, Rect(column.left, top, column.width, column.bottom - top), words.INVITATION
        )
        draw_settings(painter, loop, Rect(0, 0, painter.surface.get_width(), px(60)))

    def _back(self) -> None:
        """Go back to the game from which Escape led to this menu, if there is one."""
        if self._menu.way_back:
            self.begin(self._menu.way_back)

    def _open_past_games(self) -> None:
        from mstool.window.past_games import PastGamesPane  # it builds on this module

        self._open(PastGamesPane)

    def _open(self, page: type[MenuPage]) -> None:
        self._menu.message = None
        self._loop.show(page(self._loop, self._menu, self))


class CustomPane(MenuPage):
    _field = Size._fields[0]  # the field that typed digits go to
    _typed = ""

    @property
    def title(self) -> str:
        return f"{words.NAME} - {words.CUSTOM}"

    def press(self, key: str) -> None:
        if key in (*"0123456789", "backspace"):
            shown = self._typed or str(getattr(self._menu.custom, self._field))
            self._typed = (shown[:-1] or "0") if key == "backspace" else (self._typed + key)[:7]
            self._menu.set_custom(self._field, int(self._typed))
        elif key in ("tab", "s-tab", "up", "down"):
            place = Size._fields.index(self._field) + (1 if key in ("tab", "down") else -1)
            self._pick(Size._fields[place % len(Size._fields)])
        elif key in ("left", "right"):
            self._step(self._field, _STEPS[key])
        elif key == "enter":
            self._play()
        else:
            super().press(key)

    def point(self, event: Button | Motion | Wheel) -> bool:
        if isinstance(event, Wheel):
            self._step(
                next((name for name in Size._fields if name in self._loop.focus), self._field),
                -event.whole_notches,
            )
        return isinstance(event, Wheel)

    def draw(self, painter: Painter) -> None:
        px, theme, column = painter.px, painter.theme, self._column(painter, 380, 390)
        top = self._draw_heading(painter, words.CUSTOM, column)
        for field, label, number in zip(Size._fields, words.FIELDS, self._menu.custom, strict=True):
            line = Rect(column.left, top, column.width, px(56))
            painter.box(line, theme.panel, 10, theme.edge)
            painter.text(label, (line.left + px(18), line.centery), bold=True)
            box = Rect(0, 0, px(104), px(36)).move_to(midright=(line.right - px(52), line.centery))
            is_picked = field == self._field
            painter.target(
                field,
                box,
                partial(self._pick, field),
                theme.ground,
                theme.accent if is_picked else theme.edge,
            )
            painter.text(
                f"{number:,}", box.center, theme.accent if is_picked else "", 17, "center", bold=True
            )
            for name, by, x in (("minus", -1, box.left - px(42)), ("plus", 1, box.right + px(6))):
                rect = Rect(x, box.top, box.height, box.height)
                painter.icon_button(
                    name, rect, partial(self._step, field, by), theme.control, theme.edge, field
                )
            top = line.bottom + px(_GAP)
        back, play = _side_by_side(painter, Rect(column.left, top + px(6), column.width, px(_ROW)), 2)
        painter.button(words.BACK, back, self._back, "Esc", fill=theme.panel)
        painter.button(words.PLAY, play, self._play, "Enter", is_on=True)
        rest = Rect(column.left, back.bottom + px(6), column.width, 3 * px(LINE))
        self._draw_remark(painter, rest, self._menu.custom_words)

    def _pick(self, field: str) -> None:
        self._field, self._typed = field, ""

    def _step(self, field: str, by: int) -> None:
        self._pick(field)
        self._menu.set_custom(field, getattr(self._menu.custom, field) + by)

    def _play(self) -> None:
        self._parent.begin(self._menu.custom_choice)


class BestTimesPane(MenuPage):
    _first = 0  # the first kind of game in view

    @property
    def title(self) -> str:
        return f"{words.NAME} - {words.BEST_TIMES}"

    def press(self, key: str) -> None:
        if key in ("up", "down"):
            self._first += 1 if key == "down" else -1
        else:
            super().press("escape" if key == "enter" else key)

    def point(self, event: Button | Motion | Wheel) -> bool:
        self._first += event.whole_notches if isinstance(event, Wheel) else 0
        return isinstance(event, Wheel)

    def draw(self, painter: Painter) -> None:
        px, theme, tallies = painter.px, painter.theme, list(self._menu.tallies.items())
        column = self._column(painter, 860, 176 + _ROW * max(len(tallies), 2))
        top = self._draw_heading(painter, words.BEST_TIMES, column)
        back = Rect(0, 0, px(180), px(_ROW)).move_to(midbottom=column.midbottom)
        painter.button(words.BACK, back, self._back, "Esc", fill=theme.panel)
        card = Rect(column.left, top, column.width, back.top - top - px(16))
        painter.box(card, theme.panel, 12, theme.edge)
        inside = card.inflate(-px(32), -px(16))
        if not tallies:
            painter.block(
                painter.wrapped([Span(statistics.NO_GAMES, theme.faint)], inside.width), inside, centred=True
            )
            return
        room = max(inside.height // px(_ROW) - 1, 1)
        self._first = max(min(self._first, len(tallies) - room), 0)
        self._draw_table(painter, inside, tallies[self._first : self._first + room])
        if room < len(tallies):
            length = inside.height / len(tallies)
            painter.box(
                Rect(card.right - px(9), inside.top + self._first * length, px(4), room * length), theme.faint
            )

    def _draw_table(self, painter: Painter, area: Rect, shown: list[tuple[Kind, Tally]]) -> None:
        px, theme = painter.px, painter.theme
        rows = statistics.table_words(dict(shown))
        widths = [
            max(painter.width_of(text, 14, True) for text in column) + px(14)
            for column in zip(*rows, strict=True)
        ]
        trend = px(230) if area.width - sum(widths) >= px(230) else 0
        spare = max(area.width - trend - sum(widths), 0) // len(widths)
        for place, row in enumerate(rows):
            y, right = area.top + px(_ROW) * place + px(_ROW) // 2, area.right - trend
            if place:
                painter.surface.fill(theme.edge, (area.left, y - px(_ROW) // 2, area.width, 1))
            if trend and place:
                _draw_trend(painter, shown[place - 1][1].recent_seconds, right + px(28), y)
            elif trend:
                painter.text(statistics.TREND, (right + px(28), y), theme.faint, 14)
            for at in reversed(range(1, len(row))):
                is_best = bool(place) and rows[0][at] == "best"
                colour = theme.accent if is_best else theme.text if place else theme.faint
                painter.text(row[at], (right, y), colour, 14, "midright", bold=is_best)
                right -= widths[at] + spare
            name = painter.shortened(row[0], right - area.left, 14, is_bold=True)
            painter.text(name, (area.left, y), theme.text if place else theme.faint, 14, bold=bool(place))


def _draw_trend(painter: Painter, times: list[float], left: int, middle: int) -> None:
    px, theme = painter.px, painter.theme
    for place, share in enumerate(statistics.trend_heights(times)):
        bar = Rect(0, 0, px(4), px(5 + 17 * share)).move_to(
            bottomleft=(left + place * px(5), middle + px(11))
        )
        painter.surface.fill(theme.accent if not share else mixed(theme.accent, theme.panel, 0.55), bar)
    painter.text(statistics.trend_words(times), (left + px(112), middle), theme.faint, 14)


def _side_by_side(painter: Painter, area: Rect, count: int) -> list[Rect]:
    gap = painter.px(_GAP)
    lefts = [area.left + (area.width + gap) * place // count for place in range(count + 1)]
    return [Rect(left, area.top, following - left - gap, area.height) for left, following in pairwise(lefts)]


def _draw_card(painter: Painter, choice: Choice, rect: Rect, action: Action) -> None:
    px, theme = painter.px, painter.theme
    painter.target(choice.name, rect, action, theme.panel, theme.edge)
    y = rect.centery - px(20 if choice.remark else 11)
    painter.text(choice.name, (rect.centerx, y), size=17, anchor="center", bold=True)
    about = painter.shortened(choice.about, rect.width - px(8), 13)
    painter.text(about, (rect.centerx, y + px(23)), theme.faint, 13, "center")
    painter.text(choice.remark, (rect.centerx, y + px(42)), theme.accent, 13, "center")


def draw_switch(painter: Painter, label: str, rect: Rect, action: Action, *, is_on: bool) -> None:
    px, theme = painter.px, painter.theme
    painter.target(label, rect, action, theme.panel, theme.edge)
    painter.text(label, (rect.left + px(16), rect.centery), size=14, bold=True)
    track = Rect(0, 0, px(40), px(22)).move_to(midright=(rect.right - px(12), rect.centery))
    painter.box(track, theme.accent if is_on else mixed(theme.panel, theme.faint, 0.55), 11)
    knob = Rect(0, 0, track.height, track.height).move_to(
        top=track.top, left=track.right - track.height if is_on else track.left
    )
    painter.box(knob.inflate(-2 * px(3), -2 * px(3)), "#ffffff", 11)
