"""Drawing the steps of an explanation, so that the hard ones stand out from the routine."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from mstool.api.steps import leading_to
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.excerpts import Replay
from mstool.cli.render.palette import BAD, FAINT
from mstool.core.english import counted
from mstool.core.printable import sentence
from mstool.core.results import GuessStep, Step
from mstool.core.shape import Cell

_RULE_STYLES = {
    "single": "",
    "pair": "bold color(33)",
    "chain": "bold color(164)",
    "count": "bold color(166)",
    "guess": BAD,
}
_FEW_STEPS = 10  # so few are easier to read than to fold


class Passage(NamedTuple):
    """One step, or a run of routine ones that is told in one line."""

    number: int
    steps: Sequence[Step | GuessStep]


def fold(steps: Sequence[Step | GuessStep], move: Cell | None = None) -> list[Passage]:
    """The steps in passages. Each that leads to `move` has its own."""
    leading = leading_to(move, [step for step in steps if isinstance(step, Step)]) if move else []

    def is_routine(step: Step | GuessStep) -> bool:
        return len(steps) > _FEW_STEPS and step.rule == "single" and step not in leading

    passages, number = [], 1
    for routine, group in groupby(steps, is_routine):
        run = list(group)
        for part in [run] if routine else [[step] for step in run]:
            passages.append(Passage(number, part))
            number += len(part)
    return passages


def cells_told(passages: Sequence[Passage]) -> set[Cell]:
    """The clues and the mines of the steps that are written out."""
    told = [passage.steps[0] for passage in passages if len(passage.steps) == 1]
    return {cell for step in told if isinstance(step, Step) for cell in step.clues + step.mine_cells}


def draw_steps(passages: Sequence[Passage], canvas: Canvas, replay: Replay | None = None) -> Iterator[Text]:
    """With a `replay`, each hard step comes with its corner of the board as it then stood."""
    width = max((len(_numbers(passage)) for passage in passages), default=0)
    for passage in passages:
        first, numbers = passage.steps[0], f"{_numbers(passage):>{width}} "
        if len(passage.steps) > 1:
            yield from canvas.hanging(Text(f"{numbers}single ", FAINT), Text(_summary(passage), FAINT))
        else:
            lead = Text.assemble(numbers, (f"{first.rule:<7}", _RULE_STYLES[first.rule]))
            yield from canvas.hanging(lead, sentence(first.text))
            if replay and first.rule not in ("single", "guess"):
                yield from replay.excerpt(first, canvas, len(lead))
        if replay:
            replay.apply(passage.steps)


def _numbers(passage: Passage) -> str:
    last = passage.number + len(passage.steps) - 1
    return str(last) if last == passage.number else f"{passage.number}-{last}"


def _summary(passage: Passage) -> str:
    steps = [step for step in passage.steps if isinstance(step, Step)]
    safe, mines = sum(len(step.safe_cells) for step in steps), sum(len(step.mine_cells) for step in steps)
    found = [counted(number, noun) for number, noun in ((safe, "safe cell"), (mines, "mine")) if number]
    return f"One clue at a time: {' and '.join(found)}."
