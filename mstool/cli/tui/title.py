"""The top line of the full screen."""

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport
from mstool.cli.render.palette import FAINT, WARNING, styled
from mstool.core.shape import label
from mstool.play.screen import Screen

_WIDEST_RISK = " 99.9% risk"


def title_line(screen: Screen, view: Viewport, canvas: Canvas) -> Text:
    """The top line of the screen. Each part keeps its width during play, or the centred line would jitter."""
    title, scoreboard, (rows, cols) = screen.title, screen.scoreboard, screen.size
    where, more = screen.cell_words(screen.state.cursor), Text(_more_words(screen, view), FAINT)
    if screen.outcome:
        return canvas.phrases(styled(screen.outcome), *([where] if screen.odds else screen.score))[0]
    if not scoreboard:
        where = where.ljust(len(label(screen.size) + _WIDEST_RISK))
        return canvas.phrases(Text(title.subject, "bold"), title.total, title.remark, where, more)[0]
    counter = scoreboard.counter_words.rjust(len(f"{scoreboard.mines or 0:,} mines left"))
    counts = Text(counter, "bold"), Text(scoreboard.clock_words, "bold")
    where = where.ljust(len(label((rows - 1, cols - 1)) + (_WIDEST_RISK if screen.odds else "")))
    about = (
        Text("flag mode", WARNING)
        if screen.is_in_flag_mode
        else Text(f"{title.subject} {title.remark}".strip(), FAINT)
    )
    whole = canvas.phrases(*counts, about, more, where)
    return whole[0] if len(whole) == 1 else canvas.phrases(*counts, where, more)[0]


def _more_words(screen: Screen, view: Viewport) -> str:
    """Arrows for the directions in which more of the board is out of view, or "" if it is all in view."""
    rows, cols = screen.size
    sides = view.cols[0], view.rows[0], rows - view.rows.stop, cols - view.cols.stop
    arrows = "".join(arrow for arrow, beyond in zip("<^v>", sides, strict=True) if beyond)
    return arrows and f"more {arrows:<4}"
