"""The ladder and the grades, against the oracle."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from mstool.core.budget import Budget
from mstool.core.position import Position
from mstool.core.shape import select, shape_of
from mstool.solver import bands, budgets, rules
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from tests import cases, oracle


@pytest.fixture(params=["diagram", "sat"])
def either_chain(request, monkeypatch):
    if request.param == "sat":
        monkeypatch.setattr(budgets, "for_shortcut", lambda _: Budget(0, ""))
    return request.param


def climbed(layout, start, top):
    shape = shape_of(len(layout), len(layout[0]))
    steps = Ladder(Knowledge.of_layout(shape, select(layout, "*"), 1 << shape.index(start)))
    return steps, steps.climb(top)


def test_each_rung_stops_where_the_oracle_does(either_chain):
    grades = Counter()
    for layout, start in cases.boards(either_chain, 1000):
        expected = None
        for top in oracle.GRADES:
            opened, mines = oracle.play(layout, start, top)
            steps, cleared = climbed(layout, start, top)
            assert set(steps.known.shape.cells(steps.known.opened)) == opened, (layout, start, top)
            if cleared:
                expected = top
                break
            assert set(steps.known.shape.cells(steps.known.mines)) == mines, (layout, start, top)
        steps, cleared = climbed(layout, start, "count")
        assert (steps.grade if cleared else None) == expected, (layout, start)
        grades[expected] += 1
    assert set(grades) == {*oracle.GRADES, None}


def test_a_round_of_pairs_is_all_that_two_clues_prove():
    chooser, fired = random.Random(1), 0
    for _ in range(1000):
        layout, _ = cases.random_layout(
            chooser, chooser.randint(1, 6), chooser.randint(1, 6), chooser.random()
        )
        grid = oracle.grid_of(
            layout, {cell for cell in oracle.cells_of(layout, ".") if chooser.random() < 0.5}
        )
        known = Knowledge.of_position(Position(grid))
        shape = known.shape
        rules.single(known, shape.full)
        safe, mines = known.safe, known.mines
        fired += rules.pair(known, shape.full)
        found = set(shape.cells(known.safe ^ safe)), set(shape.cells(known.mines ^ mines))
        assert found == oracle.proved(grid, None, "pair", shape.cells(safe), shape.cells(mines)), grid
    assert fired > 50


@pytest.mark.parametrize("top", oracle.GRADES)
def test_bands_prove_what_the_whole_board_does(top, monkeypatch):
    chooser = random.Random(top)
    boards = [
        cases.random_layout(chooser, chooser.randint(1, 40), chooser.randint(1, 14), 0.17) for _ in range(80)
    ]
    whole = [climbed(*board, top)[0] for board in boards]
    monkeypatch.setattr(bands, "_BAND_CELLS", 0)
    monkeypatch.setattr(bands, "_LEAST_ROWS", 3)
    for board, expected in zip(boards, whole, strict=True):
        banded, _ = climbed(*board, top)
        assert (banded.known.position(), banded.grade) == (expected.known.position(), expected.grade), board


def test_positions_prove_what_every_layout_agrees_on(either_chain):
    for grid, total in cases.positions(either_chain, 500, most_hidden=10):
        for mines in (total, None):
            known = Knowledge.of_position(Position(grid, mines))
            assert Ladder(known).deduce()
            found = set(known.shape.cells(known.safe ^ known.opened)), set(known.shape.cells(known.mines))
            assert found == oracle.agreed(oracle.layouts(grid, mines), oracle.cells_of(grid, "?")), (
                grid,
                mines,
            )


@pytest.mark.parametrize("with_pairs", [False, True])
def test_the_rules_prove_the_same_from_the_layout_as_from_the_numbers(with_pairs):
    chooser = random.Random(2)
    for _ in range(3000):
        shape = shape_of(chooser.randint(1, 9), chooser.randint(1, 9))
        mines, opened, within = (chooser.getrandbits(shape.span) & shape.full for _ in range(3))
        mines &= chooser.getrandbits(shape.span) | chooser.choice([0, chooser.getrandbits(shape.span)])
        opened &= ~mines & chooser.getrandbits(shape.span)
        within = chooser.choice([within, shape.full])
        quick = Knowledge.of_layout(shape, mines, opened)
        counted = replace(quick, layout=0)
        for known in quick, counted:
            rules.apply(known, within, with_pairs)
        assert quick.opened == counted.opened
        assert quick.cleared or quick.mines == counted.mines


def test_what_a_player_sees_holds_no_layout():
    assert not Knowledge.of_layout(shape_of(3, 3), 1, 2).visible().layout
