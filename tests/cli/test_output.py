"""The choice of format, a file for each document, and files that survive failure."""

import json
import os
import signal
import stat
import time
from pathlib import Path

import pytest

from tests.cli.support import PATIENCE, lines_of, run, run_process, spawn

BOARD = {"layout": ["...*", "....", "*..."], "start": [0, 0]}
OLD = "what was there before\n"
posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX files, limits or signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def old():
    Path("old.json").write_text(OLD)
    return Path("old.json")


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    ("options", "terminal", "sign"),
    [
        ("", False, '{"mstool":'),
        ("", True, "2 mines"),
        ("--json", True, '{"mstool":'),
        ("--format text", True, "layout:"),
        ("--format rich", False, "2 mines"),
        ("--format SVG", False, "<svg"),
        ("-o -", False, '{"mstool":'),
    ],
)
def test_format_on_standard_output(options, terminal, sign):
    assert sign in run("convert", *options.split(), stdin=BOARD, terminal=terminal).out


@pytest.mark.parametrize(
    ("options", "sign"),
    [
        ("a.txt", "layout:"),
        ("a.SVG", "<svg"),
        ("a.unknown", '{"mstool":'),
        ("a.svg --json", '{"mstool":'),
        ("a.json --format text", "layout:"),
        ("a --format rich", "3 x 4 · 2 mines"),
    ],
)
def test_format_of_a_file(options, sign):
    name, *more = options.split()
    assert run("convert", "-o", name, *more, stdin=BOARD, terminal=True)[:2] == (0, b"")
    assert sign in Path(name).read_text("utf-8")
    assert files() == [name]


def test_binary_goes_to_a_pipe_but_not_to_a_terminal():
    assert run("convert", "--format", "mbf", stdin=BOARD).data == bytes.fromhex("0403000203000002")
    result = run("convert", "--format", "mbf", stdin=BOARD, terminal=True)
    assert result[:2] == (2, b"")
    assert "-o FILE" in result.err


def test_text_documents_are_separated_and_read_back():
    text = run("generate", "--count", 3, "--format", "text").data
    assert len(run("convert", stdin=text).documents) == 3


def test_what_a_format_drops_is_noted_once():
    assert run("convert", "--format", "url", stdin=lines_of(BOARD, BOARD)).err.count("start") == 1


@pytest.mark.parametrize("command", ["generate --count 2", "convert"])
@pytest.mark.parametrize("where", ["--format svg", "-o new.svg", "-o old.json --format svg"])
def test_a_format_for_one_refuses_several_and_writes_nothing(command, where, old):
    result = run(*command.split(), *where.split(), stdin=lines_of(BOARD, BOARD))
    assert result[:2] == (2, b"")
    assert "{index}" in result.err
    assert (files(), old.read_text()) == (["old.json"], OLD)


def test_generate_names_files_by_the_boards_index():
    assert run("generate", "--index", 9, "--count", 2, "-o", "b{index:03}.json").status == 0
    assert [json.loads(Path(name).read_text())["index"] for name in files()] == [9, 10]
    assert files() == ["b009.json", "b010.json"]


def test_streams_name_files_by_place_so_that_none_collide():
    dealt = run("generate").document
    assert run("convert", "-o", "{index}.svg", stdin=lines_of(dealt, "{]", dealt)).status == 2
    assert files() == ["0.svg", "2.svg"]


def test_each_position_gets_a_file_of_its_own():
    boards = run("generate", "--count", 2, "--seed", 1, "--no-guess").data
    run("solve", "--positions", "-o", "{index}.json", stdin=boards)
    assert len(files()) == len(run("solve", "--positions", stdin=boards).documents) > 2


def test_a_file_may_be_replaced_by_its_own_answers():
    run("generate", "--count", 300, "-o", "set.jsonl")
    expected = run("solve", "set.jsonl").data
    assert run("solve", "set.jsonl", "-o", "set.jsonl").status == 0
    assert (Path("set.jsonl").read_bytes(), files()) == (expected, ["set.jsonl"])


@pytest.mark.parametrize("command", ["solve", "solve missing", "generate --mines 500"])
def test_a_failed_command_leaves_no_trace(command, old):
    for name in (old, "new.json"):
        assert run(*command.split(), "-o", name, stdin="{]").status == 2
    assert (files(), old.read_text()) == (["old.json"], OLD)


def test_partial_answers_go_beside_an_older_file(old):
    for partial in ("old.json.partial", "old.json.partial2"):
        result = run("solve", "-o", old, stdin=lines_of(BOARD, "{]"))
        assert result.err.endswith(f"old.json is left as it was; the output so far is in {partial}\n")
        assert json.loads(Path(partial).read_text())["layout"] == BOARD["layout"]
    assert old.read_text() == OLD


def test_partial_answers_take_a_free_name():
    assert run("solve", "-o", "new.json", stdin=lines_of(BOARD, "{]")).status == 2
    assert files() == ["new.json"]


def test_strict_failing_is_still_a_whole_answer(old):
    assert run("solve", "--strict", "-o", old, stdin={"grid": ["1???"]}).status == 1
    assert json.loads(old.read_text())["status"] == "stuck"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nowhere/a.json", "folder does not exist"),
        ("nowhere/{index}.json", "folder does not exist"),
        (".", "cannot write to ."),
        ("new/", "is a directory"),
        ("", "is empty"),
        ("x" * 300, "cannot write to"),
    ],
    ids=lambda value: value[:20],
)
def test_paths_that_cannot_be_written_end_the_command_at_once(name, cause):
    result = run("convert", "-o", name, stdin=lines_of(BOARD, BOARD))
    assert (result.status, result.err.count("\n"), files()) == (2, 1, [])
    assert cause in result.err


@posix
def test_the_longest_name_can_be_written():
    assert run("generate", "-o", "x" * 255).status == 0
    assert files() == ["x" * 255]


@posix
def test_a_link_stays_and_its_file_keeps_its_mode(old):
    old.chmod(0o640)
    Path("link").symlink_to(old)
    assert run("generate", "-o", "link").status == 0
    assert Path("link").is_symlink()
    assert (stat.S_IMODE(old.stat().st_mode), json.loads(old.read_text())["rows"]) == (0o640, 10)


@posix
def test_a_loop_of_links_is_an_error():
    Path("loop").symlink_to("loop")
    assert "cannot write to loop" in run("generate", "-o", "loop").err


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # as it is for everyone but root
    assert "permission denied" in run("generate", "-o", old).err
    assert (files(), old.read_text()) == (["old.json"], OLD)


@posix
def test_a_fifo_is_written_in_place():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert run("generate", "-o", "pipe").status == 0
        assert json.loads(reader.read())["rows"] == 10
    assert Path("pipe").is_fifo()


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_descriptor_is_appended_to_and_not_replaced(name, old):
    with old.open("ab") as log:
        assert run_process("generate", "-o", name, stdout=log).status == 0
    assert old.read_text().startswith(OLD + "{")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_on_standard_output():
    with Path("/dev/full").open("wb") as full:
        result = run_process("generate", stdout=full)
    assert result == (2, b"", "mstool: error: cannot write to standard output: no space left on device\n")


@posix
def test_a_full_disk_leaves_the_older_file(old):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    result = run_process("generate", "--count", 100, "-o", old, preexec_fn=limit)
    assert (result.status, files(), old.read_text()) == (2, ["old.json"], OLD)
    assert "file too large" in result.err


@posix
@pytest.mark.parametrize(("name", "kept_in"), [("old.json", "old.json.partial"), ("new.json", "new.json")])
def test_ctrl_c_keeps_the_boards_so_far_and_the_older_file(name, kept_in, old):
    partial, deadline = Path(f"{name}.partial"), time.monotonic() + PATIENCE
    with spawn("generate", "--count", 10**9, "-o", name) as process:
        while not (partial.exists() and partial.stat().st_size > 1000) and time.monotonic() < deadline:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, files(), old.read_text()) == (130, sorted({"old.json", kept_in}), OLD)
    assert f"the output so far is in {kept_in}" in err.decode()
    indexes = [json.loads(line)["index"] for line in Path(kept_in).read_text().splitlines()]
    assert indexes == list(range(len(indexes))) != []
