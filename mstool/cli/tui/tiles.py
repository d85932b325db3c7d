"""How marks look on the full screen, where there is also a cursor."""

import os
from collections.abc import Callable
from functools import cache

from rich.style import Style
from rich.text import Text

from mstool.cli.render.grid import CUT_SIDE, Viewport, padded
from mstool.cli.render.palette import DOUBT, FAINT, OPEN, UNICODE, Look, Palette, heat, shows_percent
from mstool.core.shape import Cell
from mstool.view.marks import CLASH_SIGN, DOUBT_SIGN, Mark, MarkedCell, Marks, Remark

_CURSOR = "bold color(16) on color(45)"
_CLASH = "bold color(231) on color(196)"
_SATISFIED = f"dim color(246) on {OPEN}"
_SHADES, _ASCII_SHADES = (
    "⡀⣀⣄⣤⣦⣶⣷⣿",
    "_-=%",
)  # Braille, since block elements are two columns wide in some locales


def marked_looks(
    marks: Marks, cursor: Cell | None, palette: Palette, width: int
) -> Callable[[int, int], Look]:
    """A function from a row and a column to that cell's look, in `width` characters."""

    @cache
    def look_of(cell: MarkedCell) -> Look:
        look = plain_look_of(cell)
        return _with_remark(look, cell.remark) if cell.remark else look

    def plain_look_of(cell: MarkedCell) -> Look:
        if cell.is_move and cell.mark not in (Mark.CLUE, Mark.HIT, Mark.WRONG_FLAG):
            return palette.lettered(palette.move, cell, width)
        if cell.mark is Mark.PROVED_MINE:
            return palette.lettered(palette.proved_mine, cell, width)
        if cell.mark is Mark.UNPROVED_FLAG and cell.risk is not None and not cell.letter:
            return Look(palette.glyphs.flag + "?", palette.odds(cell.risk, width).style)
        if (
            cell.mark is Mark.FRONTIER
            and cell.risk
            and not (cell.letter or cell.is_lit or shows_percent(width))
        ):
            return _shaded(cell.risk, palette)
        look = palette.look(cell._replace(is_move=False, remark=None), width)
        if cell.spells_zero:
            return Look(look.text.replace(palette.glyphs.zero, "0"), f"{look.style} color(16)")
        return look

    def look_at(row: int, col: int) -> Look:
        look = look_of(marks.at(row, col))
        return under_cursor(look, palette, width) if (row, col) == cursor else look

    return look_at


def _shaded(risk: float, palette: Palette) -> Look:
    """The look of a risk as a shade, for a cell too narrow for digits.

    A letter could be taken for a proof's.
    """
    shades = _SHADES if palette.glyphs == UNICODE else _ASCII_SHADES
    return Look(shades[int(risk * len(shades))], heat(risk))


def _with_remark(look: Look, remark: Remark) -> Look:
    match remark:
        case Remark.DOUBT:
            return Look(look.text + DOUBT_SIGN, DOUBT)
        case Remark.CLASH:
            return Look(look.text + CLASH_SIGN, _CLASH)
        case Remark.SATISFIED:
            return Look(look.text, _SATISFIED)


def sample_look(mark: str, palette: Palette) -> Look:
    """The look of a sample cell for a help page's legend, given the name of the mark."""
    looks = {
        "clue": palette.lit("2", 3),
        "odds": palette.odds(0.25, 3),
        "clash": _with_remark(palette.shown("2"), Remark.CLASH),
        "doubt": _with_remark(palette.shown("2"), Remark.DOUBT),
        "satisfied": _with_remark(palette.shown("2"), Remark.SATISFIED),
        "cut": CUT_SIDE,
    }
    return looks.get(mark) or getattr(palette, mark)


def draw_large_grid(view: Viewport, look_at: Callable[[int, int], Look], palette: Palette) -> list[Text]:
    """The same as `draw_grid`, but each cell is a square of several lines, with a gap around it."""
    width, margin = view.cell_width - 1, " " * view.margin
    labels = "".join(str(col).rjust(width // 2 + 1).ljust(view.cell_width) for col in view.cols)
    edge = "▀" if palette.coloured and palette.glyphs == UNICODE and not _is_east_asian() else " "

    def line(lead: str, looks: list[Look]) -> Text:
        parts = [part for text, style in looks for part in ((padded(text, width), style), " ")]
        return Text.assemble((lead, FAINT), *parts, no_wrap=True)

    lines = [Text(margin + labels.rstrip(), FAINT, no_wrap=True)]
    for row in view.rows:
        looks = [look_at(row, col) for col in view.cols]
        lines += [line(margin, [Look("", look.style) for look in looks])] * (view.cell_width // 2 - 2)
        lines.append(line(f"{row:>{view.margin - 1}} ", looks))
        lines.append(line(margin, [Look(edge * width, _background(look.style)) for look in looks]))
    return lines


def _is_east_asian() -> bool:
    """Whether the terminal is likely to draw a half block two columns wide."""
    setting = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG", "")
    return setting.startswith(("ja", "ko", "zh"))


def _background(style: str) -> str:
    colour = Style.parse(style).bgcolor
    return colour.name if colour else ""


def under_cursor(look: Look, palette: Palette, width: int) -> Look:
    """The look of a cell with the cursor on it.

    Brackets are added if they fit, as a terminal may lack styles.
    """
    text = look.text.strip("'()")
    text = f"[{text}]" if len(text) + 2 <= width else f">{text}"[-width:]
    if not palette.coloured:
        return Look(text, "reverse")
    return Look(text, look.style if look.style in (palette.hit.style, palette.wrong_flag.style) else _CURSOR)
