"""The exports prove what `solve` proves."""

import re

import pytest
import z3
from hypothesis import given
from pysat.formula import CNF
from pysat.solvers import Cadical153

import mstool
from mstool import Position
from tests.formats.support import games, quick, without_total


def proved_by_sat(position):
    """The safe cells and the mines, or None if nothing fits."""
    text = mstool.dumps(position, format="dimacs")
    cells = {
        int(name): (int(row), int(col)) for name, row, col in re.findall(r"c (\d+) = \[(\d+), (\d+)\]", text)
    }
    formula = CNF(from_string=text)
    variables, clauses = map(int, re.search(r"(?m)^p cnf (\d+) (\d+)$", text).groups())
    assert clauses == len(formula.clauses)
    assert variables >= formula.nv
    with Cadical153() as solver:
        solver.append_formula(formula.clauses)
        if not solver.solve():
            return None
        return [
            tuple(cell for name, cell in cells.items() if not solver.solve([sign * name])) for sign in (1, -1)
        ]


def proved_by_z3(position):
    text = mstool.dumps(position, format="smt2")
    declared = re.findall(r"declare-const (\S+) Bool\) ; \[(\d+), (\d+)\]", text)
    assert len(declared) == text.count("declare") == len(re.findall("[?F*]", "".join(position.grid)))
    cells = [(z3.Bool(name), (int(row), int(col))) for name, row, col in declared]
    solver = z3.SimpleSolver()
    solver.from_string(text)
    if solver.check() == z3.unsat:
        return None
    return [
        tuple(cell for mine, cell in cells if solver.check(mine == value) == z3.unsat)
        for value in (True, False)
    ]


EXPORTS = pytest.mark.parametrize("prove", [proved_by_sat, proved_by_z3])


@EXPORTS
@quick
@given(games(max_side=6))
def test_the_same_cells_are_proved(prove, game):
    for position in game.position, without_total(game.position):
        deduction = mstool.solve(position)
        assert prove(position) == [deduction.safe_cells, deduction.mine_cells]


@EXPORTS
@pytest.mark.parametrize(
    ("grid", "mines"), [(["2?"], None), (["1"], None), (["1??"], 3), (["1???"], 4), (["0"], 1)]
)
def test_a_contradiction_has_no_model(prove, grid, mines):
    assert prove(Position(grid, mines)) is None


def test_the_total_takes_clauses_in_proportion_to_the_cells():
    text = mstool.dumps(Position(["?" * 50] * 40, 400), format="dimacs")
    assert text.count(" 0\n") < 15 * 2000
