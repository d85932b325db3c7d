"""Puzzles for paper, judged by the oracle from their printed clues alone."""

from itertools import product

import pytest

import mstool
from mstool import BudgetError, InputError, Position
from mstool.generator import clues, puzzles
from tests import oracle
from tests.explain.replay import Replay

OPTIONS = [
    {"grade": grade, "symmetry": symmetry, "no_zeros": no_zeros, "no_total": no_total}
    for grade, symmetry, no_zeros, no_total in product(
        oracle.GRADES, ("none", "turn", "mirror"), (False, True), (False, True)
    )
    if not (grade == "count" and no_total)
]


def decides(grid, total, top):
    """Whether the rules up to `top` decide every cell, with nothing ever revealed."""
    safe, mines = set(), set()
    rules = [
        rule for rule in oracle.GRADES[: oracle.GRADES.index(top) + 1] if rule != "count" or total is not None
    ]
    while found := next(filter(any, (oracle.proved(grid, total, rule, safe, mines) for rule in rules)), None):
        safe, mines = safe | found[0], mines | found[1]
    return len(safe | mines) == len(oracle.cells_of(grid, "?"))


def grade_of(grid, total):
    return next((top for top in oracle.GRADES if decides(grid, total, top)), None)


def image(puzzle, cell, symmetry):
    row, col = cell
    far_row, far_col = puzzle.rows - 1 - row, puzzle.cols - 1 - col
    return {"none": cell, "turn": (far_row, far_col), "mirror": (row, far_col)}[symmetry]


def check(puzzle, grade, symmetry="none", no_zeros=False, no_total=False):
    grid, total, solution = puzzle.grid, puzzle.mines, puzzle.extra["solution"]
    shown, mines = set(oracle.cells_of(grid, "012345678")), set(oracle.cells_of(solution, "*"))
    assert oracle.layouts(grid, total) == [mines]
    assert grade_of(grid, total) == puzzle.extra["grade"] == grade
    assert total == (None if no_total else len(mines))
    assert not (no_zeros and oracle.cells_of(grid, "0"))
    assert {image(puzzle, cell, symmetry) for cell in shown} == shown
    for cell in shown if grade in ("single", "pair") else ():
        assert not decides(
            oracle.grid_of(solution, shown - {cell, image(puzzle, cell, symmetry)}), total, grade
        )


@pytest.mark.parametrize("options", OPTIONS, ids=lambda options: "-".join(map(str, options.values())))
def test_one_solution_the_grade_asked_for_and_no_spare_clue(options):
    for rows, cols in (5, 5), (4, 6):
        for puzzle in mstool.puzzle(rows=rows, cols=cols, seed="oracle", count=2, **options):
            assert len(oracle.cells_of(puzzle.extra["solution"], "*")) == 6
            check(puzzle, **options)


@pytest.mark.parametrize(("grade", "symmetry"), list(product(("single", "pair"), ("none", "turn", "mirror"))))
def test_the_shortcuts_for_large_grids_leave_no_spare_clue(grade, symmetry, monkeypatch):
    monkeypatch.setattr(clues, "_SMALL_CELLS", 0)
    monkeypatch.setattr(clues, "_STACK_CELLS", 300)
    check(mstool.puzzle(rows=6, cols=9, grade=grade, symmetry=symmetry, seed="large"), grade, symmetry)


@pytest.mark.parametrize(
    ("rows", "cols", "mines"), [(1, 1, 0), (1, 7, 2), (7, 1, 2), (3, 3, 8), (4, 4, 0), (5, 5, 14)]
)
def test_odd_sizes_and_densities(rows, cols, mines):
    check(mstool.puzzle(rows=rows, cols=cols, mines=mines, grade="single", seed="odd"), "single")


@pytest.mark.parametrize("grade", oracle.GRADES)
def test_the_worked_answer_decides_every_cell_in_short_steps(grade):
    for puzzle in mstool.puzzle(rows=7, cols=7, grade=grade, seed="steps", count=3):
        replay, steps = Replay(puzzle.grid, puzzle.mines), mstool.solve(puzzle, explain=True).steps
        for step in steps:
            assert len(step.clues) <= 6
            assert replay.forced(step.clues, step.rule == "count") == ({*step.safe_cells}, {*step.mine_cells})
            replay.apply(step)
        assert not replay.unknown
        assert max((step.rule for step in steps), key=oracle.GRADES.index) == grade


def test_a_dense_symmetric_layout_is_repaired():
    check(mstool.puzzle(rows=6, cols=6, mines=18, symmetry="mirror", seed=1), "pair", "mirror")


def test_the_defaults():
    puzzle = mstool.puzzle()
    assert (puzzle.rows, puzzle.cols, puzzle.mines, puzzle.extra["grade"]) == (10, 10, 25, "pair")
    assert mstool.puzzle(seed=puzzle.extra["seed"]) == puzzle != mstool.puzzle()


def test_a_seed_gives_the_same_puzzles_however_they_are_asked_for():
    options = {"rows": 6, "cols": 6, "grade": "single:count", "seed": 7}
    made = list(mstool.puzzle(count=5, **options))
    assert [each.extra["grade"] for each in made] == [*oracle.GRADES, "single"]
    assert [mstool.puzzle(index=index, **options) for index in reversed(range(5))] == made[::-1]
    assert list(mstool.puzzle(index=1, count=4, jobs=2, **options)) == made[1:]


def test_analyze_agrees_with_the_oracle_on_puzzles_with_a_clue_less():
    for puzzle in mstool.puzzle(rows=4, cols=5, grade="single:count", seed="less", count=8):
        shown = set(oracle.cells_of(puzzle.grid, "012345678"))
        assert mstool.analyze(Position(puzzle.grid, puzzle.mines)).effort == puzzle.extra["effort"]
        for cell, total in product(shown, (puzzle.mines, None)):
            grid = oracle.grid_of(puzzle.extra["solution"], shown - {cell})
            found = mstool.analyze(Position(grid, total))
            assert found.unique == (len(oracle.layouts(grid, total)) == 1)
            assert found.grade == grade_of(grid, total)
            assert found.solution == (tuple(puzzle.extra["solution"]) if found.unique else None)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"rows": 2, "cols": 2, "grade": "chain"}, "widen .*grade"),
        ({"rows": 4, "cols": 4, "mines": 0, "no_zeros": True}, "leave out .*no.zeros"),
        ({"rows": 4, "cols": 4, "mines": 15, "symmetry": "turn"}, "leave out .*symmetry"),
        ({"grade": "count", "no_total": True}, "leave out .*no.total"),
    ],
)
def test_an_impossible_request_ends_and_says_what_to_relax(options, advice, monkeypatch):
    monkeypatch.setattr(puzzles, "_CELLS_PER_SEARCH", 0)
    monkeypatch.setattr(puzzles, "_FEWEST_PASSES", 500)
    with pytest.raises(BudgetError, match=advice):
        mstool.puzzle(seed=1, **options)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"rows": 61}, "rows"),
        ({"cols": 0}, "cols"),
        ({"mines": 100}, "mines"),
        ({"grade": "hard"}, "grade"),
        ({"symmetry": "flip"}, "symmetry"),
        ({"no_zeros": "yes"}, "zeros"),
        ({"count": -1}, "count"),
    ],
)
def test_bad_options_are_named(options, fault):
    with pytest.raises(InputError, match=fault):
        mstool.puzzle(**options)
