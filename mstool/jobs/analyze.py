"""`analyze`: the measures of a board, or the proofs, odds and best move of a position."""

from contextlib import suppress
from dataclasses import replace
from typing import overload

from mstool.core import metrics
from mstool.core.board import Board, mine_set, start_of
from mstool.core.budget import time_limit
from mstool.core.errors import OutOfWorkError
from mstool.core.game import Game
from mstool.core.position import FLAG, Position
from mstool.core.results import Analysis, BoardAnalysis, Move, Result, Source, source_of
from mstool.core.shape import lowest, select, shape_of
from mstool.jobs.solve import with_known_start
from mstool.jobs.strategy import Bot, Strategy, resolve_strategy
from mstool.reasoning.knowledge import Knowledge
from mstool.reasoning.ladder import Ladder, grade_of
from mstool.reasoning.outlook import CANDIDATES, Outlook


@overload
def analyze(
    document: Board,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    timeout: float | None = None,
) -> BoardAnalysis: ...
@overload
def analyze(
    document: Position | Game,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    timeout: float | None = None,
) -> Analysis: ...
@overload
def analyze(
    document: Source | Result,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    timeout: float | None = None,
) -> Analysis | BoardAnalysis: ...
def analyze(
    document: Source | Result,
    *,
    strategy: str | Bot | Strategy = "best",
    explain: bool = False,
    trust_flags: bool = False,
    timeout: float | None = None,
) -> Analysis | BoardAnalysis:
    """Of a position or game: the proved cells, the odds and the best move. Of a board: 3BV and grade.

    Flags count as hidden cells unless `trust_flags` is set. `explain` adds the steps. The analysis of a
    game never looks at its layout.
    """
    source, chosen = source_of(document), resolve_strategy(strategy)
    with time_limit(timeout):
        if isinstance(source, Board):
            return _measure(with_known_start(source))
        return _advise(source, chosen, trust_flags)


def _measure(board: Board) -> BoardAnalysis:
    shape, mines = shape_of(board.rows, board.cols), mine_set(board)
    grade = grade_of(shape, mines, shape.index(start_of(board)))
    if board.no_guess is not None:
        board = replace(board, no_guess=True if grade else None, grade=grade)
    return BoardAnalysis(
        board,
        bbbv=metrics.bbbv(shape, mines),
        openings=metrics.count_openings(shape, mines),
        islands=metrics.count_islands(shape, mines),
        no_guess=grade is not None,
        grade=grade,
    )


def _advise(source: Position | Game, strategy: Strategy, trust_flags: bool) -> Analysis:
    position = source if isinstance(source, Position) else source.position
    known = Knowledge.of_position(position, trust_flags)
    ladder, shape = Ladder(known), known.shape
    complete, outlook = ladder.deduce(), None
    if complete and known.total is not None:
        with suppress(OutOfWorkError):
            outlook = Outlook(ladder)
        complete = outlook is not None
    best, candidates = None, []
    if safe := known.safe ^ known.opened:
        best = Move(shape.cell(lowest(safe)), 0.0, None, "Proved safe.")
    elif outlook and known.unknown and strategy.rank:
        candidates = strategy.rank(outlook, CANDIDATES)
        best = candidates[0]
    return Analysis(
        source,
        safe_cells=shape.cells(safe),
        mine_cells=shape.cells(known.mines),
        wrong_flags=shape.cells(safe & select(position.grid, FLAG)) if safe else (),
        layout_count=outlook.odds.layout_count() if outlook else None,
        probabilities=outlook.probabilities() if outlook else None,
        best=best,
        candidates=tuple(candidates),
        complete=complete,
    )
