"""Playing by lines, and the arguments of `play`."""

import json
import shlex
import signal
from functools import partial
from pathlib import Path

import pytest

import mstool
from mstool.formats.registry import WRITABLE
from tests.cli.support import PATIENCE, lines_of, run, run_process, spawn
from tests.play.support import COIN, SMALL, file_of

POSITION_KEYS = {"mstool", "rows", "cols", "mines", "grid", "status"}


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small(tmp_path):
    return file_of(tmp_path, SMALL)


def play(*arguments, moves=()):
    outcome = run("play", *arguments, stdin=lines_of(*moves))
    assert outcome.status == 0, outcome.err
    return outcome.out if "--plain" in arguments else outcome.documents


def board_after(*arguments, moves=()):
    """The game in play after these moves, by way of a file."""
    assert "error" not in play(*arguments, moves=[*moves, "save peek.json"])[-1]
    return mstool.loads(Path("peek.json").read_text()).board


def test_a_script_wins_no_guess_expert_by_following_hints():
    with spawn("play", "expert", "--no-guess", "--json", "--seed", "script", text=True) as process:

        def answer(command):
            print(command, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        document = json.loads(process.stdout.readline())
        while document["status"] == "playing":
            assert document.keys() == POSITION_KEYS
            hinted = answer("hint")
            hint = hinted["hint"]
            assert hint["cell"] in hinted["steps"][-1]["safe_cells"]
            assert hint["why"].endswith(hinted["steps"][-1]["text"])
            assert hint["risk"] == 0
            document = answer("open {} {}".format(*hint["cell"]))
        assert process.communicate("quit\n", PATIENCE) == ("", "")
    assert (document["status"], document["seed"], process.returncode) == ("won", "script", 0)
    assert document["layout"] == list(mstool.generate("expert", no_guess=True, seed="script").layout)


def test_one_document_at_the_start_and_after_each_command_but_quit(small):
    moves = ["flag 4 2", "", "  CHORD [3, 3] ", "hint", "open 0,4", "hint", "undo", "quit", "undo"]
    first, flagged, chorded, hinted, lost, refused, undone = play(small, moves=moves)
    assert first.keys() == flagged.keys() == undone.keys() == POSITION_KEYS
    assert first["grid"][2] == "??102?" and flagged["grid"][4] == "??F???" and chorded["grid"][4] == "??F100"
    assert hinted == chorded | {
        "hint": run("analyze", stdin=chorded).document["best"],
        "steps": hinted["steps"],
    }
    assert (lost["status"], lost["layout"], lost["grid"][0][4]) == ("lost", SMALL["layout"], "*")
    assert refused == lost | {"error": "the game is already lost"}
    assert undone == chorded


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"dance", "'dance' is not a command"),
        (b"\xff\xfe\x00\x1b[2J", "is not a command"),
        (b"open", "open takes a row and a column"),
        (b"open 1 2 3", "not '1 2 3'"),
        (b"open 1 " + b"9" * 5000, "a row and a column"),
        (b"flag -1 0", "off the board"),
        (b"open 2 3", "already open"),
        (b"chord 0 0", "not open"),
        (b"undo", "no move to take back"),
        (b"quit now", "takes nothing after it"),
        (b"new" + b" " * 30_000 + b"x", "too long"),
        (b"save", "the name of a file"),
        (b"save -", "an ordinary file"),
        (b"save .", "an ordinary file"),
        (b"save game.rawvf", "cannot hold all of a game"),
        (b"save no/\xff", "its folder does not exist"),
        (b"save a\x00b", "cannot write"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_command_gets_an_error_and_changes_nothing(small, line, words):
    outcome = run("play", small, stdin=line + b"\r\nflag 0 0")
    first, refused, flagged = outcome.documents
    assert words in refused.pop("error") and refused == first
    assert "error" not in flagged and outcome.status == 0
    assert "\x1b" not in run("play", small, "--plain", stdin=line).out


def test_saving_cannot_put_the_layout_on_standard_output(small, tmp_path):
    with (tmp_path / "out.json").open("wb") as out:
        run_process("play", small, stdin=b"save out.json\nsave /dev/stdout\n", stdout=out)
    text = (tmp_path / "out.json").read_text()
    assert text.count('"error"') == 2 and "layout" not in text


def test_the_first_open_is_the_start_unless_a_seed_or_a_start_is_given():
    assert play()[0]["grid"] == ["?" * 10] * 10
    board = board_after("expert", moves=["open 0 29"])
    assert board.layout == mstool.generate("expert", seed=board.seed, start=(0, 29)).layout
    assert play("--seed", "7")[0]["grid"][5][5] == play("--start", "1,2")[0]["grid"][1][2] == "0"


def test_new_deals_the_next_board_of_the_seed():
    options = {"seed": "7", "grade": "pair"}
    board = board_after("medium", "--seed", "7", "--grade", "pair", "--index", "3", moves=["new", "new"])
    assert board.layout == mstool.generate("medium", index=5, **options).layout
    assert play(moves=["open 0 0", "new"])[-1]["grid"] == ["?" * 10] * 10


def test_new_after_a_file_takes_its_next_board_and_then_the_seeds(tmp_path):
    boards = list(mstool.generate("beginner", seed="set", no_guess=True, start=(1, 1), count=3))
    (tmp_path / "set.jsonl").write_text(lines_of(COIN, "{nonsense}") + mstool.dumps(boards[:2]))
    assert "line 2" in play("set.jsonl", moves=["new"])[-1]["error"]
    assert board_after("set.jsonl", moves=["new", "new"]).layout == boards[0].layout
    assert board_after("set.jsonl", "--index", "3", moves=["new"]).layout == boards[2].layout
    fresh = board_after(file_of(tmp_path, SMALL), moves=["new"])
    assert (fresh.rows, fresh.cols, fresh.mines, fresh.index) == (5, 6, 7, 0)


@pytest.mark.parametrize("name", ["game.json", "game.txt", "my game"])
def test_a_saved_game_resumes_where_it_stopped(tmp_path, name):
    board = file_of(tmp_path, SMALL | {"id": "mine", "meta": {"level": 3}})
    stopped = play(board, moves=["flag 0 0", "hint", "open 4 4", f'save "{name}"'])[-1]
    assert play(name) == [stopped] and stopped["meta"] == {"level": 3} and "play" not in stopped
    record = mstool.loads((tmp_path / name).read_bytes()).extra["play"]
    assert record["help"] == ["hints"]
    assert board_after(name).extra["play"] == record


def test_a_game_saved_after_its_loss_can_take_that_back(small):
    first = play(small, moves=["open 0 4", "save lost.json"])[0]
    lost, undone = play("lost.json", moves=["undo"])
    assert lost["status"] == "lost" and undone == first


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        (["beginner", "--grade", "pair:", "--3bv", "10:"], ["new", "open 8 0"]),
        (["--rows", "4", "--cols", "5", "--mines", "0", "--seed", "it's -x $y"], ["new"]),
        (["medium", "--mines", "70", "--no-guess", "--first-click", "safe"], ["open 3 3"]),
        (["board.json", "--start", "4,5"], []),
        (["board.json"], ["new"]),
        (["game.json"], []),
        (["4x3:0,0,m383"], []),
    ],
)
def test_the_command_at_the_end_deals_the_same_board(small, arguments, moves):
    play(small, moves=["open 4 4", "save game.json"])
    ending = [f"open {row} {col}" for row in range(16) for col in range(16)]
    text = play(*arguments, "--plain", moves=[*moves, "save played.json", *ending])
    program, name, *again = shlex.split(text.rpartition("Deal it again: ")[2].splitlines()[0])
    played = mstool.loads(Path("played.json").read_text())
    board = board_after(*again)
    assert (program, name, board.layout, board.start) == ("mstool", "play", played.layout, played.start)
    assert play(*again)[0]["grid"] == list(mstool.Game(board).open(board.start).grid)


def test_a_preset_beats_a_file_of_its_name(tmp_path):
    file_of(tmp_path, SMALL, "easy")
    assert (play("easy")[0]["rows"], play("./easy")[0]["rows"]) == (10, 5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-"], "the board must be in a file"),
        (["exprt"], "neither a file nor a preset"),
        (["position.json"], "a position without a layout"),
        (["board.json", "--seed", "1"], "only --start fits"),
        (["board.json", "--start", "0,4"], "is a mine"),
        (["board.json", "--index", "1"], "no more than 1 board"),
        (["--index", "-1"], "index must be"),
        (["--mines", "100"], "too many mines"),
        (["--grade", "hard"], "the grade must be"),
        (["--plain", "--json"], "give one of them"),
    ],
)
def test_bad_arguments_are_refused_before_the_game_opens(tmp_path, small, arguments, words):
    file_of(tmp_path, {"grid": ["1?"]}, "position.json")
    outcome = run("play", *arguments, stdin=None, terminal=True)
    assert (outcome.status, outcome.out) == (2, "") and words in outcome.err


def test_an_impossible_deal_is_an_error_and_status_3():
    arguments = ["play", "--rows", 2, "--cols", 2, "--mines", 1, "--no-guess"]
    outcome = run(*arguments, stdin="open 0 0\n")
    assert outcome.status == 3 and outcome.documents[1]["error"] in outcome.err
    assert run(*arguments, "--seed", "1")[:2] == (3, b"")


def test_plain_text_tells_the_news_first_and_can_be_heard(small):
    moves = ["flag 4 4", "look 3 3", "odds 0 0", "hint", "help", "chord 3 3", "undo", "auto"]
    text = play(small, "--plain", moves=moves)
    assert "Row 2: H H 1 0 2 H\n" in text
    assert "[4, 4] is flagged. 6 mines left, 14 safe cells to open.\n[3, 3] is 1." in text
    assert "Hidden: [4, 2], [4, 3].\nFlagged: [4, 4].\n[0, 0]: " in text
    assert "You lost: " in text and "Row 4: M H X H W H\nTaken back.\n" in text
    assert "You won: " in text and "help used (hints, odds, auto, undo)." in text
    assert text.isascii() and not set(text) & set("?*#\x1b")


def test_plain_text_gives_a_large_board_in_part():
    text = play("--rows", 100, "--cols", 100, "--mines", 2000, "--plain", moves=["look 99 99", "board"])
    assert "Columns 64 to 99:\nRow 76: " in text and len(text) < 5000


def test_the_game_is_written_on_leaving(small):
    last = play(small, "-o", "left.txt", moves=["hint", "quit"])[-1]
    assert list(mstool.loads(Path("left.txt").read_text(), format="text").grid) == last["grid"]
    play(small, "-o", "left", "--format", "svg")
    assert Path("left").read_text().startswith("<svg")


def test_leaving_before_the_first_open_spares_the_file():
    Path("older.json").write_text("older")
    assert "no game to write" in run("play", "-o", "older.json").err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("older.json", "older")]


def test_without_a_file_the_format_is_that_of_the_answers(small):
    assert run("play", small, "--format", "text").out == play(small, "--plain")
    assert play(small, "--format", "json") == play(small, "--json")
    assert run("play", small, "--format", "svg").status == 2


@pytest.mark.parametrize(
    ("answers", "name"), [("--plain", "SIGHUP"), ("--json", "SIGTERM"), ("--json", "SIGINT")]
)
def test_a_signal_writes_the_game_over_the_older_one(small, answers, name):
    Path("left.json").write_text("older")
    number = getattr(signal, name)
    heed = partial(signal.signal, number, signal.SIG_DFL)  # a test runner may itself be ignoring it
    with spawn("play", small, answers, "-o", "left.json", preexec_fn=heed) as game:
        game.stdin.write(b"flag 0 0\n")
        game.stdin.flush()
        assert any(b"flagged" in line or b'["F' in line for line in game.stdout)
        game.send_signal(number)
        assert game.wait(PATIENCE) == 128 + number and not game.stderr.read()
    assert mstool.loads(Path("left.json").read_text()).grid[0][0] == "F"


@pytest.mark.parametrize("format", WRITABLE)
def test_a_format_takes_the_game_or_is_refused_before_it_begins(tmp_path, format):
    path = tmp_path / f"game.{format}"
    outcome = run("play", "beginner", "--seed", 1, "--json", "-o", path)
    assert (outcome.status, bool(outcome.out), path.exists()) == (
        (2, False, False) if format in ("pdf", "html") else (0, True, True)
    )
