"""The PNG picture, which must be the SVG one."""

import io
import shutil
import subprocess
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageFilter

import mstool
from mstool import Position
from mstool.formats import png
from mstool.view import raster
from tests.formats.support import BOARD, FIXTURES

ANALYSIS = mstool.analyze(Position(["01F??", "01?F?", "01???"], 3))
CUT = mstool.analyze(Position(["01?", "01?"], cut=["top", "right"]))


def image_of(document):
    return Image.open(io.BytesIO(mstool.dumps(document, format="png"))).convert("RGB")


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs rsvg-convert, to draw the SVG")
@pytest.mark.parametrize("document", [BOARD, ANALYSIS, CUT])
def test_it_is_the_picture_that_svg_draws(document):
    svg = mstool.dumps(document, format="svg").encode()
    drawn = subprocess.run(["rsvg-convert", "--zoom", "2"], input=svg, capture_output=True, check=True)
    theirs, ours = Image.open(io.BytesIO(drawn.stdout)).convert("RGB"), image_of(document)
    assert ours.size == theirs.size
    # The words below depend on the font, so only the board is compared, and by patches.
    board = (0, 0, ours.width, 2 * (33 + 30 * document.rows))
    difference = ImageChops.difference(ours, theirs).crop(board).filter(ImageFilter.BoxBlur(15))
    assert max(high for _, high in difference.getextrema()) < 60


def test_cut_sides_show():
    def has_orange(image, box):
        return (224, 108, 0) in [colour for _, colour in image.crop(box).getcolors(10_000)]

    top, bottom = (60, 48, 160, 64), (60, 168, 160, 184)
    assert has_orange(image_of(CUT), top) and not has_orange(image_of(CUT), bottom)


def test_cells_shrink_to_keep_within_the_limit(monkeypatch):
    position = Position(["?" * 20] * 20)
    width, height = image_of(position).size
    monkeypatch.setattr(png, "MAX_PIXELS", width * height - 1)
    assert image_of(position).size == (width // 2, height // 2)
    monkeypatch.undo()
    with pytest.raises(mstool.InputError, match="40,000,000 pixels; svg"):
        image_of(Position(["?" * 500] * 500))


def test_any_text_is_drawn_on_a_machine_without_fonts(monkeypatch):
    monkeypatch.setattr(raster, "_font_files", lambda: ())
    monkeypatch.setattr(raster, "_font", raster._font.__wrapped__)
    image = image_of(replace(BOARD, seed="W" * 60 + "\x00\ud800\n"))
    assert image.crop((0, image.height - 80, image.width, image.height)).convert("L").getextrema()[0] < 100


def test_the_stored_sample_opens():
    assert Image.open(FIXTURES / "stored" / "sample.png").size == (560, 444)
