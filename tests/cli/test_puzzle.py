"""`mstool puzzle`, and what the other commands make of a puzzle."""

import io
import re
import shlex

import pytest
from PIL import Image

import mstool
from tests.cli.support import run

SMALL = ("puzzle", "--rows", 5, "--cols", 6, "--seed", "cli")


@pytest.fixture
def puzzle():
    return run(*SMALL).document


def test_the_document_is_the_librarys_and_survives_json_and_text(puzzle):
    assert puzzle.keys() >= {"grid", "mines", "solution", "grade", "effort", "seed", "index"}
    assert run(*SMALL).out == mstool.dumps(mstool.puzzle(rows=5, cols=6, seed="cli"))
    assert run("convert", stdin=run(*SMALL, "--format", "text").out).document == puzzle


def test_the_drawing_hides_the_solution_and_says_how_to_make_it_again():
    options = (
        *SMALL,
        "--symmetry",
        "turn",
        "--no-zeros",
        "--no-total",
        "--grade",
        "single:pair",
        "--index",
        3,
    )
    drawing = run(*options, "--format", "rich").out
    assert "✹" not in drawing
    assert run(*shlex.split(drawing.partition("Make it again: mstool")[2])).document == run(*options).document


@pytest.mark.parametrize("format", ["svg", "png"])
def test_a_picture_shows_the_solution_only_once_it_is_solved(puzzle, format):
    def picture(command, **changes):
        return run(command, "--format", format, stdin=puzzle | changes).data

    assert picture("convert") == picture("convert", solution=["*" * 6] * 5) != picture("solve")
    if format == "svg":
        assert b"<circle" in picture("solve") and b"<circle" not in picture("convert")


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_false_claims_are_replaced(puzzle, command):
    answer = run(
        command, stdin=puzzle | {"grade": "count", "effort": 999, "level": 5, "solution": ["*" * 6] * 5}
    ).document
    assert all(answer[key] == puzzle[key] for key in ("grade", "effort", "level", "solution"))
    spoilt = run(command, stdin=puzzle | {"grid": ["?" * 6] * 5}).document
    assert spoilt.keys().isdisjoint({"grade", "effort", "level", "solution"})


@pytest.mark.parametrize("command", ["convert", "solve", "analyze"])
def test_keys_of_another_shape_stay_the_users(command):
    own = {"solution": "see page 4", "effort": "high", "level": "expert", "unique": "yes"}
    assert run(command, stdin={"grid": ["1?"], **own}).document.items() >= own.items()


def test_analyze_gives_the_verdict_and_no_click():
    grid = mstool.puzzle(rows=8, cols=8, no_total=True, seed="setter").grid
    drawing = run("analyze", "--format", "rich", "--puzzle", stdin="\n".join(grid)).out
    assert re.search("One solution, .*grade pair", drawing) and "Open" not in drawing
    fewer = "\n".join(["?" * 8, *grid[1:]])
    drawing = run("analyze", "--format", "rich", "--puzzle", stdin=fewer).out
    assert "More than one solution" in drawing and "Undecided: [0, " in drawing and "Open" not in drawing
    assert run("analyze", stdin=fewer).document["unique"] is False


def test_only_a_puzzles_own_document_has_no_best_move(puzzle):
    assert run("analyze", stdin=puzzle).document["best"] is None
    assert run("analyze", stdin={"grid": puzzle["grid"]}).document["best"]["risk"] == 0


def test_the_positions_of_a_data_set_hold_no_solution(puzzle):
    positions = run("solve", "--positions", stdin=puzzle).documents
    assert positions and all(each.keys().isdisjoint({"solution", "seed"}) for each in positions)


def test_convert_makes_the_same_book(tmp_path):
    options, book = ("--title", "Class 7b", "--page", "letter", "--per-page", 2), tmp_path / "book.pdf"
    assert run(*SMALL, "--count", 3, *options, "-o", book).status == 0
    assert (
        run("convert", "--format", "pdf", *options, stdin=run(*SMALL, "--count", 3).out).data
        == book.read_bytes()
    )


def test_a_link_can_stand_for_a_file(puzzle):
    link = run(*SMALL, "--format", "puzzlink").out.strip()
    assert run("solve", link).document["solution"] == puzzle["solution"]


def test_a_refused_title_leaves_no_file(tmp_path):
    result = run(*SMALL, "--title", "שולה", "-o", tmp_path / "book.pdf")
    assert result.status == 2 and "cannot be printed" in result.err
    assert not list(tmp_path.iterdir())


def test_a_puzzle_that_is_drawn_as_a_position_is_not_called_stuck(puzzle):
    row, col = run("solve", stdin=puzzle).document["safe_cells"][0]
    for options in ("--cell", f"{row},{col}"), ("--cut", "top"):
        count = len(run("analyze", *options, stdin=puzzle).document["safe_cells"])
        drawing = run("analyze", *options, "--format", "rich", stdin=puzzle).out
        assert drawing.endswith(f"Proved safe: {count} cells in all.\n")


def test_the_reason_is_given_once_when_the_best_guess_is_asked_about():
    drawing = run("analyze", "--cell", "0,1", "--mines", 1, "--format", "rich", stdin="1?\n??").out
    assert "Guess [0, 1]" in drawing and drawing.count("risk of a mine") == 1


SCATTERED = {"grid": ["1???1", "?????", "?????", "?1??1"], "mines": 4}


@pytest.mark.parametrize("format", ["rich", "svg"])
def test_a_game_with_scattered_clues_keeps_its_move(format):
    row, col = run("analyze", stdin=SCATTERED).document["best"]["cell"]
    drawing = run("analyze", "--format", format, stdin=SCATTERED).out
    assert f"Open [{row}, {col}]" in drawing and "solution" not in drawing


@pytest.mark.parametrize("format", ["rich", "svg"])
def test_a_puzzle_with_several_solutions_shows_its_odds(format):
    answer = run("analyze", "--puzzle", stdin=SCATTERED).document
    assert answer["puzzle"] is True and answer["best"] is None
    drawing = run("analyze", "--format", format, stdin=answer).out
    assert "More than one solution" in drawing
    assert {risk for row in answer["probabilities"] for risk in row} == {None, 0, 1 / 3, 1 / 5}
    assert {"33", "20"} <= set(re.split(r"[\s<>]", drawing))


@pytest.mark.parametrize("format", ["rich", "svg"])
def test_a_typed_position_with_one_solution_says_so_beside_its_move(puzzle, format):
    typed = {"grid": puzzle["grid"], "mines": puzzle["mines"]}
    drawing = run("analyze", "--format", format, stdin=typed).out
    assert re.search("One solution, .*grade pair", drawing) and "Open [" in drawing
    assert "One solution" in run("solve", "--format", format, stdin=typed).out


def test_only_true_makes_a_puzzle():
    for value in "No. 5", 1, False:
        answer = run("analyze", stdin=SCATTERED | {"puzzle": value}).document
        assert answer["puzzle"] == value and answer["best"]
    assert "takes the place" in run("convert", "--puzzle", stdin=SCATTERED | {"puzzle": "No. 5"}).err
    assert mstool.loads_all("grid:\n1?", puzzle=True)[0].extra == {"puzzle": True}


@pytest.mark.parametrize(
    ("source", "fault"), [({"layout": [".*"]}, "whole layout"), ({"grid": ["1*"]}, "lost")]
)
def test_a_board_or_a_lost_game_cannot_be_called_a_puzzle(source, fault):
    result = run("convert", "--puzzle", stdin=source)
    assert result.status == 2 and "--puzzle" in result.err and fault in result.err


def test_a_layout_from_a_file_is_kept_and_can_be_made_again(tmp_path):
    (file := tmp_path / "my heart.txt").write_text(".*.*.\n*.*.*\n.*.*.\n..*..\n")
    drawing = run("puzzle", file, "--level", 1, "--format", "rich").out
    again = run(*shlex.split(drawing.partition("Make it again: mstool")[2])).document
    assert "very easy (level 1)" in drawing
    assert again["solution"] == file.read_text().split() and again["level"] == 1


@pytest.mark.parametrize(
    ("name", "count", "fault"), [("x.pdf", 10_001, "10,000"), ("x.mbf", 1, "cannot hold")]
)
def test_what_the_output_cannot_take_is_refused_before_any_puzzle_is_made(name, count, fault, tmp_path):
    impossible = "--rows", 2, "--cols", 2, "--grade", "chain"
    result = run("puzzle", *impossible, "--count", count, "-o", tmp_path / name)
    assert result.status == 2 and fault in result.err and not list(tmp_path.iterdir())


def test_a_bare_picture_has_just_the_clues_and_is_fine_enough_to_print(puzzle):
    svg = run("convert", "--bare", "--format", "svg", stdin=puzzle).out
    assert set(re.findall(r">([^<]*)</text>", svg)) == set("".join(puzzle["grid"])) - {"?"}
    png = Image.open(io.BytesIO(run("convert", "--bare", "--format", "png", stdin=puzzle).data))
    assert png.size == (6 * 120 + 24, 5 * 120 + 24) and png.info["dpi"][0] > 300
    assert "no effect on any format but svg and png" in run("convert", "--bare", stdin=puzzle).err


def test_a_layout_may_be_drawn_in_any_symbols(tmp_path):
    (file := tmp_path / "heart.txt").write_text("-#-#-\n#-#-#\n-#-#-\n--#--\n")
    drawing = run("puzzle", file, "--symbols", "mine=#,safe=-", "--format", "rich").out
    again = run(*shlex.split(drawing.partition("Make it again: mstool")[2])).document
    assert again["solution"] == [".*.*.", "*.*.*", ".*.*.", "..*.."]
    assert run("puzzle", "--symbols", "mine=#").status == 2


def test_a_layout_that_no_clues_pin_down_is_a_fault_of_the_input():
    result = run("puzzle", "-", "--no-total", stdin={"layout": ["**.", "**.", "..."]})
    assert result.status == 2 and "[0, 0]" in result.err
