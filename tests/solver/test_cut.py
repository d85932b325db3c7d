"""Cut positions: parts of boards, whose edge clues may count mines outside."""

import json
import pickle
import random
import re

import pytest

import mstool
from mstool import Position
from tests import oracle

SIDES = ("top", "bottom", "left", "right")


def crops(count):
    """Parts of random games. Now and then a clue is changed, so that nothing may fit."""
    rng = random.Random(12)
    for _ in range(count):
        rows, cols = rng.randint(1, 4), rng.randint(1, 4)
        cut = rng.sample(SIDES, rng.randint(1, 4 if rows * cols < 10 else 2))
        top, bottom, left, right = (side in cut for side in SIDES)
        size = range(top + rows + bottom), range(left + cols + right)
        layout = ["".join(rng.choices(".*", (3, 1), k=len(size[1]))) for _ in size[0]]
        whole = oracle.grid_of(layout, {cell for cell in oracle.cells_of(layout, ".") if rng.random() < 0.7})
        grid = [row[left : left + cols] for row in whole[top : top + rows]]
        if rng.random() < 0.15:
            grid[0] = rng.choice("01235") + grid[0][1:]
        yield Position(grid, cut=cut)


def constraints(position, safe=(), mines=()):
    """The oracle's, on the grid with hidden cells laid past its cut sides, in the grid's coordinates."""
    top, bottom, left, right = (side in position.cut for side in SIDES)
    rows = ["?" * left + row + "?" * right for row in position.grid]
    padded = ["?" * len(rows[0])] * top + rows + ["?" * len(rows[0])] * bottom
    safe, mines = ({(row + top, col + left) for row, col in cells} for cells in (safe, mines))
    return {
        (row - top, col - left): ({(r - top, c - left) for r, c in cells}, need)
        for (row, col), (cells, need) in oracle.constraints_of(padded, safe, mines).items()
    }


def forced(position, some):
    inside = set(oracle.cells_of(position.grid))
    return tuple(cells & inside for cells in oracle.forced_by(list(some)))


def test_proofs_and_steps_equal_the_oracles():
    rules = set()
    for position in crops(500):
        every = constraints(position)
        if not oracle.fillings(every.values()):
            with pytest.raises(mstool.ContradictionError) as caught:
                mstool.analyze(position)
            assert not oracle.fillings([every[cell] for cell in caught.value.cells])
            continue
        result, expected = mstool.analyze(position, explain=True), forced(position, every.values())
        assert (set(result.safe_cells), set(result.mine_cells)) == expected, position
        assert result.probabilities is None and result.complete
        assert (result.best.cell in expected[0]) if expected[0] else result.best is None
        safe, mines = set(), set()
        for step in result.steps:
            now = constraints(position, safe, mines)
            claimed = set(step.safe_cells), set(step.mine_cells)
            assert any(claimed) and claimed == forced(position, map(now.get, step.clues)), position
            safe, mines = safe | claimed[0], mines | claimed[1]
            rules.add(step.rule)
        assert (safe, mines) == expected
        words = " ".join([step.text for step in result.steps] + [result.best.why if result.best else ""])
        named = {(int(row), int(col)) for row, col in re.findall(r"\[(-?\d+), (-?\d+)]", words)}
        assert named <= set(oracle.cells_of(position.grid))
        solved = len(safe | mines) == len(oracle.cells_of(position.grid, "?"))
        assert (mstool.solve(position).status == "solved") == solved
        for before in mstool.solve(position, positions=True):
            assert (before.cut, before.rows, before.cols) == (position.cut, position.rows, position.cols)
    assert rules == {"single", "pair", "chain"}


def test_a_crop_no_longer_calls_a_mine_safe():
    assert mstool.analyze(Position(["11?", "???"])).safe_cells == ((0, 2), (1, 2))
    assert mstool.analyze(Position(["11?", "???"], cut=["left"])).safe_cells == ()


def test_flags_stay_in_place():
    position = Position(["0F", "??"], cut=SIDES)
    assert mstool.analyze(position).wrong_flags == ((0, 1),)
    trusted = mstool.analyze(Position(["1F", "??"], cut=SIDES), trust_flags=True)
    assert (trusted.safe_cells, trusted.mine_cells) == (((1, 0), (1, 1)), ((0, 1),))


def test_a_step_counts_the_cells_outside():
    (step,) = mstool.solve(Position(["5?", "??"], cut=["top"]), explain=True).steps
    assert "touches only 5 hidden cells, counting 2 past the cut" in step.text


def test_an_edge_clue_to_blame_brings_the_advice():
    with pytest.raises(mstool.ContradictionError, match=r"past the top edge.*cut='top'") as caught:
        mstool.analyze(Position(["?3?", "111", "000"]))
    assert pickle.loads(pickle.dumps(caught.value)).cells == ((0, 1),)
    for position in Position(["000", "010", "000"]), Position(["070", "000"], cut=["top"]):
        with pytest.raises(mstool.ContradictionError) as caught:
            mstool.analyze(position)
        assert "goes on" not in str(caught.value)


@pytest.mark.parametrize("format", ["json", "text"])
@pytest.mark.parametrize("theirs", ["top", "left, top", 3, [], ["top", "x"], {"top": 1}, [["top"]]])
def test_the_key_is_ours_only_in_our_shape(format, theirs):
    ours = Position(["1?"], cut=["left", "top", "left"])
    assert mstool.loads(mstool.dumps(ours, format=format)).cut == ("top", "left")
    kept = mstool.loads(json.dumps({"grid": ["1?"], "mines": 1, "cut": theirs}))
    kept = mstool.loads(mstool.dumps(kept, format=format))
    assert (kept.cut, kept.extra) == ((), {"cut": theirs})


def test_reading_with_cut_sides():
    assert mstool.loads('{"grid": ["1?"]}', cut="right,top").cut == ("top", "right")
    with pytest.warns(UserWarning, match="leaving out the input's mine total"):
        assert mstool.loads("2x1x1\n1H\n", cut=["top"]) == Position(["1?"], cut=["top"])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Position(["1?"], 1, cut=["top"]), "not both"),
        (lambda: Position(["1?"], cut=["up"]), "must be one of top"),
        (lambda: Position(["1?"], cut=None), "must list sides"),
        (lambda: mstool.loads("1?", cut=["top"], mines_left=1), "not both"),
        (lambda: mstool.loads('{"grid": ["1?"], "cut": ["top"]}', mines=1), "not both"),
        (lambda: mstool.loads('{"layout": [".*"]}', cut=["top"]), "is for a position"),
        *[
            (lambda name=name: mstool.dumps(Position(["1?"], cut=["top"]), format=name), "cannot hold a cut")
            for name in ("mine", "dimacs", "smt2")
        ],
    ],
)
def test_what_cannot_go_with_a_cut(call, words):
    with pytest.raises(mstool.InputError, match=words):
        call()
