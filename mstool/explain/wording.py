"""Putting a step into words: once with places, to stand alone, and once with gaps for a drawing's letters."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from itertools import count, islice

from mstool.core.budget import paced
from mstool.core.english import capital
from mstool.core.results import Sketch, Step, with_sketch
from mstool.core.shape import Cell, CellIndex, Shape, shape_of
from mstool.explain.clue_wording import chain_lines, pair_lines, single_lines
from mstool.explain.count_wording import count_lines
from mstool.explain.finder import single_step
from mstool.explain.patterns import pattern_name
from mstool.explain.phrases import Names, Placeholders
from mstool.explain.state import Clue, Finding

_LINES = {"single": single_lines, "pair": pair_lines, "chain": chain_lines, "count": count_lines}


def worded(finding: Finding, shape: Shape) -> Step:
    step = Step(
        finding.rule,
        _cells([clue.at for clue in finding.clues], shape),
        _cells(finding.safe, shape),
        _cells(finding.mines, shape),
        paragraph(_LINES[finding.rule](finding, Names(shape))),
        pattern=pattern_name(finding) if finding.pattern else None,
    )
    return with_sketch(step, _sketch(finding, shape))


class RoutineWording:
    """Words the one-clue steps of a whole board, which may be half a million, and are never drawn.

    Such a step's text depends only on how many cells of each kind its clue touches, so each form is worded
    once, with gaps. The steps share their cells, and the cells their numbers, to save memory.
    """

    def __init__(self, shape: Shape) -> None:
        self._stride = shape.stride
        self._numbers = list(range(max(shape.rows, shape.cols)))
        self._cells: list[Cell | None] = [None] * shape.span

    def worded(self, finding: Finding) -> Step:
        at, unknown, need, mines, safe = finding.clues[0]
        cells = [self._cells[cell] or self._new_cell(cell) for cell in (at, *unknown, *mines, *safe)]
        text = _single_form(need, len(unknown), len(mines), len(safe)).format(*cells)
        proved = tuple(cells[1 : len(unknown) + 1])
        return Step("single", (cells[0],), () if need else proved, proved if need else (), text)

    def _new_cell(self, index: CellIndex) -> Cell:
        row, col = divmod(index, self._stride)
        cell = self._cells[index] = self._numbers[row], self._numbers[col]
        return cell


class _Gaps(Names):
    """Leaves a gap that `str.format` fills with the place of its argument of that number."""

    def cell(self, cell: CellIndex) -> str:
        return f"[{{{cell}[0]}}, {{{cell}[1]}}]"


@cache
def _single_form(need: int, *counts: int) -> str:
    """The text for a clue with so many unknown cells, mines and safe cells, which follow it in that order."""
    gaps = count(1)
    unknown, mines, safe = (tuple(islice(gaps, length)) for length in counts)
    finding = single_step(Clue(0, unknown, need, mines, safe))
    assert finding
    return paragraph(single_lines(finding, _Gaps(shape_of(3, 3))))


def paragraph(lines: Iterable[str]) -> str:
    return " ".join([capital(line.lstrip()) for line in lines])


def _sketch(finding: Finding, shape: Shape) -> Sketch:
    names = Placeholders(shape)
    lines = _LINES[finding.rule](finding, names)
    clues = {*finding.clues, *finding.pattern}
    touched = Counter(cell for clue in finding.clues for cell in clue.cells)
    return Sketch(
        tuple(lines),
        named=_cells(names.named, shape),
        clues=_cells(sorted(clue.at for clue in clues), shape),
        unknown=_cells({cell for clue in clues for cell in clue.cells}, shape),
        shared=_cells([cell for cell, times in touched.items() if times > 1], shape),
        safe=_cells({cell for clue in clues for cell in clue.safe}, shape),
        mines=_cells({cell for clue in clues for cell in clue.mines}, shape),
    )


def _cells(cells: Collection[CellIndex], shape: Shape) -> tuple[Cell, ...]:
    return tuple(map(shape.cell, paced(cells)))
