"""Finding lists of rows in code, whatever the language's brackets."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mstool.core.budget import check_clock
from mstool.formats.limits import LineError
from mstool.formats.lines import FENCE, NumberedLine
from mstool.formats.typed.alphabet import Alphabet

_OPENING = re.compile(
    r"""[\[({]\|?(?=\s*+(?:[\w.!<>:@&#]*+[\[({]|")|[ \t]*+\n)"""  # before a list, a string or the line's end
    r"|\[(?=[^\[\];\n]*\S[ ,]+\S[^\[\];\n]*+;)"  # MATLAB's [0 1; 1 1]
    r"|\[\|(?=[^\[\]|\n]*+[|\n])"  # MiniZinc's [|0, 1|1, 1|]
    r"|[\[{](?=[^\[\]{}\n]*, *+\n)"  # before a first row that shares its line
)
_BRACKET = re.compile(r"[\[\](){}]")
_INNERMOST = re.compile(r"[\[({]\|?([^\[\](){}]*?)[\s,;]*\|?[\])}]")
_COMMENT = re.compile(
    r"""(?m)(?<=[\])},"]) +(?://|#|--|;;|%) ?\w[^"\n]*+$"""  # after a row
    r"""|^ *+(?:(?:>++|//++|[#*%]|--|;;) ++)++(?=["\])}])"""  # or the mark of one before every line
)
_REMARK = re.compile(r'(?m)(?<!\S)(?://|[#%]) ?[^\W\d_]{2}[^"\n]{0,200}+$')  # a comment, if it has words
_CLOSING = re.compile(r"[\s,;]*+[\])}]")
_MINES_AFTER = re.compile(r"(?i).*(mine|bomb)")
_STRINGS = re.compile(r'(?:[\s,;]*+"[^"\n]*+")++\s*+')


def without_code(lines: list[NumberedLine], alphabet: Alphabet) -> Iterator[NumberedLine]:
    """Yield the lines, with each grid that is written as code, such as `[[0, 1], [1, 1]]`, turned into rows.

    Each row gets a line of its own, such as `|0, 1|`, and a code fence goes above and below the grid.
    """
    text = "\n".join(text for _, text in lines)
    done = at = 0  # the lines before `done` are dealt with, and `at` is a place in the text
    counted = row = 0

    def row_of(place: int) -> int:
        nonlocal counted, row
        row, counted = row + text.count("\n", counted, place), place
        return row

    while opening := _OPENING.search(text, at):
        check_clock()
        first, end = row_of(opening.start()), _end_of_brackets(text, opening.start())
        code = _COMMENT.sub("", text[opening.start() : end])
        code = _REMARK.sub(lambda remark: "" if alphabet.has_words(remark[0]) else remark[0], code)
        grids, at = _bracketed_grids(code, alphabet), end or len(text)
        if grids and end is None:
            raise LineError(f"line {lines[first][0]} opens a list of rows that is never closed")
        if grids:
            yield from lines[done:first]
            for rows in grids:
                yield lines[first][0], FENCE
                yield from ((lines[first + down][0], f"|{cells}|") for down, cells in rows)
            yield lines[first][0], FENCE
            done = row_of(at) + 1
            if _MINES_AFTER.match(after := text[at : at + 200].partition("\n")[0]):
                yield lines[done - 1][0], after
    yield from lines[done:]


def _end_of_brackets(text: str, start: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "[({" else -1
        if not depth:
            return bracket.end()
    return None


def _bracketed_grids(code: str, alphabet: Alphabet) -> list[list[NumberedLine]]:
    """The grids in a bracketed list. Each row comes with the number of its line in `code`, counted from 0.

    Returns [] if the list is no grid, as when it holds words that `alphabet` does not know as cells.
    """
    groups = [group for group in _INNERMOST.finditer(code) if group[1].strip()]
    if re.search(r"\b\d++\b|\"[^\"]?\"", _INNERMOST.sub("", code)):
        return []  # a cell outside every row
    parts = [(group.start(1), " ".join(group[1].split("\n"))) for group in groups]
    if len(groups) == 1:
        start, body = groups[0].start(1), groups[0][1]
        if groups[0][0].startswith("[|") and "," in body:
            body = body.replace("|", ";")  # commas part the cells, so bars part the rows
        is_strings = _STRINGS.fullmatch(body) and re.search(r'"[^"]{2}', re.sub(r'"[^"]?"', "", body))
        pieces = re.finditer(r'"([^"]*+)"' if is_strings else r"([^;\n]*[^\s,;])", body)
        parts = [(start + piece.start(), piece[1] if is_strings else piece[1].strip()) for piece in pieces]
    if len(parts) < 2 or any(alphabet.has_words(cells) for _, cells in parts):
        return []
    rows, down, counted = [], 0, 0
    for start, cells in parts:
        down, counted = down + code.count("\n", counted, start), start
        rows.append((down, cells if len(groups) == 1 else cells.strip()))
    # A second closing bracket after a row ends its grid, unless that is how each row is wrapped.
    ends = [at for at, group in enumerate(groups, 1) if _CLOSING.match(code, group.end())]
    grids = [rows[first:end] for first, end in pairwise([0, *ends])]
    return grids if ends[-1:] == [len(rows)] and min(map(len, grids)) > 1 else [rows]
