"""The pages that cover the board: the help, the settings and a pause."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from mstool.play.menu import RESUME
from mstool.play.screen import PAUSED, SETTINGS, SETTINGS_FOOTER, Screen, own_keys_words, page_footer
from mstool.view.picture import Tile, sample_tiles
from mstool.window.board import draw_sample
from mstool.window.icons import icon
from mstool.window.menu_panes import draw_switch
from mstool.window.painter import LINE, Painter, Span
from mstool.window.panel import MARGIN, WIDEST_TEXT

_WINDOW_HELP = {
    "+, -, Ctrl-wheel": "zoom; Ctrl-0 fits the board to the window",
    "F11": "full screen",
}
_DROP_HELP = {"Ctrl-V, or a drop": "analyze a screenshot or a position"}
_MENU_HELP = {**_DROP_HELP, "Esc": "go to the menu"}


def draw_pause(painter: Painter, area: Rect) -> None:
    px, theme, (x, y) = painter.px, painter.theme, area.center
    painter.figures(icon("pause", theme.faint, theme.ground), (x, y - px(84)), 96, theme.ground)
    painter.text(PAUSED, (x, y - px(14)), size=28, anchor="center", bold=True)
    rect = Rect(0, 0, px(150), px(40)).move_to(center=(x, y + px(44)))
    painter.button(RESUME, rect, "escape", is_on=True)


def draw_settings_page(painter: Painter, area: Rect, screen: Screen) -> None:
    px, settings, faint = painter.px, screen.state.settings, painter.theme.faint
    step = px(46)
    size = min(area.width - 2 * px(MARGIN), px(500)), step * len(settings.switches) + px(150)
    column = Rect((0, 0), size).move_to(center=area.center)
    painter.text(SETTINGS, (column.centerx, column.top + px(20)), size=26, anchor="center", bold=True)
    top = column.top + px(52)
    for number, switch in enumerate(settings.switches, 1):
        rect = Rect(column.left, top, column.width, px(40))
        draw_switch(painter, f"{number}   {switch.label}", rect, str(number), is_on=settings[switch.name])
        top += step
    lines = painter.wrapped([Span(f"{SETTINGS_FOOTER}.\n{own_keys_words()}", faint)], column.width, 13)
    painter.block(lines, Rect(column.left, top, column.width, column.bottom - top), 13, centred=True)


def draw_help(painter: Painter, area: Rect, screen: Screen, *, has_menu: bool) -> None:
    px, state = painter.px, screen.state
    card = area.inflate(-2 * px(MARGIN), -2 * px(MARGIN))
    card = card.inflate(min(px(WIDEST_TEXT) - card.width, 0), 0)
    painter.box(card, painter.theme.panel, 12, painter.theme.edge)
    inside = Rect(card.left + px(20), card.top + px(16), card.width - px(40), card.height - px(52))
    rows = _help_rows(painter, inside, screen, has_menu)
    room = max(inside.height // px(LINE), 1)
    state.page_top = max(min(state.page_top, len(rows) - room), 0)
    for place, draw in enumerate(rows[state.page_top : state.page_top + room]):
        draw(inside.top + place * px(LINE) + px(LINE) // 2)
    footer = page_footer(scrolls=len(rows) > room)
    painter.text(footer, (card.centerx, card.bottom - px(20)), painter.theme.faint, 13, "center")


def _help_rows(painter: Painter, area: Rect, screen: Screen, has_menu: bool) -> list[Callable[[int], object]]:
    """For each line of the help page, a function that draws the line at a given y."""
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

    help, across = screen.help, max(area.width // px(200), 1)
    rows = [*text([Span(help.aim, theme.text)]), *text([])]
    names = {**_WINDOW_HELP, **(_MENU_HELP if has_menu else _DROP_HELP if screen.key_of("clipboard") else {})}
    names = screen.key_help | {name: names[name] for name in names if name not in screen.key_help}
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
