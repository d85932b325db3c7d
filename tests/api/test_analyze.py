"""`analyze` of boards, games and positions."""

import random
from dataclasses import replace

import pytest

from mstool import (
    Board,
    BudgetError,
    ContradictionError,
    Game,
    InputError,
    Position,
    analyze,
    dumps,
    generate,
    loads,
    solve,
)
from mstool.core.budget import Budget
from mstool.solver import budgets
from tests import cases, oracle
from tests.explain.replay import Replay

COIN = Position(["01?", "01?"], 1)


def lattice():
    """Every cell of odd row and odd column is open, which defeats any order of counting."""
    chooser, side = random.Random(1), range(31)
    opened = {(row, col) for row in side[1::2] for col in side[1::2]}
    layout = [
        "".join(".*"[(row, col) not in opened and chooser.random() < 0.35] for col in side) for row in side
    ]
    return Position(oracle.grid_of(layout, opened), "".join(layout).count("*")), layout


def test_a_board_gets_its_measures_and_its_start():
    result = analyze(Board(["..*.*..", "..*.*.."]))
    assert (result.bbbv, result.openings, result.islands) == (4, 2, 1)
    assert (result.start, result.no_guess, result.grade, result.steps) == ((0, 0), False, None, None)


def test_grades_are_the_oracles_whatever_the_board_claims():
    for layout, start in cases.boards("analyze", 100):
        board, grade = Board(layout, start, no_guess=True, grade="pair"), oracle.grade(layout, start)
        result = analyze(board)
        assert (result.no_guess, result.grade, result.source.grade) == (grade is not None, grade, grade)
        assert replace(analyze(board, explain=True), steps=None) == result


def test_a_position_gets_the_oracles_cells_and_odds():
    for grid, total in cases.positions("analyze", 150, most_hidden=10):
        result, odds = analyze(Position(grid, total), strategy="safest"), oracle.odds(grid, total)
        assert result.complete and result.layout_count == str(len(oracle.layouts(grid, total)))
        assert result.safe_cells == tuple(cell for cell in odds if odds[cell] == 0)
        assert result.mine_cells == tuple(cell for cell in odds if odds[cell] == 1)
        for row, col in oracle.cells_of(grid):
            assert result.probabilities[row][col] == (float(odds[row, col]) if (row, col) in odds else None)
        ranked = sorted((risk, cell) for cell, risk in odds.items() if risk < 1)
        if result.safe_cells:
            assert result.best.cell in result.safe_cells and (result.best.risk, result.candidates) == (0, ())
        else:
            assert [move.cell for move in result.candidates] == [cell for _, cell in ranked[:5]]
            assert result.best == next(iter(result.candidates), None)


def test_without_the_total_there_are_proofs_but_no_odds():
    stuck, proved = analyze(Position(COIN.grid)), analyze(Position(["01?1?"]))
    assert (stuck.layout_count, stuck.probabilities, stuck.best, stuck.complete) == (None, None, None, True)
    assert (proved.probabilities, proved.best.cell, proved.best.win) == (None, (0, 4), None)


def test_logic_names_no_guess_and_a_won_game_no_move():
    assert analyze(COIN, strategy="logic").best is None
    won = analyze(solve(Board(["..*"], (0, 0))))
    assert (won.best, won.candidates, won.mine_cells, won.layout_count) == (None, (), ((0, 2),), "1")


def test_a_function_is_asked_only_when_nothing_is_safe():
    best = analyze(COIN, strategy=lambda _: (1, 2)).best
    assert (best.cell, best.risk) == ((1, 2), 0.5)
    assert analyze(Position(["01?1?"], 1), strategy=lambda _: 1 / 0).best.cell == (0, 4)
    with pytest.raises(InputError, match="raised ZeroDivisionError"):
        analyze(COIN, strategy=lambda _: 1 / 0)


def test_flags_are_only_notes():
    flagged, bare = (analyze(Position([grid], 2), explain=True) for grid in ("01?1F?F", "01?1???"))
    assert flagged.wrong_flags == ((0, 4),)
    assert replace(flagged, source=bare.source, wrong_flags=()) == bare


def test_trusted_flags_are_mines():
    result = analyze(Position(["01F", "01?"], 1), trust_flags=True)
    assert (result.safe_cells, result.mine_cells, result.layout_count) == (((1, 2),), ((0, 2),), "1")
    assert result.probabilities == ((None, None, 1.0), (None, None, 0.0))


@pytest.mark.parametrize("grid", ["F1F?", "?1?F", "01?F"])
def test_trusted_flags_that_cannot_be_right_are_a_contradiction(grid):
    assert analyze(Position([grid], 1)).complete
    with pytest.raises(ContradictionError, match="trusted"):
        analyze(Position([grid], 1), trust_flags=True)


def test_a_game_is_analysed_without_its_layout():
    for grid, total in cases.positions("blind", 60, most_hidden=8):
        on_paper = {
            "grade": None,
            "effort": None,
            "level": None,
            "solution": None,
        }  # only a position has these
        expected = replace(analyze(Position(grid, total), explain=True), **on_paper)
        for mines in oracle.layouts(grid, total)[:3]:
            layout = ["".join(".*"[(r, c) in mines] for c in range(len(grid[0]))) for r in range(len(grid))]
            assert (
                replace(analyze(Game(Board(layout), grid), explain=True), source=expected.source) == expected
            )


def test_a_lost_game_shows_what_its_player_could_have_known():
    game = Game(Board(["..*", "..."])).open(0, 0)
    assert replace(analyze(game.open(0, 2)), source=game, before_hit=None) == analyze(game)


def test_the_lattice_gets_its_proved_cells_and_their_steps_but_no_odds():
    position, layout = lattice()
    result = analyze(position, explain=True)
    assert (result.complete, result.probabilities, result.layout_count) == (False, None, None)
    assert result.best.cell in result.safe_cells and set(result.safe_cells) <= set(
        oracle.cells_of(layout, ".")
    )
    replay = Replay(position.grid, position.mines)
    for step in result.steps:
        replay.check(step, weakest=False)
        replay.apply(step)
    assert (replay.safe, replay.mines) == (set(result.safe_cells), set(result.mine_cells))


def test_proofs_that_are_cut_short_are_still_explained(monkeypatch):
    monkeypatch.setattr(budgets, "for_proofs", lambda: Budget(0, ""))
    position, _ = lattice()
    result = solve(position, explain=True)
    assert (
        not result.complete
        and result.safe_cells
        and {step.rule for step in result.steps} <= {"single", "pair"}
    )
    assert sorted(cell for step in result.steps for cell in step.safe_cells) == list(result.safe_cells)


def test_a_timeout_is_an_error_and_not_a_partial_answer():
    with pytest.raises(BudgetError, match="raise `timeout`"):
        analyze(lattice()[0], timeout=1e-3)


def test_a_cell_that_is_asked_about_gets_its_proof_or_its_risk():
    kinds = set()
    for grid, total in cases.positions("asked", 120, most_hidden=10):
        position = Position(grid, total)
        whole = analyze(position)
        for row, col in oracle.cells_of(grid, "?")[::2]:
            result = analyze(position, cell=(row, col))
            asked, steps = result.asked, result.steps
            assert replace(result, asked=None, steps=None) == whole
            assert (asked.cell, asked.risk) == ((row, col), whole.probabilities[row][col])
            replay = Replay(grid, total)
            for step in steps:
                replay.check(step, weakest=False)
                replay.apply(step)
            assert (asked.cell in replay.safe, asked.cell in replay.mines) == (
                asked.risk == 0,
                asked.risk == 1,
            )
            rival = next((move for move in whole.candidates if move.cell == asked.cell), asked)
            assert rival.win == asked.win and (asked.win is None or asked.win <= whole.best.win)
            kinds.add(asked.risk if steps else "rated" if asked.win else "needless")
    assert kinds == {0, 1, "rated", "needless"}


def test_any_guess_in_a_large_game_has_prospects():
    stuck = next(
        each for each in map(solve, generate("expert", seed="asked", count=9)) if each.status == "stuck"
    )
    for cell in oracle.cells_of(stuck.grid, "?")[::25]:
        assert "if it is safe" in analyze(stuck, cell=cell).asked.why


@pytest.mark.parametrize(
    ("source", "cell", "words"),
    [
        (Position(["?1?"], 1), (0, 1), "already open"),
        (Position(["?1?"], 1), (1, 1), "off the board"),
        (Position(["?1?"]), (0, 0), "needs a whole board and the mine total"),
        (Board(["..*"]), (0, 0), "needs a position or a game"),
    ],
)
def test_a_cell_that_has_no_answer_is_refused(source, cell, words):
    with pytest.raises(InputError, match=words):
        analyze(source, cell=cell)


@pytest.mark.parametrize("format", ["json", "text"])
def test_the_answer_for_a_lost_game_says_so_and_is_dropped_on_reading(format):
    lost = Position(["*1?"], 1, extra={"asked": "by Ann"})
    assert analyze(lost).before_hit == (0, 0) and analyze(Position(["?1?"], 1)).before_hit is None
    assert "before_hit" in (written := dumps(analyze(lost), format=format))
    assert loads(written) == lost and loads(written).extra == {"asked": "by Ann"}
    assert loads(dumps(analyze(lost, cell=(0, 2)), format=format)).extra == {}


@pytest.mark.parametrize("grade", ["single", "pair", "chain", "count"])
def test_a_no_guess_board_has_the_effort_of_its_steps(grade):
    for board in generate("beginner", mines=14, grade=grade, seed="effort", count=5):
        result = analyze(board, explain=True)
        pairs = [step for step in result.steps if step.rule == "pair"]
        harder = [step for step in result.steps if step.rule in ("chain", "count")]
        effort = sum(len(step.safe_cells + step.mine_cells) for step in pairs)
        effort += 3 * sum(len(step.clues) + (step.rule == "count") for step in harder)
        assert result.effort == effort and (effort > 0) == (grade != "single")
        assert loads(dumps(result)) == board


def test_a_board_that_needs_a_guess_has_no_effort():
    assert "effort" not in dumps(analyze(Board([".*", ".."], (0, 0))))
