"""Lines of words around a typed grid: finding facts such as "Mines: 10", and rows that only look
like words.
"""

import re
from itertools import pairwise

from mstool.core.shape import Cell
from mstool.formats.typed.alphabet import Alphabet

Facts = dict[str, int | Cell]
"""Some of `mines`, `mines_left` and `start`."""

_LEAD = (
    r"(?:there (?:are|is) |(?:it|the board|the grid) has |(?:const |let |var |val |int )+"
    r"|(?:an? )?(?:[\dx ]++|board |grid |beginner |intermediate |expert )++with )?"
)
_MINES = r"(?:(?:total|number|num|no|n)\.? ?(?:of )?)*(?:mines?|bombs?)(?: in)?(?: ?total| ?count)?"
_LEFT = r"(?:(?:mines?|bombs?)[ -]?(?:left|remaining)|remaining(?: mines| bombs)?)"
_FACTS = {
    "mines": rf"{_LEAD}(?:(?:{_MINES}|total)[ :=,;]*(\d{{1,7}})|(\d{{1,7}}) {_MINES})",
    "mines_left": rf"{_LEAD}(?:{_LEFT}[ :=,;]*(-?\d{{1,7}})|(-?\d{{1,7}}) {_LEFT})",
    "start": r"start[ :=,;]*[\[(]?(\d{1,7})[ ,;]+(\d{1,7})[\])]?",
}
_BETWEEN_CLAUSES = r"(?<=\d)[,;]? ++(?=[a-z]++ ?[a-z]*+[:=])|[,;|()]|:(?= \d++ [mb])| - "
_SIZE_OR_COUNTER = (
    r"(?:[a-z]++ )?\d++ ?[x\u00d7] ?\d++|beginner|intermediate|expert|[a-z]++ ?[:=] ?[\dx:]++s?|\d++ flag\w*+"
)
_DATE = re.compile(r"\b20\d\d-[01]\d-[0-3]\d(?!\S)")
_ASSIGNMENTS = re.compile(
    r"[\s#%/]*+([^\W\d](\w++ |\d)? *+:?= *+-?\d{1,3}+ *+[;,]?\s*+)++([#%/].*)?"
)  # as `n = 5;`
_SEPARATORS = "|,;\t"


def facts(text: str) -> Facts:
    """The facts that a line states, such as the mine total. A line with other words in it states none."""
    text = text[:200].lower().replace("_", " ")
    if not re.search("mine|bomb|total|remaining|start", text):
        return {}
    return _stated([text]) or _stated(re.split(_BETWEEN_CLAUSES, text))


def _stated(clauses: list[str]) -> Facts:
    stated: Facts = {}
    for clause in filter(None, (" ".join(each.split()).strip('#*"/.,;:%>! ') for each in clauses)):
        for name, pattern in _FACTS.items():
            if found := re.fullmatch(pattern, clause):
                numbers = [int(digits) for digits in found.groups() if digits]
                stated[name] = (numbers[0], numbers[1]) if name == "start" else numbers[0]
                break
        else:
            if not re.fullmatch(_SIZE_OR_COUNTER, clause):
                return {}
    return stated


def is_prose(text: str, alphabet: Alphabet) -> bool:
    return bool(_DATE.search(text) or _ASSIGNMENTS.fullmatch(text)) or alphabet.has_words(text)


def may_be_row(text: str, neighbours: list[str], alphabet: Alphabet) -> bool:
    """Whether a line of words looks like the rows next to it, so that skipping it could lose a row."""
    if _ASSIGNMENTS.fullmatch(text) and re.search("[ ;]", text):
        return False
    rows = [row for row in neighbours if not is_prose(row, alphabet)]
    return any(
        _starts_as_row(text, row, alphabet)
        or _ends_as_row(text, row, alphabet)
        or _has_shape_of_row(text, row, alphabet, is_between_rows=len(rows) > 1)
        or _has_word_for_cell(text, row)
        for row in rows
    )


def _marks(text: str) -> list[str]:
    return [symbol for symbol in text if symbol not in _SEPARATORS + " "]


def _count_cells(text: str, row: str, alphabet: Alphabet) -> int:
    return sum(alphabet.is_cell(symbol) or symbol in row for symbol in _marks(text))


def _starts_as_row(text: str, row: str, alphabet: Alphabet) -> bool:
    """Whether the text begins like `row` and goes on with words, as in "01?? <- here"."""
    count, width = _count_cells(text[: len(row)], row, alphabet), len(_marks(row))
    if re.match(r"[#/*%;-]+ +[^\W\d_]|[^\W\d_]{3}", text) or _DATE.search(text):  # like a heading
        is_word_first = re.match(r"(?!([^\W\d_])\1)[^\W\d_]{3}", text)
        return count == width > 3 and text[len(row) :].startswith(" ") and not is_word_first
    return count > 1 and 4 * count >= 3 * width


def _ends_as_row(text: str, row: str, alphabet: Alphabet) -> bool:
    """Whether the text ends like `row` after some words, as in "Here it is: 01??"."""
    lead, tail = text[: -len(row)].rstrip(), text[-len(row) :]
    if len(row) < 3 or not lead.endswith((":", ">", '"', "=", "(")) or is_number(tail):
        return False
    return all(alphabet.is_cell(symbol) or symbol in row + _SEPARATORS for symbol in tail)


def _has_shape_of_row(text: str, row: str, alphabet: Alphabet, *, is_between_rows: bool) -> bool:
    """Whether the text has the length and spacing of `row`, and may be a row despite its letters.

    The letters may be names for cells, as in "ABC?". Or they may be typos, as in "0l?O", if enough of the
    other symbols are cells. Less is asked of a text that has a row above it and a row below it.
    """
    if len(text) < 4 or (len(text), len(text.split())) != (len(row), len(row.split())):
        return False
    letters = [ord(symbol) for symbol in text if symbol.isalpha() and not alphabet.is_cell(symbol)]
    if len(letters) > 2 and all(0 < after - letter < 3 for letter, after in pairwise(letters)):
        return True
    share = _count_cells(text, row, alphabet) / max(len(_marks(row)), 1)
    if re.search(r"\b[^\W\d_]?(?![a-z]*?([a-z])\1\1)[a-z]{3,}+\b", text):  # a word in small letters
        return share >= 2 / 3
    return share >= 1 / 3 or is_between_rows


def _has_word_for_cell(text: str, row: str) -> bool:
    """Whether the text is like `row` but for one field that is a word, as in "oops,0,1,?"."""
    separator = next((mark for mark in _SEPARATORS if mark in row), None)
    fields, cells = ([field.strip() for field in each.split(separator)] for each in (text, row))
    known = [field for field in fields if len(field) < 2 or field in cells]
    return (
        len(fields) == len(cells) == len(known) + 1
        and sum(map(bool, known)) > 2
        and not re.search(r"[^\W\d]{3}.*\d x \d++\W*+$", text)
    )


def is_number(text: str) -> bool:
    """Whether the text is a number or a size, such as `#3` or `9x9`, which may follow a word in a title."""
    return re.fullmatch(r" *+#?\d++( ?[x.,-] ?\d++)?", text) is not None
