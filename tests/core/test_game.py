"""The moves and the measures, against plain definitions."""

import random

import pytest

from mstool import Board, Game, InputError, Position, analyze
from tests import cases, oracle

BOARD = Board(["...*", "....", "*..."], (0, 0))


def zeros_of(layout):
    mines = set(oracle.cells_of(layout, "*"))
    return {cell for cell in oracle.cells_of(layout, ".") if not oracle.neighbours(layout, cell) & mines}


def spread(layout, cell, through):
    """The cells reached from one, going on only from those in `through`."""
    reached = [cell]
    for each in reached:
        if each in through:
            reached += oracle.neighbours(layout, each) - set(reached)
    return frozenset(reached)


def test_opening_floods_from_zeros_until_the_game_is_won():
    chooser = random.Random(1)
    for layout, _ in cases.boards("flood", 200, longest=8):
        game, opened, safe = Game(Board(layout)), set(), set(oracle.cells_of(layout, "."))
        while opened != safe:
            assert game.status == "playing"
            cell = chooser.choice(sorted(safe - opened))
            game, opened = game.open(cell), opened | spread(layout, cell, zeros_of(layout))
            assert list(game.grid) == oracle.grid_of(layout, opened)
        assert game.status == "won"


def test_measures_and_the_default_start():
    for layout, _ in cases.boards("measures", 400, longest=8):
        zeros, safe = zeros_of(layout), oracle.cells_of(layout, ".")
        openings = {cell: spread(layout, cell, zeros) for cell in sorted(zeros)}
        inland = set(safe).difference(*openings.values())
        analysis = analyze(Board(layout))
        assert analysis.openings == len(set(openings.values()))
        assert analysis.islands == len({spread(layout, cell, inland) & inland for cell in inland})
        assert analysis.bbbv == analysis.openings + len(inland)
        assert analysis.start == max(openings, key=lambda cell: len(openings[cell]), default=safe[0])


def test_a_flag_toggles_blocks_opening_and_is_cleared_by_a_flood():
    game = Game(BOARD).flag(0, 1)
    assert game.grid[0] == "?F??"
    assert game.flag(0, 1) == Game(BOARD)
    with pytest.raises(InputError, match=r"\[0, 1\] is flagged"):
        game.open(0, 1)
    assert game.open(0, 0).grid == ("001?", "111?", "????")


def test_a_chord_needs_its_flags_and_can_lose():
    game = Game(BOARD).open(0, 0)
    with pytest.raises(InputError, match="has 0 flags"):
        game.chord(0, 2)
    assert game.flag(0, 3).chord(0, 2).grid == ("001F", "1111", "????")
    lost = game.flag(1, 3).chord(0, 2)
    assert (lost.status, lost.grid) == ("lost", ("001*", "111F", "????"))
    with pytest.raises(InputError, match="already lost"):
        lost.open(2, 2)


def test_flags_never_win():
    assert Game(BOARD).open(0, 0).flag(0, 3).flag(2, 0).status == "playing"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Board(["..", "."]), "row 1 has 1 cells"),
        (lambda: Board([".x"]), r"'x' at \[0, 1\]"),
        (lambda: Board(["**"]), "no safe cell"),
        (lambda: Board([".*"], (0, 1)), "is a mine"),
        (lambda: Board([".*"], (1, 0)), "off the board"),
        (lambda: Board(["." * 1001]), "1000 at most"),
        (lambda: Position(["1?"], 3), "from 0 to 2"),
        (lambda: Game(BOARD, ["002?", "111?", "????"]), r"shows 2 at \[0, 2\], where layout has a 1"),
        (lambda: Game(BOARD).open(-1, 0), "off the board"),
    ],
)
def test_faults_are_named(make, message):
    with pytest.raises(InputError, match=message):
        make()
