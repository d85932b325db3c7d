"""`mstool edit` on a real pseudo-terminal."""

import os
import signal

import pytest

import mstool
from tests.cli.support import COMMAND, run
from tests.cli.tui.support import READY, RIGHT, Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def editor(*arguments, **settings):
    return Terminal(*arguments, program=(*COMMAND, "edit"), **settings)


@pytest.mark.parametrize("is_killed", [False, True])
def test_keys_and_mouse_build_a_position_that_is_kept(tmp_path, is_killed):
    with editor("--rows", 2, "--cols", 3, "-o", tmp_path / "p.json") as terminal:
        terminal.wait_for(READY)
        terminal.press("121", until="Open [1, 1].")
        terminal.click(RIGHT, (1, 1), until="Your flag on [1, 1] is wrong")
        terminal.press("t2\r", until="2 mines, 1 left")
        terminal.process.send_signal(signal.SIGTERM) if is_killed else terminal.press("q")
        assert (terminal.ending(), terminal.is_restored) == (143 if is_killed else 0, True)
    assert mstool.loads((tmp_path / "p.json").read_bytes()) == mstool.Position(["121", "?F?"], 2)


def test_a_grid_whose_clues_clash_opens_for_repair(tmp_path):
    (tmp_path / "p.txt").write_text("???\n?0?\n8??\n")
    with editor(tmp_path / "p.txt", "--symbols", "hidden=?") as terminal:
        terminal.wait_for("No layout fits.")
        assert "8!" in terminal.text
        terminal.press("\r0", until="Open [")
        terminal.press("q")
        assert terminal.ending() == 0
        assert b"0??" in terminal.data.rpartition(b"grid:")[2]  # work that no file holds is printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["expert"], "needs a terminal"), (["exprt"], "neither a file nor a preset"), (["--rows", 3], "--cols")],
)
def test_refusals(arguments, cause):
    result = run("edit", *arguments, stdin=None)
    assert result.status == 2
    assert cause in result.err
