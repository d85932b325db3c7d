"""The whole drawing of each kind of document. The verdict comes last, where the eye rests."""

from collections.abc import Sequence

from rich.text import Text

from mstool.cli.render.boards import draw_board, draw_position, draw_result, draw_solution
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import FAINT, styled
from mstool.cli.render.puzzles import draw_answer, draw_puzzle
from mstool.cli.render.steps import draw_steps
from mstool.core.board import Board
from mstool.core.english import percent
from mstool.core.position import Position
from mstool.core.printable import sentence
from mstool.core.results import Analysis, BoardAnalysis, Deduction, Move, Result, Review, Solution, Source
from mstool.core.shape import label
from mstool.view import captions
from mstool.view.paper import is_drawn_on_paper
from mstool.view.proof import main_steps, told_steps
from mstool.view.steps import fold

_GUESSES_LISTED = 8


def draw_document(document: Source | Result, source: Source, canvas: Canvas) -> list[Text]:
    """Draw any document for a terminal. For a result, `source` is the input that it answers."""
    if isinstance(document, Board):
        return draw_board(document, canvas)
    if isinstance(document, Position) and is_drawn_on_paper(document):
        return draw_puzzle(document, canvas)
    if isinstance(document, Analysis | Deduction) and is_drawn_on_paper(document):
        return draw_answer(document, canvas)
    if isinstance(document, Source):
        return draw_position(document, canvas)
    if isinstance(document, Analysis | Deduction):
        return _position_result(document, canvas)
    if isinstance(document, Review):
        from mstool.cli.render.review import draw_review  # it brings the solver with it

        return draw_review(document, canvas)
    assert isinstance(document, Solution | BoardAnalysis) and not isinstance(source, Position)
    steps = (
        [*draw_steps(document.steps, fold(document.steps), source, canvas), Text()] if document.steps else []
    )
    if isinstance(document, Solution):
        verdict = styled(captions.solution_verdict(document))
        return [*steps, *draw_solution(document, canvas), verdict, *_guesses(document, canvas)]
    board = draw_board(document.source, canvas, *captions.measures(document))
    return [*steps, *board, styled(captions.grade_verdict(document))]


def _guesses(solution: Solution, canvas: Canvas) -> list[Text]:
    guesses = solution.guesses
    if not guesses and solution.status == "stuck":
        return [Text("Add --guess to play on, or '| mstool analyze' for the odds.", FAINT)]
    parts = [f"{label(guess.cell)} at {percent(guess.risk)} risk" for guess in guesses[-_GUESSES_LISTED:]]
    if len(guesses) > len(parts):
        parts.insert(0, f"{len(guesses) - len(parts):,} earlier")
    return canvas.phrases(f"Guesses: {parts[0]}", *parts[1:]) if parts else []


def _position_result(result: Analysis | Deduction, canvas: Canvas) -> list[Text]:
    result, assumed = captions.as_drawn(result)
    steps, source = result.steps or (), result.source
    position = source if isinstance(source, Position) else source.position
    others = list(draw_steps(steps, fold(steps, told_steps(main_steps(result))), position, canvas))
    lines = [*draw_result(result, canvas), *others, *map(styled, assumed)]
    if result.solution:
        lines.append(styled(captions.one_solution(result)))
    if isinstance(result, Deduction):
        return [*lines, *map(styled, captions.deduction_verdict(result))]
    verdict, warnings = (
        list(map(styled, told(result))) for told in (captions.analysis_verdict, captions.analysis_warnings)
    )
    if result.asked:
        best = result.best
        why = [Text(sentence(best.why))] if best and best.risk and best.cell != result.asked.cell else []
        return [*lines, styled(captions.asked_verdict(result)), *verdict, *why, *warnings]
    lines += verdict
    # The last candidates are left out if that keeps the column labels on the screen. The title may scroll
    # off, which leaves a line for the shell's prompt.
    for most in range(len(result.candidates), 0, -1):
        ending = _reasons(result, result.candidates[:most], canvas) + warnings
        if canvas.is_window and len(lines) + len(ending) <= canvas.height:
            return lines + ending
    return lines + _reasons(result, result.candidates, canvas) + warnings


def _reasons(analysis: Analysis, moves: Sequence[Move], canvas: Canvas) -> list[Text]:
    """The lines that give the reason for each of the `moves`.

    With fewer than two moves, they give the reason for the best move, unless a step has already given it.
    """
    if len(moves) > 1:
        width = max(len(label(move.cell)) for move in moves)
        return [
            line
            for move in moves
            for line in canvas.hanging(Text(f"  {label(move.cell):<{width}} ", "bold"), sentence(move.why))
        ]
    best = analysis.best
    if best and not any(best.cell in step.safe_cells for step in analysis.steps or ()):
        return [Text(sentence(best.why))]
    return []
