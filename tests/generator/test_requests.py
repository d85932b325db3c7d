"""Options, budgets, progress and workers."""

from itertools import islice

import pytest

import mstool
from mstool.api.generate import make_board
from mstool.core.deal import PRESETS
from mstool.core.errors import OutOfTimeError
from mstool.generator import work
from mstool.generator.spec import make_spec
from mstool.parallel.workers import workers

UNLIKELY = {"rows": 16, "cols": 30, "mines": 200, "no_guess": True, "method": "uniform"}


@pytest.mark.parametrize(
    ("grade", "grades"),
    [
        ("pair", "pair"),
        ("pair:count", "pair chain count"),
        (":pair", "single pair"),
        ("chain:", "chain count"),
        ((None, "single"), "single"),
        (["pair", "chain"], "pair chain"),
    ],
)
def test_grade_ranges(grade, grades):
    assert make_spec(grade=grade).grades == tuple(grades.split())


@pytest.mark.parametrize(
    ("bbbv", "low", "high"),
    [
        ("20", 20, 20),
        (20, 20, 20),
        ("10:20", 10, 20),
        (" 10 : 20", 10, 20),
        (":20", 1, 20),
        ((10, None), 10, 82),
    ],
)
def test_3bv_ranges(bbbv, low, high):
    assert make_spec(bbbv=bbbv).bbbv == range(low, high + 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grade": "easy"}, "one of single, pair, chain, count, not 'easy'"),
        ({"grade": ""}, "one of single"),
        ({"grade": 2}, "one of single"),
        ({"grade": "count:pair"}, "write pair:count"),
        ({"grade": "single:pair:count"}, "one value or a range LO:HI"),
        ({"bbbv": "10-20"}, "a range such as 100:150, not '10-20'"),
        ({"bbbv": "20:10"}, "write 10:20"),
        ({"bbbv": -1}, "3BV"),
        ({"bbbv": True}, "3BV"),
        ({"bbbv": "9" * 5000}, "3BV"),
        ({"bbbv": (1, 2, 3)}, "one value or a range LO:HI"),
        ({"method": "fast"}, "one of auto, uniform, repair"),
        ({"no_guess": "no"}, "True or False"),
        ({"count": 0}, "count must be"),
        ({"count": 2, "index": -1}, "index must be"),
        ({"count": 2, "index": 2**63 - 1}, "last board's index"),
        ({"count": 2, "timeout": 0}, "timeout"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_options_are_refused_at_the_call(options, message):
    with pytest.raises(mstool.InputError, match=message):
        mstool.generate(**options)


@pytest.mark.parametrize("preset", PRESETS)
def test_auto_is_uniform_on_every_preset_however_it_is_named(preset):
    rows, cols, mines = PRESETS[preset]
    assert make_spec(preset, grade="single", bbbv=20, first_click="safe").method == "uniform"
    assert make_spec(rows=rows, cols=cols, mines=mines, grade="single", bbbv=20).method == "uniform"


@pytest.mark.parametrize(
    ("size", "options", "method"),
    [
        ((5, 6, 7), {}, "uniform"),
        ((16, 30, 100), {}, "uniform"),
        ((100, 100, 1000), {}, "uniform"),
        ((16, 30, 100), {"grade": "single"}, "repair"),
        ((16, 30, 100), {"bbbv": "100:150"}, "repair"),
        ((16, 30, 130), {}, "repair"),
        ((2, 50, 5), {}, "repair"),
        ((100, 100, 2000), {}, "repair"),
        ((1000, 1000, 100_000), {}, "repair"),
    ],
)
def test_auto_elsewhere(size, options, method):
    rows, cols, mines = size
    assert make_spec(rows=rows, cols=cols, mines=mines, no_guess=True, **options).method == method


@pytest.mark.parametrize("method", ["uniform", "repair"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 2, "cols": 2, "mines": 1, "no_guess": True}, "there is no 2 x 2 no-guess .* fewer mines"),
        ({"mines": 97, "no_guess": True}, "there is no 10 x 10 no-guess .* fewer mines"),
        ({"mines": 0, "grade": "pair"}, "there is no .* widen `grade`"),
        ({"mines": 1, "bbbv": 30}, "there is no .* widen `bbbv`"),
        ({"bbbv": 83}, "at most 82; widen `bbbv`"),
        ({"bbbv": 0}, "at least 1; widen `bbbv`"),
    ],
)
def test_impossible_requests_say_so(options, message, method):
    with pytest.raises(mstool.BudgetError, match=message):
        mstool.generate(**options, method=method)


def test_the_bound_on_3bv_can_be_reached():
    board = mstool.generate(rows=3, cols=3, mines=1, first_click="safe", start=(0, 0), bbbv=8)
    assert board.layout == ("...", ".*.", "...")


def test_a_budget_ends_the_search_at_the_same_attempt_whatever_the_workers(monkeypatch):
    monkeypatch.setattr(work, "_CELLS_PER_SEARCH", 0)
    monkeypatch.setattr(work, "_MIN_WORK_UNITS", 200)
    messages = set()
    for jobs in (1, 2):
        with pytest.raises(mstool.BudgetError, match=r"attempts gave no .* try method='repair'") as caught:
            mstool.generate(**UNLIKELY, seed="7", jobs=jobs)
        messages.add(str(caught.value))
    assert len(messages) == 1


def test_a_repair_that_cannot_succeed_ends(monkeypatch):
    monkeypatch.setattr(work, "_CELLS_PER_SEARCH", 0)
    with pytest.raises(mstool.BudgetError, match=r"attempts gave no .*; widen `bbbv`"):
        mstool.generate("expert", mines=5, bbbv=300)


@pytest.mark.parametrize("more", [{}, {"jobs": 2}, {"jobs": 2, "count": 3}])
def test_the_timeout_bounds_each_board(more):
    with pytest.raises(OutOfTimeError, match="raise `timeout`"):
        list(mstool.generate(**UNLIKELY | {"count": 1} | more, timeout=0.05))


def test_a_board_does_not_depend_on_count_or_jobs():
    options = {"rows": 12, "cols": 12, "mines": 45, "no_guess": True, "seed": "7"}
    alone = [mstool.generate(**options, index=index) for index in range(5, 65)]
    assert list(mstool.generate(**options, index=5, count=60)) == alone
    assert list(mstool.generate(**options, index=5, count=60, jobs=2)) == alone


@pytest.mark.parametrize("options", [{"grade": "single"}, {"grade": "chain", "method": "repair"}])
def test_workers_that_share_one_search_give_the_lowest_passing_attempt(options):
    spec, heard = make_spec("expert", seed="7", **options), []
    with workers(2) as pool:
        for index in range(4):
            assert make_board(spec, index, heard.append, pool) == make_board(spec, index)
    assert any("deals tried" in words for words in heard)  # some search did reach the workers


def test_one_repair_reports_its_progress():
    heard = []
    make_board(make_spec("expert", mines=170, no_guess=True, seed="7"), 0, heard.append)
    assert heard[0] == "repairing: pass 1, 0% solved"
    assert len(set(heard)) > 10


@pytest.mark.parametrize("jobs", [1, 2])
def test_boards_stream(jobs):
    boards = mstool.generate(seed="7", count=2**63, jobs=jobs)
    assert [board.index for board in islice(boards, 300)] == list(range(300))
    boards.close()
