"""`mstool simulate`."""

import json
import os
import re
import shlex
import signal
import sys

import psutil
import pytest

from tests.cli.support import PATIENCE, PseudoTerminal, run, run_process, spawn
from tests.parallel.support import eventually, is_gone, python

SIZE = ["--rows", 5, "--cols", 6, "--mines", 7, "--seed", 7]
SMALL = ["simulate", *SIZE, "--strategy", "safest"]
ENDLESS = [*SMALL, "--games", 10**12]
FIRST_HIDDEN = "divmod(''.join(position.grid).index('?'), position.cols)"

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or a pseudo-terminal")


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_document_has_the_promised_keys():
    document = run(*SMALL, "--games", 20).document
    assert (
        " ".join(document)
        == "mstool rows cols mines games wins win_rate interval strategy start first_click seed"
    )
    assert (document["games"], document["start"], document["seed"]) == (20, [2, 3], "7")
    mapped = run(*SMALL, "--games", 20, "--heat-map", "--jobs", 2).document
    assert [len(line) for line in mapped.pop("win_rates")] == [6] * 5
    assert mapped == document


@pytest.mark.parametrize(("name", "jobs"), [("games.jsonl", 1), ("games.jsonl", 2), ("games.txt", 1)])
def test_records_are_what_solve_writes(tmp_path, name, jobs):
    assert run(*SMALL, "--games", 30, "--index", 4, "--records", name, "--jobs", jobs).status == 0
    boards = run("generate", *SIZE, "--count", 30, "--index", 4).data
    run("solve", "--guess", "--strategy", "safest", "-o", f"solved-{name}", stdin=boards)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"solved-{name}").read_bytes()


def test_records_may_precede_the_result_or_go_to_a_file_each(tmp_path):
    documents = run(*SMALL, "--games", 2, "--records", "-").documents
    assert [document.get("index") for document in documents] == [0, 1, None]
    run(*SMALL, "--games", 2, "--index", 7, "--records", "game-{index}.json")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game-7.json", "game-8.json"]
    run(*SMALL, "--games", 2, "--heat-map", "--records", "map-{index}.json")
    assert len(list(tmp_path.glob("map-*"))) == 2 * 9


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--records", "no/such.jsonl"], "its folder does not exist"),
        (["--records", "a.json", "-o", "./a.json"], "the same file"),
        (["--format", "tatham"], "tatham"),
        (["--jobs", 0], "jobs must be"),
        (["--strategy", "nowhere:choose"], "cannot be imported"),
    ],
)
def test_bad_options_are_refused_before_any_game(tmp_path, flags, cause):
    outcome = run(*ENDLESS, *flags)
    assert (outcome.status, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in outcome.err


def test_a_timeout_gives_no_result_and_spares_older_files(tmp_path):
    for name in ("games.jsonl", "result.json"):
        (tmp_path / name).write_text("older")
    outcome = run(*ENDLESS, "--timeout", 0.05, "--records", "games.jsonl", "-o", "result.json")
    assert (outcome.status, outcome.out) == (3, "")
    assert "raise --timeout" in outcome.err
    assert (tmp_path / "games.jsonl").read_text() == (tmp_path / "result.json").read_text() == "older"


def test_a_timeout_stops_a_bot_that_hangs(tmp_path):
    (tmp_path / "bot.py").write_text("import time\ndef choose(position): time.sleep(999)")
    assert run_process("simulate", *SIZE, "--strategy", "bot:choose", "--timeout", 0.2).status == 3


@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix), "spawn"])
def test_what_a_bot_prints_goes_to_standard_error(tmp_path, method):
    (tmp_path / "bot.py").write_text(
        "import os\nprint('loading')\n"
        f"def choose(position): print('thinking'); os.write(1, b'deeply'); return {FIRST_HIDDEN}"
    )
    launch = (
        f"import multiprocessing as m, mstool.cli.main as cli; m.set_start_method({method!r}); cli.main()"
    )
    with python(
        "-c", launch, "simulate", *map(str, SIZE), "--games=9", "--strategy=bot:choose", cwd=tmp_path
    ) as process:
        out, err = process.communicate(timeout=PATIENCE)
    assert json.loads(out)["strategy"] == "bot:choose"
    assert set(re.findall("loading|thinking|deeply", err)) == {"loading", "thinking", "deeply"}


def test_a_failing_bot_is_told_how_to_deal_its_game_again(tmp_path):
    (tmp_path / "bot.py").write_text(
        "def choose(position):\n"
        "    assert ''.join(position.grid).count('F') != 3, '/'.join(position.grid)\n"
        f"    return {FIRST_HIDDEN}"
    )
    outcome = run_process("simulate", "--mines=20", "--seed=a b", "--strategy=bot:choose", "--heat-map")
    complaint, advice = outcome.err.splitlines()
    assert (outcome.status, outcome.out) == (2, "")
    grid = re.search(r"game \d+ of seed 'a b'.*AssertionError: (\S+) \(bot.py, line 2\)", complaint)[1]
    board = run(*shlex.split(advice.removeprefix("mstool: deal it again: mstool"))).data
    assert grid in run_process("solve", "--guess", "--strategy=bot:choose", stdin=board).err


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_and_keeps_the_games_so_far(tmp_path, jobs):
    partial = tmp_path / "games.jsonl.partial"
    with spawn(*ENDLESS, "--jobs", jobs, "--records", "games.jsonl", start_new_session=True) as process:
        eventually(lambda: partial.exists() and partial.stat().st_size > 5000)
        children = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    result = json.loads(out)
    assert process.returncode == 130
    assert re.fullmatch(
        rf"mstool: .*games.jsonl\nmstool: interrupted after {result['games']:,} of .*\n", err.decode()
    )
    assert result == run(*SMALL, "--games", result["games"], "--records", "whole.jsonl").document
    assert (tmp_path / "games.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
    eventually(lambda: all(is_gone(child.pid) for child in children))


@posix
def test_a_closed_pipe_ends_the_workers_quietly():
    with spawn(*ENDLESS, "--jobs", 2, "--records", "-") as process:
        process.stdout.readline()
        children = psutil.Process(process.pid).children()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")
    assert len(children) >= 2
    eventually(lambda: all(is_gone(child.pid) for child in children))


@posix
def test_progress_shows_the_running_rate_and_ctrl_c_draws_the_map_so_far():
    with PseudoTerminal(*SMALL, "--games", 99999, "--heat-map") as terminal:
        terminal.read(until=b"% won +/-")
        terminal.process.send_signal(signal.SIGINT)
        terminal.read()
        assert terminal.process.wait(PATIENCE) == 130
    assert b"/899,991 games" in terminal.data
    assert b"Percent won from each start" in terminal.data


def test_a_repeated_strategy_is_remarked_on():
    result = run(*SMALL, "--games", 1, "--strategy=logic")
    assert result.document["strategy"] == "logic" and "--against" in result.err
    assert not run(*SMALL, "--games", 1).err
