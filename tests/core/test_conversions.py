"""Boards, positions and games as text, pictures, lists and arrays; and the left click."""

import json
import re
from xml.etree import ElementTree

import pytest

import mstool
from mstool import Board, Game, InputError, Position
from tests import cases, oracle

BOARD = Board(["...*", "....", "*..."])
GAME = Game(BOARD).open(0, 0)


@pytest.mark.filterwarnings("ignore:the matrix format")
def test_lists_and_arrays_are_the_matrix_format_and_come_back():
    pytest.importorskip("numpy")
    for layout, start in cases.boards("lists", 60):
        board = Board(layout)
        game = Game(board).open(start)
        assert board.mine_cells == tuple(sorted(oracle.cells_of(layout, "*")))
        assert list(map(list, board.numbers)) == board.to_list()
        for source in board, game, game.position:
            assert source.to_list() == source.to_numpy().tolist()
            assert source.to_list() == json.loads(mstool.dumps(source, format="matrix"))
        numbers = board.to_numpy()
        for rows in (
            numbers,
            numbers.tolist(),
            list(numbers),
            numbers < 0,
            (numbers < 0) * 1.0,
            -1 * (numbers < 0),
        ):
            assert Board(rows) == board
        assert Board([list(row) for row in layout]) == board
        assert Position(game.to_numpy(), board.mines) == game.position
        assert Game(board, game.to_list()) == game
    for no_grid in numbers[0, 0], numbers[0], numbers[None]:
        with pytest.raises(InputError):
            Board(no_grid)


@pytest.mark.parametrize(
    ("kind", "rows", "complaint"),
    [
        (Board, [[-1, 2]], r"2 at \[0, 1\], where its mines make a 1"),
        (Board, [[0, 9]], r"9 at \[0, 1\]"),
        (Board, [[0, 2]], "where its mines make a 0"),
        (Board, [[0, 1], [0]], "ragged"),
        (Board, [0, 1], "row 0 is 0"),
        (Board, [[0] * 1001], "1000 at most"),
        (Position, [[1, -1]], r"-1 at \[0, 1\].* 10 for hidden"),
        (Position, [[0.5]], r"0.5 at \[0, 0\]"),
        (Position, [["10", "1"]], r"'10' at \[0, 0\]"),
        (Position, [[[1]]], r"\[1\] at \[0, 0\]"),
    ],
)
def test_what_is_no_matrix_is_refused(kind, rows, complaint):
    with pytest.raises(InputError, match=complaint):
        kind(rows)


def test_a_result_does_not_pass_the_hidden_mines_off_as_proved():
    assert not hasattr(mstool.solve(BOARD), "mine_cells")


def test_printing():
    assert (str(BOARD), str(GAME)) == ("...*\n....\n*...", "001?\n111?\n????")
    assert str(mstool.analyze(GAME)).startswith(f"{GAME.position}\nOpen [")
    assert "Safe: [2, 1]" in str(mstool.solve(GAME.position))
    assert "of 2 games" in str(mstool.simulate(games=2))


def test_pictures_in_one_notebook_share_no_names():
    documents = BOARD, GAME, mstool.analyze(GAME), mstool.solve(BOARD), mstool.simulate(games=2)
    names = []
    for svg in (document._repr_svg_() for document in documents):
        own = [each.get("id") for each in ElementTree.fromstring(svg).iter() if each.get("id")]
        assert set(own) == set(re.findall('href="#(.*?)"', svg))
        names += own
    assert len(names) == len(set(names))
    assert Board(["." * 200] * 200)._repr_svg_() is None


def test_a_click_opens_or_chords_or_does_nothing():
    flagged, lost = GAME.flag(0, 3), GAME.open(0, 3)
    assert Game(BOARD).click(0, 0) == GAME and GAME.click((0, 3)) == lost
    assert flagged.click(0, 2) == flagged.chord(0, 2) != flagged
    for game, cell in (GAME, (0, 0)), (GAME, (0, 2)), (flagged, (0, 3)), (lost, (2, 3)):
        assert game.click(cell) is game
    with pytest.raises(InputError, match="off the board"):
        GAME.click(3, 0)


def test_a_row_of_argwhere_is_a_cell():
    np = pytest.importorskip("numpy")

    def first_hidden(position):
        return np.argwhere(position.to_numpy() == 10)[0]

    assert GAME.flag(first_hidden(GAME)) == GAME.flag(0, 3)
    assert mstool.analyze(GAME, cell=first_hidden(GAME)).asked.cell == (0, 3)
    coin = Board(["..", ".*"], (0, 0))
    assert mstool.solve(coin, guess=True, strategy=first_hidden).guesses[0].cell == (0, 1)
    with pytest.raises(InputError, match="must be a row and a column"):
        GAME.open(np.array([0.5, 1]))
