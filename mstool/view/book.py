"""The pages of a book of puzzles, as figures. Lengths are in points, from a page's top left corner."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mstool.core.board import MINE
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.options import GRADES, Grade, option
from mstool.core.position import CLUES, Position
from mstool.view.drawing import Box, Disc, Figure, Line, Words
from mstool.view.picture import BLACK

_MILLIMETRE = 72 / 25.4
PAGES = {"a4": (210 * _MILLIMETRE, 297 * _MILLIMETRE), "letter": (612.0, 792.0)}
MOST_PER_PAGE = 12

_RULES = (
    "Find every mine. Each empty cell is either a mine or safe; a cell with a number is never a mine.",
    "A number tells how many mines touch it, at its sides and at its corners.",
    "There is exactly one solution, and you never need to guess. Shade the mines and dot the safe cells.",
)
_GRADE_KEY = (
    "Grades: single takes one clue at a time, pair two, chain up to several, and count the mine total."
)

# The sides of a cell: the most that looks well, the least for a pencil, and the least that can be read.
_LARGEST, _PENCIL, _LEGIBLE = 13 * _MILLIMETRE, 7 * _MILLIMETRE, 2.5 * _MILLIMETRE
_CRAMPED = 5 * _MILLIMETRE
_ANSWER = 3.8 * _MILLIMETRE
_USUAL_COUNTS, _ANSWER_COUNTS = (6, 4, 2, 1), (12, 9, 6, 4, 2, 1)  # to a page

_MARGIN, _GAP, _LINE = 42, 16, 13
_TOP = _MARGIN + 76  # under the title and the rules
_HEADING, _LABELS = 18, 11  # the room above a grid, and that for the numbers of its rows and columns


class Printed(NamedTuple):
    position: Position
    solution: Sequence[str]
    grade: Grade
    effort: int | None


class Book:
    """Without `per_page`, a page takes as many puzzles as leave room for a pencil."""

    def __init__(self, page: str, per_page: int | None) -> None:
        self.width, self.height = PAGES[page]
        self._per_page = per_page
        self.title_place = _MARGIN, _MARGIN + 16, self.width - 2 * _MARGIN
        """Where each page leaves room for the title: its left end, its baseline, and its width."""

    def check_fits(self, puzzle: Position, note: Callable[[str], None]) -> None:
        count = self._per_page or 1
        side = self._arranged([puzzle], count)[0]
        advice = f"; lower {option('per_page')}" if count > 1 else ""
        if side < _LEGIBLE:
            size = f"{puzzle.rows} x {puzzle.cols}"
            raise InputError(f"a puzzle of {size} is too large to read at {count} to a page{advice}")
        if side < _CRAMPED:
            note(f"some cells are under 5 mm wide, which is tight for a pencil{advice}")

    def pages(self, puzzles: Sequence[Printed]) -> Iterator[list[Figure]]:
        """The puzzles from easy to hard, and then their answers."""
        numbered = list(enumerate(sorted(puzzles, key=_hardness), 1))
        counts = (self._per_page,) if self._per_page else _USUAL_COUNTS
        pages = [(page, False) for page in self._paginated(numbered, counts, _PENCIL)]
        pages += [(page, True) for page in self._paginated(numbered, _ANSWER_COUNTS, _ANSWER)]
        for number, ((entries, count), is_solved) in enumerate(pages, 1):
            foot = self.height - _MARGIN + 8
            figures: list[Figure] = [Words(self.width - _MARGIN, foot, str(number), 9, BLACK, "end")]
            if is_solved:
                figures.append(Words(_MARGIN, _MARGIN + 46, "Answers", 15, BLACK, is_bold=True))
            else:
                figures.append(Words(_MARGIN, foot, _GRADE_KEY, 8, BLACK))
                for line, rule in enumerate(_RULES):
                    figures.append(Words(_MARGIN, _MARGIN + 36 + line * _LINE, rule, 10, BLACK))
            yield figures + self._grids(entries, count, is_solved)

    def _paginated(
        self, numbered: Sequence[tuple[int, Printed]], counts: Sequence[int], least: float
    ) -> Iterator[tuple[Sequence[tuple[int, Printed]], int]]:
        """Each page's puzzles, and its places: the first of `counts` whose cells are `least` wide."""
        first = 0
        while first < len(numbered):
            for count in counts:
                entries = numbered[first : first + count]
                if self._arranged([each.position for _, each in entries], count)[0] >= least:
                    break
            # A last few puzzles may as well have the room.
            yield entries, min([each for each in counts if each >= len(entries)])
            first += count

    def _arranged(self, puzzles: Sequence[Position], count: int) -> tuple[float, int]:
        """The smallest cell of these puzzles, with `count` places in the best number of columns."""
        side, fewest = max(
            (min(_cell_side(puzzle, *self._place(count, across)) for puzzle in puzzles), -across)
            for across in range(1, count + 1)
        )
        return side, -fewest

    def _place(self, count: int, across: int) -> tuple[float, float]:
        """The width and height of one of `count` places."""
        down = -(-count // across)
        return (self.width - 2 * _MARGIN + _GAP) / across - _GAP, (self.height - _TOP - _MARGIN) / down - _GAP

    def _grids(self, entries: Sequence[tuple[int, Printed]], count: int, is_solved: bool) -> list[Figure]:
        across = self._arranged([each.position for _, each in entries], count)[1]
        width, height = self._place(count, across)
        figures: list[Figure] = []
        for at, (number, puzzle) in enumerate(entries):
            position, (row, col) = puzzle.position, divmod(at, across)
            side = min(_cell_side(position, width, height), _PENCIL if is_solved else _LARGEST)
            total = "" if position.mines is None else f", {counted(position.mines, 'mine')}"
            size = 8.5 if is_solved else min(11, width / 14)
            span = max(_LABELS + side * position.cols, 13 * size)  # a narrow grid is outrun by its heading
            x = _MARGIN + col * (width + _GAP) + max(width - span, 0) / 2 + _LABELS
            y = _TOP + row * (height + _GAP) + _HEADING
            figures.append(Words(x, y - 4, f"{number}.  {puzzle.grade}{total}", size, BLACK, is_bold=True))
            figures += _grid(position, x, y + _LABELS, side, puzzle.solution if is_solved else None)
        return figures


def _hardness(puzzle: Printed) -> tuple[int, float, int]:
    effort = float("inf") if puzzle.effort is None else puzzle.effort
    return GRADES.index(puzzle.grade), effort, puzzle.position.rows * puzzle.position.cols


def _cell_side(puzzle: Position, width: float, height: float) -> float:
    return min((width - _LABELS) / puzzle.cols, (height - _HEADING - _LABELS) / puzzle.rows)


def _grid(puzzle: Position, x: float, y: float, side: float, solution: Sequence[str] | None) -> list[Figure]:
    """Rows and columns are numbered as a worked answer names them."""
    rows, cols, small = puzzle.rows, puzzle.cols, min(6.5, 0.6 * side)
    right, bottom = x + cols * side, y + rows * side
    figures: list[Figure] = [
        Box(x, y, cols * side, rows * side, outline=BLACK, thickness=min(1.6, side / 12))
    ]
    figures += [Line([(x, y + row * side), (right, y + row * side)], BLACK, 0.4) for row in range(1, rows)]
    figures += [Line([(x + col * side, y), (x + col * side, bottom)], BLACK, 0.4) for col in range(1, cols)]
    figures += [
        Words(x + (col + 0.5) * side, y - 3.5, str(col), small, BLACK, "middle") for col in range(cols)
    ]
    for row, symbols in enumerate(puzzle.grid):
        middle = y + (row + 0.5) * side
        figures.append(Words(x - 3.5, middle + 0.35 * small, str(row), small, BLACK, "end"))
        for col, symbol in enumerate(symbols):
            centre = x + (col + 0.5) * side
            if symbol in CLUES:
                figures.append(
                    Words(centre, middle + 0.23 * side, symbol, 0.65 * side, BLACK, "middle", True)
                )
            elif solution and solution[row][col] == MINE:
                figures.append(Disc(centre, middle, 0.3 * side, BLACK))
    return figures
