"""The window as a player meets it: on an X server, by mouse and keyboard."""

import json
import re
import shutil
import signal
import subprocess

import pytest

import mstool
from mstool.play.store.home import load_settings
from tests.cli.support import FIXTURES, run
from tests.play.support import SMALL, file_of
from tests.window.support import LEFT, MIDDLE, PROGRAMS, RIGHT, Window, on_display, x_server

pytestmark = pytest.mark.skipif(not all(map(shutil.which, PROGRAMS)), reason="needs Xvfb and xdotool")


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


def test_a_win_by_mouse_sets_a_best_time_and_closing_writes_the_game(display, tmp_path):
    with Window(display, "play", file_of(tmp_path, SMALL), "-o", left := tmp_path / "left.json") as window:
        assert window.title.startswith("mstool")
        window.click((4, 2), RIGHT)
        window.click((3, 3), MIDDLE)
        window.click((1, 1), RIGHT)
        window.click((1, 2))  # a number that has its flags chords
        game = mstool.Game(mstool.loads(json.dumps(SMALL))).open(2, 3).flag(4, 2).chord(3, 3)
        game = game.flag(1, 1).chord(1, 2)
        for cell in [(row, col) for row in range(5) for col in range(6) if SMALL["layout"][row][col] == "."]:
            if game.grid[cell[0]][cell[1]] == "?":
                window.click(cell)
                game = game.open(cell)
        window.wait_for("A new best time!")
        assert "You won" in window.title and "no help" in window.text
        window.close()
        assert window.ending() == (0, "")  # though there is no audio device
    assert mstool.loads(left.read_text()).status == "won"
    assert run("stats").document["wins"] == 1


def test_a_cell_sinks_until_release_and_a_wrong_chord_of_both_buttons_loses(display, tmp_path):
    board = SMALL | {"seed": "next"}  # which fixes the next board; a fresh one may be won by its start
    with Window(display, "play", file_of(tmp_path, board)) as window:
        mine, raised = window.place_of((4, 0)), window.screenshot().getpixel(window.place_of((4, 0)))
        window.xdotool("mousemove", *mine, "mousedown", LEFT)
        window.wait_for(lambda: window.screenshot().getpixel(mine)[0] > raised[0] + 30)
        window.xdotool("mousemove", 2, 200, "mouseup", LEFT)  # off the board, so nothing opens
        window.wait_for(lambda: window.screenshot().getpixel(mine) == raised)
        window.click((4, 4), RIGHT)
        presses = ["mousedown", LEFT, "mousedown", RIGHT, "mouseup", LEFT, "mouseup", RIGHT]
        window.xdotool("mousemove", *window.place_of((3, 3)), *presses)
        window.wait_for("was a proved mine")
        assert "the chord on [3, 3] hit a mine" in window.text and "1 wrong flag" in window.text
        window.click("Review", until="sure to lose")
        window.press("Escape")
        window.click("Undo", until="Taken back.")
        window.click("Auto", until="Help used: auto, undo.")
        window.click("face", until="00:00")
        window.wait_for("Hint")


def test_the_menu_begins_and_resumes_games_and_remembers_its_switches(display, home):
    with Window(display, "play") as window:
        for button in ("No guessing", "Sound", "dark"):
            window.click(button)
        window.click("Custom", until="Columns")
        window.press("6", "Tab", "7", "Tab", "9", "9", "Return", until="Too many mines")
        window.press("BackSpace", "Return", until="Open any cell")
        assert window.title == "mstool - 6 x 7, 9 mines, no-guess"
        window.click((0, 0), RIGHT)
        window.press("Escape", until="Best times")
        window.click("Expert", until="Open any cell")
        window.click((8, 8), until="00:01")
        window.click("menu", until="expert no-guess, 00:")
        window.click("Best times", until="No games yet")
        window.press("Escape", "Tab", "Return", until="Hint")
        window.press("q")
        assert window.ending() == (0, "")
    assert load_settings() == {"no_guess": True, "sound": False, "theme": "dark", "custom": [6, 7, 9]}
    assert run("play", "--resume").document["mines"] == 99


def test_a_resized_window_is_played_as_drawn_and_sigterm_writes_over_the_older_game(display, tmp_path):
    (left := tmp_path / "left.json").write_text("older")
    with Window(display, "play", "expert", "--seed", "1", "-o", left) as window:
        sides = []
        for size, cell in (((1250, 880), (0, 0)), ((640, 500), (15, 29))):
            window.resize(*size)
            window.click(cell, RIGHT, until=f"{98 - len(sides)} 00:")
            sides.append(window.frame["first_cell"][2])
        assert sides[0] > 1.5 * sides[1]
        window.process.send_signal(signal.SIGTERM)
        assert window.ending() == (143, "")
    grid = mstool.loads(left.read_text()).grid
    assert grid[0][0] == grid[15][29] == "F"


@pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
def test_a_pasted_position_is_analyzed_and_corrected(display, tmp_path):
    copy = ["xclip", "-selection", "clipboard", FIXTURES / "stuck-expert.txt"]  # it ends with the server
    subprocess.run(
        copy, env=on_display(display), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
    )
    with Window(display, "edit", "-o", left := tmp_path / "left.json") as window:
        window.press("ctrl+v", until="Nothing is proved safe.")
        window.click((0, 0))
        window.click("type 8", until="No layout fits.")
        window.close()
        assert window.ending() == (0, "")
    assert json.loads(left.read_text())["grid"][0].startswith("8?")


def test_a_game_with_the_1_5_click_and_keys_at_the_pointer_gets_the_same_clicks_as_a_replay(
    display, tmp_path
):
    events = [
        *[("rc", (4, 2)), ("lc", (3, 3)), ("lr", (3, 3)), ("lc", (3, 3)), ("lr", (3, 3)), ("rr", (3, 3))],
        *[("rc", (1, 2)), ("lc", (1, 2)), ("rr", (1, 2)), ("lr", (1, 2))],  # one refused chord
        *[("rc", (2, 2)), ("rr", (2, 2))],  # nothing to flag
        *[("lc", (0, 0)), ("lr", (0, 0))],
    ]
    with Window(display, "play", file_of(tmp_path, SMALL), "-o", left := tmp_path / "left.json") as window:
        for name, cell in events:
            action, button = "mousedown" if name[1] == "c" else "mouseup", LEFT if name[0] == "l" else RIGHT
            window.xdotool("mousemove", *window.place_of(cell), action, button)
            window.wait_for("6 00:")  # the flag is set from the first press on
        window.xdotool("mousemove", *window.place_of((1, 1)), "key", "f")
        window.xdotool(
            "mousemove",
            *window.place_of((4, 0)),
            "keydown",
            "ctrl",
            "click",
            "--delay",
            0,
            LEFT,
            "keyup",
            "ctrl",
        )
        window.press("q")
        assert window.ending() == (0, "")
    game = mstool.loads(left.read_text())
    assert [move[1:] for move in game.extra["play"]["moves"][1:]] == [
        *(["flag", 4, 2], ["chord", 3, 3], ["open", 0, 0], ["flag", 1, 1], ["flag", 4, 0])
    ]
    written = mstool.dumps(game, format="rawvf")
    events = [("lc", (2, 3)), ("lr", (2, 3)), *events]
    events += [(name, cell) for cell in ((1, 1), (4, 0)) for name in ("rc", "rr")]
    lines = [f"0.0 {name} ({16 * col + 8} {16 * row + 8})\n" for name, (row, col) in events]
    as_played = re.sub("Time: .*\n", "", written.partition("Events:")[0]) + "Events:\n" + "".join(lines)
    for replay in map(mstool.loads, (written, as_played)):
        assert replay.grid == game.grid and mstool.review(replay).clicks == mstool.review(game).clicks == 9


def test_the_longest_hint_moves_no_cell_and_losing_the_focus_pauses(display, tmp_path):
    position = mstool.loads((path := FIXTURES / "long-hint.json").read_text())
    with Window(display, "play", path, "-o", left := tmp_path / "left.json") as window:
        cell = next((row, line.index("?")) for row, line in enumerate(position.grid) if "?" in line)
        place, first_cell = window.place_of(cell), window.frame["first_cell"]
        window.xdotool("mousemove", *place, "click", RIGHT)
        window.press("t", "t", until="More")
        assert window.frame["first_cell"] == first_cell
        window.xdotool("click", RIGHT)
        window.xdotool("windowfocus", window.xdotool("search", "--maxdepth", 0, "--name", ".*").split()[0])
        window.wait_for("Paused")
        window.close()
        assert window.ending() == (0, "")
    assert [move[1:] for move in json.loads(left.read_text())["play"]["moves"]] == [["flag", *cell]] * 2


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
@pytest.mark.parametrize("layout", ["ru", "gr"])
def test_letter_keys_work_on_any_layout(layout, tmp_path):
    f, q = 41, 24  # X's codes for the keys in those places
    with x_server() as display:
        subprocess.run(["setxkbmap", layout], env=on_display(display), check=True)
        with Window(display, "play", file_of(tmp_path, SMALL)) as window:
            window.xdotool("mousemove", *window.place_of((0, 0)))
            window.press(f, until="6 00:")
            window.press(q)
            assert window.ending() == (0, "")
