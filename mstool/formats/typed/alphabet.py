"""The symbols that people type for cells, and how unusual it is for each to mean hidden, zero, flag
or mine.
"""

import re
from collections.abc import Iterable, Mapping

from mstool.formats.symbols import INVISIBLE, parse_symbols

NUMBERS = "12345678"
BLANK = " "

UNLISTED, UNUSUAL, CONTRARY = 2, 3, 5
"""The cost of a meaning: for a symbol that `_USUAL` does not list, for a listed symbol that usually means
something else, and for a symbol such as `?` that hardly ever does."""

_ONE_MEANING = ("?", "F", "🚩", "💣", "HIDDEN", "FLAG", "MINE")
_USUAL: dict[str, dict[str, int]] = {
    name: costs
    for names, costs in (
        ("? # H U ■ █ ▓ ▒ ▇ ▉ ◼ ◾ ▪ 🟩 🟫 🟪 🟨 🟧 ❓ ❔ 10 []", {"hidden": 0}),
        ("HIDDEN UNKNOWN COVERED CLOSED UNOPENED NULL NONE NIL NAN NA UNDEFINED", {"hidden": 0}),
        ("F ! 🚩 ⚑ ⚐ ⛳ 11 FLAG FLAGGED", {"flag": 0}),
        ("* M B 💣 💥 ✱ ✹ MINE BOMB BOOM TRUE", {"mine": 0, "flag": 1}),
        ("-1", {"mine": 0, "hidden": 1, "flag": 1}),
        ("9 99", {"mine": 1, "hidden": 1}),
        ("X", {"hidden": 0, "mine": 0, "flag": 0}),
        (". - · ∙ • _ □ ░ ⬜ ⬛ ◻ ◽ ▫ 🔲 🔳", {"zero": 0, "hidden": 0}),
        ("EMPTY BLANK SAFE FALSE", {"zero": 0}),
        ("🟦", {"zero": 0, "hidden": 1}),  # the colour of the digits' emoji
    )
    for name in names.split()
} | {BLANK: {"zero": 0, "hidden": 1}}
_WORDS = "|".join(name for name in _USUAL if len(name) > 1 and name.isalpha())
_CELL_WORD = re.compile(rf"(?i)\b(?:\w++(?:\.|::))?({_WORDS})\b")
_SAME_CODES = {"12": "10", "16": "10", "18": "10", "14": "11", "15": "11"}  # as a player sees them
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_EMOJI_NAMES = {name: str(digit) for digit, name in enumerate(_DIGIT_NAMES)} | {
    "triangular_flag_on_post": "🚩",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "question": "❓",
    "bomb": "💣",
    "boom": "💥",
}

# What word processors, East Asian keyboards and box drawing make of plain characters.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {
    ord(fancy): ord(plain)
    for plain, fancies in {
        " ": "\xa0\u2002\u2003\u2007\u2009\u202f\u3000",
        "-": "\u2010\u2011\u2013\u2014\u2212",
        "|": "│┃║¦",
        ",": "、",
        '"': "\u201c\u201d\u2018\u2019'`",
    }.items()
    for fancy in fancies
}
_MARKUP = (
    (r"\x1b\[[\d;]*+m", ""),  # a terminal's colours
    (r"(?i)<t[dh]\b[^<>]*+>|</tr>", "|"),
    (r"(?i)</?(?:table|thead|tbody|tr|td|th|br|p|b|span|div)\b[^<>]*+>", ""),
    (r"(?<=&)([^&]*?) *+\\\\ *+(?:\\hline)? *+$|^ *+\\hline *+$", r"\1"),  # the end of a row in LaTeX
    (r"\\([#*_.!?\[\]-])", r"\1"),  # Markdown's escapes
)

# What code, a log or pandas puts before or after a row.
_REMARK = re.compile(
    r"^(?:\[?(?:REM|INFO|DEBUG)\b\]?:? |Unnamed: 0(?=,))"
    r"|(?<=\S) ++(?://|(?<=  )#) ?[a-z]{3}.*|(?<=\d) :=\s*+$"
)

# The words in labels such as "Row 3:", "r3" and "c0 c1 c2".
_ROW_WORD = re.compile(
    r"(?i)^([\s|#/]*+)(row ?|line ?|y ?= ?|r)(?=\d++(\s*+[:|]|\s++\S)|\s*+\|\s*+[01]\s*+\|)"
)
_COLUMN_WORDS = re.compile(r'(?i)([\s|,;"]*+(c|col ?|column ?|v)\d++){2,}+[\s|"]*+')
_FIRST_STAND_IN = 0xF0000  # a plane that Unicode keeps for private use


class Alphabet:
    """What each symbol of a typed grid may stand for: a hidden cell, a zero, a flag or a mine.

    The meanings that the user gave with the option `symbols` override the usual meanings.
    """

    def __init__(self, symbols: str | Mapping[str, str] | None) -> None:
        self.given = {} if symbols is None else parse_symbols(symbols)
        self.letters: set[str] = set()
        """Letters of no usual meaning that this text uses as cells."""
        self._plain = {code: plain for code, plain in _PLAIN.items() if chr(code) not in self.given}
        self._stand_ins: dict[str, str] = {}
        self._names: dict[str, str] = {}

    def plain(self, text: str) -> str:
        """The text without markup, and with one character for each emoji."""
        if re.search(r"[\x1b<\\&]", text):
            for pattern, replacement in _MARKUP:
                text = re.sub(pattern, replacement, text)
            text = text.replace("&nbsp;", BLANK)
        if not text.isascii() or "'" in text or "`" in text:
            text = INVISIBLE.sub("", text).replace("…", "...").translate(self._plain)
        if ":" in text and re.fullmatch(r"(?::[a-z_]{3,}+:|[^a-z:])++", text):
            text = re.sub(r":(\w++):", lambda name: _EMOJI_NAMES.get(name[1]) or self.symbol(name[0]), text)
        if len(text) > 4:
            text = _REMARK.sub("", text)
        if ">" not in self.given:
            text = text.removeprefix("> ")  # a quotation, in Markdown or mail
        if self.named("r") or self.named("c"):
            return text
        # Blanks stand in for the words of labels, so that no cell moves from under its own.
        if _COLUMN_WORDS.fullmatch(text):
            return re.sub("[A-Za-z]", BLANK, text)
        return _ROW_WORD.sub(lambda found: found[1] + BLANK * len(found[2]), text)

    def symbol(self, cell: str) -> str:
        """One character that stands for the text of a cell.

        Longer text, such as `null`, is given a character from Unicode's private use area.
        """
        name = cell.strip().strip('"').strip() or BLANK
        if len(name) > 1 and (bold := re.fullmatch(r"\*\*(\w)\*\*", name)):
            name = bold[1]
        elif len(name) > 1 and re.fullmatch(r"(?a)-?\d{1,9}\.(0*+|\d++e\+0[01])", name):
            name = f"{float(name):g}"  # as pandas and NumPy write whole numbers
        name = _SAME_CODES.get(name, name)
        if len(name) == 1:
            return name
        symbol = self._stand_ins.setdefault(name, chr(_FIRST_STAND_IN + len(self._stand_ins) % 0xFFFE))
        self._names[symbol] = name
        return symbol

    def name(self, symbol: str) -> str:
        """The text that was typed for a symbol. It is the inverse of `symbol`."""
        return self._names.get(symbol, symbol)

    def named(self, symbol: str) -> str | None:
        """The meaning that the user gave to this symbol with the option `symbols`, or None."""
        name = self.name(symbol)
        return self.given.get(name) or self.given.get(name.swapcase())

    def usual(self, symbol: str) -> dict[str, int]:
        """What the symbol usually stands for, each meaning with its penalty points, where 0 is the most
        usual.

        For `*` this is `{"mine": 0, "flag": 1}`. It is empty for a clue and for an unknown symbol.
        """
        if named := self.named(symbol):
            return {named: 0, "flag": 0} if named == "mine" else {named: 0}
        return _USUAL.get(_CELL_WORD.sub(r"\1", self.name(symbol)).upper(), {})

    def cost(self, symbol: str, meaning: str) -> int:
        if not (usual := self.usual(symbol)):
            return UNLISTED
        return usual.get(meaning, CONTRARY if self.name(symbol).upper() in _ONE_MEANING else UNUSUAL)

    def is_cell(self, symbol: str) -> bool:
        return symbol in "0" + NUMBERS or symbol in self.letters or bool(self.usual(symbol))

    def only_mines(self, text: str) -> bool:
        """Whether the text's only symbols are mines, such as `*`, so that its blanks must be the
        safe cells.
        """
        symbols = set(text) - set(' \t\n|",')
        return bool(symbols) and all(self.usual(each).keys() == {"mine", "flag"} for each in symbols)

    def learn_letters(self, lines: Iterable[str]) -> None:
        """Add to `letters` the letters that these lines seem to use as cells, such as the `o` in `ooo1`.

        Such a letter is repeated in a way that it would not be in a word.
        """
        for text in lines:
            if (runs := re.findall(r"([^\W\d_])\1\1|(?<!\w\w\w)([^\W\d_])\2\d|\d([^\W\d_])\3", text)) and (
                len(set(filter(str.isalpha, text))) < 5
            ):
                self.letters.update(map("".join, runs))

    def has_words(self, text: str) -> bool:
        """Whether the text has a word, which takes two different letters that are not symbols for cells.

        A single such letter may be a typo in a row.
        """
        if not re.search(r"[^\W\d_]{2}", text):
            return False
        if re.search(r"[,;|\t]|\S +\S+ +\S", text) and not re.search(
            r"[^\W\d_]{2}|:| = ", _CELL_WORD.sub("", text)
        ):
            return False  # cells such as `null`
        letters = {letter for letter in set(text) if letter.isalpha() and not self.is_cell(letter)}
        if len(letters) < 2:
            return bool(letters) and re.search(r"(?i)\bbombs?\b|[^\W\d_]{2}:|^hi\W*+$", text) is not None
        if re.fullmatch(r"(?i)[\W_]*+(a[\W_]++b([\W_]++[a-z]{1,2}\b)*+|abc[a-z]*+)[\W_]*+", text):
            return False  # the labels of columns
        return any(len(letters.intersection(word)) > 1 for word in re.findall(r"[^\W\d_]+", text))
