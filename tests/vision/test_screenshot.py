"""Boards are found and read in drawn screenshots, and what is not read is refused."""

import io
import pickle
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import mstool
from mstool import InputError, Position
from mstool.formats.reading import ReadOptions
from mstool.formats.registry import read_with_doubts
from mstool.vision.counter import read_counter
from mstool.vision.lattice import Axis, Lattice
from mstool.vision.networks import STRAY, WEIGHTS
from tests.vision.support import GRID, MARGINS, MINES, PITCH, changed, classic_skin, scene, screenshot
from training.screenshots.scenes import (
    as_jpeg,
    as_png,
    clutter,
    cropped,
    draw_scene,
    pasted,
    random_grid,
    random_puzzle,
)
from training.screenshots.skins import FAMILIES, HIT_MINE, QUESTION, ZERO, Skin

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LEFT, TOP = MARGINS[:2]


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize("family", FAMILIES)
def test_most_skins_are_read_and_none_is_misread(family):
    exact = 0
    for seed in range(4):
        rng = Random(f"{family} {seed}")
        grid, mines = (random_puzzle if family == "paper" else random_grid)(rng, 9, 11)
        drawn = draw_scene(rng, Skin(rng.getrandbits(40), family), grid, PITCH, MARGINS, mines)
        try:
            position = mstool.loads(as_png(drawn.image))
        except InputError:
            continue
        expected = [row.replace(ZERO, "0") for row in grid]
        for cell in position.extra.get("doubtful", ()):
            expected = changed(cell, "?", expected)
        assert list(position.grid) == expected
        assert position.mines in (None, mines)
        exact += not position.cut  # a side wrongly taken as cut loses proofs, but makes none false
    assert exact >= (2 if family == "merged" else 3)  # with no lines, where a board ends is often unclear


def turned_by_exif(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.rotate(90, expand=True), "JPEG", quality=90, exif=exif)


WAYS_TO_SAVE = {
    "shrunk": lambda image: as_png(image.resize([round(side * 0.8) for side in image.size])),
    "enlarged": lambda image: as_png(image.resize([round(side * 4.3) for side in image.size])),
    "jpeg": lambda image: saved(image, "JPEG", quality=70),
    "webp": lambda image: saved(image, "WEBP"),
    "bmp": lambda image: saved(image, "BMP"),
    "palette": lambda image: as_png(image.quantize()),
    "transparent": lambda image: as_png(image.convert("RGBA")),
    "exif": turned_by_exif,
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_any_size_and_kind_of_file(way):
    assert mstool.loads(WAYS_TO_SAVE[way](scene().image)) == Position(GRID, MINES)


def test_a_board_is_found_on_a_desktop():
    desktop = pasted(Random(2), scene(), (1920, 1080), PITCH)
    assert mstool.loads(as_png(desktop.image)) == Position(GRID, MINES)


def test_question_marks_are_hidden_cells_and_zeros_may_be_written():
    drawn = [row.replace("0", ZERO) for row in changed((7, 7), QUESTION)]
    assert list(mstool.loads(screenshot(drawn)).grid) == GRID


@pytest.mark.parametrize("left", [-12, 0, 7, 25, 36, 48, 59, 111, 137, 187])
def test_the_counter(left):
    lattice = Lattice(Axis(LEFT, PITCH, 9), Axis(TOP, PITCH, 8))
    drawn = draw_scene(Random(left), classic_skin(), GRID, PITCH, MARGINS, left + 1).image
    assert read_counter(drawn, lattice) == read_counter(as_jpeg(drawn, 70), lattice) == left


def test_the_total_is_never_assumed_and_the_user_s_wins():
    assert mstool.loads(screenshot(skin=Skin(1, "flat"))).mines is None
    assert mstool.loads(screenshot(), mines=15).mines == 15
    assert mstool.loads(screenshot(), mines_left=15).mines == 16


def test_a_cropped_board_is_cut():
    part = cropped(scene(), (LEFT + PITCH // 2, TOP + 2 * PITCH, LEFT + 5 * PITCH + 9, TOP + 9 * PITCH))
    position = mstool.loads(as_png(part.image))
    assert position == Position([row[1:5] for row in GRID[2:]], cut=["top", "left", "right"])


def test_a_total_makes_a_borderless_board_whole():
    bare = as_png(scene().image.crop((LEFT, TOP, LEFT + 9 * PITCH, TOP + 8 * PITCH)))
    assert mstool.loads(bare) == Position(GRID, cut=["top", "bottom", "left", "right"])
    assert mstool.loads(bare, mines=MINES) == Position(GRID, MINES)


def doubtful_reading(data, refusal):
    with pytest.raises(InputError, match=refusal):
        mstool.loads(data)
    [(_, reading)] = read_with_doubts(io.BytesIO(data), ReadOptions(), [].append)
    assert reading.position._screenshot.data == data
    return reading


def test_a_foreign_sign_is_in_doubt():
    with pytest.warns(UserWarning, match=r"cannot be sure of the cell at \[6, 2\]"):
        position = mstool.loads(screenshot(changed((6, 2), STRAY)))
    assert position == Position(changed((6, 2), "?"), extra={"doubtful": [[6, 2]]})  # it may be a flag


def test_a_clue_is_never_altered_to_fit():
    clashing = changed((1, 2), "4")
    reading = doubtful_reading(screenshot(clashing), r"as read, .*\[1, 2\]")
    assert list(reading.position.grid) == clashing


def test_the_library_draws_the_answer_and_its_proof_on_the_screenshot(monkeypatch):
    position = mstool.loads(screenshot())
    assert (type(position), repr(position)) == (Position, repr(Position(GRID, MINES)))
    explained = mstool.dumps(mstool.analyze(position, explain=True), format="png")
    assert explained != mstool.dumps(mstool.analyze(Position(GRID, MINES), explain=True), format="png")
    result = pickle.loads(pickle.dumps(mstool.analyze(replace(position))))
    assert result.steps is None
    monkeypatch.delattr("mstool.solver.odds.SolvedPosition.__init__")  # drawing solves nothing
    assert mstool.dumps(result, format="png") == explained


def test_a_position_pickled_by_release_1_1_keeps_its_screenshot():
    stored = (
        b"\x80\x02cmstool.vision.reading\nPicturedPosition\n)\x81(Vextra\n}Vgrid\nV1?\n\x85Vmines\nK\x01"
        b"Vcut\n)Vpicture\nC\x03pngVbox\n(K\x00K\x00K\x08K\x04tdb."
    )
    position = pickle.loads(stored)
    assert (position, position._screenshot) == (Position(["1?"], 1), (b"png", (0, 0, 8, 4)))


def test_mines_with_no_sign_of_the_one_that_was_hit_are_a_finished_game():
    lost, mines = random_grid(Random(3), 9, 9, lost=True)
    grid = [row.replace(HIT_MINE, "*") for row in lost]
    with pytest.raises(InputError, match="finished game: its mines are laid bare"):
        mstool.loads(screenshot(grid, mines))


@pytest.mark.parametrize("mine", "F?")
def test_a_won_game_is_called_finished(mine):
    won = [row.replace("F", mine) for row in ["0001F100", "11011100", "F1000011", "1101111F", "0001F111"]]
    with pytest.raises(InputError, match="finished game: it is won"):
        mstool.loads(screenshot(won, 4))


def ruled(digits):
    image, rng = Image.new("RGB", (440, 440), "white"), Random(4)
    draw = ImageDraw.Draw(image)
    for row, col in np.ndindex(9, 9):
        x, y = 40 + 40 * col, 40 + 40 * row
        draw.rectangle((x, y, x + 40, y + 40), None, "grey")
        draw.text((x + 20, y + 20), rng.choice(digits), "black", ImageFont.load_default(28), "mm")
    return image


NO_BOARDS = {
    "sudoku": lambda: ruled("123456789        "),
    "squared paper": lambda: ruled(" "),
    "clutter": lambda: clutter(Random(5), (800, 600), PITCH),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "a line": lambda: Image.new("RGB", (3000, 20)),
}


@pytest.mark.parametrize("name", NO_BOARDS)
def test_a_picture_with_no_board_is_called_that(name):
    with pytest.raises(InputError, match="no Minesweeper board"):
        mstool.loads(as_png(NO_BOARDS[name]()))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "BMP"])
def test_a_truncated_file_is_refused(format):
    whole = saved(scene().image, format)
    for length in 16, len(whole) // 2, len(whole) * 9 // 10:
        with pytest.raises(InputError, match="truncated or damaged"):
            mstool.loads(whole[:length])


def test_too_many_pixels_are_refused_from_the_header():
    with pytest.raises(InputError, match="limit of 40,000,000 pixels"):
        mstool.loads(as_png(Image.new("1", (8000, 5001)))[:100])


def test_the_weights_are_small_and_no_pickle():
    assert WEIGHTS.stat().st_size < 1_000_000
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        assert {stored[name].dtype.name for name in stored.files} == {"float16"}
