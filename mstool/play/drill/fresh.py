"""Fresh questions: seeded boards are played until a game is stuck on just the idea that is wanted."""

from collections.abc import Iterator
from functools import reduce
from itertools import count
from operator import and_
from typing import NamedTuple

from mstool.core.deal import make_dealer
from mstool.core.options import Grade
from mstool.core.position import HIDDEN, Position
from mstool.core.shape import flood, select, where_equal
from mstool.explain.finder import pair_steps
from mstool.play.drill.question import Idea, Question, idea_of, question_of
from mstool.solver import rules
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

_ROWS, _COLS = 9, 12  # quick to scan, and leaves a terminal of 24 lines room for the proof
_MINES, _MINES_FOR_ONE_CLUE = 20, 15
_RULE_BELOW: dict[str, Grade] = {"chain": "pair", "count": "chain", "guess": "count"}
_CELLS_PER_SAFE_CELL = 3  # so a random click, on the frontier or anywhere, is right one time in three at most
_FEWEST_CELLS = 6  # on the frontier
_MOST_CLUES = 4  # in the easiest proof, for a person to find it in a few seconds


class Wanted(NamedTuple):
    """The idea that a fresh question must need: a rule, and perhaps a pattern or a topic."""

    rule: str
    pattern: str | None = None
    """The pattern that is wanted, or None for any. The same goes for `topic`."""
    topic: str | None = None

    def matches(self, idea: Idea) -> bool:
        return (
            idea.rule == self.rule
            and self.pattern in (None, idea.pattern)
            and self.topic in (None, idea.topic)
        )


def fresh_question(wanted: Wanted, seed: str, number: int) -> Question:
    """Make a new question that needs the wanted idea. The same arguments always give the same question."""
    mines = _MINES_FOR_ONE_CLUE if wanted.rule == "single" else _MINES
    dealer = make_dealer(rows=_ROWS, cols=_COLS, mines=mines, seed=f"drill {seed}")
    start = 1 << dealer.shape.index(dealer.start)
    games = (Knowledge.of_layout(dealer.shape, dealer.deal(number, attempt), start) for attempt in count())
    questions = (question_of(position) for game in games for position in _stops(game, wanted))
    return next(each for each in questions if each and wanted.matches(each.idea) and _is_fair(each))


def _stops(game: Knowledge, wanted: Wanted) -> Iterator[Position]:
    """Play the game by proofs, and give each position that may need the wanted idea."""
    if wanted.rule == "single":
        yield from _one_clue_stops(game)
    elif wanted.rule == "pair":
        yield from _two_clue_stops(game, wanted)
    elif not Ladder(game).climb(_RULE_BELOW[wanted.rule]):
        yield game.position()


def _one_clue_stops(game: Knowledge) -> Iterator[Position]:
    """Play the game by the one-clue rule, and yield its position after each round of opened cells."""
    zeros = where_equal(game.numbers, 0, game.shape.full ^ game.layout)
    game.prove(flood(game.shape, zeros, game.opened))
    while not game.cleared:
        seen = game.visible()
        Ladder(seen).climb("single")
        if seen.safe == game.safe:
            return
        yield game.position()
        game.prove(flood(game.shape, zeros, seen.safe), seen.mines)


def _two_clue_stops(game: Knowledge, wanted: Wanted) -> Iterator[Position]:
    """Play the game, taking unwanted steps first, and yield each position where only wanted
    steps are left.
    """
    ladder, shape = Ladder(game), game.shape
    while not ladder.climb("single"):
        if not _may_show_pattern(game, wanted):
            if not rules.pair(game, shape.full):  # every step at once, which is far quicker than listing them
                return
        elif steps := pair_steps(game):
            unwanted = [step for step in steps if not wanted.matches(idea_of([step]))]
            if not unwanted and any(step.safe for step in steps):
                yield game.position()
            step = (unwanted or steps)[0]
            game.prove(shape.set_of(step.safe), shape.set_of(step.mines))
        else:
            return


def _may_show_pattern(game: Knowledge, wanted: Wanted) -> bool:
    """Whether the needs of some line of clues spell the wanted pattern, if a pattern is wanted."""
    if wanted.pattern is None:
        return True
    # The topic of a pattern has the clues as they stand, so those that touch a known mine are no use.
    clues = game.opened & ~game.shape.around(game.mines) if wanted.topic else game.opened
    needs = game.needs()
    line = [where_equal(needs, int(need), clues) for need in wanted.pattern.split("-")]
    return any(
        reduce(and_, (cells >> place * step for place, cells in enumerate(order)))
        for step in (1, game.shape.stride)
        for order in (line, line[::-1])
    )


def _is_fair(question: Question) -> bool:
    """Whether a random click is unlikely to answer the question rightly, and its easiest proof is short."""
    solved = question.solved
    hidden = select(question.position.grid, HIDDEN)
    for cells in hidden, hidden & solved.given.shape.around(solved.given.opened):
        if cells.bit_count() < max(_FEWEST_CELLS, _CELLS_PER_SAFE_CELL * (cells & solved.safe).bit_count()):
            return False
    if (explanation := question.explanation()) is None:
        return True
    return 0 < sum(len(step.clues) or 1 for step in explanation.steps) <= _MOST_CLUES
