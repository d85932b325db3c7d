"""Small bar charts, made of block characters."""

from collections.abc import Sequence

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import ASCII, FAINT

_BLOCKS, _ASCII_BLOCKS = " ▁▂▃▄▅▆▇█", " .:#"
_COLOUR = "color(33)"
_WIDEST_BAR = 3
_LABEL = 10  # the width of the labels to the left of a chart


def blocks(canvas: Canvas) -> str:
    """The characters for a vertical bar, in order from an empty cell of the terminal to a full cell."""
    return _ASCII_BLOCKS if canvas.palette.glyphs == ASCII else _BLOCKS


def most_bars(canvas: Canvas) -> int:
    return max(canvas.width - _LABEL, 1)


def draw_bars(
    shares: Sequence[float], height: int, scale: tuple[str, str], ends: tuple[str, str], canvas: Canvas
) -> list[Text]:
    """The lines of a chart that is `height` lines high, with a vertical bar for each share from 0 to 1.

    `scale` labels the chart's bottom and top, and `ends` labels its left and right.
    """
    signs, width = blocks(canvas), min(max(most_bars(canvas) // len(shares), 1), _WIDEST_BAR)
    full, labels = len(signs) - 1, {0: scale[0], height - 1: scale[1]}
    lines = []
    for line in reversed(range(height)):
        fills = (min(max(round((share * height - line) * full), 0), full) for share in shares)
        bars = "".join(signs[fill] * width for fill in fills).rstrip()
        label = f"{labels.get(line, ''):>{_LABEL - 1}} "
        lines.append(Text.assemble((label, FAINT), (bars, _COLOUR), no_wrap=True))
    axis = f"{ends[0]} " + ends[1].rjust(width * len(shares) - len(ends[0]) - 1)
    return [*lines, Text(" " * _LABEL + axis, FAINT)]


def across(share: float, width: int, canvas: Canvas) -> Text:
    """A horizontal bar, whose length is `share` of `width` characters."""
    return Text(blocks(canvas)[-1] * round(share * width), _COLOUR)
