"""Puzzles by keys and by lines."""

import json
import random
import shutil
from pathlib import Path

import pytest

import mstool
from mstool.play.files import PlayedFile
from mstool.play.menu import Menu
from mstool.play.mode import FrontEnd
from mstool.play.puzzle.attempt import Attempt
from mstool.play.puzzle.mode import PuzzleMode
from mstool.play.puzzle.sitting import PuzzleSitting
from mstool.play.waiting import Waiter
from mstool.view.marks import Mark, Remark
from tests.cli.support import FIXTURES, run

TINY = {"grid": ["1??", "?2?", "0?1"], "mines": 2, "puzzle": True}
"""Its mines are at [0, 1] and [1, 2]."""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def playing(*puzzles):
    sitting = PuzzleSitting(PlayedFile("set.jsonl", iter([("", puzzle) for puzzle in puzzles])))
    sitting.remember(pytest.fail)
    sitting.skip_solved()
    mode = PuzzleMode(sitting)
    mode.show(FrontEnd())
    return mode


def tiny():
    return mstool.loads(json.dumps(TINY))


def by_lines(document, commands, *flags):
    Path("puzzle.json").write_text(json.dumps(document))
    return run("play", "puzzle.json", *flags, stdin="\n".join(commands))


def test_a_satisfied_clue_dims_and_a_broken_one_stands_out():
    mode = playing(tiny())
    mode.click("right", (1, 0))
    marks = mode.screen().marks
    assert (marks.at(0, 0).remark, marks.at(2, 0).remark) == (Remark.SATISFIED, Remark.CLASH)
    for cell in (1, 0), (0, 1):
        mode.click("left", cell)
    marks = mode.screen().marks
    assert (marks.at(0, 0).remark, marks.at(2, 0).remark) == (Remark.CLASH, None)
    assert marks.at(0, 1).mark is Mark.MARKED_SAFE and marks.grid == tuple(TINY["grid"])


def test_a_check_counts_the_wrong_marks_before_it_shows_them():
    mode = playing(tiny())
    mode.click("right", (0, 2))
    mode.press("c")
    assert mode.state.message.headline == "1 mark is wrong." and not mode.screen().marks.clashes
    mode.press("c")
    assert mode.state.message.text == "1 mark is wrong: [0, 2]." and (0, 2) in mode.screen().marks.clashes
    for key in "uc":
        mode.press(key)
    assert mode.state.message.text == "No mark is wrong."


def test_a_hint_lights_its_clues_before_it_gives_the_answer():
    mode = playing(tiny())
    mode.press("t")
    assert mode.state.message.headline == "Look at A." and not mode.screen().marks.proof.safe
    mode.press("t")
    assert mode.state.message.headline == "[1, 0] is safe." and mode.state.cursor == (1, 0)


@pytest.mark.parametrize("grade", ["single", "pair", "chain", "count"])
def test_hints_lead_to_the_solution_whatever_wrong_marks_there_are(grade):
    chance = random.Random(grade)
    for puzzle in mstool.puzzle(rows=6, cols=6, grade=grade, seed="hints", count=3):
        attempt, solution = Attempt(puzzle, Waiter()), puzzle.extra["solution"]
        hidden = [(row, col) for row in range(6) for col in range(6) if puzzle.grid[row][col] == "?"]
        for cell in chance.sample(hidden, 8):
            chance.choice([attempt.flag, attempt.mark_safe])(cell)
        for _ in hidden:
            if attempt.status == "playing":
                move = attempt.hint(chance.choice(hidden)).move
                assert move.risk == (solution[move.cell[0]][move.cell[1]] == "*")
                (attempt.flag if move.risk else attempt.mark_safe)(move.cell)
        assert attempt.status == "won"


def test_leaving_keeps_the_marks_and_a_solved_puzzle_is_passed_over():
    puzzles = [tiny(), mstool.puzzle(rows=5, cols=5, seed="next")]
    first = playing(*puzzles)
    first.click("right", (0, 1))
    first.click("left", (1, 0))
    again = playing(*puzzles)
    assert again.sitting.attempt.marks == first.sitting.attempt.marks
    assert Menu(None, pytest.fail).resumable == [] and run("play", "--resume").status == 0
    again.click("right", (1, 2))
    assert again.screen().outcome.headline == "Solved"
    later = playing(*puzzles)
    assert later.screen().title.text == "5 x 5, 6 mines, puzzle 2, easy"
    later.press("n")
    assert later.screen().title.remark.startswith("puzzle, ") and later.size == (5, 5)


def test_the_menu_offers_a_fresh_puzzle_and_then_the_way_back_to_it():
    menu = Menu(None, pytest.fail)
    mode = menu.begin(menu.puzzle)
    menu.refresh()
    assert mode.size == (10, 10) and menu.begin(menu.way_back) is mode


def test_by_lines_nothing_is_revealed_and_no_mark_ends_it():
    secret = TINY | {"solution": ["***", "...", "..."], "seed": "s", "index": 0, "id": "mine"}
    commands = ["open 0 1", "flag 0 2", "flag 0 0", "hint", "undo", "flag 0 1", "flag 1 2"]
    *earlier, last = map(json.loads, by_lines(secret, commands, "--json").out.splitlines())
    assert all(each["status"] == "playing" and not {"solution", "seed"} & each.keys() for each in earlier)
    assert (earlier[1]["grid"], earlier[1]["play"]) == (TINY["grid"], {"safe": [[0, 1]]})
    assert "is a clue" in earlier[3]["error"] and earlier[4]["hint"]["cell"] == [1, 0]
    assert [step["text"] for step in earlier[4]["steps"]] == [earlier[4]["hint"]["why"]]
    assert (last["status"], last["solution"], last["id"]) == ("won", [".*.", "..*", "..."], "mine")


def test_plain_lines_tell_the_news_and_a_saved_puzzle_goes_on():
    told = by_lines(
        TINY, ["flag 1 0", "open 2 1", "check", "check", "look 1 1", "save on.txt"], "--plain"
    ).out
    assert "[1, 0] is flagged. 1 mine left. Broken clues: [2, 0]." in told
    assert "1 mark is wrong: [1, 0]." in told and "Marked safe: [2, 1]." in told
    assert "Row 1: F 2 H\nRow 2: 0 S 1" in run("play", "on.txt", "--plain", stdin="").out


def test_only_a_puzzle_with_one_solution_is_played():
    assert "more than one solution" in by_lines({"grid": ["1??", "???"], "puzzle": True}, []).err
    assert "--puzzle plays it" in by_lines({"grid": TINY["grid"], "mines": 2}, []).err
    assert by_lines({"grid": TINY["grid"], "mines": 2}, [], "--puzzle").status == 0


def test_the_stored_marks_open_whole(home):
    shutil.copytree(FIXTURES / "stored" / "home-1.2", home)
    attempt = playing(tiny()).sitting.attempt
    assert (attempt.grid, attempt.safe_cells) == (("1F?", "?2?", "0?1"), ((1, 0),))
