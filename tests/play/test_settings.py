"""The settings and a player's own keys, which apply to any mode."""

import json
import re
from pathlib import Path

import pytest

import mstool
from mstool.play.bindings import ACTIONS
from mstool.play.drill.mode import DrillMode
from mstool.play.drill.plan import make_request
from mstool.play.drill.sitting import DrillSitting
from mstool.play.editor.draft import Draft
from mstool.play.editor.mode import Editor
from mstool.play.mode import FrontEnd
from mstool.play.store.home import load_settings, save_settings, settings_file
from mstool.view.marks import Mark
from tests.play import test_puzzle
from tests.play.support import SMALL
from tests.play.test_editor import edited
from tests.play.test_game_mode import playing, press
from tests.play.test_playback import watching


def shows(mode, cell):
    return mode.screen().marks.at(*cell).mark


def test_the_page_turns_a_setting_and_the_next_game_remembers_it():
    mode = playing(SMALL)
    press(mode, "S", "1", "4", "escape")
    assert load_settings() == {"question_marks": True, "rulers": False} and not mode.state.page
    assert playing(SMALL).state.settings["question_marks"]


def test_a_question_mark_follows_a_flag_is_saved_and_sways_no_advice():
    save_settings(question_marks=True)
    mode, odds = playing(SMALL), playing(SMALL).session.odds()
    mode.click("right", (4, 3))
    mode.click("right", (4, 3))
    assert shows(mode, (4, 3)) is Mark.QUESTION and mode.session.odds() == odds
    again = playing(json.loads(mstool.dumps(mode.session.saved())))
    again.press("escape")
    assert shows(again, (4, 3)) is Mark.QUESTION
    again.click("right", (4, 3))
    assert shows(again, (4, 3)) is Mark.HIDDEN and again.session.record.clicks == 4
    assert "question_marks" not in again.session.saved().extra["play"]


def test_a_click_on_a_number_flags_its_neighbours_only_if_all_are_mines():
    save_settings(easy_flags=True)
    mode = playing({"layout": ["*..", "...", "..."], "grid": ["?1?", "110", "000"]})
    mode.click("left", (0, 1))
    assert mode.session.game.grid[0] == "?1?"
    mode.click("left", (1, 1))
    assert mode.session.game.grid[0] == "?1?"
    mode.click("left", (1, 0))
    assert mode.session.game.grid[0] == "F1?"
    mode.click("left", (0, 1))
    assert mode.session.status == "won"


def test_in_flag_mode_left_flags_right_opens_and_a_number_still_chords():
    mode = playing(SMALL)
    mode.press("F")
    for button, cell in ("left", (4, 2)), ("left", (3, 3)), ("right", (0, 0)):
        mode.click(button, cell)
    assert [move.action for move in mode.session.record.moves[1:]] == ["flag", "chord", "open"]


def test_own_keys_replace_the_usual_ones_in_every_mode():
    save_settings(keys={"flag": ["d", "F1"], "down": "w", "hint": "o", "odds": "t"})
    mode = playing(SMALL)
    assert mode.state.message is None and mode.screen().key_help.keys() >= {"d, F1", "w"}
    press(mode, "w", "w", "f", "f1")
    assert mode.session.record.moves[1][1:] == ("flag", 4, 3) and mode.session.record.clicks == 2
    editor = Editor(Draft.blank(2, 2, None))
    editor.show(FrontEnd())
    editor.press("d")
    assert editor.draft.position.grid[0] == "F?"


def test_every_action_of_every_mode_can_be_given_keys():
    sources = "".join(path.read_text() for path in Path(mstool.__file__).parent.glob("play/**/*.py"))
    names = set(re.findall(r'Binding\(\s*"([^"]+)",\s*\[', sources))
    assert "flag" in names and names <= ACTIONS


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('{"keys": {"flag": "ctrl-c"}}', "is not a key that flag can have"),
        ('{"keys": {"flag": []}}', "is not a key that flag can have"),
        ('{"keys": {"flag": "s"}}', "the key s, which save needs"),
        ('{"keys": {"open": "d", "flag": "d"}}', "the key d, which open needs"),
        ('{"keys": {"flga": "d"}}', "is not an action"),
        ('{"keys": "d"}', "keys must give"),
        ('{"flag_mode": "yes"}', "must be true or false"),
        ('{"keys": {"flag": "d",}}', "line 1, column 2"),
        ("[]", "JSON object"),
        pytest.param("{}" + " " * 70_000, "larger than", id="large"),
    ],
)
def test_a_bad_entry_gets_a_note_and_the_default(text, note, home):
    home.mkdir()
    settings_file().write_text(text)
    mode = playing(SMALL)
    assert note in mode.state.message.text and mode.binding_of("f").name == "flag"


def test_a_damaged_file_is_never_written_over_and_any_encoding_is_read(home):
    home.mkdir()
    settings_file().write_text(text := '{"keys": {"flag": "d",}}')
    press(playing(SMALL), "S", "1")
    assert settings_file().read_text() == text
    for encoding in "utf-8-sig", "utf-16":
        settings_file().write_text('{"rulers": false}', encoding)
        assert load_settings() == {"rulers": False}


@pytest.mark.parametrize("key", "\N{CYRILLIC SMALL LETTER A}\N{GREEK SMALL LETTER PHI}")
def test_a_foreign_letter_acts_by_its_place_but_is_typed_as_itself(key):
    mode = playing(SMALL)
    mode.point((0, 0))
    press(mode, key, "s", key)
    assert mode.session.game.grid[0][0] == "F" and mode.state.prompt.answer == key


def test_a_button_is_never_typed_into_a_question_which_outlasts_a_pause():
    mode = playing(SMALL)
    mode.click("right", (0, 0))
    press(mode, "s", "a")
    mode.pause()
    mode.press("x")
    assert mode.state.prompt.answer == "a" and mode.session.stats.running
    mode.press_button("?")
    assert mode.state.page == "help" and mode.state.prompt is None


def test_the_editor_offers_to_accept_a_reading_only_while_it_is_in_doubt():
    editor = Editor(Draft.blank(2, 2, None)._replace(doubts=frozenset({(0, 0)})))
    (accept,) = [each for each in editor.screen().offers if "accept" in each.label]
    editor.press_button(accept.key)
    assert not editor.draft.doubts and accept not in editor.screen().offers


def drilling():
    mode = DrillMode(DrillSitting(make_request(seed="1")))
    mode.show(FrontEnd())
    return mode


def test_only_a_game_does_without_the_panel():
    save_settings(panel=False)
    drill = drilling()
    press(drill, "n", "n")
    assert not playing(SMALL).screen().shows_message
    for mode in drill, test_puzzle.playing(test_puzzle.tiny()), watching():
        assert mode.screen().has_panel


def test_a_note_on_the_settings_does_not_cost_the_first_lesson():
    save_settings(keys={"hint": "i"})
    told = drilling().state.message.text
    assert "which lesson needs" in told and "Some hidden cells hold mines" in told


def test_messages_name_the_players_own_keys():
    save_settings(keys={"open": "e", "guess": "y", "watch": "w", "back": "Tab"})
    drill, playback = drilling(), watching()
    press(drill, "n", "n")
    assert "press e." in drill.state.message.text
    drill.press("n")
    assert "press y if" in drill.state.message.text
    playback.press("home")
    assert "Press w to play" in playback.state.message.text
    playback.press("enter")
    assert "Tab goes back" in playback.in_view.state.message.text


def test_the_editor_names_the_players_own_keys():
    save_settings(keys={"clipboard": "p", "total": "w", "answer": "e", "undo": "d"})
    editor = edited(Draft.blank(2, 3, 5))
    assert "press p to read" in editor.state.message.text
    assert "Press w to change" in edited(editor, "1").state.message.text
    assert "e shows it" in edited(editor, "e").state.message.text
    assert "d brings them back" in edited(editor, "n").state.message.text
