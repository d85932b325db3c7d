"""How a mark looks in a terminal: glyphs, the classic number colours, and the colours of odds.

Every cell sets its own background, so the colours read alike on dark and light terminals. No meaning rests
on colour alone: without it, the glyphs still differ.
"""

import locale
import os
import re
from bisect import bisect_right
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from mstool.core.position import CLUES, FLAG, HIDDEN, HIT
from mstool.view.captions import Message, percent_number
from mstool.view.marks import DOUBT_SIGN, Mark, MarkedCell, Remark


class Look(NamedTuple):
    """What one cell shows, and in which rich style."""

    text: str
    style: str


class Glyphs(NamedTuple):
    hidden: str
    zero: str
    flag: str
    mine: str
    safe: str
    wrong: str
    move: str
    dot: str
    """The character that separates the phrases of a line."""


# East Asian terminals give two columns to a glyph of "ambiguous" width, so no cell has one.
UNICODE = Glyphs(hidden="▪", zero="∙", flag="⚑", mine="✹", safe="✓", wrong="✗", move="✦", dot="·")
ASCII = Glyphs(hidden="#", zero=".", flag="F", mine="*", safe="o", wrong="X", move="@", dot="-")

OPEN = "color(254)"
COVERED = "color(248)"
LIT = "color(123)"
"""The background of a clue that a proof uses. A paler colour would turn white on a 16-colour terminal."""
SHARED = "color(16) on color(227)"
"""The style of a hidden cell that several clues of a proof touch."""
DOUBT = "bold color(16) on color(183)"

# Blue, green, red, navy, maroon, teal, black and grey, as in the classic game; first the faint dot of a 0.
_NUMBER_COLOURS = (248, 21, 28, 160, 18, 88, 30, 16, 241)
# From pale green by way of yellow to red, in finer steps among the low risks, where choices are made.
_HEAT_COLOURS = (157, 193, 229, 222, 215, 209, 203)
_HEAT_BOUNDS = (0.08, 0.16, 0.25, 0.4, 0.6, 0.8)

GOOD, BAD, WARNING, FAINT = "bold color(34)", "bold color(196)", "bold color(166)", "dim"
"""Styles for words, which stand on the terminal's own background."""
TONE_STYLES = {"plain": "", "good": GOOD, "bad": BAD, "warning": WARNING, "faint": FAINT, "bold": "bold"}


class Palette:
    """The looks of cells, in the glyphs and colours that a console can show.

    `palette_for` makes a palette.
    """

    def __init__(self, glyphs: Glyphs, coloured: bool) -> None:
        self.glyphs, self.coloured = glyphs, coloured
        self.hidden = Look(glyphs.hidden, f"color(244) on {COVERED}")
        self.flag = Look(glyphs.flag, f"color(124) on {COVERED}")
        self.mine = Look(glyphs.mine, f"color(16) on {COVERED}")
        self.hit = Look(glyphs.mine if coloured else "!", "bold color(16) on color(196)")
        self.proved_safe = Look(glyphs.safe, "bold color(231) on color(28)")
        self.proved_mine = Look(glyphs.mine, "color(231) on color(124)")
        self.wrong_flag = Look(glyphs.wrong, "bold color(231) on color(127)")
        self.marked_safe = Look(glyphs.zero, f"color(28) on {OPEN}")
        self.move = Look(glyphs.move, "bold color(231) on color(27)")
        weight = "bold " if coloured else ""
        self._shown = {HIDDEN: self.hidden, FLAG: self.flag, HIT: self.hit} | {
            clue: Look(clue.replace("0", glyphs.zero), f"{weight}color({colour}) on {OPEN}")
            for clue, colour in zip(CLUES, _NUMBER_COLOURS, strict=True)
        }

    def look(self, cell: MarkedCell, width: int) -> Look:
        """The look of a marked cell that is `width` characters wide."""
        if cell.remark is Remark.DOUBT:
            return Look((cell.letter + DOUBT_SIGN)[:width], DOUBT)
        return self.lettered(self._unlettered(cell, width), cell, width)

    def lettered(self, look: Look, cell: MarkedCell, width: int) -> Look:
        """The look with the cell's letter from a proof added, if it has a letter.

        The letter goes before a clue's number or a proved cell's glyph, and replaces an unproved cell's
        glyph.
        """
        if not cell.letter:
            return look
        if cell.mark in (Mark.HIDDEN, Mark.FRONTIER, Mark.INTERIOR) and not cell.is_move:
            if self.coloured:
                return Look(cell.letter, f"bold {SHARED if cell.is_lit else self.mine.style}")
            return Look(_set_off(cell.letter, width) if cell.is_lit else cell.letter, look.style)
        glyph = self.shown(cell.symbol).text if cell.mark is Mark.CLUE else look.text[-1]
        return Look((cell.letter + glyph)[:width], look.style)

    def _unlettered(self, cell: MarkedCell, width: int) -> Look:
        if cell.is_move:
            return self.move
        match cell.mark, cell.risk:
            case Mark.HIDDEN | Mark.FRONTIER, _ if cell.is_lit:
                glyph = self.glyphs.hidden
                return Look(glyph if self.coloured else _set_off(glyph, width), SHARED)
            case Mark.CLUE, _ if cell.is_lit:
                return self.lit(cell.symbol, width)
            case Mark.MINE, _:
                return self.mine
            case Mark.MARKED_SAFE, _:
                return self.marked_safe
            case Mark.QUESTION, _:
                return Look("?", self.mine.style)
            case Mark.PROVED_SAFE, _:
                return self.proved_safe
            case Mark.PROVED_MINE, _:
                # A mine that the proof is not about is drawn as quietly as a flag, since there may be a
                # hundred.
                return self.proved_mine if cell.is_lit else Look(self.glyphs.mine, self.flag.style)
            case Mark.WRONG_FLAG, _:
                return self.wrong_flag
            case Mark.UNPROVED_FLAG, risk:
                style = self.flag.style if risk is None else heat(risk)
                return Look(self.glyphs.flag + "?" if width > 1 else "?", style)
            case Mark.FRONTIER, float(risk):
                return self.odds(risk, width)
            case Mark.INTERIOR, float(risk):
                # All interior cells have the same risk, so they get only a tint, and the legend gives the
                # figure.
                return Look(self.glyphs.hidden, f"color({_heat_colour(risk)}) on {COVERED}")
        return self.shown(cell.symbol)

    def lit(self, clue: str, width: int) -> Look:
        """The look of a highlighted clue. Without colour, punctuation sets it apart if there is room."""
        text, style = self.shown(clue)
        if self.coloured:
            return Look(text, f"{style} on {LIT}")
        return Look(_set_off(text, width), style)

    def shown(self, symbol: str) -> Look:
        """The plain look of one symbol of a position's grid."""
        return self._shown[symbol]

    def odds(self, risk: float, width: int) -> Look:
        """The look of an unproved cell with this risk: a percentage, or a letter if `width` is too narrow."""
        text = f"{percent_number(risk):0>2}" if shows_percent(width) else "abcdefghij"[min(int(risk * 10), 9)]
        return Look(text, heat(risk))


def shows_percent(width: int) -> bool:
    """Whether cells of this width have room for a risk as two digits and a space."""
    return width >= 3


def _set_off(glyph: str, width: int) -> str:
    return {1: "{}", 2: "'{}"}.get(width, "({})").format(glyph)


def palette_for(console: Console) -> Palette:
    coloured = console.color_system is not None and not console.no_color
    return Palette(UNICODE if _shows_unicode(console) else ASCII, coloured)


def _shows_unicode(console: Console) -> bool:
    if console.legacy_windows or re.match("dumb|linux|vt[0-9]", os.environ.get("TERM", "")):
        return False
    # Python writes UTF-8 even under LC_ALL=C, where the user has asked for ASCII.
    encodings = [console.encoding] if os.name == "nt" else [console.encoding, locale.getencoding()]
    return all(encoding.lower().startswith("utf") for encoding in encodings)


def heat(risk: float) -> str:
    """The style that colours a risk, from green at 0 to red at 1."""
    return f"color(16) on color({_heat_colour(risk)})"


def _heat_colour(risk: float) -> int:
    return _HEAT_COLOURS[bisect_right(_HEAT_BOUNDS, risk)]


def styled(message: Message) -> Text:
    return Text.assemble((message.headline, TONE_STYLES[message.tone]), message.rest)
