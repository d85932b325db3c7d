"""`simulate` with `against` and with `every_move`."""

import random

import pytest

import mstool
from mstool.core.intervals import paired_interval, paired_p_value
from mstool.view.captions import simulation_remarks
from tests import oracle

SMALL = {"rows": 4, "cols": 4, "mines": 3, "seed": "7", "first_click": "safe"}


def first_hidden(position):
    return divmod("".join(position.grid).index("?"), position.cols)


def follows_hints(position):
    return mstool.hint(position, strategy="safest").move.cell


def won(**options):
    games = []
    mstool.simulate(**SMALL, **options, records=games.append)
    return {game.index for game in games if game.status == "solved"}


def remarks(result):
    return " ".join(each.text for each in simulation_remarks(result))


@pytest.mark.parametrize("more", [{}, {"jobs": 2}, {"heat_map": True}])
def test_the_paired_counts_are_those_of_two_runs(more):
    ours, theirs = won(strategy="safest", games=150), won(strategy=first_hidden, games=150)
    result = mstool.simulate(**SMALL, strategy="safest", against=first_hidden, games=150, **more)
    other = result.against
    assert (result.wins, other.wins) == (len(ours), len(theirs))
    assert (other.only_ours, other.only_theirs) == (len(ours - theirs), len(theirs - ours))
    assert other.only_theirs and other.difference == (len(ours) - len(theirs)) / 150
    assert other.interval[0] < other.difference < other.interval[1]


@pytest.mark.parametrize(("ours", "theirs", "games"), [(0.08, 0.05, 300), (0.02, 0.01, 400), (0.1, 0.4, 60)])
def test_the_interval_covers_a_known_difference_95_times_in_100(ours, theirs, games):
    chooser, covered = random.Random(1), 0
    for _ in range(1000):
        draws = chooser.choices("otx", [ours, theirs, 1 - ours - theirs], k=games)
        low, high = paired_interval(draws.count("o"), draws.count("t"), games)
        covered += low <= ours - theirs <= high
    assert 930 <= covered <= 970


def test_the_interval_and_the_test_agree():
    for ours in range(21):
        for theirs in range(21 - ours):
            low, high = paired_interval(ours, theirs, 20)
            assert -1 <= low <= (ours - theirs) / 20 <= high <= 1
            assert (low > 0 or high < 0) == (paired_p_value(ours, theirs) < 0.05)


def test_the_sentence_names_the_better_strategy_or_neither():
    assert "safest is better than logic by" in remarks(
        mstool.simulate(**SMALL, strategy="logic", against="safest", games=60)
    )
    level = remarks(mstool.simulate(**SMALL, strategy="safest", against="safest", games=60))
    assert "No clear difference: they are level" in level


def test_blunders_and_guesses_are_those_of_the_oracle():
    games = []
    result = mstool.simulate(**SMALL, strategy=first_hidden, every_move=True, games=40, records=games.append)
    blunders = 0
    for record in games:
        game, guesses, safe = mstool.Game(record.board).open(record.start), [], False
        while game.status == "playing":
            layouts, cell = list(oracle.layouts(game.grid, 3)), first_hidden(game)
            safe = oracle.agreed(layouts, oracle.cells_of(game.grid, "?"))[0]
            if cell not in safe:
                guesses.append(mstool.Guess(cell, sum(cell in each for each in layouts) / len(layouts)))
            game = game.open(cell)
        blunders += game.status == "lost" and bool(safe)
        assert (record.source.status, record.guesses) == (game.status, tuple(guesses))
    assert 0 < blunders == result.blunders < 40 - result.wins
    assert "mstool made" not in remarks(result)
    assert "mstool made every proved move" in remarks(mstool.simulate(strategy=first_hidden, games=1))


def test_a_bot_that_makes_the_proved_moves_never_blunders():
    result = mstool.simulate(**SMALL, strategy=follows_hints, against="safest", every_move=True, games=40)
    assert (result.blunders, result.against.only_ours, result.against.only_theirs) == (0, 0, 0)
