"""The menu's choices, with no window."""

import pytest

from mstool.play.menu import Menu
from mstool.play.store.home import save_settings


def begun(menu, name):
    """A game of this preset, well under way."""
    files = menu.begin(next(choice for choice in menu.presets if choice.name == name))
    files.session.open((5, 5))
    for _ in range(4):
        files.session.flag(
            next((row, line.index("?")) for row, line in enumerate(files.session.game.grid) if "?" in line)
        )
    return files


@pytest.mark.parametrize("history", ["on", "off"])
def test_another_game_never_drops_the_one_under_way(monkeypatch, history):
    monkeypatch.setenv("MSTOOL_HISTORY", history)
    menu = Menu(None, pytest.fail)
    first, second = begun(menu, "Expert"), begun(menu, "Evil")
    menu.refresh()
    assert [choice.about.split(",")[0] for choice in menu.resumable] == ["evil", "expert"]
    assert menu.begin(menu.resumable[1]).session.game.grid == first.session.game.grid
    menu.refresh()
    assert len(menu.resumable) == 2
    assert menu.begin(menu.resumable[1]).session.game.grid == second.session.game.grid


def test_a_home_that_cannot_be_written_gets_one_note_for_all_games(home):
    home.write_text("a file")
    menu = Menu(None, (notes := []).append)
    for name in ("Expert", "Evil"):
        begun(menu, name)
        menu.refresh()
    assert len(notes) == 1 and len(menu.resumable) == 2


@pytest.mark.parametrize(("stored", "size"), [([0, 10**9, -1], (1, 1000, 0)), ("large", (24, 40, 180))])
def test_a_stored_custom_size_is_brought_within_the_limits(stored, size):
    save_settings(custom=stored)
    assert Menu(None, pytest.fail).custom == size
