"""The game by keys and clicks, with no front end."""

import json
import threading
from pathlib import Path

import pytest

import mstool
from mstool.core.options import option, options_as_flags
from mstool.play.controls import StoppedError
from mstool.play.game.controller import Controller
from mstool.play.game.keys import ACTIONS
from mstool.play.game.sitting import BoardFile, GameFiles
from mstool.view.captions import Message
from tests.play.support import COIN, SMALL


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def playing(board, **keywords):
    file = BoardFile("board.json", lambda _note: iter([("", mstool.loads(json.dumps(board)))]))
    controller = Controller(GameFiles({}, file=file), **keywords)
    controller.begin()
    return controller


def press(controller, *keys):
    for key in keys:
        controller.press(key)


@pytest.mark.parametrize("key", ACTIONS)
def test_every_key_has_an_action_and_only_q_quits(key):
    controller = playing(SMALL)
    controller.press(key)
    assert controller.has_quit == (key == "q")


def test_a_click_on_a_number_chords_and_a_refusal_becomes_the_message():
    controller = playing(SMALL)
    controller.click("left", (3, 3))
    assert controller.state.message == Message("The 1 at [3, 3] has 0 flags around it.", "warning")
    controller.click("right", (4, 2))
    controller.click("left", (3, 3))
    assert controller.session.game.grid[4][4] == "0" and controller.state.message is None


def test_a_hint_first_lights_its_clues_and_then_gives_the_answer():
    controller = playing(SMALL)
    state = controller.state
    controller.press("t")
    nudge = state.marks
    assert state.message.headline == "Look at A and B." and state.cursor == (2, 4)
    assert nudge.move is None and not nudge.proof.safe and not nudge.proof.mines
    controller.press("t")
    assert state.message.headline == "Open [4, 3]." and state.cursor == state.marks.move == (4, 3)
    assert nudge.proof.letters.items() < state.marks.proof.letters.items()
    assert "[" not in state.message.detail


def test_reading_on_keeps_the_clock_running_and_swallows_no_key():
    controller = playing(SMALL)
    press(controller, "g", "f", "t", "t", "m", "m")
    assert controller.state.page_top == 1 and controller.session.stats.running
    controller.press(" ")
    assert controller.state.page is None and controller.session.moves == 2


def test_a_loss_leaves_the_verdict_whatever_is_clicked_next():
    controller = playing(COIN)
    press(controller, "t", " ")
    controller.click("left", (1, 3))
    state = controller.state
    assert state.message.headline == "A guess was forced." and state.score and state.command


@pytest.mark.parametrize(("answer", "flags"), [("y", 0), ("q", 1), ("wheel-up", 1)])
def test_a_game_under_way_is_left_only_on_a_yes(answer, flags):
    controller = playing(SMALL)
    controller.click("right", (4, 2))
    controller.press("r")
    assert controller.state.prompt.message.headline == "Begin this board again?"
    controller.press(answer)
    assert "".join(controller.session.game.grid).count("F") == flags
    assert controller.state.prompt is None and not controller.has_quit


def test_a_name_is_typed_or_pasted_over_the_suggestion():
    controller = playing(SMALL)
    controller.press("s")
    assert controller.state.prompt.answer == "game.json"
    press(controller, "q", "x", "backspace")
    controller.click("left", (0, 4))
    controller.paste("1.js\non")
    controller.press("enter")
    assert mstool.loads(Path("q1.json").read_text()).status == "playing"


def test_slow_work_shows_progress_and_can_be_stopped():
    shown, release = [], threading.Event()
    controller = playing(SMALL, keep_waiting=lambda: bool(shown.append(controller.state.prompt)))
    with pytest.raises(StoppedError):
        controller.session.wait("Dealing", lambda _progress: release.wait())
    release.set()
    assert shown[-1].message.headline.startswith("Dealing...") and controller.state.prompt is None


def test_work_names_options_as_its_caller_does():
    with options_as_flags():
        assert playing(SMALL).session.wait("Naming", lambda _progress: option("index")) == "--index"
