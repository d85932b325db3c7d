"""A document as `print` shows it."""

from mstool.core.board import Board
from mstool.core.results import Deduction, Document, Result, Simulation, source_of
from mstool.view.captions import deduction_verdict, short_title, short_verdict


def plain_text(document: Document) -> str:
    """The text of a document: the rows of its layout or grid, and then a result's verdict.

    For a game it gives the grid, and never the layout.
    """
    if isinstance(document, Simulation):
        return "\n".join([short_title(document), *short_verdict(document)])
    source = source_of(document)
    rows = source.layout if isinstance(source, Board) else source.grid
    if isinstance(document, Deduction):
        return "\n".join([*rows, *(line.text for line in deduction_verdict(document))])
    return "\n".join([*rows, *(short_verdict(document) if isinstance(document, Result) else ())])


def around(centre: int, length: int, limit: int) -> range:
    """A range of `length` numbers within `range(limit)`, centred on `centre` as nearly as possible.

    The range is shorter if `limit` is less than `length`.
    """
    length = min(max(length, 1), limit)
    first = min(max(centre - length // 2, 0), limit - length)
    return range(first, first + length)
