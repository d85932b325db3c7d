import random
from math import sqrt

import pytest

import mstool
from mstool.core.errors import InputError, OutOfTimeError
from mstool.core.intervals import wilson
from tests.parallel.support import PATIENCE, python

SMALL = {"rows": 5, "cols": 6, "mines": 7, "seed": "7", "strategy": "safest"}


def first_hidden(position):
    return divmod("".join(position.grid).index("?"), position.cols)


def fails_at_three_flags(position):
    if "".join(position.grid).count("F") == 3:
        raise KeyError("three")
    return first_hidden(position)


@pytest.mark.parametrize("strategy", ["best", "safest", "logic", first_hidden])
@pytest.mark.parametrize("deal", [{"first_click": "safe"}, {"start": (4, 1)}, {"bbbv": "10:14"}])
def test_game_i_is_board_i_as_solve_would_play_it(strategy, deal):
    options, records = SMALL | deal | {"strategy": strategy, "games": 12, "index": 5}, []
    result = mstool.simulate(**options, records=records.append)
    boards = mstool.generate(
        rows=5, cols=6, mines=7, seed="7", index=5, count=12, **deal | {"start": result.start}
    )
    assert records == [mstool.solve(board, guess=True, strategy=strategy) for board in boards]
    assert (result.games, result.wins) == (12, sum(game.status == "solved" for game in records))
    assert (result.win_rate, result.interval) == (result.wins / 12, wilson(result.wins, 12))
    assert mstool.simulate(**options) == result


def test_runs_of_neighbouring_indexes_add_up():
    parts = [mstool.simulate(**SMALL, games=50, index=index).wins for index in (0, 50)]
    assert sum(parts) == mstool.simulate(**SMALL, games=100).wins


@pytest.mark.parametrize(
    ("options", "start", "rule"),
    [
        ({}, (3, 3), "opening"),
        ({"preset": "hard", "first_click": "safe"}, (0, 0), "safe"),
        ({"rows": 3, "cols": 20, "mines": 5}, (1, 3), "opening"),
        ({"rows": 1, "cols": 1, "mines": 0}, (0, 0), "opening"),
        # An opening at [2, 2] leaves 16 cells, though one in the corner would leave 21.
        ({"rows": 5, "cols": 5, "mines": 8}, (2, 2), "opening"),
        ({"rows": 5, "cols": 5, "mines": 9}, (0, 0), "safe"),
        ({"rows": 5, "cols": 5, "mines": 9, "start": (0, 4)}, (0, 4), "opening"),
        ({"no_guess": True}, (5, 5), "opening"),
        ({"grade": "single", "first_click": "safe"}, (5, 5), "safe"),
    ],
)
def test_the_default_start_and_rule(options, start, rule):
    result = mstool.simulate(**options, seed="1", games=1, strategy="logic")
    assert (result.start, result.first_click) == (start, rule)


def test_logic_wins_every_no_guess_board():
    result = mstool.simulate(**SMALL | {"strategy": "logic"}, no_guess=True, games=20)
    assert (result.wins, result.win_rate, result.interval[1]) == (20, 1, 1)


def test_a_fresh_seed_is_reported_and_repeats_the_run():
    options, first, again = SMALL | {"games": 10, "heat_map": True}, [], []
    seed = mstool.simulate(**options | {"seed": None}, records=first.append).seed
    mstool.simulate(**options | {"seed": seed}, records=again.append)
    assert first == again


def test_the_ends_of_the_interval_are_1_96_deviations_from_the_rate():
    """That is how Wilson's interval is defined."""
    chance = random.Random(1)
    for games in (2, 10, 1000, 10**7):
        won = chance.randrange(1, games)
        low, high = wilson(won, games)
        distances = [(won / games - end) / sqrt(end * (1 - end) / games) for end in (low, high)]
        assert distances == pytest.approx([1.959964, -1.959964])
    assert wilson(0, 10) == (0, pytest.approx(0.27753, abs=1e-5))
    assert wilson(10, 10) == (pytest.approx(0.72247, abs=1e-5), 1)


@pytest.mark.parametrize(("rows", "cols", "distinct"), [(4, 5, 6), (5, 5, 6), (4, 4, 3), (1, 7, 4)])
def test_the_heat_map_plays_each_start_once_for_all_its_mirror_images(rows, cols, distinct):
    options = SMALL | {"rows": rows, "cols": cols, "mines": 3, "first_click": "safe", "games": 20}
    records = []
    rates = mstool.simulate(**options, heat_map=True, records=records.append).win_rates
    starts = {game.start for game in records}
    assert (len(starts), len(records)) == (distinct, distinct * 20)
    for row, col in starts:
        assert rates[row][col] == mstool.simulate(**options, start=(row, col)).win_rate
    assert rates == rates[::-1] == tuple(line[::-1] for line in rates)
    assert (rates == tuple(zip(*rates, strict=True))) == (rows == cols)


def test_the_heat_map_adds_its_rates_and_changes_nothing_else():
    options = SMALL | {"games": 30, "start": (4, 4)}
    plain, mapped = mstool.simulate(**options), mstool.simulate(**options, heat_map=True)
    assert vars(mapped) | {"win_rates": None} == vars(plain)
    assert mapped.win_rates[4][4] == plain.win_rate


def test_the_heat_map_has_no_rate_where_an_opening_leaves_no_room():
    result = mstool.simulate(
        rows=3, cols=3, mines=3, first_click="opening", start=(0, 0), games=3, heat_map=True
    )
    assert [[rate is None for rate in line] for line in result.win_rates] == [
        [False, False, False],
        [False, True, False],
        [False, False, False],
    ]


def test_a_failing_strategy_names_the_same_game_whatever_the_jobs():
    seen = []
    for jobs in (1, 2):
        records = []
        with pytest.raises(InputError, match="raised KeyError: 'three'") as caught:
            mstool.simulate(**SMALL | {"strategy": fails_at_three_flags}, jobs=jobs, records=records.append)
        assert str(caught.value).startswith(f"game {len(records)} of seed '7', from [2, 3]: ")
        seen.append((records, str(caught.value)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("answer", [None, (9, 9), "a1", (2, 3), (0.5, 1)])
def test_a_bad_cell_names_the_game(answer):
    with pytest.raises(InputError, match=r"^game \d+ of seed '7'.* returned a bad cell"):
        mstool.simulate(**SMALL | {"strategy": lambda _: answer})


def test_a_lambda_cannot_go_to_local_processes():
    with pytest.raises(InputError, match="top level of a module"):
        mstool.simulate(**SMALL | {"strategy": lambda _: (0, 0)}, jobs=2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_timeout_bounds_the_whole_run(jobs):
    with pytest.raises(OutOfTimeError, match=r"^no answer within 0\.05 s"):
        mstool.simulate(games=10**15, jobs=jobs, timeout=0.05)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"games": "5"}, "games must be"),
        ({"index": -1}, "index must be"),
        ({"index": 2**63 - 1, "games": 2}, "last board's index"),
        ({"records": "games.jsonl"}, "records must be a function"),
        ({"strategy": "bold"}, "the strategy must be"),
        ({"start": (10, 0)}, "off the board"),
        ({"mines": 100}, "too many mines"),
        ({"first_click": "lucky"}, "first click must be"),
        ({"rows": 5}, "all three"),
        ({"timeout": 0}, "timeout must be"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        mstool.simulate(**options)


SCRIPT = """
import multiprocessing, mstool

def choose(position):
    return divmod("".join(position.grid).index("?"), position.cols)

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    for strategy in choose, "script:choose":
        one, two = [mstool.simulate(mines=20, seed=1, games=30, strategy=strategy, jobs=n) for n in (1, 2)]
        print(one == two, two.strategy)
"""


def test_a_script_and_its_own_strategy_work_under_spawn(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    with python("script.py", cwd=tmp_path) as process:
        assert process.communicate(timeout=PATIENCE) == ("True __main__:choose\nTrue script:choose\n", "")
