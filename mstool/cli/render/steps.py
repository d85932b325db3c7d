"""Drawing the steps of an explanation, so that the hard ones stand out from the routine."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport, draw_grid
from mstool.cli.render.palette import BAD, FAINT
from mstool.core.position import Position
from mstool.core.printable import sentence
from mstool.core.results import GuessStep, Source, Step, sketch_of
from mstool.view.marks import Marks, step_marks
from mstool.view.steps import Passage, StepGrids

_RULE_STYLES = {
    "single": "",
    "pair": "bold color(33)",
    "chain": "bold color(164)",
    "count": "bold color(166)",
    "guess": BAD,
}
_MOST_EXCERPTS = 50  # each costs a pass over the board, and nobody reads thousands
_MOST_ROWS = 20


def draw_steps(
    steps: Sequence[Step | GuessStep], passages: Sequence[Passage], source: Source, canvas: Canvas
) -> Iterator[Text]:
    """Draw these `passages` of an explanation, whose `steps` begin from `source`.

    A step that needs more than one clue is shown with letters on its part of the board.
    """
    width, excerpts = max((len(passage.numbers) for passage in passages), default=0), 0
    grids = source if isinstance(source, Position) else StepGrids(source, steps)
    for passage in passages:
        step, numbers = passage.steps[0], f"{passage.numbers:>{width}} "
        if len(passage.steps) > 1:
            yield from canvas.hanging(Text(f"{numbers}single ", FAINT), Text(passage.text, FAINT))
            continue
        lead = Text.assemble(numbers, (f"{step.rule:<7}", _RULE_STYLES[step.rule]))
        view = None
        if isinstance(step, Step) and step.rule != "single" and excerpts < _MOST_EXCERPTS:
            view = _around(step, source, canvas.width - len(lead))
        if view is None:
            yield from canvas.hanging(lead, sentence(passage.text))
            continue
        excerpts += 1
        first, *rest = _excerpt(_marks(steps, passage.number - 1, grids), view, canvas, " " * len(lead))
        yield Text.assemble(lead, first[len(lead) :], no_wrap=True)
        yield from rest


def _marks(steps: Sequence[Step | GuessStep], place: int, source: Position | StepGrids) -> Marks:
    step = steps[place]
    assert isinstance(step, Step)
    if isinstance(source, Position):
        return step_marks(source.grid, step, [each for each in steps[:place] if isinstance(each, Step)])
    return step_marks(source.after(place), step)


def _excerpt(marks: Marks, view: Viewport, canvas: Canvas, margin: str) -> list[Text]:
    rows = draw_grid(view, lambda row, col: canvas.palette.look(marks.at(row, col), view.cell_width))
    told = [part for line in marks.proof.lines for part in canvas.indented(margin, line)]
    return [*[Text.assemble(margin, row, no_wrap=True) for row in rows], *told]


def _around(step: Step, source: Source, width: int) -> Viewport | None:
    """A viewport on a step's cells and their neighbours, or None if they do not fit in `width` characters."""
    rows, cols = zip(*sketch_of(step).clues, *step.safe_cells, *step.mine_cells, strict=True)
    view = Viewport(_span(rows, source.rows), _span(cols, source.cols), 3)
    cell_width = min((width - view.margin) // len(view.cols), 3)
    return view._replace(cell_width=cell_width) if cell_width > 1 and len(view.rows) <= _MOST_ROWS else None


def _span(numbers: tuple[int, ...], limit: int) -> range:
    return range(max(min(numbers) - 1, 0), min(max(numbers) + 2, limit))
