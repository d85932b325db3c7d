"""A position as a player with a pencil keeps it: a mark on each cell, changed a few cells at a time.

The ladder's sets cost a pass over the board for each operation, which one step cannot afford.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mstool.core.budget import check_clock
from mstool.core.position import FLAG, HIDDEN, grid_rows
from mstool.core.words import Grade
from mstool.reasoning.constraints import Constraint
from mstool.reasoning.knowledge import Knowledge

_UNKNOWN, _MINE, _SAFE, _ZERO, _EIGHT = (HIDDEN + FLAG + "s08").encode()


class Clue(NamedTuple):
    """A clue at one moment: its unknown neighbours, the mines among them, and its proved neighbours."""

    at: int
    cells: tuple[int, ...]
    need: int
    mines: tuple[int, ...]
    safe: tuple[int, ...]

    @property
    def number(self) -> int:
        return self.need + len(self.mines)

    @property
    def constraint(self) -> Constraint:
        return self.at, self.cells, self.need


class Finding(NamedTuple):
    """A step before it is put into words. Only `count` has `left`: the unproved mines and cells."""

    rule: Grade
    clues: tuple[Clue, ...]
    safe: tuple[int, ...]
    mines: tuple[int, ...]
    left: tuple[int, int] = (0, 0)


class Sheet:
    """A copy of some knowledge in which no cell is yet proved safe without being open."""

    def __init__(self, known: Knowledge) -> None:
        self.shape = shape = known.shape
        self.total, self.opens = known.total, known.opens
        self.unknown, self.mines_found = known.unknown.bit_count(), known.mines.bit_count()
        # The padding catches the neighbours of the last row, and by negative indexes those of the first.
        rows = grid_rows(shape, known.numbers, known.opened, known.mines)
        self._marks = bytearray("\n".join(rows) + "\n" * (shape.stride + 2), "ascii")
        self._numbers = shape.digits(known.numbers).encode() if known.opens else b""

    @property
    def mines_left(self) -> int | None:
        return None if self.total is None else self.total - self.mines_found

    def is_unknown(self, cell: int) -> bool:
        return self._marks[cell] == _UNKNOWN

    def unknown_cells(self) -> Iterator[int]:
        cell = -1
        while (cell := self._marks.find(_UNKNOWN, cell + 1)) >= 0:
            yield cell

    def grid(self) -> tuple[str, ...]:
        """What a player sees, with the proved mines flagged."""
        return self.shape.split(self._marks.decode().replace(chr(_SAFE), HIDDEN))

    def clue(self, at: int) -> Clue:
        marks, cells, mines, safe = self._marks, [], [], []
        for step in self.shape.offsets:
            mark = marks[at + step]
            if mark == _UNKNOWN:
                cells.append(at + step)
            elif mark == _MINE:
                mines.append(at + step)
            elif mark == _SAFE:
                safe.append(at + step)
        return Clue(at, tuple(cells), marks[at] - _ZERO - len(mines), tuple(mines), tuple(safe))

    def clues_around(self, cells: Iterable[int]) -> set[int]:
        marks, offsets = self._marks, self.shape.offsets
        return {cell + step for cell in cells for step in offsets if _ZERO <= marks[cell + step] <= _EIGHT}

    def linked(self, places: Iterable[int]) -> Iterator[Clue]:
        """These clues, and then all that are linked to them by unknown cells, the nearest first."""
        queue = sorted(places)
        seen = set(queue)
        for at in queue:  # grows as it is read
            check_clock()
            yield (clue := self.clue(at))
            fresh = self.clues_around(clue.cells) - seen
            seen |= fresh
            queue += sorted(fresh)

    def components(self, places: Iterable[int]) -> Iterator[list[Clue]]:
        """The groups of linked clues that hold one of these, each in row order."""
        seen: set[int] = set()
        for at in sorted(places):
            if at not in seen and (group := sorted(self.linked([at])))[0].cells:
                seen.update(clue.at for clue in group)
                yield group

    def mark(self, safe: Iterable[int], mines: Iterable[int] = ()) -> tuple[set[int], list[int]]:
        """Note proved cells. Returns the clues that this changed, and the numbers that it opened."""
        marks, proved = self._marks, list(mines)
        for cell in proved:
            marks[cell] = _MINE
        self.mines_found += len(proved)
        for cell in safe:
            marks[cell] = _SAFE
            proved.append(cell)
        self.unknown -= len(proved)
        opened = self._open([cell for cell in proved if marks[cell] == _SAFE]) if self.opens else []
        return self.clues_around(proved + opened).union(opened), opened

    def _open(self, cells: list[int]) -> list[int]:
        """Open safe cells with their floods, and return those that are not zeros."""
        marks, numbers, offsets, opened = self._marks, self._numbers, self.shape.offsets, []
        while cells:
            cell = cells.pop()
            marks[cell] = numbers[cell]
            if numbers[cell] != _ZERO:
                opened.append(cell)
                continue
            check_clock()
            for step in offsets:
                if marks[cell + step] == _UNKNOWN:
                    marks[cell + step] = _SAFE
                    self.unknown -= 1
                    cells.append(cell + step)
        return opened
