"""Laying cells out as a board with row and column labels, in the room that a window has."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from mstool.cli.render.palette import FAINT, WARNING, Look
from mstool.core.cut import SIDES
from mstool.core.shape import Cell
from mstool.view.plain import around

CUT_SIDE = Look("~", WARNING)


class Viewport(NamedTuple):
    """The rows and columns of a board that are drawn, and the width of each cell in characters."""

    rows: range
    cols: range
    cell_width: int

    @property
    def margin(self) -> int:
        """The width, in characters, of the row labels to the left of the first cell."""
        return len(str(self.rows[-1])) + 1

    @property
    def header(self) -> int:
        """How many lines the column labels take. Labels too wide for a cell are written downwards."""
        digits = len(str(self.cols[-1]))
        return 1 if digits < self.cell_width else digits

    def sides_in_view(self, rows: int, cols: int, sides: Sequence[str]) -> list[str]:
        """Which of these `sides` of a board of `rows` by `cols` are in view, and not scrolled off."""
        hidden = self.rows.start, rows - self.rows.stop, self.cols.start, cols - self.cols.stop
        return [side for side, beyond in zip(SIDES, hidden, strict=True) if side in sides and not beyond]


def fit(rows: int, cols: int, width: int, height: int, focus: Cell) -> Viewport:
    """The viewport for a board: all of it, with the widest cells that fit, or else the
    part around `focus`.
    """
    room = max(width - len(str(rows - 1)) - 1, 1)
    if cols <= room:
        return Viewport(range(rows), range(cols), min(room // cols, 3))
    cell_width = min(room, 2)
    return Viewport(around(focus[0], height, rows), around(focus[1], room // cell_width, cols), cell_width)


def draw_grid(view: Viewport, look_at: Callable[[int, int], Look]) -> list[Text]:
    """The lines of a board: the column labels, then each row after its own label."""
    lines = _column_labels(view)
    for row in view.rows:
        line = Text(no_wrap=True)
        line.append(f"{row:>{view.margin - 1}} ", FAINT)
        # Each run of cells in one style is a single span, since rich takes time for each span.
        for style, run in groupby([look_at(row, col) for col in view.cols], key=lambda look: look.style):
            line.append("".join([padded(look.text, view.cell_width) for look in run]), style)
        lines.append(line)
    return lines


def with_cut_sides(lines: list[Text], view: Viewport, cut: Sequence[str]) -> list[Text]:
    """The lines of `draw_grid`, with a mark along each `cut` side. No cell moves sideways."""
    labels, rows = lines[: view.header], lines[view.header :]
    if "left" in cut:
        rows = [Text.assemble(row[: view.margin - 1], CUT_SIDE, row[view.margin :]) for row in rows]
    if "right" in cut:
        rows = [Text.assemble(row, CUT_SIDE) for row in rows]
    across = Text.assemble(
        " " * view.margin, (padded(CUT_SIDE.text, view.cell_width) * len(view.cols), WARNING)
    )
    above = [across] if "top" in cut else []
    below = [across] if "bottom" in cut else []
    lines = [*labels, *above, *rows, *below]
    for line in lines:
        line.no_wrap = True
    return lines


def legend_entry(look: Look, meaning: str) -> Text:
    """One entry of the legend under a board: a sample cell and its meaning."""
    return Text.assemble((padded(look.text, 3), look.style), " ", meaning)


def padded(text: str, width: int) -> str:
    """A cell's text, centred in `width` characters. Where it cannot be centred exactly, it leans right."""
    return text.rjust((width + len(text) + 1) // 2).ljust(width)


def _column_labels(view: Viewport) -> list[Text]:
    labels = [str(col).rjust(view.header) for col in view.cols]
    if view.header == 1:
        # A label's last digit stands over a cell's glyph.
        lines = ["".join(label.rjust(view.cell_width // 2 + 1).ljust(view.cell_width) for label in labels)]
    else:
        lines = [
            "".join(padded(digit, view.cell_width) for digit in line) for line in zip(*labels, strict=True)
        ]
    return [Text((" " * view.margin + line).rstrip(), FAINT, no_wrap=True) for line in lines]
