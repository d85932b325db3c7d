"""`analyze_constraints`, against the oracle on other shapes of board and against `analyze` on squares."""

import pickle
import random
from itertools import count, product
from math import comb

import pytest

import mstool
from mstool.api import constraints as constraints_module
from mstool.core.budget import Budget
from mstool.solver import budgets
from tests import cases, oracle

KING = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
FIVE_BY_FIVE = set(product(range(-2, 3), repeat=2)) - {(0, 0)}
NEIGHBOURHOODS = {
    "hexagons": KING - {(1, 1), (-1, -1)},
    "torus": KING,
    "knight": {(down, across) for down, across in FIVE_BY_FIVE if abs(down * across) == 2},
    "5 x 5": FIVE_BY_FIVE,
}


def clues_of(shape, rows, cols, mines, opened):
    hidden = set(product(range(rows), range(cols))) - opened
    clues = []
    for row, col in sorted(opened):
        near = {(row + down, col + across) for down, across in NEIGHBOURHOODS[shape]}
        if shape == "torus":
            near = {(row % rows, col % cols) for row, col in near}
        clues.append((near & hidden, len(near & mines)))
    return clues, hidden


def square_clues(grid):
    clues = list(oracle.constraints_of(grid).values())
    return clues, set(oracle.cells_of(grid, "?F")).difference(*(cells for cells, _ in clues))


def check_with_oracle(clues, hidden, total):
    named = set().union(*(cells for cells, _ in clues))
    layouts = oracle.fillings(clues) if total is None else oracle.with_rest(clues, hidden, total)
    if not layouts:
        with pytest.raises(mstool.ContradictionError):
            mstool.analyze_constraints(clues, mines=total, others=len(hidden - named))
        return
    found = mstool.analyze_constraints(clues, mines=total, others=len(hidden - named))
    assert found.complete
    assert [list(found.safe_cells), list(found.mine_cells)] == list(
        map(sorted, oracle.agreed(layouts, named))
    )
    if total is None:
        assert found.layout_count is found.probabilities is found.other_risk is None
        return
    risks = {cell: sum(cell in layout for layout in layouts) / len(layouts) for cell in hidden}
    assert found.layout_count == str(len(layouts))
    assert found.probabilities == {cell: risks[cell] for cell in named}
    assert {found.other_risk} == ({risks[cell] for cell in hidden - named} or {None})


@pytest.mark.parametrize("by_sat", [False, True])
@pytest.mark.parametrize("shape", NEIGHBOURHOODS)
def test_other_shapes_agree_with_the_oracle(shape, by_sat, monkeypatch):
    if by_sat:
        monkeypatch.setattr(budgets, "for_shortcut", lambda _: Budget(0, ""))
    chooser = random.Random(shape)
    for _ in range(60):
        rows, cols = chooser.randint(3, 4), chooser.randint(4, 5)
        cells = chooser.sample(list(product(range(rows), range(cols))), rows * cols)
        mines, shut = chooser.randint(1, 6), chooser.randint(8, 14)
        clues, hidden = clues_of(shape, rows, cols, set(cells[:mines]), set(cells[shut:]))
        if clues and chooser.random() < 0.2:
            clues[0] = clues[0][0], clues[0][1] + 1
        for total in mines, None, chooser.randint(0, shut):
            check_with_oracle(clues, hidden, total)


def test_square_positions_agree_with_analyze():
    stuck = [(mstool.solve(board).grid, 99) for board in mstool.generate("expert", seed="any", count=25)]
    for grid, total in [*cases.positions("constraints", 150), *stuck]:
        clues, others = square_clues(grid)
        found = mstool.analyze_constraints(clues, mines=total, others=len(others))
        wanted = mstool.analyze(mstool.Position(grid, total), strategy="logic")
        assert found.layout_count == wanted.layout_count
        assert found.safe_cells == tuple(cell for cell in wanted.safe_cells if cell not in others)
        assert found.mine_cells == tuple(cell for cell in wanted.mine_cells if cell not in others)
        for row, col in oracle.cells_of(grid, "?F"):
            assert found.probabilities.get((row, col), found.other_risk) == wanted.probabilities[row][col]


@pytest.mark.parametrize("size", [9, 15, 16, 17, 32, 300])
def test_long_constraints(size):
    need = size // 2
    clues = [(range(2 * size), need), (range(size, 3 * size), need)]
    found = mstool.analyze_constraints(clues, mines=need + 2)
    assert found.layout_count == str(comb(size, need - 2) * comb(size, 2) ** 2)
    assert [found.probabilities[cell] for cell in (0, size)] == [2 / size, (need - 2) / size]


def test_one_mine_among_very_many_cells():
    found = mstool.analyze_constraints([(range(50_000), 1)], mines=1)
    assert (found.layout_count, found.probabilities[7]) == ("50000", 1 / 50_000)


def test_cells_are_any_hashable_values():
    found = mstool.analyze_constraints(iter([(iter(["a", None, 3]), 0), ([3, (1, 2)], 1)]), mines=2, others=4)
    assert (found.safe_cells, found.mine_cells, found.other_risk) == (("a", None, 3), ((1, 2),), 0.25)
    assert {pickle.loads(pickle.dumps(found))} == {found}
    assert mstool.analyze_constraints([], mines=1, others=2).layout_count == "2"


def test_a_tangled_system_says_so_and_keeps_its_proofs(monkeypatch):
    monkeypatch.setattr(budgets, "for_diagram", lambda: Budget(20_000, ""))
    monkeypatch.setattr(budgets, "for_proofs", lambda: Budget(2_000, ""))
    chooser = random.Random(1)
    groups = [chooser.sample(range(200), 20) for _ in range(60)]
    clues = [(cells, sum(cell < 80 for cell in cells)) for cells in groups] + [
        ([-1, -2], 1),
        ([-1, -2, -3], 1),
    ]
    found = mstool.analyze_constraints(clues, mines=81)
    assert (found.complete, found.probabilities, found.layout_count) == (False, None, None)
    assert -3 in found.safe_cells
    with pytest.raises(mstool.ContradictionError, match="total of 2 does not fit"):
        mstool.analyze_constraints(clues, mines=2)
    with pytest.raises(mstool.BudgetError, match="no answer within"):
        mstool.analyze_constraints(clues, timeout=1e-9)


@pytest.mark.parametrize(
    ("clues", "total", "message", "cells"),
    [
        ([("xy", 1), ("ab", 1), ("bc", 1), ("ac", 1)], None, "constraints 1, 2 and 3 contradict", "abc"),
        ([("ab", 0), ("ad", 0), ("b", 1)], None, "constraints 0 and 2 contradict", "ab"),
        ([("ab", 3)], None, "constraint 0 has a count of 3, but 2 cells", "ab"),
        ([("ab", -1)], None, "a count of -1", "ab"),
        ([("ab", 1), ("bc", 1)], 3, "total of 3 does not fit the constraints, which allow 1 to 2", ""),
    ],
)
def test_a_clash_names_what_is_to_blame(clues, total, message, cells):
    with pytest.raises(mstool.ContradictionError, match=message) as caught:
        mstool.analyze_constraints(clues, mines=total)
    assert caught.value.cells == tuple(cells)


@pytest.mark.parametrize(
    ("clues", "keywords", "message"),
    [
        (None, {}, "must be a list of pairs"),
        ({(1, 2): 1}, {}, "must be a list of pairs"),
        ([("ab", 1), (1, "ab")], {}, "constraint 1 must be a pair"),
        ([([[0, 1]], 1)], {}, "hashable cells"),
        ([("ab", 1.0)], {}, "count of constraint 0 must be a whole number"),
        ([("aba", 1)], {}, "names the cell 'a' more than once"),
        ([], {"others": -1}, "others must be"),
        ([], {"mines": "3"}, "mines must be"),
        ([(count(), 1)], {}, "constraint 0 is past the limits"),
        ((("a", 1) for _ in count()), {}, "constraint 100 is past the limits"),
    ],
)
def test_bad_input(clues, keywords, message, monkeypatch):
    monkeypatch.setattr(constraints_module, "MAX_CELLS", 100)
    with pytest.raises(mstool.InputError, match=message):
        mstool.analyze_constraints(clues, **keywords)
