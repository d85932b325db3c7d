"""What generate, solve, analyze and convert answer."""

import json
import shlex

import pytest

import mstool
from mstool.api import analyze as analyze_job
from mstool.api.steps import game_steps
from mstool.core.budget import check_clock
from tests.cli.support import FIXTURES, lines_of, no_budget, run, run_process

SMALL = ["--rows", 5, "--cols", 6, "--mines", 7, "--start", "2,3", "--seed", 7]
BOARD, PAIR, EXPERT = FIXTURES / "board.json", FIXTURES / "pair.txt", FIXTURES / "stuck-expert.txt"
COIN_TOSS = {"layout": ["..*", "..."], "start": [0, 0]}
GENERATED_KEYS = {
    "mstool",
    "rows",
    "cols",
    "mines",
    "start",
    "layout",
    "seed",
    "index",
    "first_click",
    "method",
}


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ("--first-click opening", "*.**.* ...... ...... *....* .....*"),
        ("--first-click safe --index 1", "*.**.. *.*..* ...... ...*.. ......"),
        ("--first-click opening --no-guess --method uniform", "....*. .*...* .....* *..... *.*..."),
    ],
)
def test_seed_vectors(options, layout):
    assert run("generate", *SMALL, *options.split()).document["layout"] == layout.split()


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ("", (10, 10, 10)),
        ("easy", (10, 10, 10)),
        ("beginner", (9, 9, 10)),
        ("medium", (16, 16, 40)),
        ("intermediate", (16, 16, 40)),
        ("hard", (16, 30, 99)),
        ("expert", (16, 30, 99)),
        ("evil", (20, 30, 130)),
        ("hard --rows 9", (9, 30, 99)),
        ("--mines 20", (10, 10, 20)),
    ],
)
def test_presets_and_sizes(options, size):
    board = run("generate", *options.split()).document
    assert (board["rows"], board["cols"], board["mines"]) == size
    assert board["start"] == [size[0] // 2, size[1] // 2]
    assert set(board) == GENERATED_KEYS


@pytest.mark.parametrize("start", ["1,2", "[1, 2]", " 1 , 2"])
def test_a_cell_may_be_pasted_from_a_message(start):
    assert run("generate", "--start", start).document["start"] == [1, 2]


def test_a_fresh_seed_is_reported_and_deals_the_board_again():
    first, second = run("generate").document, run("generate").document
    assert first["seed"] != second["seed"]
    assert run("generate", "--seed", first["seed"]).document == first


def test_a_board_depends_on_its_index_and_not_on_count_or_jobs():
    boards = run("generate", *SMALL, "--no-guess", "--count", 4).documents
    assert [board["index"] for board in boards] == [0, 1, 2, 3]
    assert (
        run("generate", *SMALL, "--no-guess", "--index", 2, "--count", 2, "--jobs", 2).documents == boards[2:]
    )


def test_grade_implies_no_guess_and_3bv_filters():
    board = run("generate", *SMALL, "--grade", "pair", "--3bv", "5:9").document
    measures = run("analyze", stdin=board).document
    assert (board["no_guess"], board["grade"], measures["grade"]) == (True, "pair", "pair")
    assert 5 <= measures["bbbv"] <= 9


def test_a_spent_budget_ends_with_no_board():
    with no_budget():
        result = run("generate", "--rows", 3, "--cols", 4, "--mines", 3, "--grade", "chain", "--seed", 1)
    assert (result.status, result.out) == (3, "")
    assert "error" in result.err


def test_timeout_aborts_a_board():
    result = run("generate", "hard", "--mines", 190, "--no-guess", "--method", "uniform", "--timeout", 0.02)
    assert (result.status, result.out) == (3, "")
    assert "--timeout" in result.err


def test_the_drawing_says_how_to_deal_the_board_again():
    options = ["medium", "--mines", 30, "--start", "[0, 1]", "--3bv", "10:", "--no-guess", "--seed", "it's a"]
    drawing = run("generate", *options, "--index", 3, "--format", "rich").out
    again = shlex.split(drawing.partition("Deal it again: mstool")[2])
    assert run(*again).document == run("generate", *options, "--index", 3).document


def test_commands_chain():
    stuck = run("solve", stdin=run("generate", "hard", "--seed", "stuck").data)
    analysis = run("analyze", stdin=stuck.data).document
    assert (stuck.status, stuck.document["status"]) == (0, "stuck")
    assert 0 < analysis["best"]["risk"] < 1
    assert analysis["seed"] == "stuck"
    assert "status" not in analysis


def test_solve_of_a_position():
    answer = run("solve", PAIR).document
    assert (answer["status"], answer["mine_cells"]) == ("progress", [[1, 1], [1, 3]])


def test_analyze_of_a_board():
    answer = run("analyze", BOARD).document
    assert (answer["bbbv"], answer["no_guess"], answer["grade"]) == (12, True, "pair")


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_explain_adds_steps(command):
    assert "steps" not in run(command, PAIR).document
    assert run(command, PAIR, "--explain").document["steps"][0]["rule"] == "pair"


def test_guessing_is_an_answer_won_or_lost():
    for layout, ending in ((["..*", "..."], "lost"), (["...", "..*"], "solved")):
        result = run("solve", "--guess", "--strategy", "safest", stdin=COIN_TOSS | {"layout": layout})
        assert (result.status, result.document["status"]) == (0, ending)
        assert result.document["guesses"] == [{"cell": [0, 2], "risk": 0.5}]


def test_a_strategy_without_guess_is_remarked_on():
    assert "no effect without --guess" in run("solve", BOARD, "--strategy", "safest").err


def test_the_users_own_strategy_may_print(tmp_path, monkeypatch):
    (tmp_path / "corner_bot.py").write_text(
        "print('loaded')\ndef move(position):\n    print('hm')\n    return 1, 2\n"
    )
    monkeypatch.chdir(tmp_path)
    assert run(
        "analyze", "--strategy", "corner_bot:move", stdin={"grid": ["01?", "01?"], "mines": 1}
    ).document["best"]["cell"] == [1, 2]


@pytest.mark.parametrize(
    ("document", "options", "status"),
    [
        (json.loads(BOARD.read_text()), [], 0),
        (COIN_TOSS, [], 1),
        (COIN_TOSS, ["--positions"], 1),
        (COIN_TOSS | {"layout": ["...", "..*"]}, ["--guess", "--strategy", "safest"], 1),
        ({"grid": ["1?"]}, [], 0),
        ({"grid": ["1???"]}, [], 1),
    ],
)
def test_strict(document, options, status):
    assert run("solve", "--strict", *options, stdin=document).status == status
    assert run("solve", *options, stdin=document).status == 0


def test_positions_make_a_data_set_that_analyze_labels():
    positions = run("solve", BOARD, "--positions")
    assert "pair" in [position["rule"] for position in positions.documents]
    assert not any({"layout", "seed", "index"} & set(position) for position in positions.documents)
    labelled = run("analyze", stdin=positions.data).documents
    assert [each["grid"] for each in labelled] == [each["grid"] for each in positions.documents]


def test_flags_are_ignored_unless_trusted():
    position = {"grid": ["01F", "01?"], "mines": 1}
    assert run("analyze", stdin=position).document["safe_cells"] == []
    assert run("analyze", "--trust-flags", stdin=position).document["safe_cells"] == [[1, 2]]


@pytest.mark.parametrize(("options", "total"), [(["--mines", 2], 2), (["--mines-left", 1], 2), ([], None)])
def test_the_total_from_the_options(options, total):
    assert run("analyze", *options, stdin={"grid": ["1F??"]}).document.get("mines") == total


@pytest.mark.parametrize(("rows", "cols", "hint"), [(16, 30, "--mines 99"), (30, 16, "expert"), (3, 3, None)])
def test_an_unknown_total_is_asked_for_once(rows, cols, hint):
    position = {"grid": ["?" * cols] * rows}
    result = run("analyze", stdin=lines_of(position, position))
    assert (result.status, result.err.count("--mines-left")) == (0, 1)
    assert hint in result.err if hint else "size of" not in result.err


def test_a_presets_total_is_not_suggested_when_more_mines_are_proved():
    result = run("analyze", stdin={"grid": ["?" * 9, "?8??8????", *["?" * 9] * 7]})
    assert len(result.document["mine_cells"]) == 16
    assert "--mines-left" in result.err
    assert "size of" not in result.err


def test_contradicting_clues_are_named():
    result = run("analyze", FIXTURES / "contradiction.txt")
    assert (result.status, result.out) == (2, "")
    assert "contradiction.txt, line 1: " in result.err
    assert "[1, 1]" in result.err


@pytest.mark.parametrize(
    ("command", "said"), [("analyze", "odds are missing"), ("solve", "more cells may be")]
)
def test_an_answer_cut_short_is_printed_and_explained(command, said):
    with no_budget():
        result = run(command, EXPERT)
    assert (result.status, result.document["complete"]) == (3, False)
    assert said in result.err


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_timeout_bounds_each_document(command):
    result = run(command, "--timeout", "1e-9", stdin=run("convert", EXPERT).data * 2)
    assert result.status == 3
    assert "line 1: " in result.err
    assert "line 2: " in result.err


def test_running_out_of_memory_costs_one_answer(monkeypatch):
    real = analyze_job.analyze

    def greedy(source, **options):
        if source.id == "huge":
            raise MemoryError
        return real(source, **options)

    monkeypatch.setattr(analyze_job, "analyze", greedy)
    result = run("analyze", stdin=lines_of(COIN_TOSS | {"id": "huge"}, COIN_TOSS))
    assert (result.status, len(result.documents)) == (3, 1)
    assert "line 1: out of memory" in result.err


def test_convert_reads_with_the_options_given():
    result = run(
        "convert", "--from", "typed", "--symbols", "hidden=x,zero=.", "--mines", 1, stdin=".1x\n.1x\n"
    )
    assert (result.document["grid"], result.document["mines"]) == (["01?", "01?"], 1)
    assert run("convert", "--start", "1,0", stdin=COIN_TOSS).document["start"] == [1, 0]


def test_a_timeout_stops_a_bot_that_hangs(tmp_path):
    (tmp_path / "hanging_bot.py").write_text("def move(position):\n    while True:\n        pass\n")
    position = b'{"grid": ["01?", "01?"], "mines": 1}'
    outcome = run_process(
        "analyze", "--strategy", "hanging_bot:move", "--timeout", 0.3, stdin=position, cwd=tmp_path
    )
    assert outcome.status == 3
    assert "no answer within 0.3 s" in outcome.err


@pytest.mark.parametrize("size", [("--rows", 2, "--cols", 2, "--mines", 0), ("expert",)])
def test_steps_that_are_encoded_as_they_come_equal_the_librarys(size):
    board = run("generate", *size, "--seed", "pieces").data
    expected = mstool.dumps(mstool.solve(mstool.loads(board), guess=True, explain=True))
    assert run("solve", "--guess", "--explain", stdin=board).out == expected


def test_the_timeout_covers_the_steps_and_leaves_no_part_of_a_document(monkeypatch):
    def endless(game, player):
        step = next(game_steps(game, player))
        while True:
            check_clock()
            yield step

    monkeypatch.setattr("mstool.api.steps.game_steps", endless)
    result = run("solve", BOARD, "--explain", "--timeout", 0.2)
    assert (result.status, result.out) == (3, "") and "no answer within 0.2 s" in result.err
