"""The game by keys and clicks, with no front end."""

import json
import threading
from pathlib import Path

import pytest

import mstool
from mstool.core.options import option, options_as_flags
from mstool.play.files import PlayedFile
from mstool.play.game.mode import GameMode
from mstool.play.game.sitting import GameSitting
from mstool.play.mode import FrontEnd
from mstool.play.waiting import StoppedError
from mstool.view.captions import Message
from tests.play.support import COIN, SMALL


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def playing(board, front_end=None):
    file = PlayedFile("board.json", iter([("", mstool.loads(json.dumps(board)))]))
    mode = GameMode(GameSitting({}, file=file))
    mode.show(front_end or FrontEnd())
    return mode


def press(mode, *keys):
    for key in keys:
        mode.press(key)


@pytest.mark.parametrize("key", [key for binding in playing(SMALL).bindings for key in binding.keys])
def test_every_key_has_an_action_and_only_q_quits(key):
    mode = playing(SMALL)
    mode.press(key)
    assert mode.has_quit == (key == "q")


def test_a_click_on_a_number_chords_and_a_refusal_becomes_the_message():
    mode = playing(SMALL)
    mode.click("left", (3, 3))
    assert mode.state.message == Message("The 1 at [3, 3] has 0 flags around it.", "warning")
    mode.click("right", (4, 2))
    mode.click("left", (3, 3))
    assert mode.session.game.grid[4][4] == "0" and mode.state.message is None


def test_a_hint_first_lights_its_clues_and_then_gives_the_answer():
    mode = playing(SMALL)
    state = mode.state
    mode.press("t")
    nudge = mode.screen().marks
    assert state.message.headline == "Look at A and B." and state.cursor == (2, 4)
    assert nudge.move is None and not nudge.proof.safe and not nudge.proof.mines
    mode.press("t")
    assert state.message.headline == "Open [4, 3]." and state.cursor == mode.screen().marks.move == (4, 3)
    assert nudge.proof.letters.items() < mode.screen().marks.proof.letters.items()
    assert "[" not in state.message.detail


def test_reading_on_keeps_the_clock_running_and_swallows_no_key():
    mode = playing(SMALL)
    press(mode, "g", "f", "t", "t", "m", "m")
    assert mode.state.page_top == 1 and mode.session.stats.running
    mode.press(" ")
    assert mode.state.page is None and mode.session.moves == 2


def test_a_loss_leaves_the_verdict_whatever_is_clicked_next():
    mode = playing(COIN)
    press(mode, "t", " ")
    mode.click("left", (1, 3))
    state = mode.state
    assert state.message.headline == "A guess was forced." and mode.score and mode.command


@pytest.mark.parametrize("key", ["n", "f2", "r"])
def test_restarting_never_asks(key):
    mode = playing(SMALL)
    mode.click("right", (4, 2))
    mode.press(key)
    assert "F" not in "".join(mode.session.game.grid) and mode.state.prompt is None


def test_a_name_is_typed_or_pasted_over_the_suggestion():
    mode = playing(SMALL)
    mode.press("s")
    assert mode.state.prompt.answer == "game.json"
    press(mode, "q", "x", "backspace")
    mode.click("left", (0, 4))
    mode.paste("1.js\non")
    mode.press("enter")
    assert mstool.loads(Path("q1.json").read_text()).status == "playing"


def test_slow_work_shows_progress_and_can_be_stopped():
    shown, release = [], threading.Event()
    mode = playing(SMALL, front_end := FrontEnd())
    front_end.keep_waiting = lambda: bool(shown.append(mode.state.prompt))
    with pytest.raises(StoppedError):
        mode.session.wait_for("Dealing", lambda _progress: release.wait())
    release.set()
    assert shown[-1].message.headline.startswith("Dealing...") and mode.state.prompt is None


def test_work_names_options_as_its_caller_does():
    with options_as_flags():
        assert playing(SMALL).session.wait_for("Naming", lambda _progress: option("index")) == "--index"
