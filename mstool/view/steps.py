"""Showing an explanation: its steps grouped into passages, and the grid as it stood at each step."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from mstool.core.board import Board, start_of
from mstool.core.budget import paced
from mstool.core.english import counted
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.core.record import MutableGame
from mstool.core.results import GuessStep, Step
from mstool.core.shape import select

_FEW_STEPS = 10  # an explanation with no more steps than this is shown step by step


class Passage(NamedTuple):
    """One step, or a run of one-clue steps that is told in one line. Steps are numbered from 1."""

    number: int
    steps: Sequence[Step | GuessStep]

    @property
    def numbers(self) -> str:
        """The numbers of the passage's steps, such as "7" or "7-12"."""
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
    """The steps as passages, leaving out those in `without`.

    In a long explanation, each run of one-clue steps becomes a single passage.
    """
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


class StepGrids:
    """Gives the grid after any number of an explanation's steps, with the proved mines flagged.

    The number of steps must not go down from one call to the next.
    """

    def __init__(self, source: Board | Game, steps: Sequence[Step | GuessStep]) -> None:
        game = Game(source) if isinstance(source, Board) else source
        self._current = MutableGame(Game(game.board, [row.replace(FLAG, HIDDEN) for row in game.grid]))
        self._steps, self._played = steps, 0
        if not select(game.grid, CLUES):
            self._current.play("open", start_of(game.board))

    def after(self, count: int) -> tuple[str, ...]:
        for step in paced(self._steps[self._played : count]):
            for cell in step.mine_cells if isinstance(step, Step) else ():
                self._current.play("flag", cell)
            for cell in step.safe_cells if isinstance(step, Step) else [step.cell]:
                self._current.play("open", cell)
        self._played = count
        return self._current.grid
