"""Progress, on real pseudo-terminals."""

import os
import signal
import subprocess

import pytest

from mstool.cli.progress import ProgressLine
from tests.cli.support import PATIENCE, PseudoTerminal, screen_of

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

SLOW_BOARD = ["generate", "hard", "--mines", 190, "--no-guess", "--method", "uniform"]


def test_the_line_gives_count_time_and_detail():
    progress = ProgressLine("boards", 4)
    progress.advance()
    progress.tell("7 deals tried")
    assert progress.text(1205) == "[#####---------------] 1/4 boards  20:05  1:00:15 left  7 deals tried"


def test_one_slow_board_shows_progress_within_the_window_and_leaves_no_trace():
    with PseudoTerminal(*SLOW_BOARD, size=(24, 20)) as terminal:
        terminal.read(until=b"working")
        terminal.process.send_signal(signal.SIGINT)
        terminal.read()
        assert terminal.process.wait(PATIENCE) == 130
    assert max(map(len, terminal.data.split(b"\r"))) < 20
    assert not "".join(screen_of(terminal.data).display).strip()


def test_progress_makes_way_for_answers_and_messages(tmp_path):
    (tmp_path / "slow_bot.py").write_text(
        "import pathlib, time\n"
        "def move(position):\n"
        "    while not pathlib.Path('go').exists():\n"
        "        time.sleep(0.01)\n"
        "    return 0, 2\n"
    )
    (tmp_path / "in.jsonl").write_text('{"grid": ["01?", "01?"], "mines": 1}\n{]\n')
    with PseudoTerminal("analyze", "in.jsonl", "--strategy", "slow_bot:move", cwd=tmp_path) as terminal:
        terminal.read(until=b"working")
        (tmp_path / "go").touch()
        terminal.read()
    lines = [line.rstrip() for line in screen_of(terminal.data).display]
    assert lines[0] == "2 x 3 · 1 mine"
    assert "working" not in "".join(lines)
    assert any(line.startswith("mstool: error: in.jsonl, line 2") for line in lines)


def test_a_long_run_into_a_file_shows_a_bar():
    with PseudoTerminal("generate", "--count", 10**9, stdout=subprocess.DEVNULL) as terminal:
        terminal.read(until=b" left")
    assert b"/1,000,000,000 boards" in terminal.data


def test_quick_work_shows_none():
    with PseudoTerminal("generate", stdout=subprocess.DEVNULL) as terminal:
        terminal.read()
    assert terminal.data == b""


def test_a_pipe_gets_none(capsys, monkeypatch):
    monkeypatch.setattr("mstool.cli.progress.PATIENCE", -1)
    monkeypatch.setattr("mstool.cli.progress._TICK", 0)
    with ProgressLine("boards", 10):
        subprocess.run(["sleep", "0.05"], check=True)
    assert capsys.readouterr().err == ""
