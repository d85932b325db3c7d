"""The safe cell with the simplest proof, and the reason that is given for it."""

from dataclasses import replace
from itertools import combinations

from mstool import Position, analyze, generate, solve
from mstool.api.steps import hint, leading_to
from tests import cases, oracle
from tests.explain.replay import Replay
from tests.explain.sentences import cells_in


def mid_game_positions():
    for board in generate("expert", seed="hints", count=12):
        for number, position in enumerate(solve(board, positions=True, guess=True, strategy="safest")):
            if position.extra["rule"] in ("chain", "count") or number % 25 == 0:
                yield position


def test_best_is_proved_by_the_first_step_that_proves_a_cell_safe():
    rules = set()
    for position in [*mid_game_positions(), *(Position(*case) for case in cases.positions("best", 400))]:
        result = analyze(position, strategy="safest", explain=True)
        assert replace(result, steps=None) == analyze(position, strategy="safest")
        move, steps = hint(position, "safest")
        assert move == result.best
        if result.safe_cells:
            assert steps[-1] == next(step for step in result.steps if step.safe_cells)
            assert move.cell in steps[-1].safe_cells and move.risk == 0 and move.why.endswith(steps[-1].text)
            assert leading_to(move.cell, result.steps) == list(steps)
            rules.add(steps[-1].rule)
        else:
            assert steps == ()
    assert rules == set(oracle.GRADES)


def test_a_hint_stands_on_its_own():
    for position in mid_game_positions():
        move, steps = hint(position, "logic")
        if steps and all(step.rule != "count" for step in steps):
            replay = Replay(position.grid, position.mines)
            for step in steps:
                replay.check(step, weakest=False)
                replay.apply(step)
            assert set(cells_in(move.why)) >= set(steps[0].clues) or " other clues" in move.why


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


def test_flags_do_not_change_the_hint():
    assert hint(Position(["01F1F"], 1)) == hint(Position(["01?1?"], 1))


def test_a_trusted_flag_needs_no_proof():
    best = analyze(Position(["F1?"]), trust_flags=True).best
    assert best.why == "The 1 at [0, 1] already touches its mine, [0, 0], so [0, 2] is safe."


def test_a_count_says_which_mines_come_first():
    assert hint(Position(["01??"], 1)).move.why == (
        "The numbers first prove 1 mine. The only mine is found, so [0, 3] is safe."
    )


def test_many_earlier_steps_are_told_by_rule():
    why = hint(Position(["????322", "????4??", "355?56?", "???4???", "??3?4?3"], 21)).move.why
    assert [sentence.partition(" are mines, ")[2][:13] for sentence in why.split(". ")[:-1]] == [
        "since each of",
        "by comparing ",
        "by the mine t",
    ]
