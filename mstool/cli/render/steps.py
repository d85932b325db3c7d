"""Drawing the steps of an explanation, so that the hard ones stand out from the routine."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport, draw_grid
from mstool.cli.render.palette import BAD, FAINT
from mstool.core.board import Board
from mstool.core.game import Game
from mstool.core.printable import sentence
from mstool.core.results import Step
from mstool.view.marks import Marks, step_marks
from mstool.view.steps import Passage, grid_after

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
    passages: Sequence[Passage], canvas: Canvas, source: Board | Game | None = None
) -> Iterator[Text]:
    """Given the `source` where the steps begin, each hard one comes with its corner of the board."""
    width = max((len(passage.numbers) for passage in passages), default=0)
    steps, excerpts = [step for passage in passages for step in passage.steps], 0
    for passage in passages:
        step, numbers = passage.steps[0], f"{passage.numbers:>{width}} "
        if len(passage.steps) > 1:
            yield from canvas.hanging(Text(f"{numbers}single ", FAINT), Text(passage.text, FAINT))
            continue
        lead = Text.assemble(numbers, (f"{step.rule:<7}", _RULE_STYLES[step.rule]))
        yield from canvas.hanging(lead, sentence(passage.text))
        if not (source and isinstance(step, Step)) or step.rule == "single" or excerpts == _MOST_EXCERPTS:
            continue
        if view := _around(step, source, canvas.width - len(lead)):
            excerpts += 1
            marks = step_marks(grid_after(source, steps[: passage.number - 1]), step)
            yield from _excerpt(marks, view, canvas, len(lead))


def _excerpt(marks: Marks, view: Viewport, canvas: Canvas, indent: int) -> list[Text]:
    lines = draw_grid(view, lambda row, col: canvas.palette.look(marks.at(row, col), view.cell_width))
    return [Text.assemble(" " * indent, line, no_wrap=True) for line in lines]


def _around(step: Step, source: Board | Game, width: int) -> Viewport | None:
    """A step's cells and their neighbours, if they fit in `width`."""
    rows, cols = zip(*step.clues, *step.safe_cells, *step.mine_cells, strict=True)
    view = Viewport(_span(rows, source.rows), _span(cols, source.cols), 3)
    cell_width = min((width - view.margin) // len(view.cols), 3)
    return view._replace(cell_width=cell_width) if cell_width > 1 and len(view.rows) <= _MOST_ROWS else None


def _span(numbers: tuple[int, ...], limit: int) -> range:
    return range(max(min(numbers) - 1, 0), min(max(numbers) + 2, limit))
