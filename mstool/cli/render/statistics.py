"""Drawing `mstool stats`: a table with a row for each kind of game, and the player's progress at a kind."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from mstool.cli.render.bars import blocks, draw_bars, most_bars
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import FAINT
from mstool.core.english import seconds_words
from mstool.play.store import statistics
from mstool.play.store.history import Kind, Tally
from mstool.play.store.progress import Performance

_ROOM_FOR_WORDS = len(" 100% slower")
_TREND_LINES = 4
_LOWEST_BAR = 0.1  # of the chart's height, so that the best time has a bar too


def draw_tallies(tallies: dict[Kind, Tally], canvas: Canvas) -> list[Text]:
    if not tallies:
        return [Text(statistics.NO_GAMES)]
    headings, *rows = statistics.table_words(tallies)
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]

    def aligned(row: Sequence[str]) -> str:
        return "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:]), ""])

    heading = aligned(headings)
    room, bars = max(canvas.width - len(heading) - _ROOM_FOR_WORDS, 5), blocks(canvas)[1:]
    lines = [Text(heading + statistics.TREND, FAINT, no_wrap=True)]
    for row, tally in zip(rows, tallies.values(), strict=True):
        times = tally.recent_seconds
        chart = "".join(
            bars[round(height * (len(bars) - 1))] for height in statistics.trend_heights(times[-room:])
        )
        lines.append(Text(f"{aligned(row)}{chart} {statistics.trend_words(times)}".rstrip(), no_wrap=True))
    return lines


def draw_progress(kind: Kind, progress: Performance, canvas: Canvas) -> Iterator[Text]:
    """Draw the player's figures, best times and trend for one kind of game.

    Wins with help give no figures.
    """
    figures = statistics.progress_words(progress)
    if figures or progress.best_times:
        yield from (Text(), Text(statistics.kind_words(kind), "bold"))
    for name, words in figures.items():
        yield from canvas.hanging(Text(f"  {name:<12}", FAINT), words)
    for rank, (game, pace) in enumerate(progress.best_times, 1):
        lead = Text.assemble((f"  {'best times' if rank == 1 else '':<10}{rank:>3}. ", FAINT))
        width = len(seconds_words(progress.best_times[-1].game.entry.seconds, 2))
        columns = [
            seconds_words(game.entry.seconds, 2).rjust(width),
            "" if pace is None else f"{pace:5,.2f} 3BV/s",
            statistics.date_words(game.entry),
            game.name,
        ]
        yield from canvas.hanging(lead, "  ".join(filter(None, columns)))
    if len(times := statistics.plotted_times(progress.times, most_bars(canvas))) > 1:
        shares = [_LOWEST_BAR + (1 - _LOWEST_BAR) * height for height in statistics.trend_heights(times)]
        scale = seconds_words(min(times)), seconds_words(max(times))
        yield from canvas.hanging(
            Text(f"  {'trend':<12}", FAINT), statistics.plot_words(progress.times, times)
        )
        yield from draw_bars(shares, _TREND_LINES, scale, ("first", "latest"), canvas)
