"""`mstool analyze`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from mstool.cli.options import (
    ErrorLines,
    Explain,
    Jobs,
    Read,
    Scheduler,
    Strategy,
    Timeout,
    Write,
    cell_of_flag,
    switch,
    text_option,
)
from mstool.core.board import Board
from mstool.core.budget import time_limit
from mstool.core.doubtful import doubtful_cells
from mstool.core.position import Position
from mstool.core.results import Analysis, BoardAnalysis, Source, cut_of
from mstool.core.shape import Cell
from mstool.core.usual_totals import usual_total

if TYPE_CHECKING:
    from mstool.api.labels import Labeller
    from mstool.cli.reply import Reply
    from mstool.guessing import strategy as strategies

EXAMPLES = [
    ("What to click, from a typed grid and the game's counter", "mstool analyze grid.txt --mines-left 12"),
    ("The same, with the reasoning", "mstool analyze grid.txt --mines-left 12 --explain"),
    ("From a screenshot, with the answer drawn on it", "mstool analyze shot.png -o answer.png"),
    (
        "The odds where logic runs out, as a picture",
        "mstool generate hard | mstool solve | mstool analyze -o odds.svg",
    ),
    ("How hard is this game of Mines?", "mstool analyze 9x9:4,4,mb071b49fbd1cb6a0d5868"),
]


def command(
    read: Read,
    *,
    strategy: Strategy = "best",
    explain: Explain = False,
    trust_flags: Annotated[bool, switch("--trust-flags", "Take every flag for a mine.")] = False,
    cell: Annotated[
        str | None, text_option("--cell", metavar="R,C", help="Why not this one? Its proof, or its risk.")
    ] = None,
    error_lines: ErrorLines = False,
    write: Write,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    timeout: Timeout = None,
) -> int:
    """Give a position's odds and best move, or a board's 3BV and grade."""
    from mstool.api.labels import Labeller
    from mstool.cli.bots import load_strategy
    from mstool.cli.streams import answer_each

    chosen, asked = load_strategy(strategy, scheduler), cell_of_flag("--cell", cell)
    answer = partial(_answer, chosen, explain, trust_flags, asked, timeout, Labeller())
    return answer_each(read, write, answer, jobs, scheduler, error_lines=error_lines)


def _answer(
    strategy: "strategies.Strategy",
    explain: bool,
    trust_flags: bool,
    cell: Cell | None,
    timeout: float | None,
    labeller: "Labeller",
    source: Source,
    reply: "Reply",
) -> None:
    from mstool.api.analyze import analyze
    from mstool.api.assuming import with_assumption

    result: Analysis | BoardAnalysis
    if reply.format == "npz" and not isinstance(source, Board):
        if explain or cell or strategy.name != "best":
            reply.note("npz holds no moves or steps, so --strategy, --explain and --cell have no effect")
        with time_limit(timeout):
            result = labeller.label(source, trust_flags)
    else:
        answer_to = partial(
            analyze, strategy=strategy, explain=explain, trust_flags=trust_flags, cell=cell, timeout=timeout
        )
        result = answer_to(source)
        if reply.format in ("png", "svg") and isinstance(result, Analysis):
            result = with_assumption(result, answer_to)
    reply.write(result)
    reply.check_complete(result)
    if (
        isinstance(result, Analysis)
        and source.mines is None
        and not (result.unique or doubtful_cells(source))
    ):
        reply.note(_how_to_give_total(result))


def _how_to_give_total(result: Analysis) -> str:
    if cut_of(result.source):
        return "a cut position has proofs but no odds, which need the whole board and its mine total"
    advice = "the odds need the mine total: give it as --mines K, or the game's counter as --mines-left K"
    usual = usual_total(result.source) if isinstance(result.source, Position) else None
    if usual and len(result.mine_cells) <= usual.mines:
        return f"{advice}; this is the size of {usual.name}, so try --mines {usual.mines}"
    return advice
