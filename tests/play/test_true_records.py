"""A best time cannot be had for nothing, and a restart loses nothing."""

import json
import shutil
import time

import pytest

import mstool
from mstool.play.game.sitting import GameSitting
from mstool.play.store import history
from mstool.play.store.unfinished import unfinished_files
from tests.cli.support import FIXTURES
from tests.play.support import COIN, SMALL
from tests.play.test_history import play_on, playing, resumed, watched
from tests.play.test_playback import watching


def saved(mode):
    return json.loads(mstool.dumps(mode.session.saved()))


def sets_a_best_time(mode):
    assert play_on(mode).session.status == "won"
    is_unaided = history.read_entries(pytest.fail)[-1].unaided
    assert ("best" in mode.sitting.keeper.best_time_words) == ("no help" in mode.screen().score) == is_unaided
    return is_unaided


def test_a_board_that_was_lost_or_abandoned_is_seen_but_an_untouched_start_is_not():
    playing(SMALL)
    assert sets_a_best_time(playing(SMALL))
    assert not sets_a_best_time(playing(SMALL))
    (abandoned := playing(COIN)).click("right", (0, 3))
    abandoned.press("n")
    assert "seen this board before" in playing(COIN).state.message.text


def test_a_board_is_known_again_by_its_game_id_and_by_its_seed_with_another_start():
    first = watched(GameSitting({"preset": "expert"}))
    first.click("left", (0, 0))
    board = first.session.game.board
    by_id = mstool.loads(mstool.dumps(board, format="tatham"))
    assert playing(json.loads(mstool.dumps(by_id))).session.stats.helps == {"seen"}
    deal = {"preset": "expert", "seed": board.seed, "start": (9, 9)}
    assert watched(GameSitting(deal)).session.stats.helps == {"seen"}
    assert not watched(GameSitting(deal, 1)).session.stats.helps


def test_a_saved_game_goes_on_once_with_the_time_since_and_is_seen_after_that():
    mode = play_on(playing(SMALL), 2)
    document = saved(mode)
    time.sleep(0.02)
    mode.sitting.keep()
    again = playing(document)
    assert again.state.page == "pause" and again.session.stats.seconds > document["play"]["seconds"] + 0.01
    assert sets_a_best_time(again) and not unfinished_files()
    assert not sets_a_best_time(playing(document))


def test_a_kept_game_sets_no_best_time_once_its_board_was_tried_apart():
    play_on(playing(SMALL), 4).sitting.keep()
    playing(SMALL).click("left", (0, 4))
    assert not sets_a_best_time(resumed())


def test_the_boards_of_a_data_folder_from_release_1_1_are_seen(home):
    shutil.copytree(FIXTURES / "stored" / "home", home)
    assert playing(SMALL).session.stats.helps == {"seen"}


def test_the_stored_settings_and_seen_boards_open_whole(home):
    shutil.copytree(FIXTURES / "stored" / "home-1.2", home)
    mode = playing(SMALL)
    assert mode.session.stats.helps == {"seen"} and mode.binding_of("d").name == "flag"
    assert mode.state.settings["question_marks"] and not mode.state.settings["rulers"]
    mode.press("b")
    assert mode.session.question_marks == {(0, 0)} and len(mode.session.record.auto_moves) > 1


def test_the_last_five_restarted_games_are_kept_and_a_key_goes_back_through_them():
    mode, games = watched(GameSitting({"preset": "expert", "seed": "restarts"})), []
    for _ in range(7):
        for col in range(3):
            mode.click("right", (0, col))
        games.append(mode.session.game)
        time.sleep(0.01)  # a file's time is coarse
        mode.press("n")
        assert "press b to go back" in mode.state.message.text
    assert len(unfinished_files()) == 5
    for game in reversed(games[2:]):
        mode.press("b")
        assert mode.session.game == game and mode.state.is_covered and not mode.session.stats.running
    mode.press(" ")
    assert mode.session.stats.running and not mode.session.stats.helps and len(unfinished_files()) == 5


def test_refused_chords_lower_the_efficiency_and_3bv_is_defined_once():
    mode = playing(COIN)
    for _ in range(2):
        mode.click("left", (0, 2))
    mode.click("left", (1, 3))
    assert "50% efficiency" in mode.screen().score and "3BV is" in mode.state.message.text
    assert "3BV is" not in play_on(playing(SMALL)).state.message.text


def test_the_end_screen_gives_no_pace_for_auto_and_no_long_game_id():
    board = mstool.generate("expert", seed="id", grade="single")
    mode = playing({"layout": list(board.layout), "start": board.start})
    mode.press("a")
    assert len(mode.sitting.command()) > 120 and not mode.screen().command
    assert mode.screen().score[1].startswith("3BV ")


def test_a_board_that_was_played_back_is_seen_even_in_ones_own_unfinished_game():
    watching(mstool.loads(json.dumps({**COIN, "grid": ["001?", "001?"]})))
    assert playing(COIN).session.stats.helps == {"seen"}
    (mode := play_on(playing(SMALL), 4)).sitting.keep()
    watching(mode.session.saved())
    assert not sets_a_best_time(resumed())
