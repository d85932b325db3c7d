"""A document as `print` shows it."""

from mstool.core.board import Board
from mstool.core.results import Deduction, Document, Result, Simulation, source_of
from mstool.view.captions import deduction_verdict, short_title, short_verdict


def plain_text(document: Document) -> str:
    """The rows of a layout or a grid, and under them a result's verdict. A game keeps its layout secret."""
    if isinstance(document, Simulation):
        return "\n".join([short_title(document), *short_verdict(document)])
    source = source_of(document)
    rows = source.layout if isinstance(source, Board) else source.grid
    if isinstance(document, Deduction):
        return "\n".join([*rows, *(line.text for line in deduction_verdict(document))])
    return "\n".join([*rows, *(short_verdict(document) if isinstance(document, Result) else ())])


def around(centre: int, length: int, limit: int) -> range:
    """Up to `length` of the numbers below `limit`, with `centre` as near the middle as may be."""
    length = min(max(length, 1), limit)
    first = min(max(centre - length // 2, 0), limit - length)
    return range(first, first + length)
