"""The panel under the board: the message or a prompt, and the buttons."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil

from pygame import Rect

from mstool.core.english import capital
from mstool.core.printable import printable
from mstool.core.shape import Cell
from mstool.play.bindings import Offer
from mstool.play.screen import AGAIN, Prompt, Screen, pictured_odds_legend
from mstool.view.captions import Message
from mstool.window.painter import LINE, Painter, Span

MARGIN, WIDEST_TEXT = 14, 860  # units
_BUTTON, _GAP = 32, 6


def draw_panel(painter: Painter, area: Rect, screen: Screen, pointed_at: Cell, board_height: int) -> int:
    """Draw the panel at the foot of the area, and return the height that it took.

    The message has the room that a board of `board_height` leaves, within limits. The height never depends
    on what is said, so that no cell moves from under the pointer.
    """
    px, prompt = painter.px, screen.state.prompt
    width = min(area.width - 2 * px(MARGIN), px(WIDEST_TEXT))
    paragraphs = [_question(painter, prompt, width)] if prompt else _paragraphs(painter, screen, pointed_at)
    during, after = (
        _button_rows(
            painter, [each for each in screen.offers_when(is_over=is_over) if not each.at_cursor], width
        )
        for is_over in (False, True)
    )
    buttons_height = max(len(during), len(after)) * px(_BUTTON + _GAP) + px(MARGIN + 10)
    least, most = (max(int(share * area.height / px(LINE)), 2) for share in (0.15, 0.25))
    room = min(max((area.height - board_height - buttons_height) // px(LINE), least), most)
    height = room * px(LINE) + buttons_height
    panel = Rect(area.left, area.bottom - height, area.width, height)
    painter.bar(panel)
    text = Rect(0, panel.top + px(9), width, room * px(LINE)).move_to(centerx=panel.centerx)
    _draw_message(painter, paragraphs, text, screen)
    for place, row in enumerate([prompt.offers] if prompt else after if screen.outcome else during):
        _draw_buttons(painter, row, panel.centerx, text.bottom + px(8) + place * px(_BUTTON + _GAP))
    return height


def _paragraphs(painter: Painter, screen: Screen, pointed_at: Cell) -> list[list[Span]]:
    message, theme, paragraphs = screen.state.message, painter.theme, []
    if screen.is_about_cursor:
        return [_spans(painter, message)] if message else []
    if screen.outcome:
        paragraphs.append(
            [*_spans(painter, screen.outcome), Span("   " + ", ".join(screen.score), theme.text)]
        )
    if message:
        paragraphs.append(_spans(painter, message))
    elif screen.odds:
        paragraphs.append([Span(screen.cell_words(pointed_at), theme.text, True)])
        paragraphs.append([Span(pictured_odds_legend(screen.odds), theme.faint)])
    if screen.command:
        paragraphs.append([Span(AGAIN + screen.command, theme.faint)])
    return paragraphs


def _draw_message(painter: Painter, paragraphs: list[list[Span]], area: Rect, screen: Screen) -> None:
    """Draw the message. If it does not fit, draw one part of it, and a button that turns to the next part."""
    lines, room = _lines(painter, paragraphs, area.width), area.height // painter.px(LINE)
    if len(lines) <= room:
        painter.block(lines, area, centred=len(lines) == len(paragraphs))
        return
    more = screen.offer_named("more")
    width = _button_width(painter, more)
    _draw_buttons(painter, [more], area.right - width // 2, area.bottom - painter.px(_BUTTON))
    area = Rect(area.topleft, (area.width - width - painter.px(_GAP), area.height))
    lines = _lines(painter, paragraphs, area.width)
    first = screen.message_part % ceil(len(lines) / room) * room
    painter.block(lines[first : first + room], area, centred=False)


def _question(painter: Painter, prompt: Prompt, width: int) -> list[Span]:
    theme = painter.theme
    spans = _spans(painter, prompt.message)
    if prompt.answer is not None:
        typed = printable(prompt.answer)[-2 * width // painter.px(10) :]
        colour = theme.faint if prompt.is_suggestion else theme.text
        spans += [Span(f"  {typed}", colour), Span("|", theme.accent)]
    return spans


def _spans(painter: Painter, message: Message) -> list[Span]:
    is_stressed = message.tone not in ("plain", "faint")
    headline = Span(message.headline, painter.theme.tone(message.tone), is_stressed)
    return [headline, Span(message.rest, painter.theme.text)]


def _lines(painter: Painter, paragraphs: list[list[Span]], width: int) -> list[list[Span]]:
    return [line for spans in paragraphs for line in painter.wrapped(spans, width)]


def _button_rows(painter: Painter, listed: list[Offer], width: int) -> list[Sequence[Offer]]:
    """The offers split into as few rows of buttons as fit in `width`, of about equal length."""
    ends = list(accumulate(_button_width(painter, offer) + painter.px(_GAP) for offer in listed))
    for count in range(1, len(listed)):
        rows: list[list[int]] = [[] for _ in range(count)]
        for place, (start, end) in enumerate(pairwise([0, *ends])):
            rows[(start + end) * count // (2 * ends[-1])].append(place)
        if all(row and ends[row[-1]] - [0, *ends][row[0]] <= width for row in rows):
            return [[listed[place] for place in row] for row in rows]
    return [[entry] for entry in listed]


def _button_width(painter: Painter, offer: Offer) -> int:
    return painter.button_width(capital(offer.label), offer.key_name)


def _draw_buttons(painter: Painter, row: Sequence[Offer], middle: int, top: int) -> None:
    widths, gap = [_button_width(painter, offer) for offer in row], painter.px(_GAP)
    left = middle - (sum(widths) + gap * (len(row) - 1)) // 2
    for offer, width in zip(row, widths, strict=True):
        painter.button(
            capital(offer.label), Rect(left, top, width, painter.px(_BUTTON)), offer.key, offer.key_name
        )
        left += width + gap
