"""`solve` of boards, games and positions."""

import time
from dataclasses import replace

import pytest

from mstool import Board, BudgetError, ContradictionError, Game, InputError, Position, generate, solve
from mstool.core import budget
from tests import cases, oracle
from tests.explain.replay import Replay

PLAIN = Board(["...*", "....", "*..."], (0, 0))
COIN = Board(["..*", "..."], (0, 0))  # ends in a 50/50, and the first of the two cells is the mine


def test_a_board_is_played_as_far_as_proof_goes():
    for layout, start in cases.boards("solve", 200):
        result, (opened, mines) = solve(Board(layout, start)), oracle.play(layout, start)
        cleared = opened == set(oracle.cells_of(layout, "."))
        assert (result.status, result.guesses, result.steps) == ("solved" if cleared else "stuck", (), None)
        assert [row.replace("F", "?") for row in result.grid] == oracle.grid_of(layout, opened)
        assert set(oracle.cells_of(result.grid, "F")) == (
            set(oracle.cells_of(layout, "*")) if cleared else mines
        )


def test_explaining_changes_nothing_else():
    for layout, start in cases.boards("same", 80):
        for options in ({}, {"guess": True}):
            explained = solve(Board(layout, start), explain=True, **options)
            assert replace(explained, steps=None) == solve(Board(layout, start), **options)
            guesses = [(step.cell, step.risk) for step in explained.steps if step.rule == "guess"]
            assert guesses == [(guess.cell, guess.risk) for guess in explained.guesses]


def test_the_default_start_is_reported():
    board = Board([".*...", ".*..."])
    assert solve(board).start == solve(Game(board)).start == (0, 3)
    assert solve(Game(board).open(0, 0)).start is None


def test_a_game_goes_on_and_its_flags_are_ignored():
    game = Game(PLAIN).flag(2, 3).open(0, 0)
    assert solve(game).grid == solve(PLAIN).grid


def test_a_finished_game_is_an_answer():
    lost = Game(PLAIN).open(0, 0).open(0, 3)
    result = solve(lost, guess=True, explain=True)
    assert (result.status, result.grid, result.steps) == ("lost", lost.grid, ())
    assert list(solve(lost, positions=True)) == []
    won = solve(solve(Board(["..*"], (0, 0))), explain=True)
    assert (won.status, won.grid, won.steps) == ("solved", ("01F",), ())


def test_a_false_claim_of_no_guess_is_dropped():
    claimed = replace(COIN, no_guess=True, grade="single")
    assert (solve(claimed).no_guess, solve(claimed).grade) == (None, None)
    assert solve(generate(no_guess=True, seed="1")).no_guess is True


def test_a_false_grade_is_put_right():
    assert solve(replace(generate(grade="pair", seed="1"), grade="count")).grade == "pair"


def test_safest_takes_the_first_of_equal_risks_and_can_lose():
    result = solve(COIN, guess=True, strategy="safest", explain=True)
    assert (result.status, result.grid) == ("lost", ("01*", "01?"))
    assert [(guess.cell, guess.risk) for guess in result.guesses] == [((0, 2), 0.5)]
    assert [(step.rule, step.cell, step.risk) for step in result.steps] == [("guess", (0, 2), 0.5)]
    assert "50%" in result.steps[0].text


def test_nothing_is_guessed_by_logic_or_without_guess():
    assert (
        solve(COIN, guess=True, strategy="logic").status == solve(COIN, strategy="safest").status == "stuck"
    )


def test_a_function_is_asked_once_and_only_when_nothing_is_safe():
    asked = []
    result = solve(COIN, guess=True, explain=True, strategy=lambda position: asked.append(position) or (1, 2))
    assert (result.status, asked) == ("solved", [Position(["01?", "01?"], 1)])


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda _: 1 / 0, "raised ZeroDivisionError"),
        (lambda _: None, "must be a row and a column"),
        (lambda _: (5, 5), "off the board"),
        (lambda _: (0, 0), r"\[0, 0\] is already open"),
        ("bravest", "the strategy must be"),
        ("tests.cases:nothing", "has no function"),
        ("tests.nowhere:bot", "cannot be imported"),
    ],
)
def test_a_bad_strategy_is_named(strategy, message):
    with pytest.raises(InputError, match=message):
        solve(COIN, guess=True, strategy=strategy)


@pytest.mark.parametrize(
    ("grid", "mines", "status", "safe", "mined"),
    [
        ("01?1?", None, "solved", [4], [2]),
        ("01?1??", None, "progress", [4], [2]),
        ("01?1??", 2, "solved", [4], [2, 5]),
        ("01??", None, "stuck", [], [2]),
        ("F1?", 1, "stuck", [], []),
        ("01*1F", 1, "solved", [4], [2]),
    ],
)
def test_a_position_gets_its_proved_cells(grid, mines, status, safe, mined):
    result = solve(Position([grid], mines))
    assert (result.status, result.complete, result.grid) == (status, True, (grid,))
    assert (result.safe_cells, result.mine_cells) == (
        tuple((0, c) for c in safe),
        tuple((0, c) for c in mined),
    )


def test_bad_input_is_refused():
    with pytest.raises(ContradictionError):
        solve(Position(["0?1"]), explain=True)
    with pytest.raises(InputError, match="expected a Board"):
        solve("..*")
    with pytest.raises(InputError, match="timeout"):
        solve(PLAIN, positions=True, timeout=0)


def test_positions_come_before_each_step_and_give_nothing_away():
    for layout, start in cases.boards("positions", 100):
        board = Board(layout, start, seed="secret", index=3, extra={"id": 7, "meta": {"a": 1}})
        replay, options = Replay.of_board(layout, start), {"guess": True, "strategy": "safest"}
        steps = solve(board, explain=True, **options).steps
        for position, step in zip(solve(board, positions=True, **options), steps, strict=True):
            assert position == Position(
                replay.shown(), board.mines, extra={"id": 7, "meta": {"a": 1}, "rule": step.rule}
            )
            replay.apply(step)


def test_positions_of_a_position_end_at_the_first_safe_cell():
    found = solve(Position(["01?1F?1?"], extra={"seed": "1", "id": "a"}), positions=True)
    assert [(position.grid, position.extra) for position in found] == [
        ((grid,), {"id": "a", "rule": "single"}) for grid in ("01?1??1?", "01F1??1?")
    ]


@pytest.fixture
def clock(monkeypatch):
    """A clock that moves on a second each time that it is read."""
    now = [0.0]

    def tick():
        now[0] += 1
        return now[0]

    monkeypatch.setattr(time, "monotonic", tick)
    return now


def test_a_timeout_aborts_a_walk_but_never_changes_it(clock):
    board = generate("expert", seed="1", no_guess=True)
    assert solve(board, explain=True, timeout=10**6) == solve(board, explain=True)
    began = clock[0]
    solve(board, timeout=10**6)
    enough = clock[0] - began + 2
    assert solve(board, timeout=enough).status == "solved"
    with pytest.raises(BudgetError, match=f"within {enough:g} s"):
        solve(board, explain=True, timeout=enough)


def test_the_timeout_of_positions_counts_their_making_alone(clock):
    board = generate("expert", seed="1", no_guess=True)
    for _ in solve(board, positions=True, timeout=10**5):
        clock[0] += 10**6
        budget.check_clock()
    made = []
    with pytest.raises(BudgetError, match="within 500 s"):
        made.extend(solve(board, positions=True, timeout=500))
    assert 10 < len(made) < len(solve(board, explain=True).steps)
