"""What the pictures show."""

from dataclasses import replace
from xml.etree import ElementTree

import mstool
from mstool import Game, Position
from mstool.core.options import options_as_flags
from tests.formats.support import BOARD, GAME, POSITION, written

SVG, HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"


def picture(document):
    return ElementTree.fromstring(mstool.dumps(document, format="svg"))


def tiles(document):
    """Each row's tiles, as their definitions."""
    root = picture(document)
    named = {"#" + tile.get("id"): tile for tile in root.find(SVG + "defs")}
    return [[named[use.get(HREF)] for use in row] for row in root.find(SVG + "g") if row.get("transform")]


def texts(document):
    return [["".join(tile.itertext()) for tile in row] for row in tiles(document)]


def mines(document):
    rows = enumerate(tiles(document))
    return [(row, col) for row, each in rows for col, tile in enumerate(each) if tile.findall(SVG + "circle")]


def ringed(document):
    ring = picture(document).find(SVG + "g")[-1]
    return int(ring.get("y")) // 30, int(ring.get("x")) // 30


def test_a_board_shows_everything():
    assert texts(BOARD) == [["", "", "1", ""], ["1"] * 4, ["", "1", "", ""]]
    assert mines(BOARD) == [(0, 3), (2, 0)]
    assert ringed(replace(BOARD, start=(1, 2))) == (1, 2)


def test_a_game_gives_nothing_away():
    assert written(GAME, "svg")[0] == written(POSITION, "svg")[0]
    assert mines(GAME) == []
    assert mines(Game(BOARD).open(2, 0)) == [(2, 0)]


def test_odds_and_the_best_move():
    analysis = mstool.analyze(Position(["01F??", "01???", "01???"], 3))
    assert texts(analysis) == [["", "1", "", "33", "33"]] * 3
    assert mines(analysis) == [(1, 2)]
    assert ringed(analysis) == analysis.best.cell
    assert "wrong flag" in "".join(picture(analysis).itertext())


def test_only_a_proof_is_drawn_as_certain():
    assert {*texts(mstool.analyze(Position(["?" * 20] * 20, 1), strategy="logic"))[0]} == {"1"}


def test_the_proof_of_the_move_is_lettered():
    words = list(picture(mstool.analyze(Position(["???", "111"]), cell=(0, 2))).itertext())
    assert {"A", "B", "x", "y", "z", "A needs 1 mine, in x or y."} <= set(words)


def test_a_heat_map():
    result = mstool.simulate(rows=2, cols=3, mines=1, games=2, strategy="safest", seed="1")
    assert "without `heat_map`" in written(result, "svg")[1]
    with options_as_flags():
        assert "without --heat-map" in written(result, "svg")[1]
    result = replace(result, win_rates=((0.25, 0.5, 0.25), (None, 1.0, 0.0)))
    assert texts(result) == [["25.0", "50.0", "25.0"], ["", "100", "0"]]


def test_the_users_text_stays_text():
    board = replace(BOARD, seed="</text><a>\x1b[31m\ud800", extra={"id": "a & b\x00"})
    title = picture(board).find(SVG + "title").text
    assert "a & b\ufffd" in title
    assert "</text><a>\ufffd[31m\ufffd" in title


def test_a_caption_never_breaks_inside_a_cell():
    for cols in range(3, 14):
        lost = Position(["1" + "?" * (cols - 1), "?*" + "?" * (cols - 2)], 1)
        lines = [text.text for text in picture(mstool.analyze(lost)).iter(SVG + "text")]
        assert any("[1, 1]" in line for line in lines)
        assert all(line.count("[") == line.count("]") for line in lines)
