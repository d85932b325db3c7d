"""The phrases from which explanations are built. Cells are named by their coordinates or by letters.

An explanation is a list of lines. No line starts with a cell's name, since a cell's letter must not be
capitalised.
"""

from collections.abc import Sequence
from typing import TypeVar

from mstool.core.english import counted, joined
from mstool.core.shape import CellIndex, Shape, label
from mstool.explain.refutations import Bound, Link
from mstool.explain.state import Clue

Item = TypeVar("Item")
Lines = list[str]

MOST_NAMED = 8  # the most items that a list names in full: enough for all the neighbours of a clue
_MOST_NUMBERED = 3  # in a list of up to this many clues, each is named with its number too


class Names:
    """Names cells and clues by their coordinates, as in "the 1 at [0, 1]", for text that has no drawing.

    A long list is cut short.
    """

    longest = 30
    """The most words allowed in a sentence. A pair of coordinates counts as two words."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape

    def cell(self, cell: CellIndex) -> str:
        """Return a cell's name, such as "[0, 3]".

        A cell past a cut side gets a name like "the cell above [0, 3]".
        """
        place = self._shape.cell(cell)
        if not self.is_outside(cell):
            return label(place)
        (row, col), near = place, self._shape.cell(self._shape.nearest_inside(cell))
        ways = {
            "above": row < near[0],
            "below": row > near[0],
            "left of": col < near[1],
            "right of": col > near[1],
        }
        return f"the cell {' and '.join([word for word in ways if ways[word]])} {label(near)}"

    def cells(self, cells: Sequence[CellIndex], last: str = "and") -> str:
        if len(cells) == 1:
            return self.cell(cells[0])
        few = _first_few(cells)
        named = [self.cell(cell) for cell in few if not self.is_outside(cell)]
        if len(few) == len(cells) > len(named):
            return joined([*named, f"{counted(len(cells) - len(named), 'cell')} past the cut"], last)
        return _some(named, len(cells), "cells", last)

    def is_outside(self, cell: CellIndex) -> bool:
        return self._shape.nearest_inside(cell) != cell

    def clue(self, clue: Clue) -> str:
        return f"the {clue.number} at {self.cell(clue.at)}"

    def clues(self, clues: Sequence[Clue]) -> str:
        if len(clues) <= _MOST_NUMBERED:
            return joined(list(map(self.clue, clues)))
        return "the clues at " + _some(
            [self.cell(clue.at) for clue in _first_few(clues)], len(clues), "clues"
        )

    def in_line(self, clues: Sequence[Clue]) -> str:
        """Return a name for clues that stand in a line, such as "the numbers from [2, 0] to [2, 2]"."""
        if len(clues) == 2:
            return self.clues(clues)
        return f"the numbers from {self.cell(clues[0].at)} to {self.cell(clues[-1].at)}"

    def its_mines(self, clue: Clue) -> str:
        """Return a phrase for the proved mines that a clue touches, such as "its mine, [0, 1]"."""
        return f"{_its(clue)}, {self.cells(clue.mines)}"

    def needs(self, clue: Clue) -> str:
        if not clue.mines:
            return f"{self.clue(clue)} needs {mines(clue.need)}"
        has = f"has {by_count(clue.mines, 'a mine', 'mines')} at {self.cells(clue.mines)}"
        return f"{self.clue(clue)} {has}. It needs {clue.need} more"

    def fits(self, text: str) -> bool:
        """Whether the last sentence of the text is short enough."""
        return text.rpartition(". ")[2].count(" ") < self.longest


class Placeholders(Names):
    """Names each cell and clue by a numbered gap, such as `{0}`, which a drawing later fills with a letter.

    Proved mines are not named, since the drawing shows them.
    """

    longest = 18

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.named: dict[CellIndex, str] = {}

    def cell(self, cell: CellIndex) -> str:
        if self.is_outside(cell):  # no drawing has a place for its letter
            return super().cell(cell)
        return self.named.setdefault(cell, f"{{{len(self.named)}}}")

    def clue(self, clue: Clue) -> str:
        return self.cell(clue.at)

    def clues(self, clues: Sequence[Clue]) -> str:
        return _some(list(map(self.clue, _first_few(clues))), len(clues), "clues")

    def in_line(self, clues: Sequence[Clue]) -> str:
        return self.clues(clues)

    def its_mines(self, clue: Clue) -> str:
        return _its(clue)

    def needs(self, clue: Clue) -> str:
        return f"{self.clue(clue)} needs {mines(clue.need, bool(clue.mines))}"


def _its(clue: Clue) -> str:
    return by_count(clue.mines, "its mine", f"its {len(clue.mines)} mines")


def _first_few(items: Sequence[Item]) -> Sequence[Item]:
    return items if len(items) <= MOST_NAMED else items[: MOST_NAMED // 2]


def _some(named: list[str], count: int, plural: str, last: str = "and") -> str:
    return joined([*named, f"{count - len(named):,} other {plural}"] if count > len(named) else named, last)


def _statements(safe: Sequence[CellIndex], mined: Sequence[CellIndex], names: Names) -> list[str]:
    """Return a clause for the mines and a clause for the safe cells, such as "[0, 1] is a mine" and "[0, 2]
    is safe".
    """
    found = [f"{names.cells(mined)} {by_count(mined, 'is a mine', 'are mines')}"] if mined else []
    return [*found, f"{names.cells(safe)} {by_count(safe, 'is', 'are')} safe"] if safe else found


def stated(lead: str, safe: Sequence[CellIndex], mined: Sequence[CellIndex], names: Names) -> Lines:
    """Return sentences that begin with `lead` and say which cells are mines or safe, as in "So [0, 2] is
    safe."

    There is only one sentence, unless it would be too long.
    """
    first, *more = _statements(safe, mined, names)
    if names.fits(whole := f"{lead} {', and '.join([first, *more])}."):
        return [whole]
    return [f"{lead} {first}.", *[f"And so {each}." for each in more]]


def concluded(reason: str, safe: Sequence[CellIndex], mined: Sequence[CellIndex], names: Names) -> Lines:
    """Return sentences of the form "`reason`, so [0, 2] is safe." A sentence that would be too
    long is split.
    """
    whole = f"{reason}, so {', and '.join(_statements(safe, mined, names))}."
    return [whole] if names.fits(whole) else [f"{reason}.", *stated("So", safe, mined, names)]


def needs_where(clue: Clue, names: Names) -> str:
    """Return a sentence on what a clue needs, such as "the 1 at [0, 1] needs 1 mine, in [1, 0] or [1, 1]"."""
    return f"{names.needs(clue)}, {where(clue.cells, clue.need, names)}."


def where(cells: Sequence[CellIndex], need: int, names: Names) -> str:
    return f"in {names.cells(cells, 'or')}" if 1 in (need, len(cells)) else f"among {names.cells(cells)}"


def supposed(cell: CellIndex, as_mine: bool, names: Names) -> str:
    return f"Suppose {names.cell(cell)} were {'a mine' if as_mine else 'safe'}."


def would_follow(link: Link, names: Names) -> str:
    """Return the text for one consequence of a supposition, such as "the 1 at [0, 1] would need a mine at
    [1, 0]".
    """
    clue, cells = names.clue(link.clue), names.cells(link.cells)
    lead = f"{bounded(link.bound, names, would=True)} So " if link.bound else ""
    if link.as_mines:
        return f"{lead}{clue} would need {by_count(link.cells, 'a mine', 'mines')} at {cells}."
    return f"{lead}{clue} would be satisfied, leaving {cells} safe."


def bounded(bound: Bound, names: Names, *, would: bool) -> str:
    """Return a sentence that states a bound, such as "the 1 at [0, 1] allows at most 1 mine in [1, 0] or
    [1, 1]".

    With `would`, the verb is conditional: "would allow".
    """
    verb, limit = ("allow", "at most") if bound.is_most else ("need", "at least")
    says = f"{names.clue(bound.clue)} {f'would {verb}' if would else f'{verb}s'} {limit}"
    return f"{says} {mines(bound.mines)} {where(bound.cells, bound.mines, names)}."


def set_apart(lines: Sequence[str]) -> Lines:
    """Return the lines indented, to show that they belong to one case of an argument."""
    return [f"  {line}" for line in lines]


def mines(number: int, more: bool = False) -> str:
    return counted(number, "more mine" if more else "mine")


def by_count(things: Sequence[object], one: str, many: str) -> str:
    return one if len(things) == 1 else many
