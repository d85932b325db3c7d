"""Fresh questions: seeded boards are played until a game is stuck on just the idea that is wanted."""

from collections.abc import Callable, Iterator
from itertools import count

from mstool.core.deal import make_dealer
from mstool.core.options import Grade
from mstool.core.position import HIDDEN, Position
from mstool.core.shape import flood, select, where_equal
from mstool.explain.finder import pair_steps
from mstool.play.drill.question import Idea, Question, idea_of, question_of
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

_ROWS, _COLS = 9, 12  # quick to scan, and leaves a terminal of 24 lines room for the proof
_MINES, _MINES_FOR_ONE_CLUE = 20, 15
_RULE_BELOW: dict[str, Grade] = {"chain": "pair", "count": "chain", "guess": "count"}
_CELLS_PER_SAFE_CELL = 3  # so a random click, on the frontier or anywhere, is right one time in three at most
_FEWEST_CELLS = 6  # on the frontier
_MOST_CLUES = 4  # in the easiest proof, for a person to find it in a few seconds


def fresh_question(rule: str, is_wanted: Callable[[Idea], bool], seed: str, number: int) -> Question:
    """A question that needs `rule` and has a wanted idea. The same arguments give the same question."""
    mines = _MINES_FOR_ONE_CLUE if rule == "single" else _MINES
    dealer = make_dealer(rows=_ROWS, cols=_COLS, mines=mines, seed=f"drill {seed}")
    start = 1 << dealer.shape.index(dealer.start)
    games = (Knowledge.of_layout(dealer.shape, dealer.deal(number, attempt), start) for attempt in count())
    questions = (question_of(position) for game in games for position in _stops(game, rule, is_wanted))
    return next(
        question
        for question in questions
        if question and question.idea.rule == rule and is_wanted(question.idea) and _is_fair(question)
    )


def _stops(game: Knowledge, rule: str, is_wanted: Callable[[Idea], bool]) -> Iterator[Position]:
    """Play the game by proofs, and give each position that may need `rule`."""
    if rule == "single":
        yield from _one_clue_stops(game)
    elif rule == "pair":
        yield from _two_clue_stops(game, is_wanted)
    elif not Ladder(game).climb(_RULE_BELOW[rule]):
        yield game.position()


def _one_clue_stops(game: Knowledge) -> Iterator[Position]:
    """After each round of openings, before the new numbers have been read."""
    zeros = where_equal(game.numbers, 0, game.shape.full ^ game.layout)
    game.prove(flood(game.shape, zeros, game.opened))
    while not game.cleared:
        seen = game.visible()
        Ladder(seen).climb("single")
        if seen.safe == game.safe:
            return
        yield game.position()
        game.prove(flood(game.shape, zeros, seen.safe), seen.mines)


def _two_clue_stops(game: Knowledge, is_wanted: Callable[[Idea], bool]) -> Iterator[Position]:
    """The unwanted steps are taken first, until the wanted ones are the only way on."""
    ladder, shape = Ladder(game), game.shape
    while not ladder.climb("single") and (steps := pair_steps(game)):
        unwanted = [step for step in steps if not is_wanted(idea_of([step]))]
        if not unwanted and any(step.safe for step in steps):
            yield game.position()
        step = (unwanted or steps)[0]
        game.prove(shape.set_of(step.safe), shape.set_of(step.mines))


def _is_fair(question: Question) -> bool:
    """Whether luck is unlikely to answer it, and a short proof does."""
    solved = question.solved
    hidden = select(question.position.grid, HIDDEN)
    for cells in hidden, hidden & solved.given.shape.around(solved.given.opened):
        if cells.bit_count() < max(_FEWEST_CELLS, _CELLS_PER_SAFE_CELL * (cells & solved.safe).bit_count()):
            return False
    if (explanation := question.explanation()) is None:
        return True
    return 0 < sum(len(step.clues) or 1 for step in explanation.steps) <= _MOST_CLUES
