"""A book of puzzles as PDF, with every font embedded."""

import io
from typing import Any

from mstool.core.budget import check_clock
from mstool.core.checks import whole_number
from mstool.core.optional import require_extra
from mstool.core.options import option
from mstool.core.results import Document, Result
from mstool.formats.pdf_fonts import text_font, title_font
from mstool.formats.puzzle_collection import USUAL_TITLE, PuzzleCollection, puzzle_in
from mstool.formats.reading import Note
from mstool.formats.writing import WriteOptions
from mstool.view.book import MOST_PER_PAGE, Book
from mstool.view.drawing import Box, Disc, Figure, Line, Words
from mstool.view.page_sizes import page_size


def writer(note: Note, options: WriteOptions) -> "BookWriter":
    return BookWriter(note, options)


class BookWriter:
    """Collects puzzles and writes them as a PDF. Bad options are refused at once, before any
    puzzle is made.
    """

    def __init__(self, note: Note, options: WriteOptions) -> None:
        size, per_page = page_size("a4" if options.page is None else options.page), options.per_page
        if per_page is not None:
            per_page = whole_number(per_page, option("per_page"), 1, MOST_PER_PAGE)
        require_extra("pdf", "writing a PDF")
        self._title, self._title_font = title_font(USUAL_TITLE if options.title is None else options.title)
        self._book, self._note = Book(self._title, size, per_page, bound=options.bound), note
        self._puzzles = PuzzleCollection("pdf", note, keep_order=options.keep_order)

    def add(self, document: Document) -> bytes:
        self._book.check_fits(puzzle_in(document, "pdf"), self._note)
        self._puzzles.add(document)
        if isinstance(document, Result) and getattr(document, "steps", None):
            self._note("a book leaves out the steps; for the worked answer, use the format rich or text")
        return b""

    def finish(self) -> bytes:
        from reportlab.pdfgen.canvas import Canvas

        book, file = self._book, io.BytesIO()
        canvas = Canvas(
            file,
            pagesize=(book.width, book.height),
            invariant=True,  # no date and no random ID, so the same puzzles give the same bytes
            pageCompression=1,
            initialFontName=text_font(is_bold=False),  # or each page names Helvetica, which is not embedded
        )
        canvas.setTitle(self._title)
        canvas.setCreator("mstool")
        canvas.setAuthor("")
        canvas.setSubject("")
        for figures, title, room in book.pages(self._puzzles.in_order()):
            check_clock()
            if title:
                size = min(title.size, room / max(canvas.stringWidth(title.text, self._title_font, 1), 1))
                _draw_words(canvas, title._replace(size=size), self._title_font, book.height)
            for figure in figures:
                _draw(canvas, figure, book.height)
            canvas.showPage()
        canvas.save()
        return file.getvalue()


def _draw(canvas: Any, figure: Figure, top: float) -> None:
    """Draw a figure on a page `top` points high, in black or, for a filled box, in grey."""
    match figure:
        case Words():
            _draw_words(canvas, figure, text_font(is_bold=figure.is_bold), top)
        case Line([(x, y), (end_x, end_y)], _, thickness):
            canvas.setLineWidth(thickness)
            canvas.line(x, top - y, end_x, top - end_y)
        case Box(x, y, width, height, fill) if fill:
            canvas.setFillGray(int(fill[1:3], 16) / 255)
            canvas.rect(x, top - y - height, width, height, stroke=0, fill=1)
            canvas.setFillGray(0)
        case Box(x, y, width, height, _, _, thickness):
            canvas.setLineWidth(thickness)
            canvas.rect(x, top - y - height, width, height)
        case Disc(x, y, radius):
            canvas.circle(x, top - y, radius, stroke=0, fill=1)


def _draw_words(canvas: Any, words: Words, font: str, top: float) -> None:
    share = ("start", "middle", "end").index(words.anchor) / 2
    canvas.setFont(font, words.size)
    left = words.x - share * canvas.stringWidth(words.text, font, words.size)
    canvas.drawString(left, top - words.y, words.text)
