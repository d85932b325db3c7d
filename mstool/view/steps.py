"""How the steps of an explanation are shown: folded into passages, each on the grid as it then stood."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from mstool.core import metrics
from mstool.core.board import Board, mine_set, start_of
from mstool.core.english import counted
from mstool.core.game import Game
from mstool.core.position import CLUES, grid_rows
from mstool.core.results import GuessStep, Step
from mstool.core.shape import Cell, CellSet, flood, select, shape_of

_FEW_STEPS = 10  # so few are easier to read than to fold


class Passage(NamedTuple):
    """One step, or a run of one-clue steps that is told in one line. Steps are numbered from 1."""

    number: int
    steps: Sequence[Step | GuessStep]

    @property
    def numbers(self) -> str:
        """Such as "7" or "7-12"."""
        last = self.number + len(self.steps) - 1
        return str(last) if last == self.number else f"{self.number}-{last}"

    @property
    def text(self) -> str:
        if len(self.steps) == 1:
            return self.steps[0].text
        steps = [step for step in self.steps if isinstance(step, Step)]
        safe, mines = sum(len(step.safe_cells) for step in steps), sum(len(step.mine_cells) for step in steps)
        found = [counted(number, noun) for number, noun in ((safe, "safe cell"), (mines, "mine")) if number]
        return f"One clue at a time: {' and '.join(found)}."


def fold(steps: Sequence[Step | GuessStep], without: Collection[Step] = ()) -> list[Passage]:
    """The steps in passages, `without` some that are told elsewhere."""
    is_long, left_out = len(steps) - len(without) > _FEW_STEPS, set(map(id, without))
    passages, number = [], 1
    for (is_left_out, is_single), group in groupby(
        steps, lambda step: (id(step) in left_out, step.rule == "single")
    ):
        run = list(group)
        if is_long and is_single and not is_left_out:
            passages.append(Passage(number, run))
        elif not is_left_out:
            passages += [Passage(own, [step]) for own, step in enumerate(run, number)]
        number += len(run)
    return passages


def grid_after(source: Board | Game, steps: Sequence[Step | GuessStep]) -> tuple[str, ...]:
    """The grid once the first `steps` from `source` are played, with their mines flagged."""
    board = source if isinstance(source, Board) else source.board
    shape, mines = shape_of(board.rows, board.cols), mine_set(board)
    opened: CellSet = select(source.grid, CLUES) if isinstance(source, Game) else 0
    clicked: list[Cell] = [] if opened else [start_of(board)]
    flagged: list[Cell] = []
    for step in steps:
        clicked += step.safe_cells if isinstance(step, Step) else [step.cell]
        flagged += step.mine_cells if isinstance(step, Step) else []
    opened |= flood(shape, metrics.zeros(shape, mines), shape.set_of(map(shape.index, clicked)))
    return grid_rows(shape, shape.counts(mines), opened, shape.set_of(map(shape.index, flagged)))
