"""The symbols that people use for cells, and what each may mean."""

import re
from collections.abc import Mapping

from mstool.formats.symbols import INVISIBLE, parse_symbols

NUMBERS = "12345678"
BLANK = " "

_MAY_MEAN = {
    ("hidden",): "?#HU■█▓▒▇▉◼◾▪🟦🟩🟫🟪🟨🟧❓❔",
    ("flag",): "F!🚩⚑⚐⛳",
    ("mine",): "*MB💣💥✱✹",
    ("zero",): "0",
    ("hidden", "mine"): "X",
    ("zero", "hidden"): ".-_ ·•□░⬜⬛◻◽▫🔲🔳",
}
_USUAL = {symbol: meanings for meanings, symbols in _MAY_MEAN.items() for symbol in symbols}

UNUSUAL = {("_", "zero"), (BLANK, "hidden")}
"""Meanings that are met, but are not the symbol's usual one."""

# What word processors, East Asian keyboards and box drawing make of plain characters.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {
    ord(fancy): ord(plain)
    for plain, fancies in {
        " ": "\xa0\u2002\u2003\u2007\u2009\u202f\u3000",
        "-": "\u2010\u2011\u2013\u2014\u2212",
        "|": "│┃║¦",
        '"': "\u201c\u201d\u2018\u2019'",
    }.items()
    for fancy in fancies
}

# The words in labels such as "Row 3:", "r3" and "c0 c1 c2".
_ROW_WORD = re.compile(r"(?i)^([\s|]*+)(row ?|r)(?=\d++(\s*+[:|]|\s++\S)|\s*+\|\s*+[01]\s*+\|)")
_COLUMN_WORDS = re.compile(r"(?i)([\s|,;]*+c(ol ?)?\d++){2,}+[\s|]*+")


class Alphabet:
    """The usual meanings, under those that the user gave as `symbols`."""

    def __init__(self, symbols: str | Mapping[str, str] | None) -> None:
        self.given = {} if symbols is None else parse_symbols(symbols)
        self._plain = {code: plain for code, plain in _PLAIN.items() if chr(code) not in self.given}

    def plain(self, text: str) -> str:
        """The text with one character for each cell."""
        text = INVISIBLE.sub("", text).replace("…", "...").translate(self._plain)
        if ">" not in self.given:
            text = text.removeprefix("> ")  # a quotation, in Markdown or mail
        if not (self.named("r") or self.named("c")):
            text = _without_label_words(text)
        code = re.fullmatch(r"\s*+`([^`]++)`\s*+", text)
        return code.group(1) if code else text

    def named(self, symbol: str) -> str | None:
        return self.given.get(symbol) or self.given.get(symbol.swapcase())

    def meanings(self, symbol: str) -> tuple[str, ...]:
        """Empty for a number, and for a character that is no symbol."""
        named = self.named(symbol)
        return (named,) if named else _USUAL.get(symbol.upper(), ())

    def is_cell(self, symbol: str) -> bool:
        return symbol in NUMBERS or bool(self.meanings(symbol))

    def only_mines(self, text: str) -> bool:
        """Whether the text is mines among blanks, so that every blank must be a cell."""
        symbols = set(text) - set(' \t\n|",')
        return bool(symbols) and all(self.meanings(symbol) == ("mine",) for symbol in symbols)


def _without_label_words(text: str) -> str:
    """Blanks stand in for the words, so that no cell moves from under its label."""
    if _COLUMN_WORDS.fullmatch(text):
        return re.sub("(?i)[col]", BLANK, text)
    return _ROW_WORD.sub(lambda found: found[1] + BLANK * len(found[2]), text)
