"""A book of puzzles as PDF. Each is solved and graded afresh, whatever its document claims."""

import io
from typing import TYPE_CHECKING, Any

from mstool.api.uniqueness import uniqueness
from mstool.core.budget import check_clock
from mstool.core.checks import one_of, whole_number
from mstool.core.errors import BudgetError, InputError
from mstool.core.optional import require_extra
from mstool.core.options import option
from mstool.core.position import Position
from mstool.core.results import Document, Result
from mstool.formats.pdf_fonts import title_font
from mstool.formats.reading import Note
from mstool.formats.writing import WriteOptions, position_in
from mstool.view.book import MOST_PER_PAGE, PAGES, Book, Printed
from mstool.view.drawing import Box, Disc, Figure, Line, Words

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

MAX_PUZZLES = 10_000
_USUAL_TITLE = "Minesweeper puzzles"
_TITLE_SIZE = 22


def writer(note: Note, options: WriteOptions) -> "BookWriter":
    return BookWriter(note, options)


class BookWriter:
    """Refuses bad options at once, before any puzzle is made for it."""

    def __init__(self, note: Note, options: WriteOptions) -> None:
        title, page, per_page = options
        page = one_of(page.lower() if isinstance(page, str) else page or "a4", option("page"), list(PAGES))
        if per_page is not None:
            per_page = whole_number(per_page, option("per_page"), 1, MOST_PER_PAGE)
        require_extra("pdf", "writing a PDF")
        self._title, self._font = title_font(_USUAL_TITLE if title is None else title)
        self._book, self._note = Book(page, per_page), note
        self._puzzles: list[Printed] = []

    def add(self, document: Document) -> bytes:
        if not isinstance(document.source if isinstance(document, Result) else document, Position):
            raise InputError("the pdf format holds puzzles, not boards or games; `puzzle` makes them")
        if len(self._puzzles) == MAX_PUZZLES:
            raise InputError(f"a book holds {MAX_PUZZLES:,} puzzles at most")
        position = position_in(document, "pdf")
        self._book.check_fits(position, self._note)
        unique, grade, effort, solution = uniqueness(position)
        if unique is False:
            raise InputError("this position has more than one solution; `analyze` shows the undecided cells")
        if solution is None or grade is None:
            raise BudgetError("the clues are too tangled to check within the budget that one solution fits")
        self._puzzles.append(Printed(position, solution, grade, effort))
        return b""

    def finish(self) -> bytes:
        from reportlab.pdfgen.canvas import Canvas

        if not self._puzzles:
            raise InputError("a book needs at least one puzzle")
        book, file = self._book, io.BytesIO()
        # `invariant` leaves out the date and the random ID, so the same puzzles give the same bytes.
        canvas = Canvas(file, pagesize=(book.width, book.height), invariant=True, pageCompression=1)
        canvas.setTitle(self._title)
        canvas.setCreator("mstool")
        canvas.setAuthor("")
        canvas.setSubject("")
        for figures in book.pages(self._puzzles):
            check_clock()
            self._draw_title(canvas)
            for figure in figures:
                _draw(canvas, figure, book.height)
            canvas.showPage()
        canvas.save()
        return file.getvalue()

    def _draw_title(self, canvas: "Canvas") -> None:
        """On every page, since pages are handed out one by one. A long title is set smaller."""
        x, y, room = self._book.title_place
        canvas.setFont(
            self._font, min(_TITLE_SIZE, room / max(canvas.stringWidth(self._title, self._font, 1), 1))
        )
        canvas.drawString(x, self._book.height - y, self._title)


def _draw(canvas: Any, figure: Figure, top: float) -> None:
    """All is black. PDF counts upwards from the bottom of the page."""
    match figure:
        case Words(x, y, text, size, _, anchor, is_bold):
            font = "Helvetica-Bold" if is_bold else "Helvetica"
            share = ("start", "middle", "end").index(anchor) / 2
            canvas.setFont(font, size)
            canvas.drawString(x - share * canvas.stringWidth(text, font, size), top - y, text)
        case Line([(x, y), (end_x, end_y)], _, thickness):
            canvas.setLineWidth(thickness)
            canvas.line(x, top - y, end_x, top - end_y)
        case Box(x, y, width, height, _, _, thickness):
            canvas.setLineWidth(thickness)
            canvas.rect(x, top - y - height, width, height)
        case Disc(x, y, radius):
            canvas.circle(x, top - y, radius, stroke=0, fill=1)
