"""A user's bot may start processes. They stay out of the answers, and end with the run."""

import json
import os
import signal

import pytest

from tests.cli.support import PATIENCE, lines_of, run_process, spawn
from tests.parallel.support import eventually, is_gone, signed_in

BOTS = """
import multiprocessing, os, pathlib, subprocess, sys

subprocess.run([sys.executable, "-c", "print('loading')"]) if "LOUD" in os.environ else None

def first_hidden(position):
    return divmod("".join(position.grid).index("?"), position.cols)

def pooled(position):
    with multiprocessing.Pool(1) as pool:
        return pool.apply(first_hidden, [position])

def loud(position):
    subprocess.run([sys.executable, "-c", "print('thinking')"])
    return first_hidden(position)

def stuck(position):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
    pathlib.Path(f"{child.pid}.pid").touch()
    child.wait()
"""
GUESS_NEEDED = ["--rows", 2, "--cols", 2, "--mines", 1, "--first-click", "safe", "--seed", 1]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path


def test_a_bot_may_start_a_pool(folder):
    result = run_process("simulate", *GUESS_NEEDED, "--games", 1, "--strategy", "bots:pooled", cwd=folder)
    assert (result.status, result.document["games"]) == (0, 1)


@pytest.mark.parametrize("command", [["solve", "--guess"], ["simulate", *GUESS_NEEDED, "--games", 1]])
def test_what_its_programs_print_is_no_part_of_the_answer(folder, monkeypatch, command):
    monkeypatch.setenv("LOUD", "1")
    board = lines_of({"layout": ["..", ".*"], "start": [0, 0]}).encode()
    result = run_process(*command, "--strategy", "bots:loud", stdin=board, cwd=folder)
    assert json.loads(result.out)["mines"] == 1
    assert {"loading", "thinking"} <= set(result.err.split())


def test_a_rival_is_kept_in_check_too(folder):
    result = run_process("simulate", *GUESS_NEEDED, "--games", 1, "--against", "bots:loud", cwd=folder)
    assert result.document["against"]["strategy"] == "bots:loud" and "thinking" in result.err
    arguments = "--against", "bots:stuck", "--every-move", "--timeout", 1
    assert run_process("simulate", *GUESS_NEEDED, *arguments, cwd=folder).status == 3


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 130), ("SIGKILL", -9), ("timeout", 3)])
def test_its_programs_end_with_the_run(folder, ending, status):
    limit = ["--timeout", 3] if ending == "timeout" else []
    arguments = "simulate", *GUESS_NEEDED, "--strategy", "bots:stuck", *limit
    with spawn(*arguments, cwd=folder, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as process:
        (child,) = eventually(lambda: signed_in(folder))
        if not limit:
            process.send_signal(signal.Signals[ending])
        process.communicate(timeout=PATIENCE)
    assert process.returncode == status
    eventually(lambda: is_gone(child))
