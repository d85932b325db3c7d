"""Putting a step into words: once with places, to stand alone, and once with gaps for a drawing's letters."""

from collections import Counter
from collections.abc import Collection, Iterable

from mstool.core.budget import paced
from mstool.core.english import capital
from mstool.core.results import Sketch, Step, with_sketch
from mstool.core.shape import Cell, CellIndex, Shape
from mstool.explain.clue_wording import chain_lines, pair_lines, single_lines
from mstool.explain.count_wording import count_lines
from mstool.explain.patterns import pattern_name
from mstool.explain.phrases import Names, Placeholders
from mstool.explain.state import Finding

_LINES = {"single": single_lines, "pair": pair_lines, "chain": chain_lines, "count": count_lines}


def worded(finding: Finding, shape: Shape, *, sketched: bool = True) -> Step:
    """A step that will not be drawn need not be `sketched`, which saves most of its time and memory."""
    step = Step(
        finding.rule,
        _cells([clue.at for clue in finding.clues], shape),
        _cells(finding.safe, shape),
        _cells(finding.mines, shape),
        paragraph(_LINES[finding.rule](finding, Names(shape))),
        pattern=pattern_name(finding) if finding.pattern else None,
    )
    return with_sketch(step, _sketch(finding, shape)) if sketched else step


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
