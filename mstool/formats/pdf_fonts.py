"""A book's fonts. All are TrueType, which ReportLab embeds. A title may need one that is installed."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mstool.core.checks import quoted
from mstool.core.errors import InputError
from mstool.core.options import option

MAX_TITLE = 80

# ReportLab sets characters one after another, left to right. That is wrong for a script that joins,
# stacks or reorders them, so only those that do not are taken. These words begin their Unicode names.
_PLAIN_SCRIPTS = (
    "LATIN",
    "GREEK",
    "CYRILLIC",
    "ARMENIAN",
    "GEORGIAN",
    "CJK",
    "IDEOGRAPHIC",
    "HIRAGANA",
    "KATAKANA",
    "HANGUL SYLLABLE",
    "FULLWIDTH",
    "MODIFIER",
    "MICRO",
    "FEMININE",
    "MASCULINE",
)
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "~/Library/Fonts",
)
# Folders that lie within the folder which an environment variable names.
_FOLDERS_BY_VARIABLE = {
    "WINDIR": "Fonts",
    "LOCALAPPDATA": "Microsoft/Windows/Fonts",
    "XDG_DATA_HOME": "fonts",
}
_FONT_FILES = (
    "DejaVuSans-Bold.ttf",
    "DejaVuSans.ttf",
    "LiberationSans-Bold.ttf",
    "NotoSans-Bold.ttf",
    "Arial Bold.ttf",
    "arialbd.ttf",
    "Arial Unicode.ttf",
    "wqy-microhei.ttc",
    "DroidSansFallbackFull.ttf",
    "msyhbd.ttc",
    "malgunbd.ttf",
)


@cache
def text_font(*, is_bold: bool) -> str:
    """Register the book's font and return its name.

    It comes with ReportLab, so books look alike everywhere.
    """
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    name = "VeraBd" if is_bold else "Vera"
    registerFont(TTFont(name, f"{name}.ttf"))
    return name


class PrintedTitle(NamedTuple):
    text: str
    font: str


def title_font(title: object) -> PrintedTitle:
    """The title as it is printed, and the name of a font that has all its characters."""
    if not isinstance(title, str) or len(title := unicodedata.normalize("NFC", title)) > MAX_TITLE:
        raise InputError(
            f"{option('title')} must be text of {MAX_TITLE} characters at most, not {quoted(title)}"
        )
    for symbol in title:
        if not _stands_alone(symbol):
            raise _refusal(symbol, "mstool prints only scripts whose letters stand alone, from left to right")
    from reportlab.pdfbase.pdfmetrics import getFont, registerFont
    from reportlab.pdfbase.ttfonts import TTFError, TTFont

    def missing_from(font: TTFont) -> list[str]:
        return [symbol for symbol in title if not font.face.charToGlyph.get(ord(symbol))]

    usual = text_font(is_bold=True)
    if not (lacking := missing_from(getFont(usual))):
        return PrintedTitle(title, usual)
    for path in _installed_fonts():
        try:
            font = TTFont(path.stem, path)
        except (TTFError, OSError):
            continue
        if not (missing := missing_from(font)):
            registerFont(font)
            return PrintedTitle(title, path.stem)
        lacking = min(lacking, missing, key=len)
    raise _refusal(lacking[0], "it takes a font such as DejaVu Sans, or for Chinese WenQuanYi Micro Hei")


def _stands_alone(symbol: str) -> bool:
    # ReportLab garbles the characters past 16 bits.
    if ord(symbol) > 0xFFFF or unicodedata.bidirectional(symbol) in ("R", "AL", "AN"):
        return False
    kind = unicodedata.category(symbol)
    if kind[0] == "L":
        return unicodedata.name(symbol, "").startswith(_PLAIN_SCRIPTS)
    return kind[0] in "NPS" or kind == "Zs"


def _installed_fonts() -> Iterator[Path]:
    """The paths of the fonts in `_FONT_FILES` that are installed, in the order of that list."""
    # Unlike the method of `Path`, this `expanduser` does not raise if there is no home folder.
    folders = [Path(folder) for folder in map(os.path.expanduser, _FONT_FOLDERS)]
    folders += [Path(base, rest) for name, rest in _FOLDERS_BY_VARIABLE.items() if (base := os.getenv(name))]
    found = {path.name: path for folder in folders for path in sorted(folder.rglob("*.tt[fc]"))}
    return (found[name] for name in _FONT_FILES if name in found)


def _refusal(symbol: str, reason: str) -> InputError:
    return InputError(f"the title's {quoted(symbol)} (U+{ord(symbol):04X}) cannot be printed: {reason}")
