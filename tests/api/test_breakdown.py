"""A review accounts for every click and second."""

import random

import pytest

import mstool
from mstool.view.story import Story, score_words
from mstool.view.summary import Summary
from tests.formats.replays import random_play, rawvf
from tests.play.support import COIN, SMALL


def reviewed(board, moves, **keys):
    play = {"moves": [[place, *move] for place, move in enumerate(moves)], **keys}
    return mstool.review(mstool.Board(board["layout"], extra={"play": play}))


def clicks_of(review):
    return {kind: part["clicks"] for kind, part in review.breakdown.items()}


def tips_of(*reviews):
    summary = Summary()
    for review in reviews:
        summary.add(review)
    return summary.tips()


@pytest.mark.parametrize("seed", range(12))
def test_the_parts_add_up(seed):
    game, events = random_play(random.Random(seed), 4, 5, 4)
    review = mstool.review(mstool.loads(rawvf(game.layout, events)))
    parts = review.breakdown.values()
    assert sum(part["clicks"] for part in parts) == review.clicks
    assert sum(part["seconds"] for part in parts) == pytest.approx(review.seconds)
    assert clicks_of(review).get("guess", 0) == len(review.guesses)
    assert review in {review}  # as in 1.1, it can be hashed


def test_listed_moves_that_change_nothing_are_wasted_and_do_not_begin_the_game():
    moves = [("open", 9, 9), ("chord", 0, 1), ("open", 2, 0), ("open", 2, 0), ("open", 0, 1)]
    review = reviewed({"layout": ["*.*", "...", "..."]}, moves, wasted_clicks=4)
    assert (review.clicks, clicks_of(review)["wasted"]) == (9, 7)
    assert sorted(pause.move for pause in review.pauses) == [3, 4]


def test_a_flag_is_classed_by_the_chord_that_uses_it():
    board = {"layout": ["...*.", ".....", "...*.", "...*."]}
    begun = [("open", 0, 0), ("flag", 2, 3), ("flag", 3, 3)]
    assert clicks_of(reviewed(board, begun, wasted_clicks=3)) == {"first": 1, "unused_flag": 2, "wasted": 3}
    for_one_cell = [*begun, ("chord", 2, 2)]
    assert clicks_of(reviewed(board, for_one_cell)) == {"first": 1, "short_chord": 3}
    for_several = [*for_one_cell, ("flag", 0, 3), ("chord", 1, 3)]
    assert clicks_of(reviewed(board, for_several)) == {"first": 1, "short_chord": 2, "flag": 2, "single": 1}


def test_an_open_is_classed_by_the_weakest_rule_that_proves_it():
    one_two_one = {"layout": ["*.*", "...", "..."]}
    assert clicks_of(reviewed(one_two_one, [("open", 2, 0), ("open", 0, 1)])) == {"first": 1, "pair": 1}
    row = {"layout": ["..*.."]}
    assert clicks_of(reviewed(row, [("open", 0, 0), ("open", 0, 4)])) == {"first": 1, "count": 1}
    assert clicks_of(reviewed(COIN, [("open", 0, 0), ("open", 1, 3)])) == {"first": 1, "guess": 1}


def test_times_that_run_backwards_or_stop_early_still_add_up():
    moves = [[0, "open", 0, 0], [5, "flag", 0, 3], [2, "flag", 0, 3]]
    for seconds, idle in (3, 0), (9, 4):
        play = {"moves": moves, "seconds": seconds}
        parts = mstool.review(mstool.Board(COIN["layout"], extra={"play": play})).breakdown
        assert sum(part["seconds"] for part in parts.values()) == seconds
        assert parts.get("idle", {"seconds": 0})["seconds"] == idle


def test_a_game_without_all_its_moves_has_no_breakdown():
    review = mstool.review(mstool.Game(mstool.Board(COIN["layout"])).open(0, 0))
    assert review.breakdown is None and "breakdown" not in mstool.dumps(review)


def test_it_is_dropped_on_reading_and_a_users_key_of_that_name_is_kept():
    review = reviewed(COIN, [("open", 0, 0)])
    assert "breakdown" not in mstool.loads(mstool.dumps(review)).extra
    theirs = mstool.Board(COIN["layout"], extra={"breakdown": "mine"})
    assert mstool.loads(mstool.dumps(mstool.review(theirs))).extra["breakdown"] == "mine"


@pytest.mark.parametrize("listed", [{"auto_moves": [1, 2]}, {}], ids=["listed", "as 1.1 saved them"])
def test_the_moves_of_auto_are_not_the_players(listed):
    moves = [[0, "open", 2, 0], [9, "flag", 0, 0], [9, "open", 0, 1]]
    play = {"moves": moves, "help": ["auto"], **listed}
    review = mstool.review(mstool.Board(["*.*", "...", "..."], extra={"play": play}))
    (moment,) = Story(review).moments()
    assert moment.is_by_auto and "before you asked for the proved moves" in moment.message.text
    assert clicks_of(review) == {"first": 1, "auto": 2} and score_words(review)[0] == "with help (auto)"
    summary = Summary()
    summary.add(review)
    assert "3BV/s" not in summary.lines()[0].text and not summary.tips()


def test_the_tips_follow_the_players_own_figures():
    start = ("open", *SMALL["start"])
    assert tips_of(reviewed(SMALL, [start, ("open", 1, 1)]))[0].command == "mstool drill"
    slow = reviewed({"layout": ["*.*", "...", "..."]}, [("open", 2, 0), ("open", 0, 1)])
    assert [tip.command for tip in tips_of(slow)] == ["mstool drill --rule pair"]
    (tip,) = tips_of(reviewed(SMALL, [start, ("flag", 1, 1)]))
    assert "1 click and 1.0 s went on flags that no chord used" in tip.text and not tip.command
    assert not tips_of(reviewed(COIN, [("open", 0, 0), ("open", 0, 3)]))  # a forced guess is no fault
