"""What the findings on a position come to, in words."""

from collections.abc import Iterator

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import BAD, GOOD, WARNING
from mstool.cli.render.parts import listed
from mstool.core.english import counted, percent
from mstool.core.position import FLAG, HIDDEN, HIT
from mstool.core.printable import sentence
from mstool.core.results import Analysis, Deduction, Move
from mstool.core.shape import label, select, shape_of

_CUT_SHORT = Text.assemble(("Cut short", WARNING), ": what is marked is proved, but there may be more.")


def deduction_verdict(deduction: Deduction) -> list[Text]:
    safe, mines = deduction.safe_cells, counted(len(deduction.mine_cells), "mine")
    found = f"{counted(len(safe), 'safe cell')} and {mines}"
    if deduction.status == "solved":
        verdict = Text.assemble(("Solved", GOOD), f": every hidden cell is proved, {found}.")
    elif deduction.status == "progress":
        verdict = Text.assemble(("Progress", GOOD), f": proved {found}.")
    elif deduction.complete:
        verdict = Text.assemble(("Stuck", WARNING), f": proved {mines}, but no safe cell.")
    else:
        verdict = Text(f"Found {mines}, but no safe cell.")
    lines = [verdict, Text(f"Safe: {listed(safe)}")] if safe else [verdict]
    return lines if deduction.complete else [*lines, _CUT_SHORT]


def analysis_verdict(analysis: Analysis, canvas: Canvas) -> list[Text]:
    lines = [*_loss(analysis), _advice(analysis)]
    best = analysis.best
    if len(analysis.candidates) > 1:
        lines += _candidates(analysis.candidates, canvas)
    elif best and not any(best.cell in step.safe_cells for step in analysis.steps or ()):
        lines.append(Text(sentence(best.why)))
    if wrong := analysis.wrong_flags:
        lines.append(Text.assemble((counted(len(wrong), "wrong flag"), BAD), f": {listed(wrong)}"))
    return lines if analysis.complete else [*lines, _CUT_SHORT]


def _advice(analysis: Analysis) -> Text:
    best, others = analysis.best, len(analysis.safe_cells) - 1
    if best and analysis.safe_cells:
        more = f", and so {'is' if others == 1 else 'are'} {others:,} more" if others else ""
        return Text.assemble((f"Open {label(best.cell)}", GOOD), f": it is proved safe{more}.")
    if best:
        win = "" if best.win is None else f", {percent(best.win)} to win"
        return Text.assemble(
            (f"Guess {label(best.cell)}", WARNING),
            f" ({percent(best.risk)} risk{win}): nothing is proved safe.",
        )
    if sum(map("".join(analysis.source.grid).count, HIDDEN + FLAG + HIT)) == len(analysis.mine_cells):
        return Text.assemble(("Cleared", GOOD), ": no safe cell is left to open.")
    if not analysis.complete:
        return Text("Found no safe cell, and no odds to guess by.")
    unknown = ", and without the mine total there are no odds" if analysis.source.mines is None else ""
    return Text.assemble(("Stuck", WARNING), f": nothing is proved safe{unknown}.")


def _candidates(moves: tuple[Move, ...], canvas: Canvas) -> Iterator[Text]:
    cell_width = max(len(label(move.cell)) for move in moves)
    for move in moves:
        # The reason gives the risk, and the chance of winning where that is known.
        yield from canvas.hanging(Text(f"  {label(move.cell):<{cell_width}} ", "bold"), sentence(move.why))


def _loss(analysis: Analysis) -> Iterator[Text]:
    """What the player could have known of the mine that they hit."""
    source = analysis.source
    for row, col in shape_of(source.rows, source.cols).cells(select(source.grid, HIT))[:1]:
        if (row, col) in analysis.mine_cells:
            known = "which the clues prove a mine"
        elif analysis.probabilities:
            known = f"whose risk was {percent(analysis.probabilities[row][col] or 0)}"
        else:
            known = "whose risk is unknown"
        yield Text.assemble(("Lost", BAD), f" at {label((row, col))}, {known}. Before that move:")
