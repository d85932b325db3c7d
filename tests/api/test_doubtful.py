"""A position with cells that could not be read: what is proved holds whatever they are."""

from itertools import product
from random import Random

import pytest

import mstool
from mstool import InputError, Position
from mstool.core.doubtful import doubtful_cells, with_doubtful
from tests import oracle
from tests.cli.support import FIXTURES, run

# Were the middle cell of the top row hidden, it would be the easiest move.
UNREAD = Position(["0?1??", "001??", "001??"], 2, extra={"doubtful": [[0, 1]]})


def random_reading(seed):
    random = Random(seed)
    layout = ["".join(random.choices("*.", (1, 3), k=4)) for _ in range(3)]
    safe = oracle.cells_of(layout, ".")
    grid = oracle.grid_of(layout, set(random.sample(sorted(safe), round(0.65 * len(safe)))))
    total = random.choice([None, "".join(layout).count("*")])
    cut = ["top"] if total is None and random.random() < 0.3 else ()
    cells = random.sample(sorted(oracle.cells_of(grid)), random.choice([1, 2]))
    return with_doubtful(Position(grid, total, cut=cut), cells)


def true_grids(position):
    """Each grid that the picture may have shown. To the oracle, a flag is a hidden cell."""
    cells = doubtful_cells(position)
    for symbols in product("?F012345678", repeat=len(cells)):
        rows = [list(row) for row in position.grid]
        for (row, col), symbol in zip(cells, symbols, strict=True):
            rows[row][col] = symbol
        yield ["".join(row) for row in rows]


@pytest.mark.parametrize("seed", range(80))
def test_the_answer_is_what_holds_for_every_value_of_the_doubtful_cells(seed):
    position = random_reading(seed)
    doubtful, above = set(doubtful_cells(position)), ["????"] * len(position.cut)
    layouts = {
        frozenset((row - len(above), col) for row, col in mines)
        for grid in true_grids(position)
        for mines in oracle.layouts([*above, *grid], position.mines)
    }
    safe, mines = oracle.agreed(layouts, set(oracle.cells_of(position.grid, "?")) - doubtful)
    analysis, hint = mstool.analyze(position, explain=True), mstool.hint(position)
    for result in analysis, mstool.solve(position, explain=True):
        assert (set(result.safe_cells), set(result.mine_cells), result.complete) == (safe, mines, True)
        assert result.solution is None
        for step in result.steps:
            assert doubtful.isdisjoint(step.clues)
            assert all(each.isdisjoint(step.safe_cells) and each >= set(step.mine_cells) for each in layouts)
    assert (analysis.probabilities, analysis.layout_count, analysis.candidates) == (None, None, ())
    for move in analysis.best, hint.move:
        assert move.cell in safe if safe else move is None
    assert not safe or hint.move.cell in hint.steps[-1].safe_cells


@pytest.mark.parametrize("format", ["json", "text", "csv"])
def test_a_file_keeps_the_doubtful_cells(format):
    assert mstool.loads(mstool.dumps(UNREAD, format=format)) == UNREAD


def test_an_answer_that_is_piped_on_keeps_them():
    again = run("analyze", stdin=run("solve", stdin=mstool.dumps(UNREAD)).out)
    assert (again.status, again.document["doubtful"], again.document["best"]["cell"]) == (0, [[0, 1]], [2, 3])


@pytest.mark.parametrize("format", ["matrix", "mine", "npz", "dimacs"])
def test_a_format_that_would_lose_them_refuses(format):
    with pytest.raises(InputError, match="cannot hold doubtful cells"):
        mstool.dumps(UNREAD, format=format)


@pytest.mark.parametrize("own", [True, "maybe", [], [0, 1], [[0, 1], "x"], [[9, 9]], [[0, 0]], {"a": 1}])
def test_a_key_of_another_shape_is_the_user_s(own):
    position = Position(UNREAD.grid, 2, extra={"doubtful": own})
    assert mstool.analyze(position).best.cell == (0, 1)
    for format in "json", "text":
        assert mstool.loads(mstool.dumps(position, format=format)) == position


def test_a_counter_gives_no_total_and_a_doubtful_cell_cannot_be_asked_about():
    with pytest.warns(UserWarning, match="may be a flag"):
        assert (
            mstool.loads(mstool.dumps(with_doubtful(Position(["1??"]), [(0, 2)])), mines_left=1).mines is None
        )
    with pytest.raises(InputError, match=r"\[0, 1\] could not be read"):
        mstool.analyze(UNREAD, cell=(0, 1))


@pytest.mark.parametrize("command", ["convert", "solve", "analyze"])
@pytest.mark.parametrize("format", ["rich", "svg"])
def test_every_drawing_shows_them(command, format):
    assert "could not be read" in run(command, "--format", format, stdin=mstool.dumps(UNREAD)).out


@pytest.mark.parametrize("extension", ["json", "txt", "csv"])
def test_the_samples_that_release_1_2_stored(extension):
    assert mstool.loads((FIXTURES / "stored" / f"doubtful.{extension}").read_bytes()) == UNREAD
