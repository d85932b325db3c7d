"""Every step, replayed against the oracle."""

from collections import Counter
from itertools import combinations

import pytest

from mstool import Board, BudgetError, Game, Position, analyze, generate, solve
from mstool.core.budget import Budget
from mstool.explain import chains, refutations, totals
from mstool.explain.state import StepState
from tests import cases, oracle
from tests.explain.replay import Replay

RULES = {*oracle.GRADES, "guess"}
CHAIN = Position(["1???", "?2?1"])


def test_walks_through_small_boards():
    rules = Counter()
    for layout, start in cases.boards("walks", 500, longest=7):
        result = solve(Board(layout, start), guess=True, strategy="safest", explain=True)
        replay = Replay.of_board(layout, start)
        replay.check_all(result.steps)
        if result.status == "solved":
            assert replay.cleared
        else:
            assert tuple(row.replace("*", "?") for row in result.grid) == replay.shown()
        rules.update(step.rule for step in result.steps)
    assert min(rules[rule] for rule in RULES) > 40


def test_the_highest_rule_is_the_grade():
    grades = set()
    for layout, start in cases.boards("grades", 600, longest=7):
        result = analyze(Board(layout, start), explain=True)
        assert result.steps == solve(Board(layout, start), explain=True).steps
        if result.no_guess:
            rules = [step.rule for step in result.steps]
            assert max(rules, key=oracle.GRADES.index, default="single") == result.grade, (layout, start)
            grades.add(result.grade)
    assert grades == set(oracle.GRADES)


@pytest.mark.parametrize("knows_total", [True, False])
def test_the_steps_of_a_position_prove_just_its_cells(knows_total):
    rules = set()
    for grid, total in cases.positions(knows_total, 900, most_hidden=16):
        position = Position(grid, total if knows_total else None)
        result = analyze(position, strategy="logic", explain=True)
        replay = Replay(grid, position.mines)
        replay.check_all(result.steps)
        assert (replay.safe, replay.mines) == (set(result.safe_cells), set(result.mine_cells))
        assert solve(position, explain=True).steps == result.steps
        rules.update(step.rule for step in result.steps)
    assert rules == set(oracle.GRADES[: 3 + knows_total])


def test_trusted_flags_need_no_steps():
    for layout, start in cases.boards("flags", 150):
        game = Game(Board(layout)).open(start)
        flags = oracle.cells_of(layout, "*")[::2] if game.status == "playing" else []
        for cell in flags:
            game = game.flag(cell)
        result = analyze(game, strategy="logic", explain=True, trust_flags=True)
        replay = Replay(game.grid, game.mines, mines=flags)
        replay.check_all(result.steps)
        assert (replay.safe, replay.mines) == (set(result.safe_cells), set(result.mine_cells))


def test_a_walk_goes_on_from_where_a_game_stands():
    for layout, _ in cases.boards("games", 150):
        grid = oracle.grid_of(layout, set(oracle.cells_of(layout, ".")[::3]))  # some zeros are not flooded
        result = solve(Game(Board(layout), grid), explain=True)
        replay = Replay(grid, result.mines, layout)
        replay.check_all(result.steps)
        assert replay.cleared if result.status == "solved" else replay.shown() == result.grid


def test_hard_steps_on_expert_boards():
    seen, longer = Counter(), 0
    for board in generate("expert", seed="steps", count=60):
        replay = Replay.of_board(board.layout, board.start)
        for step in solve(board, guess=True, strategy="safest", explain=True).steps:
            if step.rule in ("pair", "chain", "count"):
                # The oracle cannot list the layouts of a whole frontier until the game nears its end.
                replay.check(step, weakest=step.rule == "chain" or len(replay.unknown) < 30)
                seen[step.rule] += 1
                longer += step.rule != "pair" and has_a_shorter_rival(step, replay)
            replay.apply(step)
    assert seen["chain"] > 15 and seen["count"] > 8
    assert longer <= 1  # the search for the fewest clues is not exhaustive


def has_a_shorter_rival(step, replay):
    fewer, clues = len(step.clues) - 1, replay.frontier()
    if step.rule == "chain":
        return 3 <= fewer <= 4 and any(any(replay.forced(some)) for some in replay.linked_sets(fewer))
    rivals = combinations(clues, fewer) if fewer >= 0 and len(clues) <= 10 else ()
    return any(any(replay.forced(some, counts=True)) for some in rivals)


def test_sat_finds_the_same_steps_as_diagrams(monkeypatch):
    boards = [Board(*case) for case in cases.boards("sat", 120, longest=7)]
    expected = [solve(board, explain=True).steps for board in boards]
    assert any(step.rule == "chain" for steps in expected for step in steps)
    monkeypatch.setattr(chains, "for_diagram", lambda: Budget(0, ""))
    assert [solve(board, explain=True).steps for board in boards] == expected


@pytest.mark.parametrize(
    ("grid", "total", "words"),
    [
        ("???? 13?3 ?3?? ???1", 6, "makes 4 or 6 mines in all, never 5"),
        ("?2??1 1???? ?2??3 ?33?? 1??21", None, "could be neither a mine nor safe"),
        ("2?3?? ????1 ?5??? ?3??3 ??3??", 10, "would allow at most 1 mine in"),
        ("???1? ?3?2? ???2? ??3?1", None, "would allow only"),
        ("??3?? ????3 ??5?2 1??2?", None, "Now the"),
        ("???1? ????? 122?1 ????1", None, "That makes 1 + 1 = 2 mines among"),
        ("???1? ???31 ?5??? ??2??", None, "Of that number, at most"),
        ("???? ??1? ?22? ??1? ????", None, "would count more than once, and make too many"),
        ("??4??2? 5????42 ??5???? 3???55? ??4???? ??2??5?", None, "could be neither"),  # twice
        ("??????? ?42???? ?????53 ?23???? ?2??443 ??????2 ???2???", None, "The first sum is"),
    ],
)
def test_rare_arguments(grid, total, words):
    steps = solve(Position(grid.split(), total), explain=True).steps
    Replay(grid.split(), total).check_all(steps)
    assert any(words in step.text for step in steps)


def test_only_an_argument_too_long_to_follow_is_left_to_the_reader(monkeypatch):
    grid = ["2?3??", "????1", "?5???", "?3??3", "??3??"]
    assert not any("Try every way" in step.text for step in solve(Position(grid), explain=True).steps)
    monkeypatch.setattr(refutations, "_MOST_LINES", 5)
    steps = solve(Position(grid), explain=True).steps
    Replay(grid, None).check_all(steps)
    assert any("Try every way" in step.text for step in steps)


def test_a_count_of_many_clues_is_told_briefly():
    (step,) = solve(Position(["?1?" * 100 + "?"], 100), explain=True).steps
    assert (step.rule, len(step.clues), step.safe_cells) == ("count", 100, ((0, 300),))
    assert "96 other clues" in step.text and len(step.text) < 300


def test_explaining_reads_each_clue_only_a_few_times(monkeypatch):
    reads, read = [], StepState.clue
    monkeypatch.setattr(StepState, "clue", lambda state, at: reads.append(at) or read(state, at))
    result = solve(generate(rows=80, cols=80, mines=1000, no_guess=True, seed="1"), explain=True)
    assert result.status == "solved" and len(reads) < 4 * 80 * 80


@pytest.mark.parametrize(
    ("module", "budget", "position"),
    [(chains, "for_chains", CHAIN), (totals, "for_count", Position(["?1??"], 1))],
)
def test_a_spent_budget_refuses_the_steps_but_not_the_move(module, budget, position, monkeypatch):
    expected = analyze(position, explain=True)
    assert expected.steps[0].rule in budget
    real = getattr(module, budget)

    def spent(*sizes):
        allowance = real(*sizes)
        allowance.left = 0
        return allowance

    monkeypatch.setattr(module, budget, spent)
    with pytest.raises(BudgetError, match="leave out `explain`"):
        analyze(position, explain=True)
    best = analyze(position).best
    assert best.cell in expected.safe_cells and "too tangled" in best.why
