"""Pictures as people send them: obstructed, cropped, tilted, lost, on paper, or with several boards."""

import shutil
import subprocess
from random import Random

import pytest
from PIL import Image, ImageDraw

import mstool
from mstool import InputError, Position
from mstool.core.puzzle_keys import is_puzzle
from mstool.vision.networks import STRAY, WRONG_FLAG
from mstool.vision.screenshot import read_screenshot
from tests.vision.support import GRID, MARGINS, MINES, PITCH, changed, scene, screenshot
from training.screenshots.obstacles import pointer
from training.screenshots.scenes import as_png, photographed
from training.screenshots.skins import HIT_MINE, Skin

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LEFT, TOP = MARGINS[:2]


def misread_cells(reading, grid=GRID):
    assert (len(reading.grid), len(reading.grid[0])) == (len(grid), len(grid[0]))
    cells = ((row, col) for row in range(len(grid)) for col in range(len(grid[0])))
    return {(row, col) for row, col in cells if reading.grid[row][col] != grid[row][col]} - {
        *reading.doubtful
    }


@pytest.mark.parametrize(("row", "col"), [(1, 6), (2, 3), (4, 4), (1, 0)])
def test_the_pointer_is_never_a_flag_or_a_clue(row, col):
    image, arrow = scene().image, pointer(Random(row + col), PITCH)
    image.paste(arrow, (LEFT + col * PITCH + 6, TOP + row * PITCH + 3), arrow)
    reading = read_screenshot(as_png(image))
    assert not misread_cells(reading) and not reading.refusal
    assert reading.may_hide_flag or reading.position.mines == MINES


def test_what_a_floating_button_hides_is_in_doubt_and_could_be_a_flag():
    image = scene().image
    corners = [(LEFT + col * PITCH, TOP + row * PITCH) for row, col in ((1.8, 2.8), (3.2, 4.2))]
    ImageDraw.Draw(image).ellipse(corners, "teal")
    reading = read_screenshot(as_png(image))
    assert (2, 3) in reading.doubtful and reading.may_hide_flag
    assert not misread_cells(reading) and not reading.refusal


@pytest.mark.parametrize("sliver", [2, 3, 5])
def test_a_sliver_of_the_next_cell_is_no_border(sliver):
    image = scene().image
    reading = read_screenshot(as_png(image.crop((0, 0, LEFT + 7 * PITCH + sliver, image.height))))
    assert reading.cut == ("right",)


@pytest.mark.parametrize(("degrees", "lean"), [(-9, 0), (2, 0), (5, 0.0003)])
def test_a_photograph_is_straightened_and_its_answer_drawn_on_that(degrees, lean):
    image = scene().image.resize((624, 720))
    image = image.transform(
        image.size, Image.Transform.PERSPECTIVE, (1, 0, 0, 0, 1, 0, 0, lean / 3), Image.Resampling.BICUBIC
    )
    image = photographed(Random(1), image.rotate(degrees, Image.Resampling.BICUBIC, expand=True), 1)
    position = mstool.loads(as_png(image))
    assert list(position.grid) == GRID
    shown = read_screenshot(position._screenshot.data).screenshot
    assert shown.box == pytest.approx(position._screenshot.box, abs=3)


def test_a_lost_game_gives_the_position_before_the_mine_was_hit():
    lost = changed((7, 8), WRONG_FLAG, changed((1, 4), HIT_MINE))
    for cell in (3, 4), (5, 0), (5, 5), (7, 2), (0, 8), (3, 7):
        lost = changed(cell, "*", lost)
    position = mstool.loads(screenshot(lost))
    assert list(position.grid) == changed((7, 8), "F", changed((1, 4), "*"))
    assert position.mines is None  # the counter does not fit the mines that show


def test_zeros_may_touch_hidden_cells_at_a_corner():
    grid = ["??????", "?111??", "?1001?", "?1001?", "??11??", "??????"]
    assert list(read_screenshot(screenshot(grid)).grid) == grid


def test_of_two_boards_the_one_that_reads_best_is_taken_and_a_box_chooses():
    smudged = changed((6, 2), STRAY, changed((0, 3), STRAY))
    first, second = scene(smudged).image, scene().image
    both = Image.new("RGB", (2 * first.width, first.height))
    both.paste(first)
    both.paste(second, (first.width, 0))
    with pytest.warns(UserWarning) as notes:
        assert mstool.loads(as_png(both)) == Position(GRID, MINES)
    assert any("another board" in str(note.message) for note in notes)
    boxed = read_screenshot(as_png(both), (first.width, first.height + 50, 10, 20))
    assert (len(boxed.doubtful), boxed.other_boards) == (2, 0)
    assert boxed.screenshot.box[:2] == pytest.approx((LEFT, TOP), abs=2)
    with pytest.raises(InputError, match="box holds nothing"):
        read_screenshot(as_png(both), (-9, 0, -1, 50))


@pytest.fixture(scope="module")
def puzzles():
    return [mstool.puzzle(rows=6, cols=7, seed=f"paper {number}") for number in range(4)]


def test_our_puzzle_picture_is_read_as_a_puzzle(puzzles):
    position = mstool.loads(mstool.dumps(puzzles[0], format="png"))
    assert (position.grid, position.cut, is_puzzle(position)) == (puzzles[0].grid, (), True)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="a page is drawn by pdftoppm")
def test_a_page_of_our_book_gives_one_of_its_puzzles(puzzles, tmp_path):
    (book := tmp_path / "book.pdf").write_bytes(mstool.dumps(puzzles, format="pdf"))
    page = subprocess.run(["pdftoppm", "-r", "100", "-l", "1", "-png", book], capture_output=True).stdout
    reading = read_screenshot(page)
    assert reading.grid in [puzzle.grid for puzzle in puzzles]
    assert reading.is_puzzle and reading.other_boards and not reading.doubtful


def test_a_refusal_names_its_cause_and_what_to_try():
    with pytest.raises(InputError, match="no number; if the game has not begun, open any cell"):
        mstool.loads(screenshot(["?" * 9] * 9, skin=Skin(1, "flat")))
    strays = [row.replace("2", STRAY).replace("F", STRAY).replace("??", STRAY + "?", 1) for row in GRID]
    with pytest.raises(InputError, match=r"cannot be sure of \d+ of the 72 cells, .*: try"):
        mstool.loads(screenshot(strays))
