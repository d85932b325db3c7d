"""Laying a board out on a screen of any size: a title, the cells, a message and a line of keys."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport, draw_grid, legend_entry, with_cut_sides
from mstool.cli.render.palette import FAINT, GOOD, shows_percent, styled
from mstool.cli.tui.tiles import draw_large_grid, marked_looks, sample_look
from mstool.cli.tui.timeline import draw_timeline
from mstool.cli.tui.title import title_line
from mstool.core.printable import printable
from mstool.core.shape import Cell
from mstool.play.bindings import Offer
from mstool.play.screen import (
    AGAIN,
    PAUSED,
    SETTINGS,
    SETTINGS_FOOTER,
    Screen,
    Timeline,
    odds_legend,
    own_keys_words,
    page_footer,
)
from mstool.view.plain import around

_TEXT_WIDTH = 80
_MESSAGE_LINES = 4  # the lines that are left for a message beside an expert board, in a terminal of 24 lines
_LOOK_AHEAD = 3  # cells kept in view beyond the cursor


class _Paragraphs(NamedTuple):
    message: Text
    command: Text


class Frame(NamedTuple):
    """The lines of the screen. The first cell of `view` is at line `top` and column `left`."""

    lines: list[Text]
    view: Viewport | None = None
    top: int = 0
    left: int = 0
    cell_height: int = 1
    timeline: Timeline | None = None
    timeline_at: tuple[int, range] = (0, range(0))
    """The line of the screen that the timeline is on, and the columns that it covers."""

    def seek_at(self, line: int, column: int) -> Callable[[], None] | None:
        """The action that moves the playback to the clicked place, or None if the click is not on the
        timeline.
        """
        own_line, columns = self.timeline_at
        if self.timeline is None or line != own_line or column not in columns:
            return None
        return partial(self.timeline.seek, columns.index(column) / max(len(columns) - 1, 1))

    def cell_at(self, line: int, column: int) -> Cell | None:
        if self.view is None:
            return None
        rows, cols, width = self.view
        row, col = rows[0] + (line - self.top) // self.cell_height, cols[0] + (column - self.left) // width
        return (row, col) if row in rows and col in cols else None


def lay_out(screen: Screen, canvas: Canvas) -> Frame:
    """The lines that show a screen on this canvas. It also records the scrolling in `screen.state`."""
    state, (rows, cols), cut = screen.state, screen.size, screen.cut
    if state.is_covered:
        return Frame(_page(screen, canvas))
    height, width = canvas.height - ("top" in cut) - ("bottom" in cut), canvas.width - ("right" in cut)
    margin = len(str(rows - 1)) + 1
    cell_width, cell_height = _cell_size(rows, cols, canvas, cut)
    # Measured on the whole board, so that nothing shifts when the labels in view grow a digit.
    header = Viewport(range(rows), range(cols), cell_width).header
    message_lines = min(_MESSAGE_LINES, max(height // 5, 1))
    view = _scrolled(screen, height - 2 - header - message_lines, (width - margin) // cell_width, cell_width)
    spare = max(height - 2 - header - cell_height * len(view.rows) - message_lines, 0)
    above, below = [Text()] * ((spare + message_lines) // 2 - 1 if spare >= 4 else 0), [Text()] * (spare >= 4)
    message_lines += spare - len(above) - len(below)

    board_width = margin + cell_width * len(view.cols)
    left = max(canvas.width - board_width, 0) // 2 + margin
    indent = max(canvas.width - max(board_width, _TEXT_WIDTH), 0) // 2
    look_at = marked_looks(screen.marks, state.cursor, canvas.palette, min(cell_width, 3))
    board = draw_grid(view, look_at) if cell_height == 1 else draw_large_grid(view, look_at, canvas.palette)
    if not state.settings["rulers"]:
        rows_alone = [Text(" " * view.margin) + line[view.margin :] for line in board[view.header :]]
        board = [*[Text()] * view.header, *rows_alone]
    sides = view.sides_in_view(rows, cols, cut)
    board = with_cut_sides(board, view, sides)
    timeline, columns = [], range(indent + 1, max(canvas.width - indent - 1, indent + 2))
    if screen.timeline and message_lines > 1:  # it takes a line from the message, so the board stays put
        timeline = [Text(" " * columns[0]) + draw_timeline(screen.timeline, len(columns), canvas.palette)]
    paragraphs = (
        _paragraphs(screen, cell_width, canvas) if screen.shows_message else _Paragraphs(Text(), Text())
    )
    message, has_more = _message(
        paragraphs, canvas, indent, message_lines - len(timeline), screen.message_part
    )
    lines = [
        _centred(title_line(screen, view, canvas), canvas),
        *above,
        *[Text()] * (header - view.header),
        *[Text.assemble(" " * (left - view.margin), line) for line in board],
        *below,
        *timeline,
        *message,
        _centred(_key_line(screen, canvas.width, has_more), canvas),
    ]
    top, timeline_at = 1 + len(above) + header + ("top" in sides), (len(lines) - len(message) - 2, columns)
    return Frame(lines, view, top, left, cell_height, screen.timeline if timeline else None, timeline_at)


def _scrolled(screen: Screen, rows: int, cols: int, cell_width: int) -> Viewport:
    state, (height, width), corner = screen.state, screen.size, screen.state.corner
    ahead = 0 if state.by_mouse else _LOOK_AHEAD
    view = Viewport(
        _following(state.cursor[0], corner[0] if corner else None, rows, height, ahead),
        _following(state.cursor[1], corner[1] if corner else None, cols, width, ahead),
        cell_width,
    )
    state.corner = view.rows[0], view.cols[0]
    return view


def _following(cursor: int, first: int | None, length: int, limit: int, ahead: int) -> range:
    """The `length` rows or columns to show, out of `limit`, scrolled from `first` as little as possible.

    They hold the cursor and `ahead` cells beyond it. After a long jump, they are centred on the cursor.
    """
    length = min(max(length, 1), limit)
    if first is None or not first - length <= cursor < first + 2 * length:
        return around(cursor, length, limit)
    ahead = min(ahead, (length - 1) // 2)
    first = max(min(first, cursor - ahead), cursor + ahead + 1 - length)
    return around(first + length // 2, length, limit)


class _MessageLines(NamedTuple):
    lines: list[Text]
    has_more: bool
    """Whether the message is too long to be shown all at once."""


def _message(paragraphs: _Paragraphs, canvas: Canvas, indent: int, room: int, part: int) -> _MessageLines:
    """The message and the command, in exactly `room` lines. A long message shows only its part number `part`.

    Blank lines fill the room, so that the line of keys under them never moves.
    """
    told, command = (_wrapped(text, canvas, indent) for text in paragraphs)
    if len(told) + len(command) > room and "\n " not in paragraphs.message.plain:
        # With no indented cases, the message can run on as one paragraph.
        told = _wrapped(Text(" ").join(paragraphs.message.split()), canvas, indent)
    has_more = len(told) + len(command) > room
    if has_more:
        command = command if len(command) <= room // 2 else []
        length = room - len(command)
        first = part % max(ceil(len(told) / length), 1) * length
        if first + length < len(told) and (last := told[first + length - 1]).cell_len + 4 <= canvas.width:
            last.append(" ...", FAINT)
        told = told[first : first + length]
    lines = [*told, *command]
    if len(told) == 1 and len(command) <= 1:
        lines = [_centred(line[indent:], canvas) for line in lines]
    return _MessageLines(lines + [Text()] * (room - len(lines)), has_more)


def _key_line(screen: Screen, width: int, has_more: bool) -> Text:
    if prompt := screen.state.prompt:
        return _key_list(prompt.offers)
    has_more |= bool(screen.state.message) and not screen.shows_message
    offers = [screen.offer_named("more"), *screen.offers] if has_more else screen.offers
    always = [screen.offer_named("help"), screen.offer_named("quit")]
    while len(line := _key_list([*offers, *always])) > width and offers:
        offers.pop()
    return line


def _key_list(offers: Iterable[Offer]) -> Text:
    return Text("  ").join(
        [Text.assemble((each.key_name, "bold"), (f" {each.label}", FAINT)) for each in offers]
    )


def _help_lines(screen: Screen, canvas: Canvas, indent: int) -> list[Text]:
    margin = " " * indent
    lines = [*canvas.hanging(margin, screen.help.aim), Text()]
    for name, meaning in screen.key_help.items():
        lines += canvas.hanging(Text(f"{margin}{name:>15}  ", "bold"), meaning)
    lines.append(Text())
    for group in screen.help.legend:
        entries = [
            legend_entry(sample_look(mark, canvas.palette), meaning) for mark, meaning in group.items()
        ]
        lines += [Text.assemble(margin, line) for line in canvas.phrases(*entries)]
    return lines


def _settings_lines(screen: Screen, canvas: Canvas, indent: int) -> list[Text]:
    settings, margin = screen.state.settings, " " * (indent + 2)
    lines = [Text(), Text(margin + SETTINGS, "bold"), Text()]
    for number, switch in enumerate(settings.switches, 1):
        state = ("on ", GOOD) if settings[switch.name] else ("off", FAINT)
        lines += canvas.hanging(Text.assemble(margin, (str(number), "bold"), "  ", state, "  "), switch.label)
    return [*lines, Text(), *canvas.hanging(margin, own_keys_words())]


def _wrapped(text: Text, canvas: Canvas, indent: int) -> list[Text]:
    """The text, wrapped in a column that has a margin of `indent` characters on both sides."""
    return [
        Text.assemble(" " * indent, part[2 * indent :])
        for line in (text.split() if text else ())
        for part in canvas.indented(" " * 2 * indent, line)
    ]


def _centred(line: Text, canvas: Canvas) -> Text:
    return Text.assemble(" " * (max(canvas.width - line.cell_len, 0) // 2), line)


def _page(screen: Screen, canvas: Canvas) -> list[Text]:
    state = screen.state
    indent, room = max(canvas.width - _TEXT_WIDTH, 0) // 2, max(canvas.height - 1, 1)
    if state.page == "help":
        lines = _help_lines(screen, canvas, indent)
    elif state.page == "settings":
        lines = _settings_lines(screen, canvas, indent)
    else:
        pause = f"{PAUSED} at {screen.scoreboard.clock_words}" if screen.scoreboard else PAUSED
        lines = [*[Text()] * ((room - 1) // 2), _centred(Text(pause, "bold"), canvas)]
    state.page_top = max(min(state.page_top, len(lines) - room), 0)
    footer = Text(
        SETTINGS_FOOTER if state.page == "settings" else page_footer(scrolls=len(lines) > room), FAINT
    )
    shown = lines[state.page_top : state.page_top + room]
    return [*shown, *[Text()] * (len(shown) < room), _centred(footer, canvas)]


def _cell_size(rows: int, cols: int, canvas: Canvas, cut: Sequence[str] = ()) -> tuple[int, int]:
    """The width and height, in characters, of the largest cell with which the whole board is in view."""
    across, down = canvas.width - len(str(rows - 1)) - 1, canvas.height - 3 - _MESSAGE_LINES
    across, down = across - ("right" in cut), down - ("top" in cut) - ("bottom" in cut)
    for lines in (3, 2):
        if 2 * lines * cols <= across and lines * rows <= down:
            return 2 * lines, lines
    return 3 if 3 * cols <= across else 2, 1


def _paragraphs(screen: Screen, cell_width: int, canvas: Canvas) -> _Paragraphs:
    """The message under the board, and the line with the command that deals it again. Either may be empty."""
    if prompt := screen.state.prompt:
        question = styled(prompt.message)
        if prompt.answer is not None:
            typed = printable(prompt.answer)[-max(canvas.width - len(question) - 2, 10) :]
            question = Text.assemble(question, " ", (typed, "underline" if prompt.is_suggestion else ""), "_")
        return _Paragraphs(question, Text())
    command = Text.assemble((AGAIN, FAINT), screen.command) if screen.command else Text()
    if message := screen.state.message:
        return _Paragraphs(styled(message), command)
    if screen.odds:
        glyphs = canvas.palette.glyphs
        return _Paragraphs(
            Text(odds_legend(screen.odds, glyphs.safe, glyphs.mine, shows_percent(cell_width)), FAINT),
            command,
        )
    return _Paragraphs(Text(), command)
