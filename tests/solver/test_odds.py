"""Exact odds and contradictions, against the oracle."""

import random
import sys
from math import comb

import pytest

from mstool.api.analyze import analyze
from mstool.core.errors import ContradictionError
from mstool.core.position import Position
from mstool.solver.arithmetic import chance, scaled_binomial_text
from tests import cases, oracle


def test_odds_are_the_nearest_doubles_to_the_oracles():
    for grid, total in cases.positions(1, 2500, most_hidden=13):
        analysis = analyze(Position(grid, total), strategy="safest")
        odds = oracle.odds(grid, total)
        assert analysis.layout_count == str(len(oracle.layouts(grid, total)))
        assert analysis.probabilities == tuple(
            tuple(float(odds[row, col]) if (row, col) in odds else None for col in range(len(line)))
            for row, line in enumerate(grid)
        ), (grid, total)
        if analysis.candidates:
            ranked = sorted((risk, cell) for cell, risk in odds.items() if risk < 1)
            assert [move.cell for move in analysis.candidates] == [cell for _, cell in ranked[:5]]


def test_equal_components_share_the_total():
    grid = ["?1?1??1?1??1?1????"]
    for total in range(3, 10):
        probabilities = analyze(Position(grid, total), strategy="logic").probabilities[0]
        assert {col: risk for col, risk in enumerate(probabilities) if risk is not None} == {
            col: float(risk) for (_, col), risk in oracle.odds(grid, total).items()
        }


def test_a_spoiled_position_is_refused_just_when_no_layout_fits():
    chooser, blamed = random.Random(2), set()
    for grid, total in cases.positions(2, 2000, most_hidden=10):
        clues = oracle.cells_of(grid, "012345678")
        if clues and chooser.random() < 0.7:
            row, col = chooser.choice(clues)
            number = chooser.choice([0, 8, *[(int(grid[row][col]) + step) % 9 for step in (-1, 1)] * 3])
            grid[row] = f"{grid[row][:col]}{number}{grid[row][col + 1 :]}"
        else:
            total = chooser.randint(0, len(grid) * len(grid[0]))
        if oracle.layouts(grid, total):
            assert analyze(Position(grid, total), strategy="logic").complete
            continue
        with pytest.raises(ContradictionError) as caught:
            analyze(Position(grid, total))
        constraints, cells = oracle.constraints_of(grid), caught.value.cells
        blamed.add(min(len(cells), 3))
        assert bool(cells) == (not oracle.fillings(constraints.values()))
        assert not cells or not oracle.fillings([constraints[cell] for cell in cells])
        for spare in cells:
            assert oracle.fillings([constraints[cell] for cell in cells if cell != spare])
            assert str(list(spare)) in str(caught.value)
    assert blamed == {0, 1, 2, 3}


def test_only_certainty_rounds_to_0_or_1():
    assert 0 < chance(1, 10**400) < chance(10**400 - 1, 10**400) < 1
    assert (chance(0, 10**400), chance(10**400, 10**400)) == (0, 1)


def test_a_count_too_long_for_str_is_still_exact():
    text = scaled_binomial_text(20_000, 7_001, [2, 3], 2)
    limit = sys.get_int_max_str_digits()
    assert len(text) > limit
    sys.set_int_max_str_digits(0)
    try:
        assert text == str(comb(20_000, 7_001) * 3)
    finally:
        sys.set_int_max_str_digits(limit)
