"""Every board is what was asked for, under either method; and repaired boards look dealt."""

from collections import Counter
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mstool
from mstool.generator import repair, work
from mstool.generator.spec import make_spec
from mstool.solver import bands
from tests import oracle
from tests.generator.support import clicks_of, touching_pairs


def assert_as_asked(board, options):
    assert (board.rows, board.cols, board.mines) == (options["rows"], options["cols"], options["mines"])
    assert board.start == options.get("start", (board.rows // 2, board.cols // 2))
    assert board.first_click == options.get("first_click", board.first_click)
    kept = oracle.neighbours(board.layout, board.start) if board.first_click == "opening" else set()
    assert not (kept | {board.start}) & set(oracle.cells_of(board.layout, "*"))
    if options.get("bbbv"):
        assert options["bbbv"][0] <= clicks_of(board.layout) <= options["bbbv"][1]
    if options.get("grade"):
        low, high = map(oracle.GRADES.index, options["grade"])
        assert board.no_guess is True
        assert board.grade in oracle.GRADES[low : high + 1]
        assert board.grade == mstool.analyze(mstool.Board(board.layout, board.start)).grade
        if board.rows * board.cols <= 36:
            assert board.grade == oracle.grade(board.layout, board.start)


@st.composite
def requests(draw):
    rows, cols = (draw(st.sampled_from([1, 2, 3, 4, 5, 6, 9, 14])) for _ in range(2))
    start = draw(st.integers(0, rows - 1)), draw(st.integers(0, cols - 1))
    first_click = draw(st.sampled_from(["opening", "safe"]))
    kept = len(oracle.neighbours(["." * cols] * rows, start)) if first_click == "opening" else 0
    room = rows * cols - 1 - kept
    low = draw(st.integers(1, 1 + room // 3))
    grades = st.lists(st.sampled_from(oracle.GRADES), min_size=2, max_size=2)
    return {
        "rows": rows,
        "cols": cols,
        "mines": draw(st.integers(room // 8, room // 3) | st.integers(0, room) | st.just(max(room - 1, 0))),
        "start": start,
        "first_click": first_click,
        "seed": draw(st.integers(0, 99)),
        "grade": draw(st.just(("single", "count")) | grades.map(in_order) | st.none()),
        "bbbv": draw(st.sampled_from([None, None, (low, low + 5)])),
        "method": draw(st.sampled_from(["repair", "auto", "uniform"])),
    }


def in_order(grades):
    return tuple(sorted(grades, key=oracle.GRADES.index))


def test_every_board_is_what_was_asked_for(monkeypatch):
    monkeypatch.setattr(work, "_CELLS_PER_SEARCH", 0)
    monkeypatch.setattr(work, "_MIN_WORK_UNITS", 200)
    monkeypatch.setattr(repair, "_CLIMBS_PER_SIDE", 3)
    made = Counter()

    @settings(derandomize=True, database=None, deadline=None, max_examples=400)
    @given(requests())
    def check(options):
        try:
            board = mstool.generate(**options)
        except mstool.BudgetError:
            return
        assert_as_asked(board, options)
        made[board.method] += 1

    check()
    assert min(made["repair"], made["uniform"]) > 40


ANY = ("single", "count")


@pytest.mark.parametrize(
    ("rows", "cols", "mines", "options"),
    [
        (1, 30, 8, {}),
        (30, 1, 8, {"start": (0, 0), "first_click": "safe"}),
        (2, 30, 12, {}),
        (3, 100, 60, {}),
        (1, 4, 2, {"start": (0, 1)}),
        (5, 5, 24, {}),
        (9, 9, 72, {}),
        (16, 30, 400, {}),
        (16, 30, 170, {"start": (0, 0), "first_click": "safe"}),
        (120, 120, 3600, {}),
        (300, 300, 15_000, {}),
        *[(16, 30, 150, {"grade": (grade, grade)}) for grade in oracle.GRADES],
        *[(6, 6, 9, {"grade": (grade, grade)}) for grade in oracle.GRADES],
        (16, 30, 99, {"bbbv": (60, 60)}),
        (16, 30, 99, {"bbbv": (300, 310), "grade": ("single", "single")}),
        (16, 30, 99, {"bbbv": (40, 45), "grade": None}),
    ],
)
def test_hard_requests_are_met(rows, cols, mines, options):
    options = {"rows": rows, "cols": cols, "mines": mines, "grade": ANY} | options
    board = mstool.generate(**options, seed="7", method="repair")
    assert board.method == "repair"
    assert_as_asked(board, options)


@pytest.mark.parametrize("method", ["auto", "repair"])
@pytest.mark.parametrize("grade", ["single", "chain"])
def test_rare_grades_on_expert(grade, method):
    board = mstool.generate("hard", grade=grade, seed="7", method=method)
    assert mstool.analyze(mstool.Board(board.layout, board.start)).grade == board.grade == grade


def test_dense_boards_are_neither_clumped_nor_lopsided():
    size = {"rows": 16, "cols": 30, "mines": 200}
    boards = [mstool.generate(**size, seed=seed, no_guess=True) for seed in range(20)]
    for board in boards:
        assert_as_asked(board, size | {"grade": ANY})
        assert 75 < sum(row[:15].count("*") for row in board.layout) < 125
        assert 75 < "".join(board.layout[:8]).count("*") < 125
    plain = sum(touching_pairs(mstool.generate(**size, seed=seed).layout) for seed in range(20))
    assert sum(touching_pairs(board.layout) for board in boards) < 1.08 * plain
    # The middle half of the cells, which the solver reaches first, keeps its share.
    middle = sum(row[5:25].count("*") for board in boards for row in board.layout[2:14])
    assert 0.45 < middle / (20 * 200) < 0.52


def test_repaired_boards_are_the_same_on_every_platform():
    """A release may change these boards, and then this digest. A platform or a version of Python may not."""
    boards = [
        *mstool.generate("expert", mines=170, no_guess=True, seed="7", count=5),
        mstool.generate("expert", mines=130, grade="chain", bbbv="150:160", seed="7"),
    ]
    text = " ".join(row for board in boards for row in board.layout)
    assert sha256(text.encode()).hexdigest()[:16] == "60e9dc1d2055e95d"


def test_a_large_dense_board_is_mended_in_bands_that_leave_no_stripes(monkeypatch):
    monkeypatch.setattr(bands, "_BAND_CELLS", 0)  # so that a band is 12 rows
    size = {"rows": 60, "cols": 40, "mines": 768}
    boards = list(mstool.generate(**size, seed="7", no_guess=True, count=20))
    monkeypatch.undo()
    for board in boards:
        assert_as_asked(board, size | {"grade": ANY})
    for row_of_band in range(12):
        mines = sum(row.count("*") for board in boards for row in board.layout[row_of_band::12])
        assert 0.9 < mines / (20 * 768 / 12) < 1.1


def test_the_passes_do_not_multiply_with_the_area():
    spec, reports = make_spec(rows=200, cols=200, mines=12_800, seed="7", no_guess=True), []
    assert repair.try_repair(spec, 0, 0, reports.append).found
    assert reports[-1].startswith(("repairing: pass 2,", "repairing: pass 3,", "repairing: pass 4,"))
