"""Labelling many positions in a row, for a data set."""

from mstool.api.uniqueness import Uniqueness, uniqueness
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.puzzle_keys import claims, is_puzzle
from mstool.core.results import Analysis
from mstool.solver.odds import SolvedPosition


class Labeller:
    """Labels positions for a data set with their proved cells and odds, but with no best move.

    This takes half the time of a full analysis. Each position reuses the work on the previous position, which
    in a game shares most of its components. Only a puzzle also gets its solution and difficulty, which are
    worked out afresh.
    """

    def __init__(self) -> None:
        self._last: SolvedPosition | None = None

    def label(self, source: Position | Game, trust_flags: bool) -> Analysis:
        position = source if isinstance(source, Position) else source.position
        solved = SolvedPosition(position, trust_flags, self._last)
        odds, cells = solved.odds, solved.proved.shape.cells
        self._last = solved if odds else None
        is_graded = source is position and (is_puzzle(position) or claims(position.extra))
        found = uniqueness(position, solved) if is_graded else Uniqueness(None)
        return Analysis(
            source,
            safe_cells=cells(solved.safe),
            mine_cells=cells(solved.mines),
            wrong_flags=(),
            layout_count=None,
            probabilities=odds.probabilities() if odds else None,
            best=None,
            candidates=(),
            complete=solved.complete and (odds is not None or not solved.is_countable),
            **found._asdict(),
        )
