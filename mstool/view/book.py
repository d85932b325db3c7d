"""The pages of a book of puzzles, as figures. Lengths are in points, from a page's top left corner."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mstool.core.english import capital, counted
from mstool.core.errors import InputError
from mstool.core.options import option
from mstool.core.position import Position
from mstool.view.drawing import Figure, Line, Words
from mstool.view.levels import LEVEL_WORDS
from mstool.view.page_sizes import MILLIMETRE, OUTER_MARGIN, inner_margin
from mstool.view.paper import CheckedPuzzle
from mstool.view.picture import BLACK
from mstool.view.print_figures import CHARACTER, Area, grid_figures, paragraph
from mstool.view.rules_page import RULES, rules_page

MOST_PER_PAGE = 12

# Widths of a cell: the largest that looks good, the least for a pencil, and the least that is legible.
_LARGEST, _PENCIL, _LEGIBLE = 13 * MILLIMETRE, 7 * MILLIMETRE, 2.5 * MILLIMETRE
_CRAMPED = 5 * MILLIMETRE
_ANSWER = 3.4 * MILLIMETRE
_USUAL_COUNTS, _ANSWER_COUNTS = (6, 4, 2, 1), (12, 9, 6, 4, 2, 1)  # grids on a page

_GAP, _HEADING, _FOOT = 16, 18, 14  # the room between grids, above a grid, and for the page number
_FRONT_PAGES = 2  # a bound book begins with a title page and a page of rules
_BOLD_CHARACTER = 1.15 * CHARACTER

_Numbered = tuple[int, CheckedPuzzle]


class BookPage(NamedTuple):
    figures: Sequence[Figure]
    title: Words | None = None
    """The book's title, kept apart because it may need another font. It is shrunk to fit the width `room`."""
    room: float = 0


class _GridPage(NamedTuple):
    entries: Sequence[_Numbered]
    places: int
    is_answers: bool


class Book:
    """Lays out a book: loose sheets that each have the title and the rules, or a `bound` book.

    Without `per_page`, a page takes as many puzzles as leave room for a pencil.
    """

    def __init__(self, title: str, size: tuple[float, float], per_page: int | None, *, bound: bool) -> None:
        self.width, self.height = size
        self._title, self._per_page, self._is_bound = title, per_page, bound
        self._inner_margin = inner_margin(0) if bound else OUTER_MARGIN

    def check_fits(self, puzzle: Position, note: Callable[[str], None]) -> None:
        count = self._per_page or 1
        side = _arranged([puzzle], count, self._grid_area(1, is_answers=False)).cell_side
        advice = f"; lower {option('per_page')}" if count > 1 else f"; use a larger {option('page')}"
        if side < _LEGIBLE:
            size = f"{puzzle.rows} x {puzzle.cols}"
            raise InputError(f"a puzzle of {size} is too large to read at {count} to a page{advice}")
        if side < _CRAMPED:
            note(f"some cells are under 5 mm wide, which is tight for a pencil{advice}")

    def pages(self, puzzles: Sequence[CheckedPuzzle]) -> Iterator[BookPage]:
        """The pages of the book: the puzzles in the order given, and then their answers."""
        grid_pages, first = self._paginated(puzzles), 1
        if self._is_bound:
            # More pages need a wider margin, and a wider margin may make more pages.
            while (needed := inner_margin(_FRONT_PAGES + len(grid_pages))) > self._inner_margin:
                self._inner_margin = needed
                grid_pages = self._paginated(puzzles)
            yield self._title_page(puzzles)
            yield BookPage([*rules_page(self._text_area(2)), self._page_number(2)])
            first += _FRONT_PAGES
        for number, grid_page in enumerate(grid_pages, first):
            yield self._page(number, grid_page)
        if self._is_bound and len(grid_pages) % 2:
            yield BookPage([])  # the back of the last leaf

    def _title_page(self, puzzles: Sequence[CheckedPuzzle]) -> BookPage:
        area = self._text_area(1)
        middle, y = area.x + area.width / 2, area.y + area.height / 3
        levels = sorted({puzzle.level for puzzle in puzzles if puzzle.level})
        span = " to ".join(dict.fromkeys(LEVEL_WORDS[level] for level in levels[:1] + levels[-1:]))
        contents = ", ".join(filter(None, [counted(len(puzzles), "puzzle"), span]))
        figures: list[Figure] = [
            Line([(middle - 40, y + 22), (middle + 40, y + 22)], BLACK, 1),
            Words(middle, y + 50, contents, min(13, area.width / 24), BLACK, "middle"),
        ]
        return BookPage(figures, Words(middle, y, self._title, 32, BLACK, "middle"), area.width)

    def _page(self, number: int, page: _GridPage) -> BookPage:
        area = self._text_area(number)
        figures = [*_grids(page, self._grid_area(number, page.is_answers)), self._page_number(number)]
        if page.is_answers:
            figures.append(Words(area.x, area.y + 34, "Answers", 14, BLACK, is_bold=True))
        elif not self._is_bound:
            figures += self._short_rules()
        if self._is_bound:
            title = Words(area.x + area.width / 2, area.y + 8, self._title, 8, BLACK, "middle")
        else:
            title = Words(area.x, area.y + 14, self._title, 18, BLACK)
        return BookPage(figures, title, area.width)

    def _page_number(self, number: int) -> Words:
        x, y, width, height = self._text_area(number)
        if self._is_left(number):
            return Words(x, y + height + _FOOT, str(number), 9, BLACK)
        return Words(x + width, y + height + _FOOT, str(number), 9, BLACK, "end")

    def _short_rules(self) -> list[Words]:
        area = self._text_area(1)
        return paragraph(RULES, area.x, area.y + 24, area.width, min(10, area.width / 36))

    def _is_left(self, number: int) -> bool:
        """Whether a page has the spine at its right."""
        return self._is_bound and number % 2 == 0

    def _text_area(self, number: int) -> Area:
        """The area within the margins of page `number`, less the line that holds the page number."""
        x = OUTER_MARGIN if self._is_left(number) else self._inner_margin
        width = self.width - OUTER_MARGIN - self._inner_margin
        return Area(x, OUTER_MARGIN, width, self.height - 2 * OUTER_MARGIN - _FOOT)

    def _grid_area(self, number: int, is_answers: bool) -> Area:
        """The area of page `number` that is left for grids, under the title and any rules."""
        x, y, width, height = self._text_area(number)
        used = 42 if is_answers else 20 if self._is_bound else self._short_rules()[-1].y + _GAP - y
        return Area(x, y + used, width, height - used)

    def _paginated(self, puzzles: Sequence[CheckedPuzzle]) -> list[_GridPage]:
        numbered = list(enumerate(puzzles, 1))
        counts = (self._per_page,) if self._per_page else _USUAL_COUNTS
        return [
            *self._filled(numbered, counts, _PENCIL, is_answers=False),
            *self._filled(numbered, _ANSWER_COUNTS, _ANSWER, is_answers=True),
        ]

    def _filled(
        self, numbered: Sequence[_Numbered], counts: Sequence[int], least: float, is_answers: bool
    ) -> Iterator[_GridPage]:
        """The puzzles, divided into pages.

        Each page takes the first number of grids in `counts` with which every cell is at least `least` wide.
        """
        first, area = 0, self._grid_area(1, is_answers)
        while first < len(numbered):
            for count in counts:
                entries = numbered[first : first + count]
                if _arranged([each.position for _, each in entries], count, area).cell_side >= least:
                    break
            # If the last page has only a few puzzles, they get larger places.
            yield _GridPage(entries, min([each for each in counts if each >= len(entries)]), is_answers)
            first += count


class _Arrangement(NamedTuple):
    cell_side: float
    """The width of the smallest cell on the page."""
    columns: int


def _arranged(puzzles: Sequence[Position], count: int, area: Area) -> _Arrangement:
    """The best way to set `count` grids on a page: the number of columns that gives the largest cells."""
    side, fewest = max(
        (min(_cell_side(puzzle, *_place(count, across, area)) for puzzle in puzzles), -across)
        for across in range(1, count + 1)
    )
    return _Arrangement(side, -fewest)


def _place(count: int, across: int, area: Area) -> tuple[float, float]:
    """The width and height that each grid gets, when `count` grids fill the area in `across` columns."""
    down = -(-count // across)
    return (area.width + _GAP) / across - _GAP, area.height / down - _GAP


def _cell_side(puzzle: Position, width: float, height: float) -> float:
    return min(width / puzzle.cols, (height - _HEADING) / puzzle.rows)


def _grids(page: _GridPage, area: Area) -> list[Figure]:
    across = _arranged([each.position for _, each in page.entries], page.places, area).columns
    width, height = _place(page.places, across, area)
    figures: list[Figure] = []
    for at, (number, puzzle) in enumerate(page.entries):
        position, (row, col) = puzzle.position, divmod(at, across)
        side = min(_cell_side(position, width, height), _PENCIL if page.is_answers else _LARGEST)
        heading = str(number) if page.is_answers else _heading(number, puzzle)
        size = min(9 if page.is_answers else 11, width / (_BOLD_CHARACTER * len(heading)))
        # A heading may be wider than its grid.
        span = max(side * position.cols, _BOLD_CHARACTER * size * len(heading))
        x = area.x + col * (width + _GAP) + (width - span) / 2
        y = area.y + row * (height + _GAP) + _HEADING
        figures.append(Words(x, y - 6, heading, size, BLACK, is_bold=True))
        figures += grid_figures(position.grid, x, y, side, puzzle.solution if page.is_answers else ())
    return figures


def _heading(number: int, puzzle: CheckedPuzzle) -> str:
    """The line above a puzzle's grid, such as "12. Medium, 25 mines"."""
    level = LEVEL_WORDS[puzzle.level] if puzzle.level else "not rated"
    total = "" if puzzle.position.mines is None else f", {counted(puzzle.position.mines, 'mine')}"
    return f"{number}. {capital(level)}{total}"
