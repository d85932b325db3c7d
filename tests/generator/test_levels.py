"""Levels, layouts that the user gives, and runs without repeats, judged by the oracle."""

from itertools import combinations
from random import Random

import pytest

import mstool
from mstool import Board, BudgetError, InputError, Position
from tests import oracle
from tests.generator.test_puzzles import grade_of, image

RING = Board([".......", "..*.*..", ".*.*.*.", "..*.*..", "...*..."])
SOLID = Board([".....", ".***.", ".***.", ".***.", "....."])


def check(puzzle):
    """One solution, and a rating that the clues alone give again."""
    assert oracle.layouts(puzzle.grid, puzzle.mines) == [set(oracle.cells_of(puzzle.extra["solution"], "*"))]
    found = mstool.analyze(Position(puzzle.grid, puzzle.mines))
    assert (found.level, found.effort) == (puzzle.extra["level"], puzzle.extra["effort"])
    assert found.grade == puzzle.extra["grade"] == grade_of(puzzle.grid, puzzle.mines)


@pytest.mark.parametrize("options", [{"no_zeros": True, "no_total": True}, {"symmetry": "turn"}])
def test_the_levels_of_a_range_take_turns(options):
    puzzles = list(mstool.puzzle(rows=8, cols=8, level="1:5", seed="levels", count=5, **options))
    assert [each.extra["level"] for each in puzzles] == [1, 2, 3, 4, 5]
    for puzzle in puzzles:
        check(puzzle)
        hard_steps = [step for step in mstool.solve(puzzle, explain=True).steps if step.rule != "single"]
        assert len(hard_steps) >= {1: 0, 2: 1, 3: 1, 4: 2, 5: 3}[puzzle.extra["level"]]


@pytest.mark.parametrize(("grade", "level"), [("pair", 3), ("chain", 4), ("count", 2), ("count", 3)])
def test_a_grade_and_a_level_are_both_met(grade, level):
    check(puzzle := mstool.puzzle(rows=8, cols=8, grade=grade, level=level, seed="both"))
    assert (puzzle.extra["grade"], puzzle.extra["level"]) == (grade, level)


def test_a_large_puzzle_is_made_easier_by_more_clues():
    puzzle = mstool.puzzle(rows=30, cols=30, level=2, seed="large")
    assert mstool.analyze(Position(puzzle.grid, puzzle.mines)).level == puzzle.extra["level"] == 2


@pytest.mark.parametrize(("grid", "mines"), [(["??2", "??2"], 4), (["???", "???", "??3"], 8), (["??1"], 2)])
def test_a_puzzle_that_hides_only_mines_is_an_easy_count(grid, mines):
    found = mstool.analyze(puzzle := Position(grid, mines))
    assert (found.grade, found.level) == (grade_of(grid, mines), 1) == ("count", 1)
    assert mstool.dumps(puzzle, format="pdf").startswith(b"%PDF")


@pytest.mark.parametrize(
    "other", [{"grade": "single"}, {"level": 2}, {"mines": 26}, {"no_total": True}, {"no_zeros": True}]
)
def test_other_options_on_one_seed_give_unrelated_layouts(other):
    first, second = (mstool.puzzle(seed="one", **options).extra["solution"] for options in ({}, other))
    assert len(set(oracle.cells_of(first, "*")) & set(oracle.cells_of(second, "*"))) < 14


def test_a_run_has_no_repeat_and_each_puzzle_keeps_its_index():
    options = {"rows": 2, "cols": 3, "grade": "single", "seed": "few"}
    puzzles = list(mstool.puzzle(count=8, **options))
    assert all(one.grid != other.grid for one, other in combinations(puzzles, 2))
    assert len(puzzles) == 8 <= puzzles[-1].extra["index"]
    assert puzzles == [mstool.puzzle(index=each.extra["index"], **options) for each in puzzles]
    with pytest.raises(BudgetError, match=r"only \d+ different puzzles"):
        list(mstool.puzzle(count=100, **options))


@pytest.mark.parametrize("board", [RING, SOLID])
@pytest.mark.parametrize("options", [{}, {"level": 1}, {"symmetry": "mirror"}, {"no_zeros": True}])
def test_a_given_layout_is_kept(board, options):
    for puzzle in mstool.puzzle(board, seed="kept", count=2, **options):
        check(puzzle)
        assert tuple(puzzle.extra["solution"]) == board.layout
        shown = set(oracle.cells_of(puzzle.grid, "012345678"))
        assert {image(puzzle, cell, options.get("symmetry", "none")) for cell in shown} == shown


def test_any_layout_gives_a_puzzle_or_names_just_the_undecided_cells():
    random, refused = Random(1), 0
    for _ in range(60):
        layout = ["".join(random.choices("*.", (3, 2), k=4)) for _ in range(3)] + ["*.**"]
        no_total = random.random() < 0.5
        grid = oracle.grid_of(layout, set(oracle.cells_of(layout, ".")))
        fitting = oracle.layouts(grid, None if no_total else Board(layout).mines)
        if undecided := set().union(*fitting) - set(fitting[0]).intersection(*fitting):
            refused += 1
            with pytest.raises(InputError) as fault:
                mstool.puzzle(Board(layout), no_total=no_total)
            assert ": " + ", ".join(str(list(cell)) for cell in sorted(undecided)) + ";" in str(fault.value)
        else:
            check(mstool.puzzle(Board(layout), no_total=no_total, seed="any"))
    assert 0 < refused < 60


@pytest.mark.parametrize(
    ("options", "error", "fault"),
    [
        ({"level": 6}, InputError, "from 1 to 5"),
        ({"level": True}, InputError, "from 1 to 5"),
        ({"level": "4:2"}, InputError, "2:4"),
        ({"level": 2, "grade": "chain"}, BudgetError, "level 3, 4 or 5"),
        ({"document": RING, "mines": 3}, InputError, "its own size"),
        ({"document": Position(["1?"])}, InputError, "made from a layout"),
        ({"document": SOLID, "grade": "single:chain"}, InputError, "has grade count"),
    ],
)
def test_what_the_options_rule_out_is_refused_at_once(options, error, fault):
    with pytest.raises(error, match=fault):
        mstool.puzzle(count=1, **options)
