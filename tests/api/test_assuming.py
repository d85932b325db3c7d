"""A board of a well-known size, without its total: drawings assume the usual one, and documents never do."""

from dataclasses import replace

import mstool
from mstool import Position
from mstool.core.position import Screenshot
from mstool.core.usual_totals import usual_total
from tests.cli.support import run

ONE_CLUE = ["1????????", *["?" * 9] * 8]


def pictured(grid):
    return Position(grid, _screenshot=Screenshot(b"", (0, 0, 1, 1)))


def test_the_answer_to_a_screenshot_is_labelled_in_a_drawing_and_absent_from_json():
    result, plain = mstool.analyze(pictured(ONE_CLUE)), mstool.analyze(Position(ONE_CLUE))
    assert mstool.dumps(result) == mstool.dumps(plain)
    assert result._assumption.answer.best == mstool.analyze(Position(ONE_CLUE, 10)).best
    assert "If this is beginner, with 10 mines:" in mstool.dumps(result, format="svg")
    assert mstool.dumps(result, format="svg", bare=True) == mstool.dumps(plain, format="svg", bare=True)


def test_a_typed_grid_gets_it_in_a_picture_alone():
    for format, is_assumed in ("svg", True), ("rich", False), ("text", False):
        assert (
            "If this is" in run("analyze", "--format", format, stdin={"grid": ONE_CLUE}).out
        ) == is_assumed


def test_a_total_that_cannot_be_is_not_assumed():
    assert mstool.analyze(pictured(["?" * 9, "?8??8????", *["?" * 9] * 7]))._assumption is None
    assert usual_total(Position(["F" * 9] * 9)) is None
    assert usual_total(replace(Position(ONE_CLUE), cut=["top"])) is None


def test_a_board_may_lie_on_its_side():
    assert usual_total(Position(["?" * 14] * 18)) == ("Google's medium", 40)
