"""What is written can be read back, or else the writer says what it cannot do."""

from dataclasses import replace

import pytest

import mstool
from mstool import Board, Game, InputError, Position
from tests.cli.support import PATIENCE, lines_of, run, spawn

NEEDS_A_GUESS = {"layout": ["..", ".*"], "start": [0, 0]}


@pytest.mark.parametrize("format", ["json", "text"])
@pytest.mark.parametrize(
    "extra", [{"grade": "A"}, {"grade": "pair"}, {"status": "won"}, {"rows": 9}, {"Start": 1}, {"grid": "x"}]
)
def test_a_key_of_ours_in_extra_is_refused(extra, format):
    with pytest.raises(InputError, match=f"{next(iter(extra))}.*inside 'meta'"):
        mstool.dumps(Board([".*"], extra=extra), format=format)


def test_a_key_of_ours_that_comes_back_is_written():
    assert mstool.loads(mstool.dumps(Board([".*"], extra={"seed": "s"}))).seed == "s"
    position = Position(["1?"], extra={"start": (0, 0), "Status": 1})
    assert mstool.loads(mstool.dumps(position)).extra == {"start": [0, 0], "Status": 1}


def test_a_game_takes_extra():
    game = Game(Board([".*."]), extra={"id": 1}).open(0, 0)
    later = replace(game, extra={"id": 2})
    assert (game.id, later.id, later.grid) == (1, 2, ("1??",))
    assert replace(later, grid=["??1"]).position == Position(["??1"], 1)


def test_dumps_warns_of_what_it_leaves_out():
    with pytest.warns(UserWarning, match="cannot hold them: start") as heard:
        mstool.dumps(Board([".*"], (0, 0)), format="mbf")
    assert heard[0].filename == __file__


@pytest.mark.parametrize("name", ["b.xml", "b.JPG", "b.jsonl.gz", "b.xlsx", "b.avf"])
def test_an_extension_that_we_do_not_write_is_refused(tmp_path, name):
    result = run("generate", "-o", tmp_path / name)
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "does not write" in result.err
    assert run("generate", "--json", "-o", tmp_path / name).status == 0


def test_an_extension_that_means_nothing_gets_json(tmp_path):
    assert run("generate", "-o", tmp_path / "b.out").status == 0
    assert (tmp_path / "b.out").read_text().startswith("{")


def test_a_closed_pipe_does_not_hide_a_failure(tmp_path):
    (tmp_path / "many.jsonl").write_text(lines_of(*[NEEDS_A_GUESS] * 5000))
    with spawn("solve", "--strict", tmp_path / "many.jsonl") as process:
        assert b"stuck" in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (1, b"")


def test_convert_checks_a_claim():
    false = run("convert", stdin=NEEDS_A_GUESS | {"no_guess": True, "grade": "single"})
    assert not {"no_guess", "grade"} & false.document.keys()
    assert "needs a guess" in false.err
    true = run("convert", stdin={"layout": ["..*"], "start": [0, 0], "no_guess": True, "grade": "single"})
    assert (true.document["no_guess"], true.err) == (True, "")
    large = run("convert", stdin={"layout": ["." * 200] * 200, "start": [0, 0], "no_guess": True})
    assert "unchecked" in large.err


def test_no_documents_make_no_binary_file(tmp_path):
    result = run("solve", "--positions", "-o", tmp_path / "none.npz", stdin=NEEDS_A_GUESS)
    assert (result.status, list(tmp_path.iterdir())) == (0, [])
    assert "no npz file is made" in result.err
