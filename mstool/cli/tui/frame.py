"""What the full screen shows of a game."""

from functools import partial

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport
from mstool.cli.render.palette import FAINT, shows_percent, styled
from mstool.cli.tui.layout import Content, Frame, cell_size, lay_out, more_words
from mstool.cli.tui.tiles import marked_looks
from mstool.core.shape import label
from mstool.play.game import keys, messages
from mstool.play.state import ScreenState


def draw_frame(state: ScreenState, canvas: Canvas) -> Frame:
    content = Content(
        partial(_title, state, canvas),
        partial(marked_looks, state.marks, state.cursor, canvas.palette),
        partial(keys.listed_keys, state),
        keys.HELP_PAGE,
        _odds_key(state, canvas),
        Text.assemble((messages.AGAIN, FAINT), state.command) if state.command else Text(),
        pause=f"{messages.PAUSED} at {messages.clock_words(state.session)}",
    )
    return lay_out(state, content, canvas)


def _title(state: ScreenState, canvas: Canvas, view: Viewport) -> Text:
    session, where = state.session, messages.cursor_words(state)
    if state.score:
        outcome = styled(messages.outcome(session))
        return canvas.phrases(outcome, *([where] if state.odds else messages.score_words(state.score)))[0]
    size, _, *kind = messages.board_words(session)
    # Each part keeps its width as play goes on, or the centred line would jitter.
    counter = messages.counter_words(session).rjust(len(f"{session.mines:,} mines left"))
    counts = Text(counter, "bold"), Text(messages.clock_words(session), "bold")
    board = Text(" ".join([size, *kind]), FAINT), Text(more_words(state, view), FAINT)
    widest = label((session.game.rows - 1, session.game.cols - 1)) + " 99.9% risk" * bool(state.odds)
    whole = canvas.phrases(*counts, *board, where.ljust(len(widest)))
    return whole[0] if len(whole) == 1 else canvas.phrases(*counts, where.ljust(len(widest)), board[1])[0]


def _odds_key(state: ScreenState, canvas: Canvas) -> Text:
    if not state.odds:
        return Text()
    palette, game = canvas.palette, state.session.game
    in_percent = shows_percent(cell_size(game.rows, game.cols, canvas)[0])
    return Text(messages.odds_key(state.odds, palette.glyphs.safe, palette.glyphs.mine, in_percent), FAINT)
