"""What every drawing has: a title, a board that fits the window, a key, and lists of cells."""

from collections.abc import Callable, Sequence

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import View, draw_grid, fit, padded
from mstool.cli.render.palette import FAINT, LIT, Palette, Tile
from mstool.core.english import counted
from mstool.core.printable import one_line
from mstool.core.results import Source
from mstool.core.shape import Cell, label

_LINES_OF_TEXT = 8  # kept free for the words around a board that is too large to show whole
_FEWEST_ROWS = 9


def title(source: Source, canvas: Canvas, *more: str | None) -> list[Text]:
    return canvas.phrases(
        None if source.id is None else Text(one_line(source.id), "bold"),
        Text(f"{source.rows} x {source.cols}", "bold"),
        "mine total unknown" if source.mines is None else counted(source.mines, "mine"),
        *more,
    )


def view_of(source: Source, canvas: Canvas, focus: Cell) -> View:
    height = max(canvas.height - _LINES_OF_TEXT, _FEWEST_ROWS)
    return fit(source.rows, source.cols, canvas.width, height, focus)


def board_lines(source: Source, view: View, tile_at: Callable[[int, int], Tile]) -> list[Text]:
    lines = draw_grid(view, tile_at)
    if len(view.cols) < source.cols:
        part = f"rows {view.rows[0]}-{view.rows[-1]}, columns {view.cols[0]}-{view.cols[-1]}"
        lines.append(Text(f"Only {part} fit; --format text or svg gives all.", FAINT))
    return lines


def key(tile: Tile, meaning: str) -> Text:
    """One entry of the key under a board."""
    return Text.assemble((padded(tile.text, 3), tile.style), " ", meaning)


def lit(tile: Tile, palette: Palette, cell_width: int) -> Tile:
    """An open cell, picked out. Without colour, a mark does that where there is room for one."""
    if palette.coloured:
        return tile.on(LIT)
    return Tile({1: "{}", 2: "'{}", 3: "({})"}[cell_width].format(tile.text), tile.style)


def listed(cells: Sequence[Cell], most: int = 6) -> str:
    rest = f" and {len(cells) - most:,} more" if len(cells) > most else ""
    return ", ".join(map(label, cells[:most])) + rest
