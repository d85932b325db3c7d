"""Laying a scene out on a screen of any size: a title, the board, a message and a line of keys."""

from typing import NamedTuple

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import View, around, draw_grid
from mstool.cli.render.palette import BAD, FAINT, GOOD
from mstool.cli.tui.keys import help_lines, key_line
from mstool.cli.tui.state import ScreenState
from mstool.cli.tui.tiles import Tiles
from mstool.core.english import counted
from mstool.core.position import CLUES
from mstool.core.shape import Cell, label
from mstool.play import messages

_TEXT_WIDTH = 80
_MESSAGE_LINES = 4  # what an expert board leaves of 24
_ROOMY_MESSAGE_LINES = 6
_LOOK_AHEAD = 3  # cells kept in view beyond the cursor


class Frame(NamedTuple):
    """The lines of the screen. The first cell of `view` is at line `top` and column `left`."""

    lines: list[Text]
    view: View | None = None
    top: int = 0
    left: int = 0

    def cell_at(self, line: int, column: int) -> Cell | None:
        if self.view is None:
            return None
        rows, cols, width = self.view
        row, col = rows[0] + line - self.top, cols[0] + (column - self.left) // width
        return (row, col) if row in rows and col in cols else None


def draw_frame(scene: ScreenState, canvas: Canvas) -> Frame:
    """Also notes in the scene how far the board or the page has scrolled."""
    if scene.page:
        return Frame(_page(scene, canvas))
    game, height = scene.session.game, canvas.height
    margin = len(str(game.rows - 1)) + 1
    cell_width = _cell_width(game.rows, game.cols, canvas)
    # Measured on the whole board, so that nothing shifts when the labels in view grow a digit.
    header = View(range(game.rows), range(game.cols), cell_width).header
    message_lines = min(_MESSAGE_LINES, max(height // 5, 1))
    view = _scrolled(
        scene, height - 2 - header - message_lines, (canvas.width - margin) // cell_width, cell_width
    )
    spare = height - 2 - header - len(view.rows) - message_lines
    gap = [Text()] * (spare >= 4)
    message_lines += max(spare, 0) - 2 * len(gap)

    board_width = margin + cell_width * len(view.cols)
    left = max(canvas.width - board_width, 0) // 2 + margin
    indent = max(canvas.width - max(board_width, _TEXT_WIDTH), 0) // 2
    board = draw_grid(view, Tiles(scene, canvas.palette, cell_width).at)
    message, is_cut = _message(scene, canvas, indent, message_lines)
    lines = [
        _centred(_title(scene, canvas, view), canvas),
        *gap,
        *[Text()] * (header - view.header),
        *[Text.assemble(" " * (left - view.margin), line) for line in board],
        *gap,
        *message,
        _centred(key_line(scene, canvas.width, is_cut), canvas),
    ]
    return Frame(lines, view, 1 + len(gap) + header, left)


def _scrolled(scene: ScreenState, rows: int, cols: int, cell_width: int) -> View:
    game, corner = scene.session.game, scene.corner
    ahead = 0 if scene.by_mouse else _LOOK_AHEAD
    view = View(
        _following(scene.cursor[0], corner[0] if corner else None, rows, game.rows, ahead),
        _following(scene.cursor[1], corner[1] if corner else None, cols, game.cols, ahead),
        cell_width,
    )
    scene.corner = view.rows[0], view.cols[0]
    return view


def _following(cursor: int, first: int | None, length: int, limit: int, ahead: int) -> range:
    """The rows or columns from `first` on, moved as little as keeps the cursor well in view."""
    length = min(max(length, 1), limit)
    if first is None or not first - length <= cursor < first + 2 * length:
        return around(cursor, length, limit)
    ahead = min(ahead, (length - 1) // 2)
    first = max(min(first, cursor - ahead), cursor + ahead + 1 - length)
    return around(first + length // 2, length, limit)


def _title(scene: ScreenState, canvas: Canvas, view: View) -> Text:
    session, (row, col) = scene.session, scene.cursor
    where = label(scene.cursor)
    if scene.odds and session.game.grid[row][col] not in CLUES:
        where += f" {messages.risk_words(scene.odds, scene.cursor)}"
    if scene.score:
        outcome = Text("You won", GOOD) if session.status == "won" else Text("You lost", BAD)
        return canvas.phrases(outcome, *([where] if scene.odds else messages.score_words(scene.score)))[0]
    minutes, seconds = divmod(int(session.record.seconds), 60)
    size, _, *kind = messages.board_words(session)
    sides = view.cols[0], view.rows[0], session.game.rows - view.rows.stop, session.game.cols - view.cols.stop
    arrows = "".join(arrow for arrow, beyond in zip("<^v>", sides, strict=True) if beyond)
    # Each part keeps its width as play goes on, or the centred line would jitter.
    counter = f"{counted(session.mines_left, 'mine')} left".rjust(len(f"{session.mines:,} mines left"))
    counts = Text(counter, "bold"), Text(f"{minutes:02}:{seconds:02}", "bold")
    board = Text(" ".join([size, *kind]), FAINT), arrows and Text(f"more {arrows:<4}", FAINT)
    widest = label((session.game.rows - 1, session.game.cols - 1)) + " 99.9% risk" * bool(scene.odds)
    whole = canvas.phrases(*counts, *board, where.ljust(len(widest)))
    return whole[0] if len(whole) == 1 else canvas.phrases(*counts, where.ljust(len(widest)), board[1])[0]


def _message(scene: ScreenState, canvas: Canvas, indent: int, room: int) -> tuple[list[Text], bool]:
    """Up to `room` lines, and whether some had to be left out. Blank ones keep the keys in one place."""
    told, command = (_wrapped(text, canvas, indent) for text in _paragraphs(scene, canvas))
    is_cut = len(told) + len(command) > room
    if is_cut:
        command = command if len(command) <= room // 2 else []
        is_shortened = len(told) > room - len(command)
        told = told[: room - len(command)]
        if is_shortened:
            last_gap = told[-1].plain.rfind(" ", 0, max(canvas.width - indent - 3, 0))
            told[-1].truncate(max(last_gap, 0), overflow="crop")
            told[-1].append(" ...", FAINT)
    lines = [*told, *command]
    if len(told) == 1 and len(command) <= 1:
        lines = [_centred(line[indent:], canvas) for line in lines]
    return lines + [Text()] * (min(room, _ROOMY_MESSAGE_LINES) - len(lines)), is_cut


def _paragraphs(scene: ScreenState, canvas: Canvas) -> tuple[Text, Text]:
    command = Text.assemble(("Again: ", FAINT), scene.command) if scene.command and not scene.keys else Text()
    return scene.message or _odds_key(scene, canvas), command


def _odds_key(scene: ScreenState, canvas: Canvas) -> Text:
    if not scene.odds:
        return Text()
    palette, game = canvas.palette, scene.session.game
    if not scene.odds.probabilities:
        rest = "the rest is too tangled to count"
    elif palette.shows_percent(_cell_width(game.rows, game.cols, canvas)):
        rest = "numbers are % risk; the cursor's is above"
    else:
        rest = "a is under 10% risk, b under 20%, and so on"
    return Text(f"Odds: {palette.glyphs.safe} is safe, {palette.glyphs.mine} a mine, {rest}.", FAINT)


def _wrapped(text: Text, canvas: Canvas, indent: int) -> list[Text]:
    """In a column with a margin of `indent` on both sides."""
    if not text:
        return []
    return [
        Text.assemble(" " * indent, line[2 * indent :]) for line in canvas.hanging(" " * 2 * indent, text)
    ]


def _centred(line: Text, canvas: Canvas) -> Text:
    return Text.assemble(" " * (max(canvas.width - line.cell_len, 0) // 2), line)


def _page(scene: ScreenState, canvas: Canvas) -> list[Text]:
    indent, room = max(canvas.width - _TEXT_WIDTH, 0) // 2, max(canvas.height - 1, 1)
    if scene.page == "help":
        lines = help_lines(canvas, indent)
    else:
        lines = [line for text in _paragraphs(scene, canvas) for line in _wrapped(text, canvas, indent)]
    scene.page_top = max(min(scene.page_top, len(lines) - room), 0)
    scrolls = "Up and Down scroll; any other key" if len(lines) > room else "Any key"
    shown = lines[scene.page_top : scene.page_top + room]
    return [*shown, *[Text()] * (len(shown) < room), _centred(Text(f"{scrolls} goes back", FAINT), canvas)]


def _cell_width(rows: int, cols: int, canvas: Canvas) -> int:
    return 3 if len(str(rows - 1)) + 1 + 3 * cols <= canvas.width else 2
