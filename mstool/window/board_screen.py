"""What the game's screen and the editor's share: a bar, the board or a page, a message, and buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import ceil
from typing import Any, Generic, TypeVar

from pygame import Rect

from mstool.core.english import capital
from mstool.core.printable import printable
from mstool.core.shape import Cell
from mstool.play.controls import Controls
from mstool.play.game import keys, messages
from mstool.play.state import ViewState
from mstool.view.captions import Message
from mstool.view.picture import Tile, sample_tiles
from mstool.window.board import BoardView, draw_sample
from mstool.window.display import NOWHERE, PASTE_KEYS, Button, Motion, Wheel, clipboard_text
from mstool.window.loop import EventLoop, Screen
from mstool.window.menu_screens import draw_settings
from mstool.window.painter import LINE, Painter, Span

_BAR, _BUTTON, _GAP, _MARGIN = 60, 32, 6, 14  # units
_WIDEST_TEXT = 860
_KEY_NAMES = {"Esc": "escape", "Enter": "enter", "Space": " "}

AnyControls = TypeVar("AnyControls", bound=Controls[Any])


class BoardScreen(Screen, Generic[AnyControls]):
    _help_page: keys.HelpPage

    def __init__(self, loop: EventLoop, controls: AnyControls, to_menu: Callable[[], None] | None) -> None:
        self.controls, self.board = controls, BoardView(self._click)
        self._state: ViewState = controls.state
        self._loop, self._to_menu = loop, to_menu
        self._uses_keys = False
        self._longest_message = 0  # in lines

    def _draw_middle_of_bar(self, painter: Painter, bar: Rect) -> None:
        raise NotImplementedError

    def _draw_board(self, painter: Painter, area: Rect) -> None:
        raise NotImplementedError

    def _paragraphs(self, painter: Painter) -> list[list[Span]]:
        """What is said under the board."""
        raise NotImplementedError

    def _listed_keys(self) -> list[tuple[str, str]]:
        """The keys that get a button, each with its meaning."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        state = self._state
        is_busy = state.prompt or self._is_covered
        if key in PASTE_KEYS and is_busy:
            self.controls.paste(clipboard_text())
        elif key == "escape" and self._to_menu and not is_busy:
            self._to_menu()
        elif is_busy or not self.board.press(key):
            if not is_busy and key in (*keys.STEPS, " ", "enter", "f", "c"):
                self._uses_keys = True
                self.board.point(NOWHERE)  # the cursor is what the player is looking at now
            self.controls.press(key)
        if self.controls.has_quit:
            self._loop.close()

    def point(self, event: Button | Motion | Wheel) -> bool:
        state = self._state
        if isinstance(event, Wheel) and self._is_covered:
            state.page_top += round(2 * event.down)
        elif isinstance(event, Button) and (state.prompt or self._is_covered):
            self.board.let_go()
            if not event.is_down:
                self.controls.click(event.name, None)
        else:
            return self.board.point(event) or isinstance(event, Button)
        return True

    def let_go(self) -> None:
        self.board.let_go()

    def draw(self, painter: Painter) -> None:
        width, height = painter.surface.get_size()
        bar = Rect(0, 0, width, painter.px(_BAR))
        painter.bar(bar)
        self._draw_middle_of_bar(painter, bar)
        if self._to_menu:
            rect = Rect(0, 0, painter.px(36), painter.px(36)).move_to(midleft=(painter.px(10), bar.centery))
            painter.icon_button("menu", rect, self._to_menu, painter.theme.panel)
        draw_settings(painter, self._loop, bar, help_key="?")
        area = Rect(0, bar.bottom, width, height - bar.bottom)
        if self._is_covered:
            self._draw_page(painter, area)
        else:
            area.height -= self._draw_panel(painter, area)
            self._draw_board(painter, area)

    @property
    def _is_covered(self) -> bool:
        return self._state.page not in (None, "message")

    @property
    def _pointed_at(self) -> Cell:
        """The cell under the pointer, or else the cursor's. The board may have shrunk since it was drawn."""
        cell, (rows, cols) = self.board.hovered, self._state.size
        return cell if cell and cell[0] < rows and cell[1] < cols else self._state.cursor

    def _click(self, button: str, cell: Cell) -> None:
        self._uses_keys = False
        self.controls.click(button, cell)

    def _draw_panel(self, painter: Painter, area: Rect) -> int:
        """The message and the buttons, at the foot of the area. Returns their height.

        Only a long message makes the board give way, and it does not grow back: the click that ends a
        message must not move the cells from under the next.
        """
        px, prompt = painter.px, self._state.prompt
        width = min(area.width - 2 * px(_MARGIN), px(_WIDEST_TEXT))
        paragraphs = [self._question(painter, width)] if prompt else self._paragraphs(painter)
        self._longest_message = max(self._longest_message, len(_lines(painter, paragraphs, width)))
        usual, most = (max(int(share * area.height / px(LINE)), 2) for share in (0.115, 0.3))
        room = min(max(self._longest_message, usual), most)
        rows = _button_rows(painter, self._listed_keys(), width)
        height = room * px(LINE) + len(rows) * px(_BUTTON + _GAP) + px(_MARGIN + 10)
        panel = Rect(area.left, area.bottom - height, area.width, height)
        painter.bar(panel)
        text = Rect(0, panel.top + px(9), width, room * px(LINE)).move_to(centerx=panel.centerx)
        self._draw_message(painter, paragraphs, text)
        for place, row in enumerate([list(prompt.keys.items())] if prompt else rows):
            _draw_buttons(painter, row, panel.centerx, text.bottom + px(8) + place * px(_BUTTON + _GAP))
        return height

    def _draw_message(self, painter: Painter, paragraphs: list[list[Span]], area: Rect) -> None:
        """One that does not fit is shown a part at a time, beside a button that turns to the next."""
        lines, room = _lines(painter, paragraphs, area.width), area.height // painter.px(LINE)
        if len(lines) <= room:
            painter.block(lines, area, centred=len(lines) == len(paragraphs))
            return
        key, name = keys.MORE
        width = painter.button_width(capital(name), key)
        _draw_buttons(painter, [keys.MORE], area.right - width // 2, area.bottom - painter.px(_BUTTON))
        area = Rect(area.topleft, (area.width - width - painter.px(_GAP), area.height))
        lines = _lines(painter, paragraphs, area.width)
        part = self._state.page_top + 1 if self._state.page == "message" else 0
        first = part % ceil(len(lines) / room) * room
        painter.block(lines[first : first + room], area, centred=False)

    def _question(self, painter: Painter, width: int) -> list[Span]:
        prompt, theme = self._state.prompt, painter.theme
        assert prompt
        spans = message_spans(painter, prompt.message)
        if prompt.answer is not None:
            typed = printable(prompt.answer)[-2 * width // painter.px(10) :]
            colour = theme.faint if prompt.is_suggestion else theme.text
            spans += [Span(f"  {typed}", colour), Span("|", theme.accent)]
        return spans

    def _draw_page(self, painter: Painter, area: Rect) -> None:
        px, state = painter.px, self._state
        card = area.inflate(-2 * px(_MARGIN), -2 * px(_MARGIN))
        card = card.inflate(min(px(_WIDEST_TEXT) - card.width, 0), 0)
        painter.box(card, painter.theme.panel, 12, painter.theme.edge)
        inside = Rect(card.left + px(20), card.top + px(16), card.width - px(40), card.height - px(52))
        rows = self._help_rows(painter, inside)
        room = max(inside.height // px(LINE), 1)
        state.page_top = max(min(state.page_top, len(rows) - room), 0)
        for place, draw in enumerate(rows[state.page_top : state.page_top + room]):
            draw(inside.top + place * px(LINE) + px(LINE) // 2)
        footer = messages.page_footer(scrolls=len(rows) > room)
        painter.text(footer, (card.centerx, card.bottom - px(20)), painter.theme.faint, 13, "center")

    def _help_rows(self, painter: Painter, area: Rect) -> list[Callable[[int], object]]:
        """For each line of the help, a function that draws it at some height."""
        theme, px = painter.theme, painter.px

        def text(spans: list[Span], indent: int = 0, lead: str = "") -> list[Callable[[int], object]]:
            def draw(place: int, y: int) -> None:
                if lead and not place:
                    painter.text(lead, (area.left + indent - px(16), y), anchor="midright", bold=True)
                painter.line(lines[place], (area.left + indent, y))

            lines = painter.wrapped(spans, area.width - indent) or [[]]
            return [partial(draw, place) for place in range(len(lines))]

        def legend(entries: Sequence[tuple[Tile | None, str]], y: int) -> None:
            for place, (tile, meaning) in enumerate(entries):
                rect = Rect(0, 0, px(LINE - 1), px(LINE - 1))
                rect.midleft = area.left + place * area.width // across, y
                draw_sample(painter, tile, rect)
                painter.text(meaning, (rect.right + px(8), y), size=14)

        help, across = self._help_page, max(area.width // px(200), 1)
        rows = [*text([Span(help.aim, theme.text)]), *text([])]
        names = {**help.keys, **keys.WINDOW_HELP, **(keys.MENU_HELP if self._to_menu else {})}
        indent = max(painter.width_of(name, is_bold=True) for name in names) + px(16)
        for name, meaning in names.items():
            rows += text([Span(meaning, theme.text)], indent, name)
        samples = sample_tiles()
        key = [(samples[mark], group[mark]) for group in help.legend for mark in group if mark in samples]
        return [
            *rows,
            *text([]),
            *[partial(legend, key[at : at + across]) for at in range(0, len(key), across)],
        ]


def message_spans(painter: Painter, message: Message) -> list[Span]:
    is_stressed = message.tone not in ("plain", "faint")
    headline = Span(message.headline, painter.theme.tone(message.tone), is_stressed)
    return [headline, Span(message.rest, painter.theme.text)]


def _lines(painter: Painter, paragraphs: list[list[Span]], width: int) -> list[list[Span]]:
    return [line for spans in paragraphs for line in painter.wrapped(spans, width)]


def _button_rows(painter: Painter, listed: list[tuple[str, str]], width: int) -> list[list[tuple[str, str]]]:
    """As few rows as will do, of about equal length."""
    ends = list(
        accumulate(painter.button_width(capital(name), key) + painter.px(_GAP) for key, name in listed)
    )
    for count in range(1, len(listed)):
        rows: list[list[int]] = [[] for _ in range(count)]
        for place, (start, end) in enumerate(pairwise([0, *ends])):
            rows[(start + end) * count // (2 * ends[-1])].append(place)
        if all(row and ends[row[-1]] - [0, *ends][row[0]] <= width for row in rows):
            return [[listed[place] for place in row] for row in rows]
    return [[entry] for entry in listed]


def _draw_buttons(painter: Painter, row: list[tuple[str, str]], middle: int, top: int) -> None:
    widths, gap = [painter.button_width(capital(name), key) for key, name in row], painter.px(_GAP)
    left = middle - (sum(widths) + gap * (len(row) - 1)) // 2
    for (key, name), width in zip(row, widths, strict=True):
        painter.button(
            capital(name), Rect(left, top, width, painter.px(_BUTTON)), _KEY_NAMES.get(key, key), key
        )
        left += width + gap
