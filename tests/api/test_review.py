"""A review says what a list of every layout says."""

import json
import random
from collections import Counter
from math import prod

import pytest

import mstool
from mstool import Board, BudgetError, Game, InputError, Position
from mstool.view.story import Story
from tests import oracle
from tests.cli.support import no_budget
from tests.formats.replays import random_play, rawvf

SIZES = (3, 4, 3), (2, 6, 3), (2, 7, 3)


def are_twins(grid, one, other):
    """No cell that is safe in both layouts tells them apart."""
    witnesses = [oracle.neighbours(grid, cell) for cell in oracle.cells_of(grid) if cell not in one | other]
    return all(len(near & one) == len(near & other) for near in witnesses)


def expected_guesses(game):
    playing = Game(Board(game.layout))
    for place, (_, action, *cell) in enumerate(game.extra["play"]["moves"]):
        grid, cell = playing.grid, tuple(cell)
        playing = getattr(playing, action)(cell)
        if action == "flag" or not oracle.cells_of(grid, "012345678"):
            continue
        opened = (
            {cell} if action == "open" else oracle.neighbours(grid, cell) & set(oracle.cells_of(grid, "?"))
        )
        layouts = oracle.layouts(grid, game.mines)
        losing, others = ([each for each in layouts if bool(each & opened) == hit] for hit in (True, False))
        if not losing:
            continue
        if not others:
            kind = "mine"
        elif not oracle.agreed(layouts, oracle.cells_of(grid, "?F"))[0]:
            kind = "forced"
        elif all(any(are_twins(grid, loss, other) for other in others) for loss in losing):
            kind = "unavoidable"
        else:
            kind = "needless"
        best = mstool.analyze(Position(grid, game.mines)).best
        yield place, cell, pytest.approx(len(losing) / len(layouts), abs=1e-12), kind, best


def check_random_games(count):
    rng, seen = random.Random(14), Counter()
    for _ in range(count):
        played, events = random_play(rng, *rng.choice(SIZES), slips=0.1)
        game = mstool.loads(rawvf(played.layout, events))
        review = mstool.review(game)
        found = [(each.move, each.cell, each.risk, each.kind, each.best) for each in review.guesses]
        assert found == list(expected_guesses(game))
        assert (review.status, review.survival) == (played.status, prod(1 - each[2] for each in found))
        for pause in review.pauses:
            assert pause.rule == weakest_rule(game, pause.move)
        story = Story(review)
        assert len(story.moments()) >= min(len(found), 3) and story.luck().headline
        seen.update((game.extra["play"]["moves"][each.move][1], each.kind) for each in review.guesses)
    return seen


def weakest_rule(game, place):
    playing = Game(Board(game.layout))
    for _, action, *cell in game.extra["play"]["moves"][:place]:
        playing = getattr(playing, action)(*cell)
    mines = set()
    for top, rule in enumerate(oracle.GRADES):
        while True:
            found = [
                oracle.proved(playing.grid, game.mines, each, mines=mines)
                for each in oracle.GRADES[: top + 1]
            ]
            if any(safe for safe, _ in found):
                return rule
            if not (more := set().union(*(proved for _, proved in found))):
                break
            mines |= more
    return "guess"


def test_guesses_kinds_risks_and_pauses_are_the_oracles():
    seen = check_random_games(100)
    assert {kind for _, kind in seen} == {"mine", "forced", "unavoidable", "needless"}
    assert seen["chord", "needless"] and seen["chord", "forced"]


def test_a_save_without_moves_tells_only_of_its_loss():
    review = mstool.review(Game(Board(["...*", "...."], (0, 0)), ["001*", "001?"]))
    (guess,) = review.guesses
    assert (guess.move, guess.cell, guess.risk, guess.kind) == (None, (0, 3), 0.5, "forced")
    assert (review.clicks, review.ioe, review.survival, review.pauses) == (None, None, None, ())


def test_moves_of_another_game_and_positions_are_refused():
    board = Board(["...*", "...."], extra={"play": {"moves": [[0, "open", 1, 3]]}})
    with pytest.raises(InputError, match="do not lead to this grid"):
        mstool.review(Game(board, ["001?", "001?"]))
    with pytest.raises(InputError, match="without a layout"):
        mstool.review(Position(["1?"]))


def test_past_the_budget_nothing_is_guessed_at():
    played, events = random_play(random.Random(1), 8, 8, 10)
    game = mstool.loads(rawvf(played.layout, events))
    with no_budget(), pytest.raises(BudgetError):
        mstool.review(game)


def test_a_review_read_back_is_its_game():
    played, events = random_play(random.Random(2), 4, 5, 4)
    game = mstool.loads(rawvf(played.layout, events))
    for format in "json", "text":
        again = mstool.loads(mstool.dumps(mstool.review(game), format=format))
        assert (again, again.extra) == (game, game.extra)


def test_outside_a_review_its_keys_are_the_users():
    fields = {"layout": ["*."], "seconds": "ten", "zini": 3, "pauses": []}
    assert json.loads(mstool.dumps(mstool.loads(json.dumps(fields)))).items() >= fields.items()
