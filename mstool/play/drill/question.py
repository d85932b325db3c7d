"""A question of a drill: the position, the idea that it needs, and the verdict on an answer.

A question is made from what a player sees, so no verdict can depend on where the mines really lay.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mstool.api.steps import with_proved_flags
from mstool.core.options import GRADES
from mstool.core.position import Position
from mstool.core.shape import Cell
from mstool.explain.finder import pair_steps
from mstool.explain.patterns import pattern_name
from mstool.explain.shortest_proof import proof_of_cell, shortest_proof
from mstool.explain.state import Finding
from mstool.play.game.coach import Advice
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import SolvedPosition

Origin = Literal["fresh", "fatal", "needless", "pause", "missed"]
"""Why a question is asked: it is newly dealt, from a moment of the player's game, or was missed before."""

SUBTRACTING = "subtract"
"""The topic of a pattern that shows only once the known mines are subtracted from its clues."""

_MOST_EXTRA_STEPS = 2  # by which the proof that is shown may be longer than the easiest


class Idea(NamedTuple):
    """What it takes to find a safe cell."""

    rule: str
    """The weakest rule that proves a safe cell, or `guess` if no cell is safe."""
    pattern: str | None = None
    """The pattern that every two-clue step on offer is part of, if there is such a pattern."""
    subtracts: bool = False
    """Whether the pattern appears only once known mines are subtracted from its clues."""

    @property
    def topic(self) -> str:
        """The name of the topic whose lesson teaches this idea."""
        return SUBTRACTING if self.subtracts else self.pattern or self.rule


@dataclass(frozen=True)
class Question:
    position: Position
    """The position that is shown. It has its total, and every flag in it is on a proved mine."""
    idea: Idea
    solved: SolvedPosition
    origin: Origin = "fresh"

    @property
    def safe_cells(self) -> tuple[Cell, ...]:
        return self.solved.given.shape.cells(self.solved.safe)

    def checked(self, cell: object) -> Cell:
        """The argument as a cell. Raises `InputError` unless it is a cell of the question's board."""
        return self.solved.given.shape.checked(cell, "cell")

    def is_right(self, opened: Cell | None) -> bool:
        """Whether it is right to open this cell or, for None, to say that no cell is safe."""
        return opened in self.safe_cells if opened else not self.solved.safe

    def explanation(self, near: Cell | None = None) -> Advice | None:
        """The safe cell with the easiest proof, with that proof, or None if no cell is safe.

        Ties go to `near`.
        """
        if not self.solved.safe:
            return None
        given = with_proved_flags(self.solved, self.position)
        index = near and given.shape.index(near)
        return Advice(*shortest_proof(given, self.solved.proved, index, whole=True), is_flagged=False)

    def proof_after(self, opened: Cell | None) -> Advice | None:
        """The proof to show after an answer: the opened cell's, if it is safe and short, or else
        `explanation`.
        """
        easiest = self.explanation(opened)
        if easiest is None or opened is None or opened not in self.safe_cells or opened == easiest.move.cell:
            return easiest
        given = with_proved_flags(self.solved, self.position)
        move, steps = proof_of_cell(given, self.solved.proved, given.shape.index(opened))
        is_short = 0 < len(steps) <= len(easiest.steps) + _MOST_EXTRA_STEPS
        return Advice(move, steps, is_flagged=False) if is_short else easiest


def question_of(position: Position, origin: Origin = "fresh") -> Question | None:
    """The position as a question, or None if it is too tangled to judge every answer.

    The mines that weaker rules prove are flagged, so that only the question's own idea is left to find.
    Raises `ContradictionError` if no layout fits.
    """
    solved = SolvedPosition(position)
    if not solved.complete:
        return None
    rule, shown = _weakest_rule_and_flags(
        with_proved_flags(solved, position), has_safe_cell=bool(solved.safe)
    )
    idea = idea_of(pair_steps(shown)) if rule == "pair" else Idea(rule)
    return Question(shown.position(), idea, solved, origin)


def idea_of(steps: Sequence[Finding]) -> Idea:
    """The idea that these two-clue steps need: the rule `pair`, with their pattern if they all share one."""
    names = set(map(pattern_name, steps))
    if len(names) > 1 or None in names:
        return Idea("pair")
    return Idea("pair", names.pop(), all(any(clue.mines for clue in step.pattern) for step in steps))


class _NeededRule(NamedTuple):
    rule: str
    known: Knowledge


def _weakest_rule_and_flags(given: Knowledge, *, has_safe_cell: bool) -> _NeededRule:
    """The weakest rule that proves a safe cell, and what is known once weaker rules have
    proved their mines.
    """
    ladder = Ladder(given.visible())
    for rule in GRADES[:-1]:
        ladder.climb(rule)
        if ladder.known.safe != given.safe:
            return _NeededRule(rule, given)
        given = replace(given, mines=ladder.known.mines)
    return _NeededRule("count" if has_safe_cell else "guess", given)
