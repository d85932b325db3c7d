"""Drills: their questions against the oracle, the tutorial, a player's own mistakes, and what is kept."""

import json
import random
import shutil
from datetime import UTC, datetime, timedelta

import pytest

import mstool
from mstool.play.drill import messages
from mstool.play.drill.mode import DrillMode
from mstool.play.drill.plan import make_request
from mstool.play.drill.progress import Progress
from mstool.play.drill.sitting import DrillSitting
from mstool.play.drill.topics import TOPICS
from mstool.play.game.mode import GameMode
from mstool.play.game.sitting import GameSitting
from mstool.play.menu import Menu
from mstool.play.mode import FrontEnd
from mstool.play.store.drill_answers import Answer, read_answers
from tests import oracle
from tests.cli.support import COMMAND, FIXTURES, run
from tests.cli.tui.support import READY, Terminal
from tests.play import drill_oracle
from tests.play.support import COIN, file_of

NOW = datetime(2026, 1, 1, tzinfo=UTC)
WALL = {"layout": [".*.*.", ".....", "....."], "start": [2, 2]}
"""Its start leaves the top row hidden, and two clues together prove a safe cell there."""


def remembered(seed="test", **options):
    return DrillSitting(make_request(seed=seed, **options), is_remembered=True, note=pytest.fail)


def answer_rightly(sitting):
    return sitting.answer(next(iter(sitting.question.safe_cells), None))


def answer_wrongly(sitting):
    grid, safe = sitting.question.position.grid, sitting.question.safe_cells
    return sitting.answer(next(cell for cell in oracle.cells_of(grid, "?") if cell not in safe))


def played(board, *moves):
    """A saved game. Each move is the seconds and the cell of an open."""
    game = mstool.Game(mstool.Board(board["layout"], board["start"]))
    for _, row, col in moves:
        game = game.open(row, col)
    record = {"moves": [[seconds, "open", row, col] for seconds, row, col in moves]}
    return board | {"grid": list(game.grid), "play": record}


def first_question(*documents):
    games = [mstool.loads(json.dumps(document)) for document in documents]
    return DrillSitting(make_request(), games).question


@pytest.mark.parametrize(
    ("rule", "pattern"),
    [*[(rule, None) for rule in oracle.GRADES], *[("pair", name) for name in drill_oracle.PATTERNS]],
)
def test_the_oracle_agrees_and_the_asked_idea_is_needed(rule, pattern):
    sitting = DrillSitting(make_request(rule, pattern, 5, "test"), [], adapts=False)
    assert max(drill_oracle.checked_round(sitting, random.Random(1), rule, pattern)) <= 1 / 3


def test_a_mixed_round_has_every_topic():
    sitting = DrillSitting(make_request(seed="mixed"), [], adapts=False)
    drill_oracle.checked_round(sitting, random.Random(1))
    assert {answer.topic for answer in sitting.answers} == set(TOPICS)


@pytest.mark.parametrize("topic", TOPICS.values(), ids=list(TOPICS))
def test_a_lesson_marks_just_what_its_lettered_clues_prove(topic):
    for example in topic.lesson:
        grid, proof, flags = example.grid, example.proof, oracle.cells_of(example.grid, "F")
        clues = [oracle.constraints_of(grid, mines=flags)[at] for at in proof.lit]
        unknown = set(oracle.cells_of(grid, "?"))
        found = oracle.with_rest(clues, unknown, example.total)
        assert oracle.layouts(grid, example.total)
        assert oracle.agreed(found, unknown) == (set(proof.safe), set(proof.mines))


def test_json_gives_a_verdict_and_the_next_position_until_the_count_is_done(home):
    outcome = run("drill", "--count", 2, "--seed", 1, stdin="open 4 6\nopen 99 0\nguess 0 0\nopen 0 0\n")
    first, verdict, second, error, last = outcome.documents
    assert first.keys() == second.keys() == {"mstool", "rows", "cols", "mines", "grid"}
    assert verdict.keys() == last.keys() == {"correct", "safe_cells"} and verdict["correct"] is False
    assert error == second | {"error": error["error"]} and "off the board" in error["error"]
    assert outcome.status == 0 and not home.exists()
    assert run("drill", "--seed", 1, "--json").document == first != run("drill", "--seed", 2).document


def test_plain_lines_teach_ask_and_sum_up():
    out = run("drill", "--plain", "--count", 1, stdin="open 4 6\nhint\nlook 4 6\nguess 0 0\n").out
    for words in "Lesson: the one-clue rule.", "Question 1 of 1.", "[4, 6] is already open", "Hint: Look at":
        assert words in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--rule guess", "the rule must be one of single, pair, chain, count"),
        ("--rule count:pair", "write pair:count"),
        ("--pattern 2-2", "the pattern must be one of 1-1, 1-2, 1-2-1, 1-2-2-1"),
        ("--pattern 1-1 --rule chain", "leave out --rule"),
        ("--count 0", "count must be a whole number of 1 or more"),
        ("--plain --json", "give one of them"),
        ("-", "must be in files"),
        ("missing.json", "cannot read missing.json"),
    ],
)
def test_bad_input(arguments, cause):
    outcome = run("drill", *arguments.split())
    assert (outcome.status, outcome.out) == (2, "") and cause in outcome.err


def test_a_bad_or_large_file_does_not_cost_the_others(tmp_path):
    lost = file_of(tmp_path, played(WALL, (0, 2, 2), (1, 0, 1)))
    large = file_of(tmp_path, {"layout": ["." * 51] * 50}, "large.json")
    outcome = run("drill", large, lost)
    assert outcome.status == 2 and "2,500 cells at most" in outcome.err
    assert outcome.document["grid"] == ["?????", "11211", "00000"]


def test_the_tutorial_teaches_each_topic_once_and_in_order():
    taught = []
    for _ in range(2):  # the second run goes on from the first
        sitting = remembered()
        while not sitting.is_round_over:
            taught += sitting.take_lessons()
            assert sitting.question.idea.topic == taught[-1].name
            answer_rightly(sitting)
            if not sitting.is_round_over:
                sitting.next_question()
    assert taught == list(TOPICS.values()) and sitting.progress.tutorial_topic is None
    assert not remembered().take_lessons()


def test_each_kind_of_moment_becomes_a_question():
    fatal = first_question(played(WALL, (0, 2, 2), (0.5, 0, 1)))
    assert (fatal.origin, fatal.idea.topic, fatal.safe_cells) == ("fatal", "pair", ((0, 0), (0, 2), (0, 4)))
    forced = first_question(played(COIN, (0, 0, 0), (0.5, 0, 3)))
    assert (forced.origin, forced.idea.rule) == ("fatal", "guess") and forced.is_right(None)
    paused = first_question(played(WALL, (0, 2, 2), (9, 0, 0), (9.1, 0, 2), (9.2, 0, 4)))
    assert (paused.origin, paused.position) == ("pause", fatal.position)
    board = mstool.generate("medium", seed="1", no_guess=True)
    odds = mstool.analyze(mstool.Game(board).open(board.start)).probabilities
    unproved = next((row, col) for row, col in oracle.cells_of(board.layout, ".") if odds[row][col])
    moves = (0, *board.start), (0.5, *unproved)
    lucky = first_question(played({"layout": board.layout, "start": board.start}, *moves))
    assert lucky.origin == "needless" and not lucky.is_right(unproved)


def test_three_lost_games_come_first_and_only_once():
    grids = []
    for seed in "abc":
        game = GameMode(GameSitting({"preset": "beginner", "seed": seed}))
        game.sitting.remember(pytest.fail)
        before = game.sitting.session.game
        game.click("left", oracle.cells_of(before.layout, "*")[0])
        game.sitting.keep()
        grids.insert(0, before.grid)
    sitting = remembered()
    for grid in grids:
        asked = sitting.question.position.grid
        assert sitting.question.origin == "fatal"
        assert all(asked[row][col] == grid[row][col] for row, col in oracle.cells_of(grid, "012345678"))
        answer_rightly(sitting)
        sitting.next_question()
    assert (sitting.question.origin, sitting.question.idea.topic) == ("fresh", sitting.answers[0].topic)
    assert remembered().question.origin == "fresh"


def test_a_miss_comes_back_in_the_next_round_and_then_waits():
    sitting = remembered(count=1)
    missed = answer_wrongly(sitting).question.position
    assert "will come back" in " ".join(messages.summary_lines(sitting))
    sitting = remembered()
    assert (sitting.question.origin, sitting.question.position) == ("missed", missed)
    answer_rightly(sitting)
    assert remembered().question.origin == "fresh"


def test_the_waits_grow_and_an_early_answer_does_not_count():
    miss = Answer(("1?",), 1, NOW, "single", "fresh", right=False, hinted=False, seconds=1)
    progress, now = Progress([miss]), NOW
    for days in 0, 1, 3, 7, 21:
        now += timedelta(days=days)
        early = now - timedelta(seconds=1)
        progress.add(miss._replace(time=early, right=True))
        assert (progress.due(early), progress.due(now)) == ([], [miss])
        progress.add(miss._replace(time=now, right=True))
    assert not progress.due(now + timedelta(days=1000))


def test_missed_and_slow_topics_weigh_more():
    quick = Answer(("1?",), 1, NOW, "1-1", "fresh", right=True, hinted=False, seconds=1)
    answers = quick, quick._replace(seconds=16), quick._replace(right=False), quick._replace(hinted=True)
    assert [Progress([answer]).weight(TOPICS["1-1"]) for answer in answers] == [1, 2, 7, 7]


def test_the_switch_and_a_folder_that_cannot_be_written(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("MSTOOL_HISTORY", "off")
        answer_wrongly(remembered())
    assert not home.exists()
    home.write_text("a file")
    notes = []
    sitting = DrillSitting(make_request(), is_remembered=True, note=notes.append)
    for _ in range(2):
        answer_wrongly(sitting)
        sitting.next_question()
    assert len(notes) == 1 and "answers are not being kept" in notes[0]


def test_the_stored_sample_opens_whole_even_after_a_crash(home):
    home.mkdir()
    shutil.copy(FIXTURES / "stored" / "home-1.2" / "drills.jsonl", home)
    answers = read_answers(pytest.fail)
    assert [(each.topic, each.right, each.hinted) for each in answers] == [
        ("single", True, False),
        ("single", False, False),
        ("single", True, True),
    ]
    assert remembered().question.position.grid == answers[1].grid
    assert len(run("analyze", home / "drills.jsonl").documents) == 3
    with (home / "drills.jsonl").open("a") as file:
        file.write('{"mstool":1,"gr')
    notes = []
    answer_rightly(DrillSitting(make_request(), is_remembered=True, note=notes.append))
    assert read_answers(notes.append)[:-1] == answers and "line 4: skipped 1 entry" in notes[0]


def test_the_screen_goes_from_lesson_to_question_verdict_and_summary():
    menu = Menu(None, pytest.fail)
    assert isinstance(menu.begin(menu.drill), DrillMode)
    mode = DrillMode(remembered(pattern="1-2", count=1, seed="1"))
    mode.show(mode.front_end)
    assert mode.screen().outcome.text == "Lesson: the 1-2 pattern" and not mode.stats.running
    while mode.screen().outcome:
        mode.press("enter")
    safe = mode.sitting.question.safe_cells[0]
    for button in "right", "left", "right":  # a flag guards its cell
        mode.click(button, safe)
    mode.press("n")
    assert mode.stats.running and "Answer first" in mode.state.message.text
    mode.click("left", safe)
    mode.click("left", safe)
    assert mode.screen().outcome.text == "Right" and mode.screen().marks.proof.letters
    mode.press("n")
    assert mode.screen().score[0] == "1 of 1 right" and "Next," in mode.state.message.text
    mode.press("n")
    assert not mode.sitting.answers


def test_any_keys_leave_a_screen_that_can_be_drawn():
    rng, mode = random.Random(2), DrillMode(remembered(count=3))
    mode.show(mode.front_end)
    for key in rng.choices([*"xftnipmhjklGH? ", "enter", "end", "escape"], k=400):
        mode.press(key)
        screen = mode.screen()
        assert screen.size == mode.size and screen.marks.at(*mode.state.cursor)


def test_on_a_terminal(tmp_path):
    lost = file_of(tmp_path, played(WALL, (0, 2, 2), (1, 0, 1)))
    with Terminal(lost, "--count", 1, program=(*COMMAND, "drill")) as terminal:
        terminal.wait_for(READY)
        assert "You lost a game here." in terminal.text
        terminal.press("g ", "[0, 2] is safe")
        terminal.press("q")
        assert terminal.ending() == 0 and "1 of 1 right" in terminal.text
    assert [answer.origin for answer in read_answers(pytest.fail)] == ["fatal"]


def test_a_hint_names_its_clues_and_brings_them_into_view():
    mode = DrillMode(remembered(pattern="1-2", seed="1"))
    mode.show(FrontEnd())
    while mode.screen().outcome:
        mode.press("n")
    mode.press("t")
    assert mode.state.message.headline == "Look at A and B." and "again" not in mode.state.message.text
    assert mode.state.cursor in mode.screen().marks.proof.letters
