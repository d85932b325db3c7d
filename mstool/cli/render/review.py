"""Drawing a review: its moments, each on its part of the board, then the guesses, the time and figures."""

from collections.abc import Iterator

from rich.text import Text

from mstool.cli.render.boards import draw_position, draw_title
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport, draw_grid, legend_entry
from mstool.cli.render.palette import FAINT, TONE_STYLES, Look, shows_percent, styled
from mstool.cli.render.time_spent import draw_breakdown, draw_pace
from mstool.core.english import counted, seconds_words
from mstool.core.position import CLUES
from mstool.core.results import Review
from mstool.core.shape import Cell
from mstool.view.plain import around
from mstool.view.story import MEASURES, MOMENTS, Moment, Story, score_words, tone_of

_GUESSES_LISTED = 40
_MARGIN = 2  # cells drawn around those that a moment speaks of
_MOST_ROWS = 24
_WIDEST_CELL = 4  # a letter, a mark and the "!" of the move, and a space
_INDENT = "   "
_PLAYED = "bold color(16) on color(45)"


def draw_review(review: Review, canvas: Canvas) -> list[Text]:
    story = Story(review)
    status = Text(review.status, TONE_STYLES["good" if review.status == "won" else "bold"])
    moments = story.moments()
    lines = (
        draw_title(review.source, canvas, review.status) if moments else draw_position(review.source, canvas)
    )
    for number, moment in enumerate(moments, 1):
        lines += [Text(), *canvas.hanging(f"{number}. ", styled(moment.message)), *_drawn(moment, canvas)]
    return [
        *lines,
        *_guesses(story, canvas),
        *_pauses(story, canvas),
        *draw_pace(review, canvas),
        *draw_breakdown(review.breakdown or {}, canvas),
        Text(),
        *canvas.phrases(status, *score_words(review)),
        Text(MEASURES, FAINT),
        styled(story.luck()),
    ]


def _drawn(moment: Moment, canvas: Canvas) -> Iterator[Text]:
    marks, palette, view = moment.marks, canvas.palette, _view(moment, canvas)
    played = None if moment.is_by_auto else moment.played
    yours = Look("!", _PLAYED if palette.coloured else "reverse")

    def look_at(row: int, col: int) -> Look:
        cell = marks.at(row, col)
        look = palette.look(cell, view.cell_width)
        if (row, col) != played:
            return look
        kept = look.text.strip("'()") if cell.letter or cell.is_move or cell.symbol in CLUES else ""
        return yours._replace(text=kept[: min(view.cell_width - 1, 2)] + yours.text)

    yield from (Text.assemble(_INDENT, line, no_wrap=True) for line in draw_grid(view, look_at))
    has_odds = not moment.why and shows_percent(view.cell_width)
    entries = canvas.phrases(
        legend_entry(yours, "your move") if _is_in(played, view) else None,
        legend_entry(palette.move, "safe" if moment.is_move_safe else "best guess")
        if _is_in(marks.move, view)
        else None,
        Text("hidden cells show % risk", FAINT) if has_odds else None,
    )
    yield from (Text.assemble(_INDENT, line) for line in entries)
    for line in moment.lines:
        yield from canvas.indented(_INDENT, line)


def _view(moment: Moment, canvas: Canvas) -> Viewport:
    """The part of the board that holds every cell of the moment or, if that is too large, its proof."""
    marks = moment.marks
    proved = [*marks.proof.letters, *marks.proof.lit]
    spoken = [moment.played, *proved, *([marks.move] if marks.move else [])]
    room = max(canvas.width - len(_INDENT) - len(str(len(marks.grid))) - 1, 2)
    rows, cols = (
        _span(
            [cell[axis] for cell in spoken], [cell[axis] for cell in proved or [moment.played]], most, limit
        )
        for axis, most, limit in ((0, _MOST_ROWS, len(marks.grid)), (1, room // 2, len(marks.grid[0])))
    )
    return Viewport(rows, cols, min(room // len(cols), _WIDEST_CELL))


def _span(wanted: list[int], needed: list[int], most: int, limit: int) -> range:
    span = range(max(min(wanted) - _MARGIN, 0), min(max(wanted) + _MARGIN + 1, limit))
    return span if len(span) <= most else around((min(needed) + max(needed)) // 2, most, limit)


def _is_in(cell: Cell | None, view: Viewport) -> bool:
    return cell is not None and cell[0] in view.rows and cell[1] in view.cols


def _guesses(story: Story, canvas: Canvas) -> Iterator[Text]:
    guesses = story.review.guesses
    if guesses:
        yield from (Text(), Text("Guesses", "bold"))
    if (earlier := len(guesses) - _GUESSES_LISTED) > 0:
        yield Text(f"{_INDENT}--json lists the {counted(earlier, 'earlier one')}.", FAINT)
    for guess in guesses[-_GUESSES_LISTED:]:
        kind = f"{guess.kind:<12}", TONE_STYLES[tone_of(guess)]
        lead = Text.assemble(f"{seconds_words(guess.seconds):>9}  ", kind)
        yield from canvas.hanging(lead, story.guess_words(guess))


def _pauses(story: Story, canvas: Canvas) -> Iterator[Text]:
    if pauses := [pause for pause in story.review.pauses[:MOMENTS] if pause.seconds >= 0.05]:
        yield from (Text(), Text("Longest pauses", "bold"))
    for pause in pauses:
        yield from canvas.hanging(f"{seconds_words(pause.seconds):>9}  ", story.pause_words(pause))
