"""The safe cell with the simplest proof, and the reason that is given for it."""

from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from mstool import Board, Game, Hint, InputError, Position, analyze, generate, hint, solve
from mstool.view.proof import leading_to
from tests import cases, oracle
from tests.explain.replay import Replay
from tests.explain.sentences import cells_in, check_lengths


def mid_game_positions():
    for board in generate("expert", seed="hints", count=12):
        for number, position in enumerate(solve(board, positions=True, guess=True, strategy="safest")):
            if position.extra["rule"] in ("chain", "count") or number % 25 == 0:
                yield position


def unflagged(position):
    return Position([row.replace("F", "?") for row in position.grid], position.mines)


def test_best_is_proved_by_the_first_step_that_proves_a_cell_safe():
    rules = set()
    for position in [*mid_game_positions(), *(Position(*case) for case in cases.positions("best", 400))]:
        result = analyze(position, strategy="safest", explain=True)
        assert replace(result, steps=None) == analyze(position, strategy="safest")
        found = hint(unflagged(position), strategy="safest")
        move, steps = found.move, found.steps
        counts = any(step.rule == "count" for step in steps)
        assert move == result.best or (counts and move.cell == result.best.cell)
        if result.safe_cells:
            assert steps[-1] == next(step for step in result.steps if step.safe_cells)
            assert move.cell in steps[-1].safe_cells and move.risk == 0 and move.why.endswith(steps[-1].text)
            assert counts or leading_to(move.cell, result.steps) == list(steps)
            check_lengths(move.why)
            rules.add(steps[-1].rule)
        else:
            assert steps == ()
    assert rules == set(oracle.GRADES)


def test_a_hint_stands_on_its_own_but_for_the_right_flags():
    for flagged in mid_game_positions():
        for position in (flagged, unflagged(flagged)):
            found, flags = hint(position, near=(8, 15), strategy="logic"), oracle.cells_of(position.grid, "F")
            replay = Replay(position.grid, position.mines, mines=flags)
            for step in found.steps:
                replay.check(step, weakest=False)
                replay.apply(step)
            if found.steps and all(step.rule != "count" for step in found.steps):
                why = found.move.why
                assert set(cells_in(why)) >= set(found.steps[0].clues) or " other clues" in why


def test_of_the_cells_that_one_clue_proves_a_hint_takes_the_nearest():
    checked = 0
    for position in mid_game_positions():
        flags = oracle.cells_of(position.grid, "F")
        clues = oracle.constraints_of(position.grid, (), flags).values()
        safe = {cell for cells, need in clues if not need for cell in cells}
        for near in [(0, 0), (8, 15), (15, 29)] if safe else ():
            found = hint(position, near=near)
            assert len(found.steps) == 1
            assert dist(found.move.cell, near) == min(dist(cell, near) for cell in safe)
            checked += 1
    assert checked > 50


def test_of_two_equal_patterns_a_hint_takes_the_nearer():
    position = Position(["11?????11", "?????????"])
    assert [hint(position, near=near).move.cell for near in [(1, 0), (1, 8)]] == [(1, 2), (1, 6)]


def test_a_proof_by_single_clues_has_the_fewest_there_can_be():
    lengths = set()
    for grid, _ in cases.positions("fewest", 1500, most_hidden=16):
        clues = oracle.constraints_of(grid).values()
        full = [cells for cells, need in clues if cells and need == len(cells)]
        for count in range(4):
            proved = [set().union(*some) for some in combinations(full, count)]
            if any(len(cells & mines) == need < len(cells) for mines in proved for cells, need in clues):
                assert len(hint(Position(grid)).steps) == count + 1, grid
                lengths.add(count)
                break
    assert lengths >= {0, 1, 2}


def test_the_reason_proves_the_mine_that_it_leans_on():
    assert hint(Position(["01?1?"])).move.why == (
        "The 1 at [0, 1] touches only 1 hidden cell, so [0, 2] is a mine. "
        "The 1 at [0, 3] already touches its mine, [0, 2], so [0, 4] is safe."
    )


def test_a_right_flag_is_not_proved_again_and_a_wrong_one_is_not_trusted():
    found = hint(Position(["01F1F"], 1))
    assert found.move.why == "The 1 at [0, 3] already touches its mine, [0, 2], so [0, 4] is safe."
    assert hint(Position(["01?1F"], 1)) == hint(Position(["01?1?"], 1))
    assert hint(Position(["F1?"], 1)).move.risk == 0.5


def test_a_hint_takes_a_game_but_no_board_and_no_cell_off_it():
    board = Board(["..*"])
    assert hint(Game(board).open(0, 0)) == Hint(None)
    with pytest.raises(InputError, match="not a board"):
        hint(board)
    with pytest.raises(InputError, match="off the board"):
        hint(Position(["1?"]), near=(0, 2))


def test_a_trusted_flag_needs_no_proof():
    best = analyze(Position(["F1?"]), trust_flags=True).best
    assert best.why == "The 1 at [0, 1] already touches its mine, [0, 0], so [0, 2] is safe."


def test_a_count_says_which_mines_come_first():
    assert hint(Position(["01??"], 1)).move.why == (
        "The numbers first prove 1 mine. The only mine is found, so [0, 3] is safe."
    )


def test_many_earlier_steps_are_told_by_rule():
    why = hint(Position(["????322", "????4??", "355?56?", "???4???", "??3?4?3"], 21)).move.why
    assert [sentence.split()[0] for sentence in why.split(". ")[:6]] == [
        *("Read", "That", "Compare", "That", "Count", "That")
    ]


def test_the_hint_for_a_lost_game_is_the_move_that_should_have_been_made():
    board = generate("beginner", no_guess=True, seed="lose")
    game = Game(board).open(board.start)
    lost = game.open(6, 2)
    assert lost.status == "lost" and hint(lost) == hint(game)
