"""The table of `mstool stats`."""

from collections.abc import Sequence

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import ASCII, FAINT
from mstool.play.store import statistics
from mstool.play.store.history import Kind, Tally

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=^"
_ROOM_FOR_WORDS = len(" 100% slower")


def draw_tallies(tallies: dict[Kind, Tally], canvas: Canvas) -> list[Text]:
    if not tallies:
        return [Text(statistics.NO_GAMES)]
    rows = [statistics.tally_words(*each) for each in tallies.items()]
    widths = [max(map(len, column)) for column in zip(statistics.HEADINGS, *rows, strict=True)]

    def aligned(row: Sequence[str]) -> str:
        return "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:]), ""])

    heading = aligned(statistics.HEADINGS)
    room = max(canvas.width - len(heading) - _ROOM_FOR_WORDS, 5)
    bars = _ASCII_BARS if canvas.palette.glyphs == ASCII else _BARS
    lines = [Text(heading + statistics.TREND, FAINT, no_wrap=True)]
    for row, tally in zip(rows, tallies.values(), strict=True):
        times = tally.recent_seconds
        chart = "".join(
            bars[round(height * (len(bars) - 1))] for height in statistics.trend_heights(times[-room:])
        )
        lines.append(Text(f"{aligned(row)}{chart} {statistics.trend_words(times)}".rstrip(), no_wrap=True))
    return lines
