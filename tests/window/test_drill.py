"""A drill in the window, from its menu."""

import pytest

from mstool.play.store.drill_answers import read_answers
from tests.window.test_app import button, click, give, opened


def test_the_menu_leads_to_the_tutorial_and_its_buttons_play_it():
    with opened() as loop:
        for name in "Drills", "Next", "Next", "No safe cell":
            give(loop, *click(button(loop, name)))
            loop.paint()
        assert loop.pane.title.endswith("Wrong")
    assert [(answer.topic, answer.right) for answer in read_answers(pytest.fail)] == [("single", False)]
