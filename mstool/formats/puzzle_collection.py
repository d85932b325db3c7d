"""The puzzles of a book, in any format. Each is solved and rated afresh, whatever its document claims."""

from mstool.api.uniqueness import uniqueness
from mstool.core.errors import BudgetError, InputError
from mstool.core.position import FLAG, HIDDEN, Position
from mstool.core.results import Document, Result
from mstool.formats.limits import MAX_PUZZLES
from mstool.formats.reading import Note
from mstool.formats.writing import position_in
from mstool.view.paper import CheckedPuzzle

USUAL_TITLE = "Minesweeper puzzles"


def puzzle_in(document: Document, format: str) -> Position:
    """The document's position, not yet checked for one solution. A board or a game raises `InputError`."""
    if not isinstance(document.source if isinstance(document, Result) else document, Position):
        raise InputError(f"the {format} format holds puzzles, not boards or games; `puzzle` makes them")
    return position_in(document, format)


class PuzzleCollection:
    """Collects and checks a book's puzzles one by one, so that an error can name the line of its puzzle."""

    def __init__(self, format: str, note: Note, *, keep_order: bool = False) -> None:
        self._format, self._note, self._keep_order = format, note, keep_order
        self._puzzles: list[CheckedPuzzle] = []
        self._places: dict[tuple[str, ...], int] = {}  # of the first puzzle with each grid, and each answer

    def add(self, document: Document) -> CheckedPuzzle:
        """Check, rate and keep a puzzle, noting if it repeats another. It must have exactly one solution."""
        position = puzzle_in(document, self._format)
        if len(self._puzzles) == MAX_PUZZLES:
            raise InputError(f"a book holds {MAX_PUZZLES:,} puzzles at most")
        found = uniqueness(position)
        if found.unique is False:
            raise InputError("this position has more than one solution; `analyze` shows the undecided cells")
        if found.solution is None or found.grade is None:
            raise BudgetError("the clues are too tangled to check within the budget that one solution fits")
        self._puzzles.append(CheckedPuzzle(position, found.solution, found.grade, found.effort, found.level))
        self._note_repeat(self._puzzles[-1], len(self._puzzles))
        return self._puzzles[-1]

    def in_order(self) -> list[CheckedPuzzle]:
        """The puzzles from easy to hard, or with `keep_order` as they were added.

        Raises if there are none.
        """
        if not self._puzzles:
            raise InputError("a book needs at least one puzzle")
        return self._puzzles if self._keep_order else sorted(self._puzzles, key=_hardness)

    def _note_repeat(self, puzzle: CheckedPuzzle, place: int) -> None:
        clues = tuple(row.replace(FLAG, HIDDEN) for row in puzzle.position.grid)
        same_clues = self._places.setdefault(clues, place)
        same_answer = self._places.setdefault(tuple(puzzle.solution), place)
        if same_clues < place:
            self._note(f"puzzle {place} of the input repeats puzzle {same_clues}")
        elif same_answer < place:
            self._note(f"puzzle {place} of the input has the same answer as puzzle {same_answer}")


def _hardness(puzzle: CheckedPuzzle) -> tuple[float, float, int]:
    """The key that sorts puzzles by level, effort and size. A puzzle that could not be rated comes last."""
    if puzzle.level is None or puzzle.effort is None:
        return float("inf"), 0, 0
    return puzzle.level, puzzle.effort, puzzle.position.rows * puzzle.position.cols
