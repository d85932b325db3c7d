"""Input: files, pipes and IDs; bad documents among good ones; pipes that close."""

import json
import os
import signal
import tracemalloc

import pytest

from tests.cli.support import FIXTURES, PATIENCE, lines_of, run, run_process, spawn

GOOD = {"layout": ["*..", "..."], "start": [1, 2]}
CONTRADICTION = {"grid": ["2?"]}
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals or odd file names")


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_a_bad_document_is_reported_by_line_and_the_others_are_answered(command):
    result = run(
        command, stdin=lines_of(GOOD | {"id": 1}, '{"layout": 5}', "", CONTRADICTION, GOOD | {"id": 2})
    )
    assert (result.status, [each["id"] for each in result.documents]) == (2, [1, 2])
    assert [line.split(": ")[2] for line in result.err.splitlines()] == ["line 2", "line 4"]


def test_bad_input_outranks_a_spent_budget_which_outranks_strict():
    expert = run("convert", FIXTURES / "stuck-expert.txt").document
    assert run("solve", "--strict", stdin=expert).status == 1
    assert run("solve", "--strict", "--timeout", "1e-9", stdin=expert).status == 3
    assert run("solve", "--strict", "--timeout", "1e-9", stdin=lines_of(expert, "{]", expert)).status == 2


def test_a_document_that_the_format_cannot_hold_costs_only_its_own_line():
    result = run("convert", "--format", "url", stdin=lines_of({"grid": ["1?"]}, GOOD))
    assert (result.status, len(result.out.splitlines())) == (2, 1)
    assert "line 1" in result.err


@pytest.mark.parametrize("text", ["", "\n \n"])
def test_empty_input_is_an_error(text):
    assert run("solve", stdin=text) == (
        2,
        b"",
        "mstool: error: standard input is empty: it holds no board or position\n",
    )


def test_a_terminal_is_read_only_when_asked_for():
    assert "nothing to read" in run("solve", stdin=None).err
    assert "is empty" in run("solve", "-", stdin=None).err


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.json", "cannot read missing.json: no such file"),
        (".", "cannot read ."),
        ("", "is empty"),
        ("hard", "mstool generate hard"),
        ("x" * 5000, "cannot read"),
        ("[red]\x1b[2J\n", "[red]\\x1b[2J\\n"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_unreadable_files(name, cause):
    result = run("solve", name)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("argument", ["4x3:0,0,m383", "?b=43&m=220", "https://example.invalid/#?b=43&m=220"])
def test_a_game_id_or_url_stands_for_a_file(argument):
    assert run("convert", argument).document["layout"] == ["...*", "....", "*..."]


@posix
def test_file_names_need_not_be_utf8(tmp_path):
    path = tmp_path / "caf\udce9.json"
    assert run("generate", "-o", path).status == 0
    assert run("solve", path).status == 0


def test_a_live_pipe_is_answered_line_by_line():
    with spawn("solve") as process:
        for number in range(2):
            process.stdin.write(lines_of(GOOD | {"id": number}).encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == number
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("options", [["--jobs", 2], ["--format", "rich"], ["--help"]])
def test_a_closed_pipe_is_quiet(options):
    with spawn("generate", "--count", 10**9, *options) as process:
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


@posix
def test_ctrl_c_exits_130_after_whole_lines():
    with spawn("generate", "--count", 10**9, bufsize=0) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        rest, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err) == (130, b"")
    indexes = [json.loads(line)["index"] for line in (first + rest).splitlines()]
    assert indexes == list(range(len(indexes)))


def test_appending_to_the_input_is_refused(tmp_path):
    path = tmp_path / "boards.jsonl"
    path.write_text(lines_of(GOOD))
    with path.open("ab") as same:
        assert "is also standard output" in run_process("solve", path, stdout=same).err
    assert path.read_text() == lines_of(GOOD)


def test_memory_is_flat_in_the_count():
    def peak(count):
        tracemalloc.start()
        assert run("generate", "--count", count, "-o", os.devnull).status == 0
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    run("generate")  # loads the modules
    assert peak(2000) < peak(200) + 200_000
