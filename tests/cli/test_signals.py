"""SIGTERM and SIGHUP end every command as Ctrl-C does."""

import json
import os
import signal

import pytest

from tests.cli.support import PATIENCE, spawn
from tests.parallel.support import eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
either_signal = pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])


def stopped_while_writing(path, name, *arguments, hang_up=signal.SIG_DFL):
    """The status and the output of a command that gets signals once it has written something."""
    partial = path.with_name(f"{path.name}.partial")
    with spawn(*arguments, preexec_fn=lambda: signal.signal(signal.SIGHUP, hang_up)) as process:
        eventually(lambda: partial.exists() and partial.stat().st_size)
        for each in name.split():
            process.send_signal(signal.Signals[each])
        out, err = process.communicate(timeout=PATIENCE)
    assert b"Traceback" not in err
    return process.returncode, out


@either_signal
def test_the_boards_so_far_are_kept(tmp_path, name):
    path = tmp_path / "boards.jsonl"
    status, _ = stopped_while_writing(path, f"{name} {name}", "generate", "--count", 10**8, "-o", path)
    assert status == 128 + signal.Signals[name]
    assert all(json.loads(line)["layout"] for line in path.read_text().splitlines())
    assert list(tmp_path.iterdir()) == [path]


@either_signal
def test_simulate_reports_the_games_so_far(tmp_path, name):
    path = tmp_path / "games.jsonl"
    status, out = stopped_while_writing(
        path, name, "simulate", "--games", 10**8, "--jobs", 2, "--records", path
    )
    assert status == 128 + signal.Signals[name]
    assert json.loads(out)["games"] == len(path.read_text().splitlines())


def test_under_nohup_a_hang_up_is_ignored(tmp_path):
    path = tmp_path / "boards.jsonl"
    arguments = "generate", "--count", 10**8, "-o", path
    status, _ = stopped_while_writing(path, "SIGHUP SIGTERM", *arguments, hang_up=signal.SIG_IGN)
    assert status == 128 + signal.SIGTERM
