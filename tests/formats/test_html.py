"""What the page of puzzles holds. Playing it is tested in `tests/web`."""

import json
import re

import pytest

import mstool
from tests.cli.support import run


def embedded(page):
    return json.loads(re.search(r'<script id="book" type="application/json">(.*?)</script>', page)[1])


def test_a_dozen_puzzles_make_a_small_page_whose_steps_prove_each_answer():
    page = mstool.dumps(mstool.puzzle(grade="single:count", seed="dozen", count=12), format="html")
    assert len(page.encode()) < 300_000 and not re.search("https?:", page)
    for puzzle in embedded(page)["puzzles"]:
        marks = ["." if symbol != "?" else "?" for symbol in puzzle["grid"]]
        for step in puzzle["steps"]:
            assert step["lines"]
            for cells, mark in (step["safe"], "."), (step["mines"], "*"):
                for cell in cells:
                    marks[cell] = mark
        assert "".join(marks) == puzzle["solution"]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"layout": ["*.", ".."]}, "holds puzzles, not boards"),
        ({"grid": ["1?", "??"]}, "more than one solution"),
    ],
)
def test_anything_but_a_puzzle_is_refused(document, cause, tmp_path):
    outcome = run("convert", "-o", tmp_path / "page.html", stdin=json.dumps(document))
    assert outcome.status == 2 and cause in outcome.err and not [*tmp_path.iterdir()]


@pytest.mark.parametrize("command", [("convert", "--format", "html"), ("play", "--json")])
def test_a_puzzle_for_a_screen_has_at_most_100_cells_a_side(command, tmp_path):
    def outcome(cols):
        (file := tmp_path / "wide.json").write_text(
            json.dumps({"grid": ["0" * cols, "?" * cols], "puzzle": True})
        )
        return run(*command, file)

    refused = outcome(101)
    assert (outcome(100).status, refused.status) == (0, 2) and "100 cells a side at most" in refused.err
