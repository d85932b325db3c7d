"""Screenshots on the command line: files, pipes, the clipboard, the way to repair, and the overlay."""

import io
import os
import shutil
import subprocess
import time

import pytest
from PIL import Image, ImageColor

from mstool.view.marks import Mark, MarkedCell
from mstool.view.picture import tile_of
from mstool.vision.networks import STRAY
from tests.cli.support import COMMAND, PATIENCE, run
from tests.cli.tui.support import Terminal
from tests.vision.support import GRID, MARGINS, MINES, PITCH, changed, screenshot


@pytest.fixture
def shot(tmp_path):
    (path := tmp_path / "my shot.png").write_bytes(screenshot())
    return path


def test_a_file_and_a_pipe_are_answered_as_the_typed_grid_is(shot):
    typed = run("analyze", stdin={"grid": GRID, "mines": MINES})
    for outcome in run("analyze", shot), run("analyze", stdin=shot.read_bytes()):
        assert (outcome.status, outcome.document) == (0, typed.document)
        assert "\n  ".join(GRID) in outcome.err


def test_a_doubt_names_the_command_that_opens_it(shot):
    shot.write_bytes(screenshot(changed((6, 2), STRAY)))
    answered = run("analyze", shot, "--mines", MINES)
    assert (answered.status, answered.document["doubtful"], answered.document["mines"]) == (
        0,
        [[6, 2]],
        MINES,
    )
    assert answered.document["best"]["cell"] in answered.document["safe_cells"]
    assert f"mstool edit '{shot}' --mines {MINES}" in answered.err
    repaired = shot.with_name("repaired.json")
    with Terminal("edit", shot, "--mines", MINES, "-o", repaired, program=COMMAND) as terminal:
        terminal.wait_for("[6, 2]")
        terminal.press("1q")
        assert terminal.ending() == 0
    assert run("convert", repaired).document["grid"] == GRID


def test_the_answer_is_drawn_on_the_screenshot(shot):
    before, answer = Image.open(shot), run("analyze", shot).document
    after = Image.open(io.BytesIO(run("analyze", shot, "--format", "png").data))
    assert after.width == 2 * before.width  # so that the proof's letters are legible
    assert after.height > 2 * before.height
    green = ImageColor.getrgb(tile_of(MarkedCell(Mark.PROVED_SAFE, "?")).fill)
    assert len(answer["safe_cells"]) > 1
    for row, col in (cell for cell in answer["safe_cells"] if cell != answer["best"]["cell"]):
        x, y = 2 * (MARGINS[0] + col * PITCH), 2 * (MARGINS[1] + row * PITCH)
        assert max(after.crop((x, y, x + 2 * PITCH, y + 2 * PITCH)).getcolors(9999))[1] == green


def test_the_letters_of_a_proof_leave_the_digits_of_its_clues_in_view(shot):
    before = Image.open(shot).convert("RGB")
    before = before.resize((2 * before.width, 2 * before.height), Image.Resampling.BICUBIC)
    after = Image.open(io.BytesIO(run("analyze", shot, "--format", "png").data)).convert("RGB")
    for row, col in (4, 0), (5, 1):  # the clues that prove [6, 0] safe
        x, y = 2 * (MARGINS[0] + col * PITCH), 2 * (MARGINS[1] + row * PITCH)
        middle = x + 15, y + 15, x + 2 * PITCH - 15, y + 2 * PITCH - 15
        assert after.crop(middle).tobytes() == before.crop(middle).tobytes()


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xclip")):
        pytest.skip("the clipboard's tests need Xvfb and xclip")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "64x64x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}", "WAYLAND_DISPLAY": ""}
        server.terminate()


def copy(display, data, kind):
    """xclip holds the clipboard in the background, until the next copy or the display's end."""
    xclip, settings = ["xclip", "-selection", "clipboard", "-target", kind], os.environ | display
    subprocess.run(xclip, input=data, env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    deadline = time.monotonic() + PATIENCE
    while subprocess.run([*xclip, "-out"], env=settings, capture_output=True).stdout != data:
        assert time.monotonic() < deadline


def test_the_clipboard_may_hold_a_picture_text_or_a_file(display, shot):
    for data, kind in (
        (shot.read_bytes(), "image/png"),
        ("\n".join(GRID).encode(), "UTF8_STRING"),
        (shot.as_uri().encode(), "text/uri-list"),
    ):
        copy(display, data, kind)
        assert run("convert", "--clipboard", **display).document["grid"] == GRID


def test_the_clipboard_s_faults(display, shot):
    copy(display, screenshot(changed((6, 2), STRAY)), "image/png")
    assert "mstool edit --clipboard" in run("analyze", "--clipboard", **display).err
    copy(display, b"%PDF", "application/pdf")
    assert "neither a picture nor text" in run("analyze", "--clipboard", **display).err
    assert "not both" in run("analyze", shot, "--clipboard", **display).err
    assert "no clipboard here" in run("analyze", "--clipboard", DISPLAY="", WAYLAND_DISPLAY="").err
