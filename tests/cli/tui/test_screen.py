"""The full-screen game, played on a real pseudo-terminal."""

import json
import os
import shlex
import signal
import sys

import pytest

import mstool
from tests.cli.support import COMMAND, run
from tests.cli.tui.support import ARROWS, LEFT, MIDDLE, READY, RIGHT, WHEEL_DOWN, Terminal, path_between
from tests.play.support import COIN, SMALL, file_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

ENDLESS = ["expert", "--no-guess", "--mines", "170", "--method", "uniform"]


def clicks_that_win(game):
    cells = []
    while game.status == "playing":
        cells.append(mstool.analyze(game).best.cell)
        game = game.open(cells[-1])
    return cells


def small_game():
    return mstool.Game(mstool.Board(SMALL["layout"])).open(2, 3)


def test_a_win_by_keys_ends_with_the_score_and_the_command_that_deals_it_again():
    size = ["--rows", "5", "--cols", "6", "--mines", "7"]
    with Terminal(*size, "--no-guess", "--method", "uniform", "--seed", "7") as terminal:
        terminal.wait_for(READY)
        assert terminal.is_taken
        cursor = (2, 3)
        for turn, cell in enumerate(clicks_that_win(small_game())):
            path = path_between(cursor, cursor := cell)
            terminal.press("".join(map(ARROWS.get, path)) + "\r" if turn % 2 else path + " ")
        terminal.wait_for("Again: ")
        assert all(words in terminal.lines[0] for words in ("You won", "3BV/s", "% efficiency", "no help"))
        assert terminal.char_at((0, 4)).data == "⚑"
        assert "Again: mstool play --rows 5" in terminal.text
        terminal.press("q")
        assert terminal.ending() == 0
        assert terminal.is_restored
    command = shlex.split(terminal.data.decode().rpartition("Deal it again: ")[2])
    assert run(*command[1:], stdin="auto\n").documents[-1]["layout"] == SMALL["layout"]


def test_a_win_by_mouse(tmp_path):
    with Terminal(file_of(tmp_path, SMALL)) as terminal:
        terminal.wait_for(READY)
        terminal.click(RIGHT, (4, 2), "6 mines left")
        terminal.click(MIDDLE, (3, 3), lambda: terminal.char_at((4, 4)).data == "∙")
        terminal.click(RIGHT, (1, 1), "5 mines left")
        terminal.click(
            LEFT, (1, 2), lambda: terminal.char_at((0, 2)).data == "1"
        )  # a satisfied number chords
        terminal.press("\x1b[<0;1;1M\x1b[<2;80;24M")  # beside the board
        for cell in clicks_that_win(small_game().flag(4, 2).chord(3, 3).flag(1, 1).chord(1, 2)):
            terminal.click(LEFT, cell)
        terminal.wait_for("You won")
        assert "no help" in terminal.lines[0]


def test_a_wrong_chord_loses_and_the_coach_says_what_was_safe(tmp_path):
    with Terminal(file_of(tmp_path, SMALL)) as terminal:
        terminal.wait_for(READY)
        terminal.click(MIDDLE, (3, 3), "The 1 at [3, 3] has 0 flags around it.")
        terminal.click(RIGHT, (4, 4), "6 mines left")
        terminal.click(MIDDLE, (3, 3), "was a proved mine")
        assert "You lost" in terminal.lines[0] and "1 wrong flag" in terminal.lines[0]
        assert "Your flag on [4, 4] was wrong, so the chord on [3, 3] hit a mine." in terminal.text
        assert "[4, 2] was a proved mine." in terminal.text
        assert "w✹" in terminal.text and "✗" in terminal.text and terminal.char_at((0, 4)).data == "✹"
        assert terminal.char_at((4, 2)).bg == "ff0000"
        terminal.press(" fu", "6 mines left")
        assert terminal.char_at((0, 4)).data == "▪"
        terminal.press("a", "Help used: auto, undo.")
        terminal.press("r", "7 mines left")


def test_a_forced_guess_is_called_bad_luck(tmp_path):
    with Terminal(file_of(tmp_path, COIN)) as terminal:
        terminal.wait_for(READY)
        terminal.press("a", "No move is proved")
        terminal.press("t", "Nothing is proved safe. Guess [0, 3].")
        assert "50%" in terminal.text
        terminal.press(" ", "A guess was forced. [0, 3] had 50% risk, and was the best guess. Bad luck.")


def test_expert_fits_and_a_move_rewrites_only_its_lines():
    with Terminal("expert") as terminal:
        terminal.wait_for(READY)
        assert "99 mines left" in terminal.lines[0] and "00:00" in terminal.lines[0]
        assert terminal.place_of((15, 29))[0] - terminal.place_of((0, 0))[0] == 15
        assert terminal.char_at((15, 29)).data == "▪"
        seen = len(terminal.data)
        terminal.press("l", lambda: terminal.char_at((8, 16)).bg == "00d7ff")
        assert terminal.data[seen:].count(b";1H") == 2  # the title names the cell
        terminal.press("s", "nothing to save yet")
        terminal.press("\x1b[200~q\x1b[201~\x1b[99;7q\xff")  # neither a paste nor an unknown key is played
        terminal.press("?", "take back a move")
        terminal.press("\x1b", READY)
        terminal.press("g\x1b[H ", lambda: READY in terminal.text and terminal.char_at((0, 0)).data == "∙")
        terminal.wait_for(lambda: "00:00" not in terminal.text)
        terminal.press("n", "Open any cell")
        assert b"\x1b[2J" not in terminal.data
        assert not any(query in terminal.data for query in (b"[6n", b"[c", b"$p", b"\x1b]", b"\x1bP"))


def test_without_colour_or_unicode_the_cursor_clues_and_odds_still_show(tmp_path):
    with Terminal(file_of(tmp_path, SMALL), NO_COLOR="1", LC_ALL="C") as terminal:
        terminal.wait_for(READY)
        assert terminal.char_at((2, 3)).reverse and "[.]" in terminal.text
        analysis = mstool.analyze(small_game())
        terminal.press("t", "Look at A and B.")
        assert "B1" in terminal.text and "(#)" in terminal.text
        terminal.press("t", "A and B make a 1-2 pattern.")
        assert "@" in terminal.text
        terminal.press("f", f"Your flag on {list(analysis.best.cell)} is wrong")
        terminal.press("fo", f"{list(analysis.best.cell)} safe")
        risk = next(risk for risk in analysis.probabilities[2] if risk not in (None, 0, 1))
        terminal.wait_for(f" {round(100 * risk):02} ")
        assert terminal.data.isascii() and b"38;5" not in terminal.data


def test_a_large_board_scrolls_and_survives_any_resize():
    with Terminal("--rows", 200, "--cols", 300, "--mines", 9000) as terminal:
        terminal.wait_for("more <^v>")
        terminal.press("G\x1b[Ff", "8,999 mines left")
        terminal.wait_for(lambda: terminal.char_at((199, 299)).data == "⚑")
        terminal.press("g\x1b[H", "[0, 0]")
        terminal.click(WHEEL_DOWN, (5, 5), lambda: "[3, 0]" in terminal.text and "^v>" in terminal.text)
        terminal.click(RIGHT, (17, 37), lambda: terminal.char_at((17, 37)).data == "⚑")
        for size in [(1, 1), (3, 200), (60, 4), (8, 30)]:
            seen = len(terminal.data)
            terminal.resize(*size)
            terminal.wait_for(lambda seen=seen: len(terminal.data) > seen)
        terminal.resize(40, 120)
        terminal.wait_for(lambda: "q quit" in terminal.lines[-1])
        assert terminal.char_at((17, 37)).data == "⚑"
        terminal.press("q")
        assert terminal.ending() == 0


def test_saving_asks_before_it_replaces_a_file_and_the_game_resumes(tmp_path):
    (tmp_path / "game.json").write_text("precious")
    with Terminal(file_of(tmp_path, SMALL), cwd=tmp_path) as terminal:
        terminal.wait_for(READY)
        terminal.press("jjhfs", "Save as: game-2.json")
        terminal.press("game.json\r", "game.json already exists")
        terminal.press("n", READY)
        terminal.press("sno/where\r", "Cannot write to no/where: its folder does not exist.")
        terminal.press("s\r", "Saved to game-2.json.")
    assert (tmp_path / "game.json").read_text() == "precious"
    saved = json.loads((tmp_path / "game-2.json").read_text())
    assert saved["grid"] == list(small_game().flag(4, 2).grid)
    file_of(tmp_path, saved | {"play": {"seconds": 83, "help": []}}, "game-2.json")
    with Terminal("game-2.json", cwd=tmp_path) as terminal:
        terminal.wait_for("Paused at 01:23")
        terminal.press(" ", "6 mines left · 01:2")
        terminal.press("s\r", "Saved to game-2.json.")


def test_a_slow_deal_shows_progress_and_can_be_stopped():
    with Terminal(*ENDLESS) as terminal:
        terminal.wait_for(READY)
        terminal.press(" ", "Dealing...")
        terminal.press("\x1b", "Stopped.")
        terminal.press(" ", "Dealing...")
        terminal.press("\x03")
        assert terminal.ending() == 130
        assert terminal.is_restored


def test_a_deal_that_fails_says_why_and_leaves_with_status_3():
    with Terminal(*ENDLESS, "--timeout", "0.01") as terminal:
        terminal.wait_for(READY)
        terminal.press(" ", "raise --timeout")
        terminal.press("q")
        assert terminal.ending() == 3


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_restores_the_terminal(name, status):
    with Terminal() as terminal:
        terminal.wait_for(READY)
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.ending() == status
        assert terminal.is_restored and b"Traceback" not in terminal.data


def test_a_hang_up_ends_the_game():
    with Terminal() as terminal:
        terminal.wait_for(READY)
        terminal.hang_up()
        assert terminal.process.wait(60) == 129


def test_a_fault_restores_the_terminal():
    script = (
        "from mstool.cli.main import main; from mstool.play.game.session import Session\n"
        "del Session.flag; main(['play'])"
    )
    with Terminal(program=[sys.executable, "-c", script]) as terminal:
        terminal.wait_for(READY)
        terminal.press("f")
        assert terminal.ending() == 1
        assert terminal.is_restored
        assert terminal.data.index(b"\x1b[?1049l") < terminal.data.index(b"AttributeError")


def test_suspending_gives_the_terminal_to_the_shell_and_takes_it_back():
    with Terminal(program=["bash", "--norc", "--noediting"], PS1="shell> ", HISTFILE=os.devnull) as terminal:
        terminal.wait_for("shell>")
        terminal.press(f"{shlex.join(COMMAND)} play\n", READY)
        terminal.press("f", "9 mines left")
        terminal.press("\x1a", "Stopped")
        assert terminal.is_restored
        terminal.press("bg; wait; echo stopped $((6 * 7))\n", "stopped 42")
        assert terminal.is_restored
        terminal.screen.erase_in_display(2)
        terminal.press("fg\n", READY)
        assert terminal.is_taken and "9 mines left" in terminal.text
        terminal.press("f", "10 mines left")
        terminal.press("\x03", lambda: terminal.is_restored)
        terminal.press("echo status $?\n", "status 130")


def test_a_dumb_terminal_plays_by_plain_lines():
    with Terminal("beginner", TERM="dumb") as terminal:
        terminal.wait_for("Type a command")
        terminal.press("quit\n")
        assert terminal.ending() == 0
        assert b"\x1b" not in terminal.data


@pytest.mark.parametrize("leaving", ["q", "SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_game_left_in_any_way_is_resumed_and_won_and_stats_agrees(tmp_path, home, leaving):
    with Terminal(file_of(tmp_path, SMALL)) as terminal:
        terminal.wait_for(READY)
        terminal.click(RIGHT, (4, 2), "6 mines left")
        if leaving == "SIGKILL":
            terminal.wait_for(lambda: any(home.glob("unfinished/*.json")))
        terminal.press("q") if leaving == "q" else terminal.process.send_signal(getattr(signal, leaving))
        terminal.ending()
        assert (b"mstool play --resume" in terminal.data) == (leaving == "q")
    with Terminal("--resume") as terminal:
        terminal.wait_for("Paused at")
        terminal.press(" ", "6 mines left")
        for cell in clicks_that_win(small_game()):
            terminal.click(LEFT, cell)
        terminal.wait_for("A new best time!")
    tally = run("stats").document
    assert [tally[key] for key in ("rows", "cols", "mines", "games", "wins", "streak")] == [5, 6, 7, 1, 1, 1]
    assert tally["best_seconds"] > 0 and run("play", "--resume").status == 2


def test_with_room_cells_are_larger_and_central_and_a_pause_covers_them():
    with Terminal("beginner", size=(50, 120)) as terminal:
        terminal.wait_for(READY)
        (top, left), (bottom, right) = terminal.place_of((0, 0)), terminal.place_of((8, 8))
        assert (bottom - top, right - left) == (24, 48)
        assert abs(top + bottom - 49) <= 2 and abs(left + right - 119) <= 2
        terminal.click(RIGHT, (8, 0), lambda: terminal.char_at((8, 0)).data == "⚑")
        terminal.press("p", "Paused")
        assert "▪" not in terminal.text
        terminal.press("p", "9 mines left")
