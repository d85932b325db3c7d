"""Putting a step into words twice: with coordinates for plain text, and with gaps for a drawing's letters."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache

from mstool.core.budget import paced
from mstool.core.english import capital
from mstool.core.results import Sketch, Step
from mstool.core.shape import Cell, CellIndex, Shape, shape_of
from mstool.explain.clue_wording import chain_lines, pair_lines, single_lines
from mstool.explain.count_wording import count_lines
from mstool.explain.finder import single_step
from mstool.explain.patterns import pattern_name
from mstool.explain.phrases import Names, Placeholders
from mstool.explain.state import Clue, Finding, StepState

_LINES = {"single": single_lines, "pair": pair_lines, "chain": chain_lines, "count": count_lines}
# The neighbours in a 3 x 3 block, in a mask's bit order.
_AROUND = [divmod(place, 3) for place in range(9) if place != 4]


def worded(finding: Finding, shape: Shape) -> Step:
    return Step(
        finding.rule,
        _cells([clue.at for clue in finding.clues], shape),
        _cells(finding.safe, shape),
        _cells(finding.mines, shape),
        paragraph(_LINES[finding.rule](finding, Names(shape))),
        pattern=pattern_name(finding) if finding.pattern else None,
        _sketch=_sketch(finding, shape),
    )


class RoutineWording:
    """Quickly puts into words the one-clue steps of a whole board, which may number half a million.

    These steps get no sketch. A step's text depends only on the clue's 3 x 3 block, so each form of text is
    built once, with gaps for the block's rows and columns. The steps share their int objects, to save memory.
    """

    def __init__(self, shape: Shape) -> None:
        self._stride = shape.stride
        numbers = list(range(-1, max(shape.rows, shape.cols) + 1))
        self._lines = list(zip(numbers, numbers[1:], numbers[2:], strict=False))
        self._labels = [tuple(map(str, lines)) for lines in self._lines]

    def worded(self, at: CellIndex, state: StepState) -> Step:
        need = state.need(at)
        form, places = _block_form(need, state.unknown_masks[at], state.mine_masks[at])
        row, col = divmod(at, self._stride)
        text = form.format(*self._labels[row], *self._labels[col])
        rows, cols = self._lines[row], self._lines[col]
        proved = tuple([(rows[down], cols[across]) for down, across in places])
        return Step("single", ((rows[1], cols[1]),), () if need else proved, proved if need else (), text)


@cache
def _block_form(need: int, unknown_mask: int, mine_mask: int) -> tuple[str, Sequence[Cell]]:
    """Return the text template of a one-clue step, and the cells that it proves as places in the clue's 3 x 3
    block.

    In the template, `{0}` to `{2}` stand for the block's rows, and `{3}` to `{5}` for its columns.
    """
    unknown, mines = (
        [place for bit, place in enumerate(_AROUND) if mask >> bit & 1] for mask in (unknown_mask, mine_mask)
    )
    gaps = [(f"{{{row}}}", f"{{{3 + col}}}") for row, col in ((1, 1), *unknown, *mines)]
    return _single_form(need, len(unknown), len(mines)).format(*gaps), unknown


class _Gaps(Names):
    """Names cell n by a template, which `str.format` fills with the row and column in its argument n."""

    def cell(self, cell: CellIndex) -> str:
        return f"[{{{cell}[0]}}, {{{cell}[1]}}]"


@cache
def _single_form(need: int, unknown: int, mines: int) -> str:
    """Return the text template of a one-clue step, for a clue with `unknown` unknown cells and `mines` known
    mines.

    The template's arguments are the clue's cell, then the unknown cells, and then the mines.
    """
    gaps = tuple(range(1, 1 + unknown + mines))
    finding = single_step(Clue(0, gaps[:unknown], need, gaps[unknown:], ()))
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
