"""`solve --positions --rule`, `--jobs` on a stream, and the npz format."""

import io
import random
import re

import pytest

import mstool
from mstool import InputError, Position
from mstool.api.labels import Labeller
from tests.cli.support import FIXTURES, lines_of, run, run_process

BOARDS = mstool.dumps(mstool.generate("beginner", mines=16, seed="set", count=25, first_click="safe"))
POSITIONS = "solve", "--guess", "--strategy", "safest", "--positions"


def arrays(data):
    return dict(pytest.importorskip("numpy").load(io.BytesIO(data), allow_pickle=False))


@pytest.mark.parametrize(
    ("rule", "rules"), [("pair:", "pair chain count guess"), (":pair", "single pair"), ("guess", "guess")]
)
def test_a_rule_keeps_the_first_of_each_position_that_takes_it(rule, rules):
    everything, firsts = run(*POSITIONS, stdin=BOARDS * 2).documents, {}
    for each in everything:
        if each["rule"] in rules.split():
            firsts.setdefault("".join(each["grid"]).replace("F", "?"), each)
    assert run(*POSITIONS, "--rule", rule, stdin=BOARDS * 2).documents == list(firsts.values())
    assert [each["game"] for each in everything if each["step"] == 0] == list(range(50))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--rule", "pair"], "needs --positions"),
        (["--positions", "--rule", "guess:pair"], "write pair:guess"),
    ],
)
def test_a_bad_rule_is_refused_once(arguments, complaint):
    result = run("solve", *arguments, stdin=BOARDS)
    assert (result.status, result.err.count(complaint)) == (2, 1)


def test_the_users_own_game_and_step_survive():
    board = {"layout": ["..*", "..."], "game": "final", "step": 7}
    result = run(*POSITIONS, stdin=lines_of(board))
    assert {(each["game"], each["step"]) for each in result.documents} == {("final", 7)}
    assert arrays(run("analyze", "--format", "npz", stdin=result.out).data)["game"][0] == "final"


@pytest.mark.parametrize(
    "arguments",
    [
        [*POSITIONS, "--rule", "pair:"],
        ["solve", "--explain", "--strict"],
        ["solve", "--explain", "--format", "rich"],
        ["analyze", "--explain", "--format", "rich"],
    ],
)
def test_jobs_change_nothing(arguments):
    odd = lines_of({"grid": ["1?0"]}, {"grid": 3}, {"grid": ["???", "121"]})
    stream = odd + BOARDS + odd
    alone = run(*arguments, stdin=stream)
    assert alone.status == 2 and run(*arguments, "--jobs", 2, stdin=stream) == alone


def test_a_bot_in_a_worker_neither_prints_into_the_answers_nor_outlasts_the_timeout(tmp_path):
    bot = "def choose(p):\n    print('hm')\n    while p.cols == 2: pass\n    return 0, 2\n"
    (tmp_path / "bot.py").write_text(bot)
    stream = lines_of({"grid": ["1?", "??"], "mines": 1}, {"grid": ["1??", "???"], "mines": 2}).encode()
    arguments = "--strategy", "bot:choose", "--jobs", 2, "--timeout", 1
    result = run_process("analyze", *arguments, stdin=stream, cwd=tmp_path)
    assert (result.status, result.document["best"]["cell"]) == (3, [0, 2]) and "hm" in result.err


def test_npz_holds_what_json_does():
    np = pytest.importorskip("numpy")
    stream = run(*POSITIONS, stdin=BOARDS).out + lines_of({"grid": ["1" + "?" * 8] + ["?" * 9] * 8})
    documents = run("analyze", "--strategy", "logic", stdin=stream).documents
    written = run("analyze", "--format", "npz", stdin=stream).data
    data = arrays(written)
    assert run("analyze", "--format", "npz", "--jobs", 2, stdin=stream).data == written
    assert len(data["grid"]) == len(documents) > 100
    for at, each in enumerate(documents):
        assert Position(data["grid"][at]).grid == tuple(each["grid"])
        odds = np.array(each["probabilities"] or np.full((9, 9), np.nan), np.float32)
        assert np.array_equal(data["probabilities"][at], odds, equal_nan=True)
        for key in "safe_cells", "mine_cells":
            assert np.argwhere(data[key][at]).tolist() == each[key]
        for key, missing in ("mines", -1), ("game", -1), ("step", -1), ("rule", ""), ("complete", None):
            assert data[key][at] == (missing if each.get(key) is None else each[key])


def test_npz_refuses_what_would_not_stack(monkeypatch):
    pytest.importorskip("numpy")
    one = Position(["1?"])
    for other in Position(["1??"]), mstool.Board([".*"]), mstool.analyze(one):
        with pytest.raises(InputError, match="one size and kind"):
            mstool.dumps([one, other], format="npz")
    with pytest.raises(InputError, match="200 characters"):
        mstool.dumps(Position(["1?"], extra={"id": "x" * 201}), format="npz")
    monkeypatch.setattr("mstool.formats.npz.MAX_CELLS", 3)
    with pytest.raises(InputError, match="3 cells at most"):
        mstool.dumps([one, one], format="npz")


def test_the_stored_npz_of_a_puzzle_is_what_is_written_today():
    stored = arrays((FIXTURES / "stored" / "puzzle.npz").read_bytes())
    today = arrays(run("analyze", FIXTURES / "stored" / "puzzle.json", "--format", "npz").data)
    assert all((stored[name] == today[name]).all() for name in ("grid", "solution", "grade", "effort"))
    assert stored["level"].dtype == today["level"].dtype  # its value may be tuned


def test_the_stored_npz_is_what_is_written_today():
    stored = arrays((FIXTURES / "stored" / "sample.npz").read_bytes())
    today = arrays(run("analyze", FIXTURES / "stored" / "sample.json", "--format", "npz").data)
    assert all(stored[name].tobytes() == today[name].tobytes() for name in stored) and "layout" in stored


def test_labels_owe_nothing_to_an_unrelated_position_before_them():
    chooser, labeller = random.Random(1), Labeller()
    for board in mstool.generate(rows=4, cols=5, mines=5, seed="labels", count=60):
        for position in mstool.solve(board, positions=True, guess=True, strategy="safest"):
            cells = list("".join(position.grid))
            if chooser.random() < 0.5:
                cells[chooser.randrange(20)] = chooser.choice("?0123")
            position = Position(re.findall(".{5}", "".join(cells)), chooser.choice([5, 5, 5, 6]))
            try:
                expected = mstool.analyze(position, strategy="logic").probabilities
            except InputError as fault:
                with pytest.raises(InputError, match=re.escape(str(fault))):
                    labeller.label(position, False)
            else:
                assert labeller.label(position, False).probabilities == expected


def test_an_npz_as_input_gets_one_clear_error():
    result = run("convert", FIXTURES / "stored" / "sample.npz")
    assert result.status == 2 and "zip archive" in result.err and result.err.count("error") == 1


def test_no_flags_changes_only_the_flags():
    boards = run("generate", "medium", "--count", "3", "--seed", "flags").out
    flagged, bare = (
        run("solve", "--positions", *flag, stdin=boards).documents for flag in ([], ["--no-flags"])
    )
    assert (
        bare
        == [each | {"grid": [row.replace("F", "?") for row in each["grid"]]} for each in flagged]
        != flagged
    )
    assert "--no-flags takes the flags off positions" in run("solve", "--no-flags", stdin=boards).err


@pytest.mark.parametrize("command", ["convert", "solve", "analyze"])
def test_a_puzzle_reaches_npz_with_its_solution_and_difficulty(command):
    puzzles = run(
        "puzzle", "--rows", "5", "--cols", "5", "--grade", "pair", "--count", "2", "--seed", "1"
    ).documents
    other = {"grid": ["?????"] * 5, "mines": 3, "solution": "ask me", "level": "x" * 300}
    outcome = run(command, "--format", "npz", stdin=lines_of(other, *puzzles))
    data = arrays(outcome.data)
    solutions = [[[symbol == "*" for symbol in row] for row in each["solution"]] for each in puzzles]
    assert data["solution"].tolist() == [[[False] * 5] * 5, *solutions]
    for key, missing in ("grade", ""), ("effort", -1), ("level", -1):
        assert data[key].tolist() == [missing, *(each[key] for each in puzzles)]
    assert outcome.status == 0 and outcome.err.count("solution") == 1


def test_a_false_solution_is_no_label():
    data = arrays(run("analyze", "--format", "npz", stdin={"grid": ["1?"], "solution": ["*."]}).data)
    assert data["solution"].tolist() == [[[False, True]]]
