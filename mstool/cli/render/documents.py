"""Which drawing each kind of document gets. The verdict comes last, where the eye rests after a long walk."""

from dataclasses import replace

from rich.text import Text

from mstool.cli.render import boards, positions, verdicts
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.excerpts import Replay
from mstool.cli.render.steps import cells_told, draw_steps, fold
from mstool.core.board import Board
from mstool.core.position import Position
from mstool.core.results import Analysis, BoardAnalysis, Deduction, Result, Solution, Source


def draw_document(document: Source | Result, source: Source, canvas: Canvas) -> list[Text]:
    """`source` is the input that the document answers."""
    if isinstance(document, Board):
        return boards.draw_board(document, canvas)
    if isinstance(document, Source):
        return positions.draw_position(document, canvas)
    if isinstance(document, Analysis | Deduction):
        return _findings(document, canvas)
    assert isinstance(document, Solution | BoardAnalysis) and not isinstance(source, Position)
    walk = [*draw_steps(fold(document.steps), canvas, Replay(source)), Text()] if document.steps else []
    if isinstance(document, Solution):
        return [*walk, *boards.draw_solution(document, canvas), *boards.solution_verdict(document, canvas)]
    return [*walk, *boards.draw_measures(document, canvas), boards.grade_verdict(document)]


def _findings(result: Analysis | Deduction, canvas: Canvas) -> list[Text]:
    if isinstance(result, Analysis):
        move = result.best.cell if result.best else None
    else:
        move = min(result.safe_cells, default=None)
    passages = fold(result.steps or (), move)
    lines = [*positions.draw_findings(result, canvas, cells_told(passages)), *draw_steps(passages, canvas)]
    if isinstance(result, Deduction):
        return lines + verdicts.deduction_verdict(result)
    # The last candidates give way if that keeps the column labels on the screen. The title may scroll
    # off, which leaves a line for the prompt.
    for most in range(len(result.candidates), 0, -1):
        verdict = verdicts.analysis_verdict(replace(result, candidates=result.candidates[:most]), canvas)
        if canvas.is_window and len(lines) + len(verdict) <= canvas.height:
            return lines + verdict
    return lines + verdicts.analysis_verdict(result, canvas)
