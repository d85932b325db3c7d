"""What the window draws on the board: each kind of mark must change the pixels of its cell."""

import pytest

from mstool import Position
from mstool.play.editor.draft import Draft
from mstool.play.editor.mode import Editor
from mstool.view.marks import Mark, Marks
from mstool.view.proof import Proof
from mstool.window.display import pygame
from mstool.window.mode_pane import ModePane
from tests.cli.support import PATIENCE
from tests.play.test_puzzle import playing, tiny
from tests.window.test_app import give, opened

GRID = ["2?F0", "????", "???*"]
CLUE, HIDDEN, FLAG, ZERO, INTERIOR = (0, 0), (0, 1), (0, 2), (0, 3), (2, 0)


def odds(risk):
    return [[risk] * 4] * 3


KINDS = {
    "the move": (HIDDEN, {"move": HIDDEN}),
    "a proved safe cell": (HIDDEN, {"safe": [HIDDEN]}),
    "a proved mine": (HIDDEN, {"mines": [HIDDEN]}),
    "a mine of the layout": (HIDDEN, {"layout": [".**.", "....", "...*"]}),
    "a low risk": (HIDDEN, {"odds": odds(0.2)}),
    "nearly the same risk": (HIDDEN, {"odds": odds(0.21)}),
    "a lit cell": (HIDDEN, {"lit": [HIDDEN]}),
    "a cell's letter": (HIDDEN, {"proof": Proof(letters={HIDDEN: "x"})}),
    "another letter": (HIDDEN, {"proof": Proof(letters={HIDDEN: "y"})}),
    "a cell marked safe": (HIDDEN, {"marked_safe": [HIDDEN]}),
    "a question mark": (HIDDEN, {"questioned": [HIDDEN]}),
    "the interior's risk": (INTERIOR, {"odds": odds(0.2)}),
    "a lit clue": (CLUE, {"lit": [CLUE]}),
    "a clue's letter": (CLUE, {"proof": Proof(letters={CLUE: "A"})}),
    "a doubt": (CLUE, {"doubts": [CLUE]}),
    "a clash": (CLUE, {"clashes": [CLUE]}),
    "a satisfied clue": (CLUE, {"satisfied": [CLUE]}),
    "a puzzle's zero": (ZERO, {"spells_zeros": True}),
    "a proved flag": (FLAG, {"mines": [FLAG]}),
    "a wrong flag": (FLAG, {"safe": [FLAG]}),
    "an unproved flag": (FLAG, {"odds": odds(0.2)}),
}


def pixels(loop, cell):
    loop.paint()
    return pygame.image.tobytes(loop.display.surface.subsurface(loop.pane.board.rect_of(cell)), "RGB")


def drawn(loop, marks, cell):
    """The cell's pixels, on the screen of a mode that shows these marks."""
    mode = Editor(Draft(Position(GRID)))
    screen = mode.screen()._replace(marks=marks, is_about_cursor=False)
    mode.screen = lambda: screen
    loop.show(ModePane(loop, mode))
    return pixels(loop, cell)


@pytest.mark.parametrize("is_dark", [False, True])
def test_each_kind_of_mark_looks_unlike_a_plain_cell_and_unlike_the_others(is_dark):
    with opened() as loop:
        if is_dark:
            loop.toggle_theme()
        plain = {drawn(loop, Marks(GRID), cell): cell for cell in (CLUE, HIDDEN, FLAG, ZERO, (2, 3))}
        assert len(plain) == 5
        looks = {}
        for kind, (cell, keywords) in KINDS.items():
            look = drawn(loop, Marks(GRID, **keywords), cell)
            assert look not in plain, kind
            assert looks.setdefault((cell, look), kind) == kind


def test_no_mark_is_left_out_of_that_test():
    shown = {Marks(GRID, **keywords).at(*cell).mark for cell, keywords in KINDS.values()}
    assert shown | {Mark.FLAG, Mark.HIT} == set(Mark)


def test_a_game_shows_its_nudge_its_hint_and_its_odds():
    with opened(preset="beginner", seed="1", no_guess=True) as loop:
        mode = loop.pane.mode
        advice = mode.session.hint(mode.state.cursor)
        clue, move = advice.steps[-1].clues[0], advice.move.cell
        hidden = next(
            (row, line.index("?")) for row, line in enumerate(mode.session.game.grid) if "?" in line
        )
        for key, cell in ("t", clue), ("t", move), ("o", hidden):
            before = pixels(loop, cell)
            give(loop, key)
            assert pixels(loop, cell) != before, key


def test_the_editor_shows_its_doubts_and_clashes():
    def first_cell(loop, draft):
        loop.show(ModePane(loop, editor := Editor(draft)))
        editor.state.cursor = (0, 2)
        assert editor.refresh(PATIENCE)
        return pixels(loop, (0, 0))

    fitting = Position(["1??"], 1)
    with opened() as loop:
        drafts = [Draft(Position(["1?1"], 1)), Draft(fitting, frozenset({(0, 0)})), Draft(Position(["1?0"]))]
        assert len({first_cell(loop, draft) for draft in drafts}) == len(drafts)


def test_a_puzzle_shows_a_safe_mark_and_the_clue_that_it_breaks():
    with opened() as loop:
        loop.show(ModePane(loop, mode := playing(tiny())))
        before = pixels(loop, (0, 1)), pixels(loop, (0, 0))
        for cell in (0, 1), (1, 0):
            mode.click("left", cell)
        assert pixels(loop, (0, 1)) != before[0] and pixels(loop, (0, 0)) != before[1]
